package ecs

import (
	"hash/fnv"
	"maps"
	"slices"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/schema"
)

// A snapshot is one JSON object: "version", "clock", "entities", "tags", "components", "pools", "resources" and
// "checksum". Values are keyed by field name. Whatever has an order is a list, since JSON's keys may be reordered.
const snapshotVersion = 1

type savedClock struct {
	Tick    int `required:"true" range:"0..1e15"`
	Spawned int `range:"0..1e15"`
	// In halves, because JavaScript rounds a number of 64 bits.
	RandomHigh, RandomLow int64 `range:"0..4294967295"`
}

type savedEntity struct {
	ID             string `required:"true"`
	Tags           []string
	Placed, Hidden bool
	Position       geom.Vec3
	Rotation       geom.Quat `default:"[0, 0, 0, 1]" range:"-2..2"`
	Scale          geom.Vec3 `default:"[1, 1, 1]"`
	StowedIn       Entity
	FacesMinusZ    bool
}

type savedPool struct {
	Name         string `required:"true"`
	Tags         []string
	Parked, Live []int32
}

func (w *World) names() schema.Names {
	return schema.Names{
		ID:     func(handle uint64) (string, bool) { return w.ID(Entity(handle)), w.body(Entity(handle)) != nil },
		Handle: func(id string) uint64 { return uint64(w.Find(id)) },
	}
}

// Snapshot returns the whole state of the world, as versioned JSON that [catalog.Restore] reads.
func (h host) Snapshot() []byte { return seal(h.save(true)) }

// Hash sums up the state of the world, leaving out View components. Hashes compare within one version of the engine.
func (h host) Hash() uint64 {
	hash := fnv.New64a()
	hash.Write(h.save(false))
	return hash.Sum64()
}

type saver struct {
	schema.Encoder
	host  host
	views bool
}

func (h host) save(views bool) []byte {
	s := saver{schema.Encoder{Exact: true, Names: h.names()}, h, views}
	s.Object(func() {
		s.Key("version").Int(snapshotVersion)
		s.Key("clock")
		s.Pointer(&savedClock{h.tick, h.spawned, int64(h.random >> 32), int64(uint32(h.random))})
		s.Key("entities").Array(s.entities)
		s.Key("tags").Object(s.tags)
		s.Key("components").Object(s.components)
		s.Key("pools").Array(s.pools)
		s.Key("resources").Object(s.resources)
	})
	return s.Bytes
}

func (s *saver) entities() {
	h, saved, t := s.host, new(savedEntity), schema.For[savedEntity]()
	for e := range h.Entities() {
		b, r := h.body(e), h.record(e)
		if r.parked() {
			s.Object(func() { s.Key("id").Text(r.id) })
			continue
		}
		*saved = savedEntity{
			r.id, h.Tags(e), h.Placed(e), h.is(e, flagHidden), b.pose.Position, b.pose.Rotation, b.pose.Scale, r.container,
			h.is(e, flagFacesMinusZ),
		}
		s.Value(t, valueOf(saved))
	}
}

func (s *saver) tags() {
	for _, name := range slices.Sorted(maps.Keys(s.host.tags)) {
		if set := s.host.tags[name]; set.len() > 0 {
			s.Key(name).Array(func() {
				for e := range set.all() {
					s.Text(s.host.ID(e))
				}
			})
		}
	}
}

// components writes each store that is in use as a list of [id, fields] pairs.
func (s *saver) components() {
	for _, store := range s.host.stores {
		k, owners := store.kind, slices.Collect(store.owners.all())
		if len(owners) == 0 || k.view && !s.views {
			continue
		}
		s.Key(k.name).Array(func() {
			for _, e := range owners {
				s.Array(func() {
					s.Text(s.host.ID(e))
					s.Value(k.schema, valueOf(store.value(e)))
				})
			}
		})
	}
}

// pools writes each pool as a [pool, blueprint] pair.
func (s *saver) pools() {
	for _, name := range s.host.Pools() {
		p := s.host.pools[name]
		s.Array(func() {
			s.Pointer(&savedPool{name, p.blueprint.tags, p.parked, p.liveSlots()})
			s.Object(func() {
				for _, part := range p.blueprint.parts {
					if k := part.store.kind; s.views || !k.view {
						s.Key(k.name)
						s.Pointer(part.value)
					}
				}
			})
		})
	}
}

// resources leaves out those at their defaults, so that defining one more changes no hash.
func (s *saver) resources() {
	for _, r := range s.host.catalog.resources {
		now, fresh := schema.Encoder{Exact: true, Names: s.Names}, schema.Encoder{Exact: true}
		now.Pointer(s.host.resource(r))
		if fresh.Value(r.schema, r.schema.New().Elem()); !slices.Equal(now.Bytes, fresh.Bytes) {
			s.Key(r.name).Raw(string(now.Bytes))
		}
	}
}
