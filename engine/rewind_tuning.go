package engine

import (
	"slices"

	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/journal"
	"github.com/pitlane/pitlane/engine/internal/schema"
)

// tunes reports whether an edit only changes the values of props, so that it can be moved past another such.
func tunes(edit journal.Entry) bool {
	r := edit.Revision
	return !r.Reordered && r.Scene == nil && !slices.ContainsFunc(r.Entities, func(pair document.Pair) bool {
		return restructures(pair) || pair.Old.Inner != pair.New.Inner
	})
}

// tuningOf returns the edit that takes entities from their old values to their new ones, and writes the forced props.
func tuningOf(pairs []document.Pair, forced []document.Target) journal.Entry {
	r, named := &journal.Revision{Change: document.Change{Forced: forced}}, byEntity(forced)
	var ops schema.Encoder
	ops.Array(func() {
		for _, pair := range pairs {
			before := len(ops.Bytes)
			for i, c := range pair.New.Components {
				for _, prop := range written(named[pair.New.ID], pair.New, pair.Old.Components[i].Value, c) {
					var value schema.Encoder
					value.Value(prop.Type, prop.In(c.Value))
					op := document.SetOps(pair.New.ID, c.Kind.Name, prop.Path, string(value.Bytes))
					ops.Raw(string(op[1 : len(op)-1]))
				}
			}
			if len(ops.Bytes) > before {
				r.Entities = append(r.Entities, pair)
			}
		}
	})
	return journal.Entry{Kind: journal.Edit, Data: ops.Bytes, Revision: r}
}

func indexByID(pairs []document.Pair) map[string]int {
	index := make(map[string]int, len(pairs))
	for i, pair := range pairs {
		index[pair.New.ID] = i
	}
	return index
}

// joined returns what two tunings come to.
func joined(first, second *journal.Revision) journal.Entry {
	pairs, index := slices.Clone(first.Entities), indexByID(first.Entities)
	for _, pair := range second.Entities {
		if i, both := index[pair.New.ID]; both {
			pairs[i].New = pair.New
		} else {
			pairs = append(pairs, pair)
		}
	}
	forced, listed := []document.Target{}, map[document.Target]bool{}
	for _, target := range slices.Concat(first.Forced, second.Forced) {
		if !listed[target] && second.Forced != nil { // an undo names nothing, and takes back what was named
			forced, listed[target] = append(forced, target), true
		}
	}
	return tuningOf(pairs, forced)
}

// overrule moves a tuning of the newest document ahead of the later entries, whose edits must all be tunings. It
// returns the edit to make there, and those entries without what they did to the same props. That edit writes only
// what differs from the document of its time, so a what-if with the same value changes nothing.
func overrule(by *journal.Revision, later []journal.Entry) (edit journal.Entry, rest []journal.Entry) {
	moved, index, rebased := slices.Clone(by.Entities), indexByID(by.Entities), make([]bool, len(by.Entities))
	named := byEntity(by.Forced)
	overruled := func(target document.Target) bool {
		i, both := index[target.ID]
		return both && slices.ContainsFunc(tunedProps(by.Entities[i], named[target.ID]), func(t tunedProp) bool {
			return by.Entities[i].New.Components[t.component].Kind == target.Kind && overlap(t.Path, target.Path)
		})
	}
	for _, entry := range later {
		if entry.Revision == nil {
			rest = append(rest, entry)
			continue
		}
		theirs, rewritten := slices.Clone(entry.Revision.Entities), entry.Kind == journal.Text // which lacks the tuning
		for j, pair := range theirs {
			if i, both := index[pair.New.ID]; both {
				props, values := tunedProps(by.Entities[i], named[pair.New.ID]), by.Entities[i].New
				theirs[j], rewritten = document.Pair{Old: tuned(pair.Old, props, values), New: tuned(pair.New, props, values)}, true
				if !rebased[i] {
					moved[i], rebased[i] = document.Pair{Old: pair.Old, New: theirs[j].Old}, true
				}
			}
		}
		if !rewritten {
			rest = append(rest, entry)
		} else if left := tuningOf(theirs, slices.DeleteFunc(slices.Clone(entry.Revision.Forced), overruled)); left.Revision.Entities != nil {
			left.Tick, left.Prompt = entry.Tick, entry.Prompt
			rest = append(rest, left)
		}
	}
	return tuningOf(moved, nil), rest
}

type tunedProp struct {
	schema.Prop
	component int
}

func tunedProps(pair document.Pair, forced []document.Target) (props []tunedProp) {
	for i, c := range pair.New.Components {
		for _, prop := range written(forced, pair.New, pair.Old.Components[i].Value, c) {
			props = append(props, tunedProp{prop, i})
		}
	}
	return props
}

// tuned returns a copy of an entity, with some props from another version of it.
func tuned(entity *document.Entity, props []tunedProp, from *document.Entity) *document.Entity {
	result := *entity
	result.Components = slices.Clone(entity.Components)
	for _, prop := range props {
		c := &result.Components[prop.component]
		value := c.Kind.Type.New().Elem()
		c.Kind.Type.Copy(value, c.Value)
		prop.Type.Copy(prop.In(value), prop.In(from.Components[prop.component].Value))
		c.Value = value
	}
	return &result
}
