package ecs

import (
	"errors"
	"strconv"

	"github.com/pitlane/pitlane/engine/internal/textf"
)

// MaxEntities is the most entities that a world holds, pool slots included.
const MaxEntities = 500_000

var errTooManyEntities = errors.New("the world is at its limit of 500,000 entities, pool slots included")

// Prefab is what an entity is made from. The world copies what it needs.
type Prefab struct {
	Tags []string
	// Components are pointers to component structs. Start each from [Defaults].
	Components []any
}

// Spawn makes an entity. An empty id picks the next free one of entity-1, entity-2 and so on.
// It allocates, so use a pool for what comes and goes all the time.
func (w *World) Spawn(id string, prefab Prefab) (Entity, error) {
	e, err := w.build(id, prefab)
	if w.Active(e) {
		EntityCreated.Emit(w, EntityEvent{w.ID(e)})
	}
	return e, err
}

func (w *World) build(id string, prefab Prefab) (Entity, error) {
	for id == "" {
		w.spawned++
		if next := "entity-" + strconv.Itoa(w.spawned); w.Find(next) == 0 {
			id = next
		}
	}
	e, err := w.create(id)
	if err != nil {
		return 0, err
	}
	w.body(e).flags |= flagActive
	for _, value := range prefab.Components {
		if store := w.storeFor(value); store.value(e) == nil {
			store.insert(e, value)
		}
	}
	w.welcome(e, prefab.Tags)
	return e, nil
}

// create makes an empty, inactive entity.
func (w *World) create(id string) (Entity, error) {
	if w.Find(id) != 0 {
		return 0, textf.Errorf("there is already an entity %q", id)
	}
	if w.Len() >= MaxEntities {
		return 0, errTooManyEntities
	}
	index := uint32(len(w.bodies))
	if last := len(w.free) - 1; last >= 0 {
		index, w.free = w.free[last], w.free[:last]
	} else {
		w.bodies = append(w.bodies, body{handle: oneGeneration | Entity(index), pose: restPose})
		w.records = append(w.records, record{})
		w.kinds = append(w.kinds, make([]uint64, w.catalog.words)...)
	}
	e, r := w.bodies[index].handle, &w.records[index]
	r.id, r.row, w.ids[id] = id, w.everyone.join(e), index
	return e, nil
}

// welcome finishes an entity that has all its components, so that each hook finds the others there.
func (w *World) welcome(e Entity, tags []string) {
	for _, tag := range tags {
		w.tag(e, tag)
	}
	w.Restyle(e)
	for store := range w.storesOf(e) {
		store.added(e)
	}
}

// Remove takes e out of play at once. It parks a pool's entity, and destroys any other.
func (w *World) Remove(e Entity) {
	r := w.record(e)
	if r == nil || r.parked() || w.is(e, flagLeaving) {
		return
	}
	event, pooled := EntityEvent{r.id}, r.pool != nil
	if w.dismiss(e); pooled {
		EntityDeactivated.Emit(w, event)
	} else {
		EntityDestroyed.Emit(w, event)
		EntityRemoved.Emit(w, event)
	}
}

func (w *World) dismiss(e Entity) {
	w.body(e).flags |= flagLeaving
	defer w.vacate(e) // even after a hook's panic, or the entity could never leave
	for store := range w.storesOf(e) {
		store.removed(e)
	}
}

// vacate empties an entity and makes its handle stale.
func (w *World) vacate(e Entity) {
	for store := range w.storesOf(e) {
		store.erase(e)
	}
	b, r := w.body(e), w.record(e)
	for _, m := range r.tags {
		w.untag(m)
	}
	w.mark(b, flagRestyled|flagJumped)
	*b = body{handle: e.nextGeneration(), flags: b.flags & changeFlags, pose: restPose}
	r.tags, r.container = r.tags[:0], 0
	if r.pool != nil {
		w.everyone.rows[r.row] = b.handle
		r.pool.park(r.slot)
		return
	}
	w.everyone.leave(r.row)
	delete(w.ids, r.id)
	w.free = append(w.free, e.Index())
}
