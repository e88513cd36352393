package engine

import (
	"reflect"
	"slices"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/internal/access"
	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/journal"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
)

// reach is the entities in a scope.
type reach struct {
	kind     *document.Kind
	authored []*document.Entity
	active   []ecs.Entity
	spawned  []ecs.Entity // the active ones that an edit of the authored ones would miss
}

func (g *Game) reach(scope access.Scope) (r reach, err error) {
	if r.kind = g.registry.scene.Find(scope.Component); r.kind == nil {
		_, err = g.registry.find(scope.Component)
		return r, err
	}
	wanted := make(map[string]bool, len(scope.IDs))
	for _, id := range scope.IDs {
		wanted[id] = true
	}
	var candidates []ecs.Entity
	if scope.IDs == nil {
		r.authored = g.document.With(r.kind)
	} else {
		for _, id := range scope.IDs {
			if !wanted[id] {
				continue // a repeat
			}
			wanted[id] = false
			if entity := g.document.Entity(id); entity != nil {
				if _, has := entity.Component(r.kind); has {
					r.authored = append(r.authored, entity)
				}
				if pool, owner := g.owns(entity); owner {
					candidates = slices.AppendSeq(candidates, g.host.Live(pool))
					continue
				}
			}
			e := g.host.Find(id)
			pool, pooled := g.host.PoolOf(e)
			if _, withBlueprint := wanted[g.blueprints[pool]]; !pooled || !withBlueprint {
				candidates = append(candidates, e)
			}
		}
	}
	if r.kind.PanelFor != nil {
		return r, nil
	}
	if scope.IDs == nil {
		candidates = g.host.Owners(scope.Component)
	}
	for _, e := range candidates {
		if !g.host.Active(e) || g.host.Component(e, scope.Component) == nil {
			continue
		}
		r.active = append(r.active, e)
		origin := g.originOf(e, r.kind)
		if _, named := wanted[origin]; origin == "" || scope.IDs != nil && !named {
			r.spawned = append(r.spawned, e)
		}
	}
	return r, nil
}

// originOf returns the id of the authored entity that e's component follows, or "".
func (g *Game) originOf(e ecs.Entity, kind *document.Kind) string {
	id := g.host.ID(e)
	if pool, pooled := g.host.PoolOf(e); pooled {
		id = g.blueprints[pool]
	}
	if entity := g.document.Entity(id); entity != nil {
		if _, has := entity.Component(kind); has {
			return id
		}
	}
	return ""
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
