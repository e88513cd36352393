package components_test

import (
	"fmt"
	"log"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// Hopper's exported fields are props. The others are run-time state.
type Hopper struct {
	Speed   float64 `default:"5" range:"0.." slider:"0..20" unit:"m/s" help:"How fast it leaves the ground."`
	Gravity float64 `default:"20" range:"0.1.." slider:"1..40" unit:"m/s²" help:"How hard it is pulled down."`

	airborne bool `help:"Whether it is in a hop."`
	rising   float64
	height   float64
}

var (
	hop    = ecs.NewEvent[ecs.EntityEvent]("hopper.hop", "Starts a hop, unless one is under way.")
	landed = ecs.NewEvent[ecs.EntityEvent]("hopper.landed", "A hop ended.")
)

func startHop(w *ecs.World, request ecs.EntityEvent) {
	if h := ecs.Get[Hopper](w, w.Find(request.EntityID)); h != nil && !h.airborne {
		h.airborne, h.rising = true, h.Speed
	}
}

func updateHoppers(w *ecs.World) {
	for e, h := range ecs.Each[Hopper](w) {
		if !h.airborne || !w.Placed(e) {
			continue
		}
		h.rising -= float64(h.Gravity * ecs.Dt)
		step := max(float64(h.rising*ecs.Dt), -h.height)
		w.Move(e, w.Position(e).Add(geom.Vec3{Y: step}))
		if h.height += step; h.height == 0 {
			h.airborne = false
			landed.Emit(w, ecs.EntityEvent{EntityID: w.ID(e)})
		}
	}
}

func Registry() *engine.Registry {
	r := components.Registry()
	engine.Define(r, engine.Component[Hopper]{
		Name:     "Hopper",
		Help:     "Hops on request.",
		Requires: []string{engine.Place},
		Update:   updateHoppers,
		Listens:  []ecs.Listener{hop.Listen(startHop)},
		Emits:    []ecs.AnyEvent{landed},
		Actions:  []engine.Action{{Label: "Hop", Event: hop}},
	})
	return r
}

func Example() {
	check := func(_ any, err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	scene := []byte(`{"Frog": {"components": {"MeshPrimitive": {}, "Hopper": {"speed": 4.1}}}}`)
	game, restored := engine.New(Registry()), engine.New(Registry())
	game.On("hopper.landed", func(name string, data []byte) { fmt.Println(game.Tick(), name, string(data)) })
	check(game.Load(scene))
	check(nil, game.Emit("hopper.hop", []byte(`{"entityId": "Frog"}`)))
	check(nil, game.Step(10))

	// A snapshot from mid-hop ends the same way only if all the state is in the world.
	check(restored.Load(scene))
	check(nil, restored.Restore(game.Snapshot()))
	check(nil, game.Step(50))
	check(nil, restored.Step(50))
	fmt.Println(game.Hash() == restored.Hash())
	// Output:
	// 24 hopper.landed {"entityId":"Frog"}
	// true
}
