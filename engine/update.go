package engine

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/journal"
	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/internal/stable"
	"github.com/pitlane/pitlane/engine/scene"
)

// update carries one change of the document into a running world, and disturbs nothing else.
type update struct {
	*Game
	change *journal.Revision
	forced map[string][]document.Target // by entity id; written even where the text is the same
	notes  []scene.Diagnostic

	sparesViewers bool // cameras keep their newest props
}

func (u *update) apply() {
	u.forced = byEntity(u.change.Forced)
	pairs := u.withInner(slices.Clip(u.change.Entities))
	var kept []document.Pair
	var added []*document.Entity
	freedPool := false
	for _, pair := range pairs { // those that go make room first
		if pair.Old != nil && pair.New != nil && u.samePool(pair.Old, pair.New) {
			kept = append(kept, pair)
			continue
		}
		if pair.Old != nil {
			freedPool = u.remove(pair.Old) || freedPool
		}
		if pair.New != nil {
			added = append(added, pair.New)
		}
	}
	u.rename(kept)
	for _, pair := range kept {
		u.revise(pair)
	}
	for _, entity := range added {
		u.enter(entity)
	}
	if freedPool { // a blueprint that was ignored for having the same name takes over
		for _, entity := range u.change.Heirs {
			u.enter(entity)
		}
	}
}

func byEntity(targets []document.Target) map[string][]document.Target {
	byID := map[string][]document.Target{}
	for _, target := range targets {
		byID[target.ID] = append(byID[target.ID], target)
	}
	return byID
}

// revisionOf adds to a change what an update needs of the document, so that it can be applied again later.
func (g *Game) revisionOf(change document.Change) *journal.Revision {
	r, listed, pooled := &journal.Revision{Change: change}, map[*document.Entity]bool{}, false
	for _, pair := range change.Entities {
		listed[pair.New] = true
		if pair.Old != nil {
			_, _, isBlueprint := pair.Old.Pool()
			pooled = pooled || pair.Old.Inner != nil || isBlueprint && restructures(pair)
		}
	}
	for _, target := range change.Forced {
		if entity := g.document.Entity(target.ID); entity != nil && !listed[entity] {
			r.Entities, listed[entity] = append(r.Entities, document.Pair{Old: entity, New: entity}), true
		}
	}
	if pooled {
		for entity := range g.document.WithInner() {
			if _, _, isBlueprint := entity.Pool(); isBlueprint {
				r.Heirs = append(r.Heirs, entity)
			}
		}
	}
	return r
}

// withInner adds the blueprints that the changed entities hold, which a stopped world does not have.
func (u *update) withInner(pairs []document.Pair) []document.Pair {
	for _, pair := range pairs {
		var inner document.Pair
		if pair.Old != nil {
			inner.Old = pair.Old.Inner
		}
		if pair.New != nil {
			inner.New = pair.New.Inner
		}
		if inner.Old != inner.New && !u.stopped {
			pairs = append(pairs, inner)
		}
	}
	return pairs
}

func (u *update) samePool(a, b *document.Entity) bool {
	nameA, sizeA, pooledA := u.poolOf(a)
	nameB, sizeB, pooledB := u.poolOf(b)
	return nameA == nameB && sizeA == sizeB && pooledA == pooledB
}

// owns reports whether the entity is the blueprint of a pool that exists, and returns the pool's name.
func (s *stage) owns(entity *document.Entity) (pool string, owner bool) {
	pool, _, isBlueprint := s.poolOf(entity)
	id, exists := s.blueprints[pool]
	return pool, isBlueprint && exists && id == entity.ID
}

func (u *update) remove(entity *document.Entity) (freedPool bool) {
	pool, owner := u.owns(entity)
	if owner {
		delete(u.blueprints, pool)
		u.host.RemovePool(pool)
	} else if _, _, isBlueprint := u.poolOf(entity); !isBlueprint {
		u.host.Remove(u.host.Find(entity.ID))
	}
	return owner
}

// enter adds an authored entity. What the game had spawned under the same id gives way.
func (u *update) enter(entity *document.Entity) {
	pool, size, isBlueprint := u.poolOf(entity)
	if _, exists := u.blueprints[pool]; !isBlueprint {
		u.host.Remove(u.host.Find(entity.ID))
	} else if !exists {
		u.host.RemovePool(pool) // before its slots, which would only be parked
		for slot := range size {
			u.host.Remove(u.host.Find(pool + "-" + strconv.Itoa(slot)))
		}
	}
	if err := u.add(entity); err != nil {
		u.note("warning", entity.ID, "", "", entity.ID+" is not in the running world: "+err.Error(), "restart the scene")
	}
	u.view.camera.reframe = true
}

