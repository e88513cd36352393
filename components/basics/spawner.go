package basics

import (
	"github.com/pitlane/pitlane/components/internal/placing"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
)

// Spawner asks a pool for an entity at steady intervals, and has it start at the spawner's place.
type Spawner struct {
	Pool     string  `ref:"pool" help:"The pool to spawn from."`
	Interval float64 `default:"1" range:"0.." slider:"0..5" unit:"s" help:"The time between spawns. The first is at once. 0 stops it."`

	wait float64 `unit:"s" help:"The time until the next spawn."`
}

func defineSpawner(r *engine.Registry) {
	engine.Define(r, engine.Component[Spawner]{
		Name:     "Spawner",
		Help:     "Spawns from a pool at steady intervals, at the entity's own place.",
		Requires: []string{engine.Place},
		Emits:    []ecs.AnyEvent{PoolSpawn},
		Update:   updateSpawners,
	})
}

func updateSpawners(w *ecs.World) {
	spawners := ecs.StoreOf[Spawner](w)
	// A loop also visits those that join, and a pool of spawners could make them for ever.
	left := spawners.Len()
	for e, s := range spawners.All() {
		if left--; left < 0 {
			break
		}
		if s.wait = min(s.wait, s.Interval); s.Interval > 0 && placing.Tangible(w, e) && ecs.Countdown(&s.wait) {
			s.wait = s.Interval
			at := w.Position(e)
			PoolSpawn.Emit(w, SpawnRequest{Pool: s.Pool, X: ecs.Some(at.X), Y: at.Y, Z: at.Z, SpawnerID: w.ID(e)})
		}
	}
}
