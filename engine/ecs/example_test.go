package ecs_test

import (
	"fmt"
	"log"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
)

// Tank is the examples' component.
type Tank struct {
	Fuel float64 `default:"40" help:"What is left."`
}

// emptyWorld returns a world that knows Tank. A system is given its world, and need not make one.
func emptyWorld(listeners ...ecs.Listener) *ecs.World {
	registry := engine.NewRegistry()
	engine.Define(registry, engine.Component[Tank]{Name: "Tank", Listens: listeners})
	return engine.New(registry).World()
}

func Example() {
	w := emptyWorld()
	for _, prefab := range []ecs.Prefab{
		{Components: []any{ecs.Defaults[Tank]()}},
		{Components: []any{&Tank{Fuel: 5}}, Tags: []string{"enemy"}},
	} {
		if _, err := w.Spawn("", prefab); err != nil {
			log.Fatal(err)
		}
	}
	for _, tank := range ecs.Where[Tank](w, ecs.WithTag("enemy")) {
		tank.Fuel = 0
	}
	for e, tank := range ecs.Each[Tank](w) {
		fmt.Println(w.ID(e), tank.Fuel)
	}
	// Output:
	// entity-1 40
	// entity-2 0
}

func ExampleWorld_Acquire() {
	w := emptyWorld()
	if err := w.AddPool("truck", 1, ecs.Prefab{Components: []any{ecs.Defaults[Tank]()}}); err != nil {
		log.Fatal(err)
	}
	first, _ := w.Acquire("truck", nil)
	ecs.Get[Tank](w, first).Fuel = 0
	w.Remove(first)

	// The same slot comes back as new, under another handle.
	second, _ := w.Acquire("truck", nil)
	fmt.Println(w.ID(second), ecs.Get[Tank](w, second).Fuel, w.Active(first))
	// Output: truck-0 40 false
}

func ExampleNewEvent() {
	type Refill struct {
		Litres float64 `help:"How much."`
	}
	refilled := ecs.NewEvent[Refill]("tank.refilled", "Fuel was added.")
	w := emptyWorld(refilled.Listen(func(_ *ecs.World, refill Refill) { fmt.Println("heard", refill.Litres) }))

	refilled.Emit(w, Refill{Litres: 12})
	fmt.Println("emitted")
	// Output:
	// heard 12
	// emitted
}

func ExampleCountdown() {
	seconds, ticks := 0.9, 1
	for !ecs.Countdown(&seconds) {
		ticks++
	}
	fmt.Println(ticks)
	// Output: 54
}
