package physics

import (
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

const margin = 0.02

type (
	pair         struct{}
	point        struct{}
	tree         struct{ fresh bool }
	pendingEvent struct{}
	solver       struct{}
)

// Hit is where a ray met a body.
type Hit struct {
	Entity        ecs.Entity
	Point, Normal geom.Vec3
	Distance      float64
}

// Raycast finds the first body within distance along a direction. It passes through skip's body, through what that
// ignores, and through any body that it starts inside.
func Raycast(w *ecs.World, from, direction geom.Vec3, distance float64, skip ecs.Entity) (Hit, bool) {
	return Hit{}, false
}

// Sweep returns how far e can be carried from one position toward another before a static or kinematic body stops it.
func Sweep(w *ecs.World, e ecs.Entity, from, to geom.Vec3) geom.Vec3 { return to }

// Step moves the bodies on by one tick.
func Step(w *ecs.World) {}
