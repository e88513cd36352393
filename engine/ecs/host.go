package ecs

import (
	"iter"
	"reflect"
	"slices"

	"github.com/pitlane/pitlane/engine/internal/access"
)

// host is a world as its owner sees it: the one who fills it, runs it, edits it and draws it. Its methods are for the
// time between ticks, and name components as scenes do.
type host struct{ *World }

// Reserve makes room for more entities.
func (h host) Reserve(count int) {
	h.bodies, h.records = slices.Grow(h.bodies, count), slices.Grow(h.records, count)
	if len(h.ids) == 0 {
		h.ids = make(map[string]uint32, count)
	}
}

// Populate is [World.Spawn] for an entity that is there from the start: it emits nothing.
func (h host) Populate(id string, prefab Prefab) (Entity, error) { return h.build(id, prefab) }

// Step runs one tick. If finished is not nil, it is called after each system.
func (h host) Step(finished func(system string)) {
	h.tick++
	for _, s := range h.catalog.systems {
		h.running = s.name
		if s.update(h.World); finished != nil {
			finished(s.name)
		}
	}
	h.running = ""
	for _, store := range h.stores {
		store.tidy()
	}
	h.tidyTags()
	h.everyone.tidy(func(e Entity, _, to int32) { h.record(e).row = to })
}

// Shutdown lets every component let go of what it holds, as if it were removed. The entities stay readable.
func (h host) Shutdown() {
	for _, store := range h.stores {
		for e := range store.owners.all() {
			store.removed(e)
		}
	}
}

// Components yields e's components as pointers, with their names. A parked entity has its blueprint's: do not change them.
func (h host) Components(e Entity) iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		r := h.record(e)
		if r == nil {
			return
		}
		if r.parked() {
			for _, part := range r.pool.blueprint.parts {
				if !yield(part.store.kind.name, part.value) {
					return
				}
			}
		}
		for store := range h.storesOf(e) {
			if !yield(store.kind.name, store.value(e)) {
				return
			}
		}
	}
}

func (h host) storeNamed(name string) *column {
	k := h.catalog.kindNamed[name]
	if k == nil {
		panic("pitlane: component " + name + " is not defined")
	}
	return h.stores[k.index]
}

// Component returns a pointer to one component of an entity that is not parked, or nil.
func (h host) Component(e Entity, name string) any { return h.storeNamed(name).value(e) }

// AddComponent is [Add] for a pointer of any component type.
func (h host) AddComponent(e Entity, component any) { h.add(e, component) }

// DropComponent is [Drop] by name.
func (h host) DropComponent(e Entity, name string) { h.drop(e, h.storeNamed(name)) }

// Changed tells a component that the props which wrote picks were written from outside.
func (h host) Changed(e Entity, name string, wrote func(prop string) bool) {
	h.Restyle(e)
	h.storeNamed(name).changed(e, wrote)
}

// Rename gives e a new id. An entity that has that id must be renamed too, before the world runs on.
// A pool's entity cannot be, so its pool is destroyed.
func (h host) Rename(e Entity, id string) {
	if pool, pooled := h.PoolOf(h.Find(id)); pooled {
		h.RemovePool(pool)
	}
	if r := h.record(e); r != nil {
		if h.Find(r.id) == e {
			delete(h.ids, r.id)
		}
		r.id, h.ids[id] = id, e.Index()
	}
}

// TakeChanges yields each entity that has changed since the last call. The loop must run to its end.
func (h host) TakeChanges() iter.Seq[access.Change[Entity]] {
	return func(yield func(access.Change[Entity]) bool) {
		for i := 0; i < len(h.changed); i++ {
			b := &h.bodies[h.changed[i]]
			was := b.flags
			b.flags &^= changeFlags
			if !yield(access.Change[Entity]{Entity: b.handle, Pose: &b.pose, Jumped: was&flagJumped != 0, Restyled: was&flagRestyled != 0}) {
				return
			}
		}
		h.changed = h.changed[:0]
	}
}

func valueOf(pointer any) reflect.Value { return reflect.ValueOf(pointer).Elem() }
