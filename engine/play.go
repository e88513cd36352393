package engine

import (
	"errors"
	"reflect"
	"strings"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/journal"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/internal/textf"
	"github.com/pitlane/pitlane/engine/scene"
)

// Spawn adds an entity, written as in a scene, to the world alone, and returns its id. An empty id picks one.
func (g *Game) Spawn(id string, entity []byte) (string, error) {
	node, err := parse("the entity", entity)
	if err != nil {
		return "", err
	}
	decoded, err := document.DecodeEntity(&g.registry.scene, id, node)
	if err != nil {
		return "", err
	}
	if _, _, isBlueprint := decoded.Pool(); isBlueprint || decoded.Inner != nil {
		return "", errors.New("a pool cannot be spawned; put it in the scene")
	}
	g.view.camera.reframe = g.view.camera.reframe || g.Tick() == 0
	askFor(g.assets.shelf, decoded, false)
	err = g.play(journal.Entry{Kind: journal.Spawn, ID: id, Data: entity}, func() error {
		e, err := g.host.Spawn(id, prefabOf(decoded))
		if id == "" {
			id = g.host.ID(e)
		}
		return err
	})
	return id, err
}

// Despawn removes an entity from the world alone, or parks it if it is a pool's. It reports whether it was in play.
func (g *Game) Despawn(id string) (removed bool, err error) {
	e := g.host.Find(id)
	removed = g.host.Active(e)
	return removed, g.play(journal.Entry{Kind: journal.Despawn, ID: id}, func() error {
		g.host.Remove(e)
		return nil
	})
}

// Patch writes a JSON object of props to a component in the world alone: all of them, or none.
func (g *Game) Patch(id, component string, props []byte) error {
	d, err := g.registry.find(component)
	if err != nil {
		return err
	}
	e := g.host.Find(id)
	live := g.host.Component(e, component)
	switch {
	case e == 0:
		return unknown("entity", id, g.Entities())
	case live == nil && !g.host.Active(e):
		return textf.Errorf("%s is parked in its pool, which resets it when it is handed out", id)
	case live == nil:
		return textf.Errorf("%s has no %s", id, component)
	}
	node, err := parse("the props", props)
	if err != nil {
		return err
	}
	patch, err := d.patched(id, d.posed(g.host.World, e, reflect.ValueOf(live).Elem(), node), node)
	if err != nil {
		return err
	}
	return g.play(journal.Entry{Kind: journal.Patch, ID: id, Name: component, Data: props}, func() error {
		patch.writeTo(g.host, e)
		return nil
	})
}

// posed returns the component that props are read over. Its position and rotation may only say where the entity
// started, so if props give some axes of one, as in {"y": 3}, the others are brought up to date.
func (d *definition) posed(w *ecs.World, e ecs.Entity, live reflect.Value, props jsontree.Node) reflect.Value {
	if d.handles == nil || d.export == nil {
		return live
	}
	handles := d.handles(live.Addr().Interface())
	for _, prop := range d.Type.Props {
		isPose := prop.Path == handles.Position || prop.Path == handles.Rotation
		if isPose && member(d.Type, props, prop.Path).Kind() == jsontree.Object {
			exported, posed := d.copyOf(live), d.copyOf(live)
			d.export(w, e, exported.Addr().Interface())
			prop.Type.Copy(prop.In(posed), prop.In(exported))
			live = posed
		}
	}
	return live
}

func (d *definition) copyOf(component reflect.Value) reflect.Value {
	value := d.Type.New().Elem()
	d.Type.Copy(value, component)
	return value
}

// patched reads props over a copy of a live component.
func (d *definition) patched(id string, live reflect.Value, props jsontree.Node) (revision, error) {
	if props.Kind() != jsontree.Object {
		return revision{}, textf.Errorf("the props for %s.%s must be an object, not %s", id, d.Name, props.Describe())
	}
	value := d.copyOf(live)
	var decoder schema.Decoder
	if decoder.Decode(id+"."+d.Name, d.Type, props, value); decoder.Problems != nil {
		return revision{}, decoder.Err()
	}
	given := func(path string) bool { return member(d.Type, props, path).Given() }
	if d.Resolve != nil {
		d.Resolve(value.Addr().Interface(), given)
	}
	r := revision{Component: document.Component{Kind: d.Kind, Value: value}}
	for _, prop := range d.Type.Props {
		if given(prop.Path) || !prop.Type.Equal(prop.In(live), prop.In(value)) {
			r.props = append(r.props, prop)
		}
	}
	return r, nil
}

// member finds a dotted prop in JSON, under either of its spellings.
func member(t *schema.Type, node jsontree.Node, path string) jsontree.Node {
	for name := range strings.SplitSeq(path, ".") {
		field := t.Field(name)
		if field == nil {
			return jsontree.Node{}
		}
		inner := node.Get(field.Name)
		if !inner.Given() && field.Alias != "" {
			inner = node.Get(field.Alias)
		}
		t, node = field.Type, inner
	}
	return node
}

// Emit delivers an event at once. Between ticks, that is just before the next tick's systems run.
// The data is JSON, and may be empty. An event that no component declares only reaches [Game.On], with a warning if
// its name looks misspelt.
func (g *Game) Emit(name string, data []byte) error {
	if len(data) > scene.MaxBytes {
		return errors.New("the data of " + name + overSize)
	}
	g.proofread(name, data)
	if g.withholds() {
		return g.withhold(name, data)
	}
	return g.play(journal.Entry{Name: name, Data: data}, func() error { return g.host.EmitJSON(name, data) })
}

// proofread warns of an event that is valid, and may not be what was meant.
func (g *Game) proofread(name string, data []byte) {
	if suggestion := g.registry.eventMeant(name); suggestion != "" {
		g.warn("no component knows the event " + jsontree.Quote(name) + "; " + suggestion)
	}
	isKey := name == KeyDown.Info().Name() || name == KeyUp.Info().Name()
	if !isKey && !strings.Contains(jsontree.View(data), ", ") {
		return
	}
	node, _ := parse("", data) // emitting it tells of a syntax error
	if doubt := node.DecimalComma(); doubt != nil {
		g.warn(doubt.Error())
	}
	if code := node.Get("code"); isKey && schema.KeyMeant(code.Text()) != "" {
		g.warn(name + " names no key: " + code.Raw() + "; " + schema.KeyMeant(code.Text()))
	}
}

// play runs a change to the world that is not the document's.
func (g *Game) play(entry journal.Entry, change func() error) (err error) {
	if g.replaying() { // the recording has what a page did, and the page would do it again
		return nil
	}
	g.touch()
	fault := g.run("", func() {
		if g.past() != nil { // a what-if, which need not come before what its listeners do
			if err = change(); err == nil {
				g.note(entry)
			}
			return
		}
		g.note(entry)
		if err = change(); err != nil {
			g.unnote()
		}
	})
	if fault != nil {
		return fault
	}
	return err
}

// Hash sums up the simulation in 16 hexadecimal digits. The same run gives the same hash on every machine, within
// one version of the engine. Cameras are not in it.
func (g *Game) Hash() string {
	g.settle()
	return textf.Sprintf("%016x", g.host.Hash())
}
