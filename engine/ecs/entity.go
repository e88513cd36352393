package ecs

import (
	"iter"
	"reflect"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/access"
)

// Entity is a handle. It goes stale when its entity is removed or parked, so it never names a later owner of the
// same place. The zero Entity is always stale.
//
// A component may keep one. A snapshot turns a stale handle into zero, so test a kept handle with [World.Active]
// and never against zero.
type Entity uint64

const oneGeneration Entity = 1 << 32

// Index is a small number that no two entities have at the same time. It is not kept by snapshots.
func (e Entity) Index() uint32 { return uint32(e) }

func (e Entity) nextGeneration() Entity { return max(e+oneGeneration, oneGeneration|Entity(e.Index())) }

type flags uint16

const (
	flagActive flags = 1 << iota
	flagLeaving
	flagPlaced
	flagHidden
	flagFacesMinusZ
	// The rest say what happened since the host last took the changes.
	flagMoved
	flagJumped
	flagRestyled

	changeFlags = flagMoved | flagJumped | flagRestyled
)

// body is what a tick reads and writes of an entity.
type body struct {
	handle  Entity
	flags   flags
	watched flags // the changes that count as a revision
	pose    geom.Transform
}

// record is the rest of an entity, apart so that bodies pack tightly.
type record struct {
	id        string
	row       int32 // in World.everyone
	slot      int32 // in pool
	pool      *pool
	tags      []membership
	container Entity
}

// World holds the entities of one running scene.
type World struct {
	catalog *catalog

	// By entity index.
	bodies  []body
	records []record
	kinds   []uint64 // a bit for each component it has, catalog.words to an entity

	free     []uint32
	changed  []uint32
	everyone roster
	ids      map[string]uint32
	arriving int // pool slots that have their components but are not yet active

	stores     []*column // by kind index
	byType     map[reflect.Type]any
	recent     [251]*column // in front of byType, since hashing a type takes longer than most systems do
	edits      int          // counts the times that a store's row changed its owner
	tags       map[string]*tagSet
	untidyTags []*tagSet
	pools      map[string]*pool

	tick, spawned int
	revision      int
	random        uint64

	observer access.Observer
	depth    int    // of events within events
	named    int    // counts the events emitted by name within the outermost one
	runaway  error  // the limit that the outermost event has passed
	running  string // the component whose code is running
}

func (w *World) body(e Entity) *body {
	if i := uint(e.Index()); i < uint(len(w.bodies)) && w.bodies[i].handle == e {
		return &w.bodies[i]
	}
	return nil
}

func (w *World) record(e Entity) *record {
	if w.body(e) == nil {
		return nil
	}
	return &w.records[e.Index()]
}

func (w *World) is(e Entity, f flags) bool {
	b := w.body(e)
	return b != nil && b.flags&f != 0
}

// Active reports whether e is in play: neither removed nor parked in its pool.
func (w *World) Active(e Entity) bool { return w.is(e, flagActive) }

// Find returns the entity with an id, which may be a parked one, or else zero.
func (w *World) Find(id string) Entity {
	if i, found := w.ids[id]; found {
		return w.bodies[i].handle
	}
	return 0
}

// ID returns the entity's id, which is how scenes and events name it.
func (w *World) ID(e Entity) string {
	if r := w.record(e); r != nil {
		return r.id
	}
	return ""
}

// Len counts the entities, parked ones included.
func (w *World) Len() int { return w.everyone.len() }

// Entities yields every entity, parked ones included, oldest first.
func (w *World) Entities() iter.Seq[Entity] { return w.everyone.all() }
