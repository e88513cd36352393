package engine

import (
	"slices"

	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/journal"
	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/scene"
)

// Reload makes text the document, as one undo step, and applies only what differs: what the text leaves alone keeps
// its state. At tick 0 it equals a load. It returns warnings, and a note for each change that has to wait.
func (g *Game) Reload(text []byte) ([]scene.Diagnostic, error) {
	if g.busy || !g.loaded {
		return g.Load(text)
	}
	g.openTrial(false, false)
	change, diagnostics, err := g.document.Reload(document.TextOf(text))
	if err != nil {
		return diagnostics, err
	}
	if g.Tick() == 0 && g.past() == nil && (change.Text || !g.pristine) {
		g.tally(change)
		g.assets.shelf.Update()
		err = g.build(g.document)
		return withFileWarnings(diagnostics, g.document, g.assets.shelf), err
	}
	notes, err := g.follow(change, nil)
	return withFileWarnings(append(diagnostics, notes...), g.document, g.assets.shelf), err
}

// Set writes one prop, given as JSON, to the document and the world. The prop may be dotted: "material.alpha".
func (g *Game) Set(id, component, prop string, value []byte) ([]scene.Diagnostic, error) {
	node, err := parse("the value", value)
	if err != nil {
		return nil, err
	}
	return g.Edit(document.SetOps(id, component, prop, node.Raw()), "")
}

// Edit applies a JSON list of operations to the document and the world: all of them, or none. It is one undo step,
// which later edits of the same gesture join. It returns a note for each change that has to wait.
func (g *Game) Edit(ops []byte, gesture string) ([]scene.Diagnostic, error) {
	if g.busy {
		return nil, errBusy
	}
	node, err := parse("the list of edits", ops)
	if err != nil {
		return nil, err
	}
	g.openTrial(false, false)
	change, err := g.document.Edit(node, gesture)
	if err != nil {
		return nil, err
	}
	g.loaded = true
	return g.follow(change, ops)
}

// Undo takes back the last step, and reports whether there was one.
func (g *Game) Undo() (bool, error) { return g.travel(g.document.Undo, true) }

// Redo repeats the last step that was undone, and reports whether there was one.
func (g *Game) Redo() (bool, error) { return g.travel(g.document.Redo, false) }

func (g *Game) travel(step func() (document.Change, bool), back bool) (moved bool, err error) {
	if g.busy {
		return false, errBusy
	}
	g.openTrial(back, !back)
	change, moved := step()
	if moved {
		_, err = g.follow(change, nil)
	}
	return moved, err
}

// follow brings the world in line with a change to the document, which ops made unless it is nil.
func (g *Game) follow(change document.Change, ops []byte) ([]scene.Diagnostic, error) {
	g.tally(change)
	g.view.stale = true
	if g.Tick() == 0 && (g.pristine || g.stopped) && g.past() == nil && needsNewWorld(change) {
		return nil, g.build(g.document)
	}
	u := update{Game: g, change: g.revisionOf(change)}
	if (change.Text || len(change.Forced) > 0) && g.journals() {
		entry := journal.Entry{Kind: journal.Edit, Data: ops, Revision: u.change}
		if ops == nil {
			entry.Kind, entry.Data = journal.Text, []byte(g.Source())
		}
		g.note(entry)
	}
	err := g.run("", u.apply)
	return u.notes, err
}

// tally counts a change to the document, and asks for the files that it brings.
func (g *Game) tally(change document.Change) {
	for _, pair := range change.Entities {
		askFor(g.assets.shelf, pair.New, false)
	}
	if change.Text {
		g.revision++
	}
	if change.Reordered || slices.ContainsFunc(change.Entities, altersOutline) {
		g.editor.outline++
	}
}

// needsNewWorld reports whether only a new world equals a load after a change.
func needsNewWorld(change document.Change) bool {
	return change.Reordered || slices.ContainsFunc(change.Entities, func(pair document.Pair) bool {
		return restructures(pair) || !slices.EqualFunc(pair.Old.Components, pair.New.Components, func(a, b document.Component) bool {
			return !slices.ContainsFunc(differing(a.Kind.Type, a.Value, b.Value), func(prop schema.Prop) bool { return prop.SpawnOnly != "" })
		})
	})
}

// restructures reports whether a change is to more than the values of an entity's props, or is to its pool.
func restructures(pair document.Pair) bool {
	before, after := pair.Old, pair.New
	if before == nil || after == nil || before.ID != after.ID || !slices.Equal(before.Tags, after.Tags) {
		return true
	}
	return !slices.EqualFunc(before.Components, after.Components, func(a, b document.Component) bool {
		return a.Kind == b.Kind && (a.Kind.Pool == nil || differing(a.Kind.Type, a.Value, b.Value) == nil)
	})
}
