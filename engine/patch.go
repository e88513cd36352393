package engine

import (
	"reflect"
	"slices"
	"strings"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/internal/access"
	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/journal"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/internal/textf"
)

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

// PatchAll is [Game.Patch] for every active entity in a scope. It returns how many there were.
func (g tooling) PatchAll(scope access.Scope, props []byte) (int, error) {
	d, err := g.registry.find(scope.Component)
	if err != nil {
		return 0, err
	}
	node, err := parse("the props", props)
	if err != nil {
		return 0, err
	}
	r, _ := g.reach(scope)
	// What is good for one entity is good for all, so it is checked once.
	trial, err := d.patched("patchAll", d.Type.New().Elem(), node)
	if err != nil || r.active == nil {
		return 0, err
	}
	given := remembering(func(path string) bool { return member(d.Type, node, path).Given() })
	wrote := remembering(func(path string) bool {
		return given(path) || slices.ContainsFunc(trial.props, func(prop schema.Prop) bool { return overlap(path, prop.Path) })
	})
	write := writerOf(d.Type, node, trial.Value)
	hasParts := slices.ContainsFunc(d.Type.Props, func(prop schema.Prop) bool {
		return member(d.Type, node, prop.Path).Kind() == jsontree.Object
	})
	return len(r.active), g.play(journal.Entry{Kind: journal.PatchAll, Name: scope.Component, IDs: scope.IDs, Data: props}, func() error {
		for _, e := range r.active {
			live := g.host.Component(e, d.Name)
			if live == nil {
				continue // an earlier one's hook removed it
			}
			component := reflect.ValueOf(live).Elem()
			if hasParts {
				component.Set(d.posed(g.host.World, e, component, node))
			}
			if write(component); d.Resolve != nil {
				d.Resolve(live, given)
			}
			g.host.Changed(e, d.Name, wrote)
		}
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

// writerOf returns a function that gives a component the props that were decoded from node. It copies them, which is
// quick, except those written as objects: {"y": 1} must keep each entity's own x and z.
func writerOf(t *schema.Type, node jsontree.Node, decoded reflect.Value) func(component reflect.Value) {
	var writes []func(reflect.Value)
	var decoder schema.Decoder
	for _, prop := range t.Props {
		switch written := member(t, node, prop.Path); {
		case written.Kind() == jsontree.Object:
			writes = append(writes, func(c reflect.Value) { decoder.Decode(prop.Path, prop.Type, written, prop.In(c)) })
		case written.Given() || written.Kind() != jsontree.Missing && prop.Type.Kind == schema.Optional:
			writes = append(writes, func(c reflect.Value) { prop.Type.Copy(prop.In(c), prop.In(decoded)) })
		}
	}
	return func(component reflect.Value) {
		for _, write := range writes {
			write(component)
		}
	}
}

// remembering answers each question once. Hooks ask the same few for every entity.
func remembering(test func(path string) bool) func(path string) bool {
	var asked []string
	var answers []bool
	return func(path string) bool {
		at := slices.Index(asked, path)
		if at < 0 {
			at, asked, answers = len(asked), append(asked, path), append(answers, test(path))
		}
		return answers[at]
	}
}
