package ecs

import (
	"iter"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/pitlane/pitlane/engine/internal/stable"
	"github.com/pitlane/pitlane/engine/internal/textf"
)

// pool is a fixed set of entities that are handed out and parked again. A parked one has no components at all,
// so no query pays for it, and handing it out copies the blueprint, so nothing of its last life can linger.
type pool struct {
	name      string
	blueprint blueprint
	slots     []poolSlot
	parked    []int32 // the last is handed out next
	// The live slots are a list through poolSlot, from the oldest.
	oldest, newest int32
}

type poolSlot struct {
	index        uint32 // of the entity
	live         bool
	older, newer int32
}

const noSlot = -1

type blueprint struct {
	tags  []string
	parts []part // in the order of definition
}

type part struct {
	store *column
	value any
}

func (r *record) parked() bool { return r.pool != nil && !r.pool.slots[r.slot].live }

func (p *pool) handOut(slot int32) {
	p.slots[slot] = poolSlot{p.slots[slot].index, true, p.newest, noSlot}
	if p.newest == noSlot {
		p.oldest = slot
	} else {
		p.slots[p.newest].newer = slot
	}
	p.newest = slot
}

func (p *pool) park(slot int32) {
	s := &p.slots[slot]
	if s.older == noSlot {
		p.oldest = s.newer
	} else {
		p.slots[s.older].newer = s.newer
	}
	if s.newer == noSlot {
		p.newest = s.older
	} else {
		p.slots[s.newer].older = s.older
	}
	s.live, p.parked = false, append(p.parked, slot)
}

func (p *pool) liveSlots() (slots []int32) {
	for slot := p.oldest; slot != noSlot; slot = p.slots[slot].newer {
		slots = append(slots, slot)
	}
	return slots
}

func (w *World) inSlot(p *pool, slot int32) Entity { return w.bodies[p.slots[slot].index].handle }

// Acquire hands out the most recently parked entity of a pool, as new. If all are live, it recycles the oldest.
// Before the entity is active it is passed to prepare, if that is not nil, to be moved or aimed.
// It fails for an unknown pool and for one of size 0.
func (w *World) Acquire(name string, prepare func(Entity)) (Entity, bool) {
	p := w.pools[name]
	if p == nil || len(p.slots) == 0 {
		return 0, false
	}
	if len(p.parked) == 0 {
		w.Remove(w.inSlot(p, p.oldest))
	}
	last := len(p.parked) - 1
	if last < 0 {
		return 0, false // a listener took the recycled slot first
	}
	slot := p.parked[last]
	p.parked = p.parked[:last]
	p.handOut(slot)
	e := w.inSlot(p, slot)
	if w.arrive(e, &p.blueprint, prepare); !w.Active(e) {
		return 0, false
	}
	EntityActivated.Emit(w, EntityEvent{w.ID(e)})
	return e, true
}

func (w *World) arrive(e Entity, from *blueprint, prepare func(Entity)) {
	w.arriving++
	defer func() {
		w.arriving--
		if b := w.body(e); b != nil {
			b.flags |= flagActive
		}
	}()
	for _, part := range from.parts {
		part.store.insert(e, part.value)
	}
	if w.welcome(e, from.tags); prepare != nil {
		prepare(e)
	}
}

// PoolOf returns the name of the pool that e belongs to, if any.
func (w *World) PoolOf(e Entity) (name string, pooled bool) {
	if r := w.record(e); r != nil && r.pool != nil {
		return r.pool.name, true
	}
	return "", false
}

// PoolSize returns how many entities a pool has, and how many of them are live.
func (w *World) PoolSize(name string) (size, live int, exists bool) {
	if p := w.pools[name]; p != nil {
		return len(p.slots), len(p.slots) - len(p.parked), true
	}
	return 0, 0, false
}

// AddPool makes a pool of parked entities, called name-0, name-1 and so on. It is for a component that makes
// its own blueprint; one that takes it from the scene declares a Pool instead.
func (w *World) AddPool(name string, size int, prefab Prefab) error {
	if size < 0 || size > MaxEntities-w.Len() {
		return errTooManyEntities
	}
	if w.pools[name] != nil {
		return textf.Errorf("there is already a pool %q", name)
	}
	ids := make([]string, size)
	for slot := range ids {
		if ids[slot] = slotID(name, slot); w.Find(ids[slot]) != 0 {
			return textf.Errorf("pool %q needs the id %q, which is taken", name, ids[slot])
		}
	}
	p := w.newPool(name, size, prefab)
	for slot, id := range ids {
		e, _ := w.create(id) // checked above
		w.enlist(p, int32(slot), e)
		p.parked = append(p.parked, int32(slot))
	}
	PoolReady.Emit(w, PoolEvent{name, size})
	return nil
}

func slotID(pool string, slot int) string { return pool + "-" + strconv.Itoa(slot) }

func (w *World) newPool(name string, size int, prefab Prefab) *pool {
	p := &pool{name: name, slots: make([]poolSlot, size), parked: make([]int32, 0, size), oldest: noSlot, newest: noSlot}
	w.pools[name] = p
	w.setBlueprint(name, prefab)
	return p
}

func (w *World) enlist(p *pool, slot int32, e Entity) {
	r := w.record(e)
	r.pool, r.slot, p.slots[slot].index = p, slot, e.Index()
}

// setBlueprint changes what a pool's entities are made from when they are next handed out.
func (w *World) setBlueprint(name string, prefab Prefab) {
	p := w.pools[name]
	if p == nil {
		return
	}
	p.blueprint = blueprint{tags: slices.Clone(prefab.Tags)}
	for _, value := range prefab.Components {
		store := w.storeFor(value)
		t := store.kind.schema
		own := t.New()
		t.Copy(own.Elem(), reflect.ValueOf(value).Elem())
		p.blueprint.parts = append(p.blueprint.parts, part{store, own.Interface()})
	}
	stable.Sort(p.blueprint.parts, func(a, b part) int { return a.store.kind.index - b.store.kind.index })
}

// RemovePool destroys a pool and its entities.
func (w *World) RemovePool(name string) {
	p := w.pools[name]
	if p == nil {
		return
	}
	delete(w.pools, name)
	for slot := range p.slots {
		e := w.inSlot(p, int32(slot))
		w.record(e).pool = nil
		if p.slots[slot].live {
			w.Remove(e)
		} else {
			w.vacate(e)
		}
	}
}

// SetBlueprint is [World.setBlueprint].
func (h host) SetBlueprint(name string, prefab Prefab) { h.setBlueprint(name, prefab) }

// Pools returns the pools' names in alphabetical order.
func (h host) Pools() []string { return slices.Sorted(maps.Keys(h.pools)) }

// Live yields a pool's live entities, oldest first.
func (h host) Live(name string) iter.Seq[Entity] {
	var live []Entity
	if p := h.pools[name]; p != nil {
		for _, slot := range p.liveSlots() {
			live = append(live, h.inSlot(p, slot))
		}
	}
	return slices.Values(live)
}
