package engine_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/scene"
)

// A game needs no browser and no display.
func Example() {
	game := engine.New(components.Registry())
	defer game.Close()
	_, err := game.Load([]byte(`{
		"Ball": {"components": {"MeshPrimitive": {"primitive": "sphere"}, "Mover": {"velocity": [3, 0, 0]}}}
	}`))
	if err != nil {
		log.Fatal(err)
	}
	if err := game.Step(2 * ecs.TicksPerSecond); err != nil {
		log.Fatal(err)
	}
	w := game.World()
	fmt.Printf("%.1f m after %d ticks\n", w.Position(w.Find("Ball")).X, game.Tick())
	// Output: 6.0 m after 120 ticks
}

func ExampleDefine() {
	type Battery struct {
		Charge float64 `default:"1" range:"0.." unit:"s" help:"How long it lasts."`
	}
	empty := ecs.NewEvent[ecs.EntityEvent]("battery.empty", "A battery ran out.")

	registry := engine.NewRegistry()
	engine.Define(registry, engine.Component[Battery]{
		Name:  "Battery",
		Emits: []ecs.AnyEvent{empty},
		Update: func(w *ecs.World) {
			for e, battery := range ecs.Each[Battery](w) {
				if battery.Charge > 0 && ecs.Countdown(&battery.Charge) {
					empty.Emit(w, ecs.EntityEvent{EntityID: w.ID(e)})
				}
			}
		},
	})

	game := engine.New(registry)
	game.On("battery.*", func(name string, data []byte) { fmt.Println(game.Tick(), name, string(data)) })
	if _, err := game.Load([]byte(`{"Torch": {"components": {"Battery": {"charge": 0.5}}}}`)); err != nil {
		log.Fatal(err)
	}
	if err := game.Step(60); err != nil {
		log.Fatal(err)
	}
	// Output: 30 battery.empty {"entityId":"Torch"}
}

func ExampleFrame() {
	type Beacon struct {
		Text string `help:"What it says."`
	}
	registry := engine.NewRegistry()
	engine.Define(registry, engine.Component[Beacon]{
		Name: "Beacon",
		Draw: func(f *engine.Frame) {
			for _, beacon := range ecs.Each[Beacon](f.World) {
				f.Label(render.Label{Text: beacon.Text, Color: geom.Color{R: 1}, Alpha: 1})
			}
		},
	})

	game := engine.New(registry)
	if _, err := game.Load([]byte(`{"Light": {"components": {"Beacon": {"text": "This way"}}}}`)); err != nil {
		log.Fatal(err)
	}
	if _, err := game.Draw(16.0 / 9); err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.List().Labels[0].Text)
	// Output: This way
}

func ExampleFrame_Button() {
	type Dashboard struct{}
	registry := engine.NewRegistry()
	engine.Define(registry, engine.Component[Dashboard]{
		Name: "Dashboard",
		Draw: func(f *engine.Frame) {
			white := geom.Color{R: 1, G: 1, B: 1}
			f.Label(render.Label{Text: "Fuel", Color: white, Alpha: 1, Bar: render.Bar{Width: 160, Fill: 0.4, Color: white}})
			f.Button(render.Label{Text: "Boost", Anchor: render.BottomLeft, Color: white, Alpha: 1}, "ShiftLeft")
		},
	})

	game := engine.New(registry)
	if _, err := game.Load([]byte(`{"Hud": {"components": {"Dashboard": {}}}}`)); err != nil {
		log.Fatal(err)
	}
	if _, err := game.Draw(16.0 / 9); err != nil {
		log.Fatal(err)
	}
	for _, label := range game.List().Labels {
		fmt.Println(label.Text)
	}
	// Output:
	// Fuel
	// Boost
}

func ExampleGame_Load() {
	game := engine.New(components.Registry())
	_, err := game.Load([]byte(`{"Ball": {"components": {"MeshPrimitive": {"diameter": "big"}}}}`))
	if broken, is := errors.AsType[*scene.Error](err); is {
		fmt.Println(broken.Diagnostics[0].Format("level.json"))
	}
	// Output: level.json:1:56: error: MeshPrimitive.diameter must be a number, not the text "big"; write a plain number, such as 2.5
}

func ExampleGame_Set() {
	game := engine.New(components.Registry())
	if _, err := game.Load([]byte(`{"Ball": {"components": {"MeshPrimitive": {"diameter": 1 /* metres */}}}}`)); err != nil {
		log.Fatal(err)
	}
	if _, err := game.Set("Ball", "MeshPrimitive", "diameter", []byte("2.5")); err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Source())
	// Output: {"Ball": {"components": {"MeshPrimitive": {"diameter": 2.5 /* metres */}}}}
}

func ExampleGame_Replay() {
	registry := components.Registry()
	game, second := engine.New(registry), engine.New(registry)
	if _, err := game.Load([]byte(`{"Hero": {"components": {"MeshPrimitive": {}, "KeyboardMover": {}}}}`)); err != nil {
		log.Fatal(err)
	}
	game.Record()
	if err := errors.Join(game.Emit("keyboard.keydown", []byte(`{"code": "KeyW"}`)), game.Step(90)); err != nil {
		log.Fatal(err)
	}
	recording, err := game.Recording("")
	if err != nil {
		log.Fatal(err)
	}

	if _, err := second.Replay(recording, nil); err != nil {
		log.Fatal(err)
	}
	ticks, _ := second.Replayed()
	if err := second.Step(ticks); err != nil {
		log.Fatal(err)
	}
	_, diverged := second.Replayed()
	fmt.Println(ticks, diverged == nil, second.Hash() == game.Hash())
	// Output: 90 true true
}
