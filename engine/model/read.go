package model

import (
	"errors"
	"slices"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/state"
)

// Read opens a source, a list of operations, or a list of {request_id, operations} batches. The text may have
// comments, trailing commas and a byte order mark, and may be UTF-16. A bare list of operations, of any length, is
// one batch with the request id "operations".
func Read(text []byte) (*Document, error) {
	if len(text) > maxSourceBytes {
		return nil, refusal(args.OverBudget, "", "the text has %d bytes, and the limit on a source is %d MiB", len(text), maxSourceBytes>>20)
	}
	d, decoded, made := New(), jsontree.FromUTF16(string(text), maxSourceBytes), map[string]int{}
	d.maxJoints = state.MaxJoints // a file has nowhere to ask for more
	root, err := parse(decoded)
	switch {
	case err != nil:
	case root.Kind() != jsontree.Array:
		err = d.readSource(root, decoded, made)
	case isBatch(root.At(0)):
		err = d.readBatches(root, decoded, made)
	case root.Len() > 0:
		_, err = d.transact("operations", d.head, root, made)
	}
	if err != nil {
		e, _ := errors.AsType[*Error](public(err, "", decoded))
		if e.Class == string(args.Invalid) && e.Operation < 0 && root.Kind() != jsontree.Array && Is(text) {
			e.Class = string(args.CorruptSource)
		}
		return nil, e
	}
	if doubt := root.DecimalComma(); doubt != nil {
		at := placeOf(decoded, doubt.Offset)
		d.notices = append(d.notices, Finding{Code: "decimal_comma", Message: doubt.Error(), Line: at.line, Column: at.column})
	}
	d.places, d.maxJoints = placesOf(decoded, made), defaultJoints
	return d, nil
}

func has(object jsontree.Node, key string) bool { return object.Get(key).Kind() != jsontree.Missing }

func isBatch(item jsontree.Node) bool {
	return !has(item, "op") && (has(item, "operations") || has(item, "request_id"))
}

func (d *Document) readBatches(list jsontree.Node, text string, made map[string]int) error {
	for _, item := range list.Items() {
		f := args.Read(item)
		batch := readBatchFields(f)
		if err := f.Done(); err != nil {
			return public(state.FaultIn(item, err), batch.id, text)
		}
		err := checkBatch(batch.list)
		if err == nil {
			_, err = d.transact(batch.id, d.head, batch.list, made)
		}
		if e, failed := errors.AsType[*Error](public(err, batch.id, text)); failed {
			if e.Line == 0 {
				at := placeOf(text, item.Start())
				e.Line, e.Column = at.line, at.column
			}
			return e
		}
	}
	return nil
}

// Is reports whether text looks like something for [Read], and not like a scene or other data. It runs no operation,
// and it recognises a model that has a syntax error.
func Is(text []byte) bool {
	decoded := jsontree.FromUTF16(string(text[:min(len(text), maxSourceBytes)]), maxSourceBytes)
	namesFormat := strings.Contains(decoded, `"`+formatName+`"`)
	if !namesFormat && !strings.Contains(decoded, `"op"`) {
		return false
	}
	root, syntax := jsontree.Parse(decoded)
	if syntax != nil {
		mentioned := func(name string) bool { return strings.Contains(decoded, `"`+name+`"`) }
		return namesFormat || opensList(decoded) && slices.ContainsFunc(state.Names(), mentioned) && slices.ContainsFunc(subjects, mentioned)
	}
	names := state.Names()
	for _, item := range root.Items() {
		if isOperation(item, names) {
			return true
		}
		for _, inner := range item.Get("operations").Items() {
			if isOperation(inner, names) {
				return true
			}
		}
	}
	return root.Get("format").Text() == formatName
}

// subjects are the fields that say what an operation works on. Every operation that makes something has one.
var subjects = []string{"object", "material", "attachment", "joints"}

// isOperation allows for a misspelt name, and passes over other data with an "op", such as a JSON Patch or a log.
func isOperation(item jsontree.Node, names []string) bool {
	if !slices.ContainsFunc(subjects, func(key string) bool { return has(item, key) }) {
		return false
	}
	name := jsontree.Shorten(item.Get("op").Text())
	return slices.Contains(names, name) || state.IsLeftOut(name) || name != "" && schema.DidYouMean(name, names) != ""
}

// opensList reports whether the first thing in text, after comments, is a list.
func opensList(text string) bool {
	for {
		switch text = strings.TrimLeft(text, "\uFEFF \t\r\n"); {
		case strings.HasPrefix(text, "//"):
			_, text, _ = strings.Cut(text, "\n")
		case strings.HasPrefix(text, "/*"):
			_, text, _ = strings.Cut(text[2:], "*/")
		default:
			return strings.HasPrefix(text, "[")
		}
	}
}
