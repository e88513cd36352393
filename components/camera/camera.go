// Package camera chooses what is seen.
//
// Cameras follow the viewer and real time, so they move while the game is paused and are no part of its hash.
// Their events come with frames and not with ticks, and so are for pages alone.
package camera

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// Register defines the package's components.
func Register(r *engine.Registry) {
	defineArc(r)
	defineFollow(r)
	defineChase(r)
	defineShake(r)
}

// first returns the T that has been in the world longest, or nil.
func first[T any](w *ecs.World) (ecs.Entity, *T) {
	for e, component := range ecs.Each[T](w) {
		return e, component
	}
	return 0, nil
}

// locate returns where to look to see the entity with an id, if it is in play and has a place.
func locate(f *engine.Frame, id string) (position geom.Vec3, found bool) {
	subject := f.Subject(f.World.Find(id))
	return f.Position(subject), f.World.Active(subject) && f.World.Placed(subject)
}