// rename finds every entity before it renames any, since a batch may swap two ids.
func (u *update) rename(pairs []document.Pair) {
	var renamed []ecs.Entity
	newID := map[ecs.Entity]string{}
	for _, pair := range pairs {
		if pair.Old.ID == pair.New.ID {
			continue
		}
		if pool, owner := u.owns(pair.Old); owner {
			u.blueprints[pool] = pair.New.ID
		} else if e := u.host.Find(pair.Old.ID); e != 0 {
			renamed, newID[e] = append(renamed, e), pair.New.ID
		}
	}
	for _, e := range renamed {
		if holder := u.host.Find(newID[e]); newID[holder] == "" {
			u.host.Remove(holder)
		}
		u.host.Rename(e, newID[e])
	}
}

// revise writes an entity's differences to whatever was made from it.
func (u *update) revise(pair document.Pair) {
	difference := u.compare(pair.Old, pair.New)
	if difference.empty() {
		return
	}
	var instances []ecs.Entity
	if pool, owner := u.owns(pair.New); owner {
		u.host.SetBlueprint(pool, prefabOf(pair.New))
		instances = slices.Collect(u.host.Live(pool))
	} else if _, _, isBlueprint := u.poolOf(pair.New); isBlueprint {
		return
	} else if e := u.host.Find(pair.New.ID); e != 0 {
		instances = []ecs.Entity{e}
	} else {
		u.enter(pair.New) // it had expired, and an edit that shows nothing would look broken
	}
	for _, e := range instances {
		if difference.writeTo(u.host, e); len(difference.dropped) > 0 {
			u.keepPlace(e)
		}
	}
	if len(instances) > 0 {
		u.noteWaiting(pair.New.ID, difference)
	}
}

// keepPlace leaves an entity where it was if it has lost one component that gives a place, and still has another.
func (u *update) keepPlace(e ecs.Entity) {
	for name := range u.host.Components(e) {
		if u.registry.named[name].places && !u.host.Placed(e) {
			u.host.Place(e, u.host.Transform(e))
		}
	}
}

func (u *update) noteWaiting(id string, d difference) {
	for _, revision := range d.revised {
		for _, prop := range revision.props {
			if name := revision.Kind.Name; prop.SpawnOnly != "" {
				u.note("note", id, name, prop.Path, id+"."+name+"."+prop.Path+" is spawn-only, so the change waits for a respawn", prop.SpawnOnly)
			}
		}
	}
}

func (u *update) note(severity, id, component, prop, message, suggestion string) {
	if !u.rerunning && len(u.notes) < schema.MaxProblems {
		note := u.document.Locate(id, component, prop)
		note.Severity, note.Message, note.Suggestion = severity, message, suggestion
		u.notes = append(u.notes, note)
	}
}

func (u *update) compare(before, after *document.Entity) (d difference) {
	d.untagged, d.tagged = missingFrom(after.Tags, before.Tags), missingFrom(before.Tags, after.Tags)
	for _, c := range before.Components {
		if _, stays := after.Component(c.Kind); !stays {
			d.dropped = append(d.dropped, c.Kind.Name)
		}
	}
	for _, c := range after.Components {
		if old, had := before.Component(c.Kind); c.Kind.Pool != nil {
			continue
		} else if !had {
			d.added = append(d.added, c)
		} else if props := written(u.forced[after.ID], after, old, c); props != nil && (!u.sparesViewers || !u.registry.named[c.Kind.Name].viewers) {
			d.revised = append(d.revised, revision{c, props})
		}
	}
	stable.Sort(d.added, func(a, b document.Component) int { return a.Kind.Index - b.Kind.Index })
	return d
}

// written returns the props that differ, and those that an edit named.
func written(forced []document.Target, entity *document.Entity, old reflect.Value, c document.Component) (props []schema.Prop) {
	for _, prop := range c.Kind.Type.Props {
		named := !entity.IsInner && slices.ContainsFunc(forced, func(t document.Target) bool { return t.Kind == c.Kind && overlap(t.Path, prop.Path) })
		if named || !prop.Type.Equal(prop.In(old), prop.In(c.Value)) {
			props = append(props, prop)
		}
	}
	return props
}
