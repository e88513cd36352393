package engine

import (
	"slices"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/internal/access"
	"github.com/pitlane/pitlane/engine/internal/document"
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
