// Package atmosphere changes the whole picture: fog, the sky, glow and grading. Of several of a kind, the first counts.
package atmosphere

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
)

// Register defines the package's components.
func Register(r *engine.Registry) {
	defineFog(r)
	defineSkybox(r)
	defineGlow(r)
	defineTone(r)
}

// turnOff clears a flag, and emits an event if it was set.
func turnOff(w *ecs.World, e ecs.Entity, on *bool, cleared *ecs.Event[ecs.EntityEvent]) {
	if *on {
		*on = false
		cleared.Emit(w, ecs.EntityEvent{EntityID: w.ID(e)})
	}
}
