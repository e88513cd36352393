package model

import (
	"maps"
	"slices"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/model/internal/args"
)

// place is a line and a column, both from 1. Columns count characters.
type place struct{ line, column int }

func placeOf(text string, offset int) place {
	c := jsontree.StartOf(text)
	c.MoveTo(text, offset)
	return place{c.Line, c.Column}
}

func placesOf(text string, offsets map[string]int) map[string]place {
	places, c := map[string]place{}, jsontree.StartOf(text)
	for _, name := range slices.SortedFunc(maps.Keys(offsets), func(a, b string) int { return offsets[a] - offsets[b] }) {
		c.MoveTo(text, offsets[name])
		places[name] = place{c.Line, c.Column}
	}
	return places
}

func parse(text string) (jsontree.Node, error) {
	root, syntax := jsontree.Parse(text)
	if syntax == nil {
		return root, nil
	}
	err, at := refusal(args.Invalid, "", "%s", syntax.Message), placeOf(text, syntax.Offset)
	if syntax.Message == jsontree.EmptyText {
		err.Rule += "; a model is a list of operations, in [ and ]"
	} else if syntax.Suggestion != "" {
		err.Rule += "; " + syntax.Suggestion
	}
	err.Line, err.Column = at.line, at.column
	return root, err
}
