// Package hosting is the half of package ecs that only the engine uses: defining what a world can hold, and making,
// running, editing and saving one. The work is done in package ecs, by unexported types. This one gives them names that
// fields and parameters can have.
package hosting

import (
	"iter"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/internal/access"
	"github.com/pitlane/pitlane/engine/internal/imprint"
)

var inside = ecs.Internal(access.Key{})

// Host is a world as its owner sees it. Its methods are for the time between ticks.
type Host struct{ *ecs.World }

// Change is what has happened to the picture of an entity.
type Change = access.Change[ecs.Entity]

// NewHost makes an empty world. The observer may be nil.
func NewHost(c *Catalog, observer access.Observer) *Host {
	return &Host{inside.Catalog(&c.slot).NewWorld(observer)}
}

// Restore makes a world from a [Host.Snapshot].
func Restore(c *Catalog, observer access.Observer, snapshot []byte) (*Host, error) {
	w, err := inside.Catalog(&c.slot).Restore(observer, snapshot)
	if err != nil {
		return nil, err
	}
	return &Host{w}, nil
}

// Reserve makes room for more entities.
func (h *Host) Reserve(count int) { inside.Host(h.World).Reserve(count) }

// Populate spawns an entity and emits nothing.
func (h *Host) Populate(id string, prefab ecs.Prefab) (ecs.Entity, error) {
	return inside.Host(h.World).Populate(id, prefab)
}

// Step runs one tick.
func (h *Host) Step(finished func(system string)) { inside.Host(h.World).Step(finished) }

// Shutdown lets every component let go of what it holds.
func (h *Host) Shutdown() { inside.Host(h.World).Shutdown() }

// Guard runs code, and turns a panic into an [*ecs.Fault].
func (h *Host) Guard(system string, code func()) error {
	return inside.Host(h.World).Guard(system, code)
}

// As runs code on behalf of a system.
func (h *Host) As(system string, code func()) { inside.Host(h.World).As(system, code) }

// EmitJSON emits an event by its name.
func (h *Host) EmitJSON(name string, payload []byte) error {
	return inside.Host(h.World).EmitJSON(name, payload)
}

// Components yields e's components as pointers, with their names.
func (h *Host) Components(e ecs.Entity) iter.Seq2[string, any] {
	return inside.Host(h.World).Components(e)
}

// Component returns a pointer to one of e's components, or nil.
func (h *Host) Component(e ecs.Entity, name string) any {
	return inside.Host(h.World).Component(e, name)
}

// Owners returns the entities that have a component, oldest first.
func (h *Host) Owners(name string) []ecs.Entity { return inside.Host(h.World).Owners(name) }

// AddComponent is [ecs.Add] for a pointer of any component type.
func (h *Host) AddComponent(e ecs.Entity, component any) {
	inside.Host(h.World).AddComponent(e, component)
}

// DropComponent is [ecs.Drop] by name.
func (h *Host) DropComponent(e ecs.Entity, name string) { inside.Host(h.World).DropComponent(e, name) }

// Changed tells a component that props were written from outside.
func (h *Host) Changed(e ecs.Entity, name string, wrote func(prop string) bool) {
	inside.Host(h.World).Changed(e, name, wrote)
}

// Rename gives e a new id.
func (h *Host) Rename(e ecs.Entity, id string) { inside.Host(h.World).Rename(e, id) }

// TakeChanges yields each entity that has changed since the last call. The loop must run to its end.
func (h *Host) TakeChanges() iter.Seq[Change] { return inside.Host(h.World).TakeChanges() }

// SetBlueprint changes what a pool's entities are next made from.
func (h *Host) SetBlueprint(name string, prefab ecs.Prefab) {
	inside.Host(h.World).SetBlueprint(name, prefab)
}

// Pools returns the pools' names in alphabetical order.
func (h *Host) Pools() []string { return inside.Host(h.World).Pools() }

// Live yields a pool's live entities, oldest first.
func (h *Host) Live(name string) iter.Seq[ecs.Entity] { return inside.Host(h.World).Live(name) }

// Snapshot returns the whole state of the world as versioned JSON.
func (h *Host) Snapshot() []byte { return inside.Host(h.World).Snapshot() }

// Hash sums up the state of the world, leaving out View components.
func (h *Host) Hash() uint64 { return inside.Host(h.World).Hash() }

// SaveImprint copies the world's memory.
func (h *Host) SaveImprint(to *imprint.Imprint) { inside.Host(h.World).SaveImprint(to) }

// LoadImprint returns the world to an imprint.
func (h *Host) LoadImprint(from *imprint.Imprint, keeps func(component string) bool) (slotsBefore int) {
	return inside.Host(h.World).LoadImprint(from, keeps)
}
