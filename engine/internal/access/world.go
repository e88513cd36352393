package access

import "github.com/pitlane/pitlane/engine/geom"

// These types pass between packages ecs and hosting. W stands for *ecs.World and E for ecs.Entity, which cannot be
// imported here.

// Observer hears a world's events from outside, each before its listeners do.
type Observer interface {
	Wants(name string) bool
	Observe(name string, payload []byte)
}

// Hooks is how a component takes part in a world. Each is given a pointer to the component's struct, and may be nil.
type Hooks[W, E any] struct {
	Added, Removed func(w W, e E, component any)
	Changed        func(w W, e E, component any, wrote func(prop string) bool)
	View           bool
}

// Change is what has happened to the picture of an entity.
type Change[E any] struct {
	Entity   E // which may have left since
	Pose     *geom.Transform
	Jumped   bool // do not draw it on the way
	Restyled bool // more than the pose may differ
}
