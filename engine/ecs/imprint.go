package ecs

import (
	"reflect"
	"unsafe"

	"github.com/pitlane/pitlane/engine/internal/imprint"
	"github.com/pitlane/pitlane/engine/internal/schema"
)

// SaveImprint copies the world's memory.
func (h host) SaveImprint(to *imprint.Imprint) { to.Fill(h.saveImprint) }

// LoadImprint undoes all that has happened since an imprint was saved. It leaves alone the components that keeps names,
// on the entities that have them before and after.
func (h host) LoadImprint(from *imprint.Imprint, keeps func(component string) bool) (slotsBefore int) {
	kept, slots := h.setAside(keeps), len(h.bodies)
	h.loadImprint((*imprint.Reader)(new(*from)))
	h.putBack(kept)
	return slots
}

// eachPlain visits the parts of a world that need no more than copying.
func (w *World) eachPlain(visit func(pointer any)) {
	for _, pointer := range [...]any{&w.tick, &w.spawned, &w.random, &w.bodies, &w.kinds, &w.free, &w.everyone} {
		visit(pointer)
	}
	for _, r := range w.catalog.resources {
		visit(w.resource(r))
	}
}

func (p *pool) eachPlain(visit func(pointer any)) {
	for _, pointer := range [...]any{&p.name, &p.slots, &p.parked, &p.oldest, &p.newest, &p.blueprint.tags} {
		visit(pointer)
	}
}

// saveImprint writes maps in any order, since they are read back into maps.
func (w *World) saveImprint(m *imprint.Imprint) {
	m.Empty()
	m.Slots = len(w.bodies)
	w.eachPlain(m.Put)
	m.PutInt(len(w.tags))
	for _, set := range w.tags {
		m.Put(set)
	}
	for e := range w.Entities() {
		r := &w.records[e.Index()]
		m.PutText(r.id)
		m.PutInt(int(r.container.Index()))
		m.PutInt(int(r.container / oneGeneration))
		m.PutInt(len(r.tags))
		for _, member := range r.tags {
			m.PutText(member.set.name)
			m.PutInt(int(member.row))
		}
	}
	m.PutInt(len(w.pools))
	for _, p := range w.pools {
		p.eachPlain(m.Put)
		m.PutInt(len(p.blueprint.parts))
		for _, part := range p.blueprint.parts {
			m.PutInt(part.store.kind.index)
			m.Put(part.value)
		}
	}
	for _, store := range w.stores {
		m.Put(&store.owners)
		layout := imprint.LayoutOf(store.kind.schema.Go)
		for row, e := range store.owners.rows {
			if e != 0 {
				m.PutAt(layout, unsafe.Pointer(schema.Erase(store.at(uint(row)))))
			}
		}
	}
}

// loadImprint makes w the world that was saved, with the same handles. No hook runs. Its scratch stays, and every
// entity counts as changed.
func (w *World) loadImprint(r *imprint.Reader) {
	w.eachPlain(r.Get)
	w.changed, w.untidyTags = w.changed[:0], w.untidyTags[:0]
	w.revision++
	for i := range w.bodies {
		w.bodies[i].flags &^= changeFlags
		w.mark(&w.bodies[i], changeFlags)
	}
	clear(w.tags)
	for range r.Int() {
		set := new(tagSet)
		r.Get(set)
		if w.tags[set.name] = set; set.queued {
			w.untidyTags = append(w.untidyTags, set)
		}
	}
	w.loadRecords(r)
	w.loadPools(r)
	for _, store := range w.stores {
		r.Get(&store.owners)
		clear(store.rowOf)
		store.edited()
		for row, e := range store.owners.rows {
			if value := store.at(uint(row)); e != 0 { // also for a gap, since pages are made in order
				r.Get(value)
				store.setRow(e, int32(row))
			}
		}
	}
}

func (w *World) loadRecords(r *imprint.Reader) {
	w.records = make([]record, len(w.bodies))
	clear(w.ids)
	for row, e := range w.everyone.rows {
		if e == 0 {
			continue
		}
		record := &w.records[e.Index()]
		record.id, record.row = r.Text(), int32(row)
		record.container = Entity(uint32(r.Int())) | Entity(uint32(r.Int()))*oneGeneration
		for range r.Int() {
			record.tags = append(record.tags, membership{w.tags[r.Text()], int32(r.Int())})
		}
		w.ids[record.id] = e.Index()
	}
}

func (w *World) loadPools(r *imprint.Reader) {
	clear(w.pools)
	for range r.Int() {
		p := new(pool)
		p.eachPlain(r.Get)
		for range r.Int() {
			store := w.stores[r.Int()]
			value := reflect.New(store.kind.schema.Go).Interface()
			r.Get(value)
			p.blueprint.parts = append(p.blueprint.parts, part{store, value})
		}
		for slot := range p.slots {
			w.enlist(p, int32(slot), w.inSlot(p, int32(slot)))
		}
		w.pools[p.name] = p
	}
}

// setAside is a component that outlasts the loading of an imprint.
type setAside struct {
	id string
	part
}

func (w *World) setAside(keeps func(component string) bool) (kept []setAside) {
	for _, store := range w.stores {
		if keeps != nil && keeps(store.kind.name) {
			for e := range store.owners.all() {
				value := reflect.New(store.kind.schema.Go).Interface()
				store.assign(value, store.value(e))
				kept = append(kept, setAside{w.ID(e), part{store, value}})
			}
		}
	}
	return kept
}

func (w *World) putBack(kept []setAside) {
	for _, k := range kept {
		if live := k.store.value(w.Find(k.id)); live != nil {
			k.store.kind.schema.Copy(valueOf(live), valueOf(k.value))
		}
	}
}
