package engine

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
)

// authoredSummary keeps the last summary of many entities, which stands for as long as none of them is replaced.
type authoredSummary struct {
	of   []*document.Entity
	json string
}

// MarkSaved says what the scene's file now holds, which [tooling.Inspect] compares the document with. Nil stands for the
// document's own text. Loading a scene marks it saved.
func (g tooling) MarkSaved(text []byte) error {
	if text == nil || jsontree.Same(jsontree.View(text), g.Source()) {
		g.tuning.markSaved(g.Source(), nil)
		return nil
	}
	opened, err := g.document.OpenVersion(document.TextOf(text))
	if err == nil {
		g.tuning.markSaved(opened.Text(), opened)
	}
	return err
}

func (t *tuning) markSaved(text string, opened *document.Document) {
	t.savedText, t.saved, t.summaries = text, opened, map[*document.Kind]authoredSummary{}
}

// savedDocument returns the saved scene. Until the first edit that is the document itself.
func (g *Game) savedDocument() *document.Document {
	t := &g.tuning
	if t.saved == nil && t.savedText == g.Source() {
		return g.document
	}
	if t.savedText == "" { // nothing was ever loaded
		t.markSaved("{}", nil)
	}
	if t.saved == nil {
		t.saved, _ = g.document.OpenVersion(t.savedText) // it has been opened before
	}
	return t.saved
}

// unsaved calls found for each prop, other than those to skip, in which the entity differs from the saved scene, with
// the saved value if one is written. A value that only follows from another prop is no difference.
func (g *Game) unsaved(entity *document.Entity, kind *document.Kind, skip []bool, found func(prop int, written reflect.Value)) {
	saved := g.savedDocument()
	now, _ := entity.Component(kind)
	var before reflect.Value
	if old := saved.Entity(entity.ID); old == entity {
		return
	} else if old != nil {
		before, _ = old.Component(kind)
	}
	if !before.IsValid() {
		before = kind.Type.New().Elem()
	}
	if memoryOf(before) == memoryOf(now) {
		return
	}
	givenNow, givenBefore := g.document.Given(entity.ID, kind), saved.Given(entity.ID, kind)
	for i, prop := range kind.Type.Props {
		switch {
		case skip[i] || prop.Type.Equal(prop.In(before), prop.In(now)):
		case givenBefore(prop.Path):
			found(i, prop.In(before))
		case givenNow(prop.Path):
			found(i, reflect.Value{})
		}
	}
}

// memoryOf returns the bytes of a value that never changes. Equal bytes prove values equal, at a small part of the
// cost of reflection; unequal ones prove nothing.
func memoryOf(value reflect.Value) string {
	return unsafe.String((*byte)(value.Addr().UnsafePointer()), value.Type().Size())
}

func (g *Game) summarizeAuthored(r reach) string {
	if len(r.authored) == 0 {
		return "{}"
	}
	if last := g.tuning.summaries[r.kind]; slices.Equal(last.of, r.authored) {
		return last.json
	}
	props, defaults := r.kind.Type.Props, r.kind.Type.New().Elem()
	spreads, custom, unsaved := make([]spread, len(props)), make([]bool, len(props)), make([]bool, len(props))
	spans := make([][2]uintptr, len(props))
	for i, prop := range props {
		start := prop.In(defaults).UnsafeAddr() - defaults.UnsafeAddr()
		spans[i] = [2]uintptr{start, start + prop.Type.Go.Size()}
	}
	applies := make([]bool, len(props))
	var previous string
	for _, entity := range r.authored {
		value, _ := entity.Component(r.kind)
		memory, given := memoryOf(value), g.document.Given(entity.ID, r.kind)
		for i, prop := range props {
			applies[i] = applies[i] || prop.Applies(value)
			if from, to := spans[i][0], spans[i][1]; previous != "" && memory[from:to] == previous[from:to] {
				continue
			}
			if spreads[i].of = prop.Type; spreads[i].add(prop.In(value)) && !custom[i] {
				custom[i] = !prop.Type.Equal(prop.In(value), prop.In(defaults)) && given(prop.Path)
			}
		}
		previous = memory
		g.unsaved(entity, r.kind, unsaved, func(prop int, _ reflect.Value) { unsaved[prop] = true })
	}
	// Only the text tells of a default that is spelled out, and reading it is slow.
	written := make([]bool, len(props))
	for _, entity := range r.authored[:min(len(r.authored), liveSample)] {
		given := g.document.Given(entity.ID, r.kind)
		for i, prop := range props {
			written[i] = written[i] || !applies[i] && given(prop.Path)
		}
	}
	var out schema.Encoder
	out.Object(func() {
		for i, prop := range props {
			out.Key(prop.Path).Object(func() {
				spreads[i].write(&out)
				out.Key("differsFromDefault").Bool(custom[i])
				out.Key("differsFromSaved").Bool(unsaved[i])
				if !applies[i] {
					out.Key("idle").Bool(true)
					out.Key("written").Bool(custom[i] || written[i])
				}
			})
		}
	})
	if len(r.authored) > liveSample {
		g.tuning.summaries[r.kind] = authoredSummary{r.authored, string(out.Bytes)}
	}
	return string(out.Bytes)
}

func (g *Game) listReverts(out *schema.Encoder, r reach) {
	props := r.kind.Type.Props
	none := make([]bool, len(props))
	for _, entity := range r.authored {
		g.unsaved(entity, r.kind, none, func(i int, written reflect.Value) {
			out.Object(func() {
				if written.IsValid() {
					out.Key("op").Text("set")
					out.Key("value")
					out.Value(props[i].Type, written)
				} else {
					out.Key("op").Text("unset")
				}
				out.Key("id").Text(entity.ID)
				out.Key("component").Text(r.kind.Name)
				out.Key("prop").Text(props[i].Path)
			})
		})
	}
}
