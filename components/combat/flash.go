package combat

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
)

// Flash removes its entity after a moment, as a muzzle flash or a spark needs.
type Flash struct {
	Lifetime float64 `default:"0.08" slider:"0..1" unit:"s" help:"The time left."`
}

func defineFlash(r *engine.Registry) {
	engine.Define(r, engine.Component[Flash]{
		Name:     "Flash",
		Help:     "Removes the entity after a moment. A pool's entity goes back to the pool.",
		Requires: []string{engine.Place},
		Update: func(w *ecs.World) {
			for e, flash := range ecs.Each[Flash](w) {
				if w.Placed(e) && ecs.Countdown(&flash.Lifetime) {
					w.Remove(e)
				}
			}
		},
	})
}
