//go:build js && wasm

// Command particles is the engine with a few components such as a user would write, for the rows beside bitECS.
package main

import (
	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/wasm/bridge"
)

// Position is plain data, as it is in bitECS: nothing draws it.
type Position struct{ X, Y, Z float64 }

// Velocity moves a Position.
type Velocity struct{ X, Y, Z float64 }

// Fountain spawns particles on every tick.
type Fountain struct {
	Pool string `ref:"pool" help:"The pool to spawn from."`
	Rate int    `help:"How many it spawns in a tick."`
}

// Tally shows that the work was done.
type Tally struct {
	count int     `help:"How many particles there were."`
	sum   float64 `help:"The sum of their coordinates."`
}

var takeTally = ecs.NewEvent[ecs.EntityEvent]("tally.take", "Counts the particles.")

func move(w *ecs.World) {
	for v, p := range ecs.Both[Velocity, Position](w) {
		p.X += float64(v.X * ecs.Dt)
		p.Y += float64(v.Y * ecs.Dt)
		p.Z += float64(v.Z * ecs.Dt)
	}
}

func spray(w *ecs.World) {
	velocities := ecs.StoreOf[Velocity](w)
	for _, f := range ecs.Each[Fountain](w) {
		for i := range f.Rate {
			if e, ok := w.Acquire(f.Pool, nil); ok {
				*velocities.Get(e) = Velocity{float64(i % 7), 10, float64(i % 11)}
			}
		}
	}
}

func tally(w *ecs.World, request ecs.EntityEvent) {
	t := ecs.Get[Tally](w, w.Find(request.EntityID))
	*t = Tally{}
	for _, p := range ecs.Each[Position](w) {
		t.count++
		t.sum += p.X + p.Y + p.Z
	}
}

func main() {
	r := components.Registry()
	engine.Define(r, engine.Component[Position]{Name: "Position", Help: "Where a particle is."})
	engine.Define(r, engine.Component[Velocity]{Name: "Velocity", Help: "Moves a particle.", Update: move})
	engine.Define(r, engine.Component[Fountain]{Name: "Fountain", Help: "Spawns particles.", Priority: 10, Update: spray})
	engine.Define(r, engine.Component[Tally]{
		Name: "Tally", Help: "Counts particles.", Listens: []ecs.Listener{takeTally.Listen(tally)},
	})
	bridge.Run(r)
}
