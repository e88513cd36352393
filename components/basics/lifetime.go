package basics

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
)

// Lifetime removes its entity when a countdown ends. A pool's entity is parked instead, to be used again.
type Lifetime struct {
	Remaining float64 `default:"5" slider:"0..30" unit:"s" help:"The time left. Raise it to extend the entity's life, or lower it to cut it short."`
}

func defineLifetime(r *engine.Registry) {
	engine.Define(r, engine.Component[Lifetime]{
		Name:     "Lifetime",
		Help:     "Removes the entity when its time is up. A pool's entity goes back to the pool.",
		Priority: 40,
		Update: func(w *ecs.World) {
			for e, life := range ecs.Each[Lifetime](w) {
				if ecs.Countdown(&life.Remaining) {
					w.Remove(e)
				}
			}
		},
	})
}
