package physics_test

import (
	"fmt"
	"log"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

func ExampleAttach() {
	game := engine.New(components.Registry())
	if _, err := game.Load([]byte(`{
		"Floor": {"components": {"MeshPrimitive": {"primitive": "box", "position": [0, -0.5, 0]}}},
		"Crate": {"components": {"MeshPrimitive": {"primitive": "box", "position": [0, 3, 0]}}}
	}`)); err != nil {
		log.Fatal(err)
	}
	// A component would do this in its Added hook.
	w := game.World()
	floor, crate := w.Find("Floor"), w.Find("Crate")
	physics.Attach(w, floor, physics.Solid{Shape: physics.Box, Motion: physics.Static, HalfExtents: geom.Vec3{X: 9, Y: 0.5, Z: 9}})
	physics.Attach(w, crate, physics.Solid{Shape: physics.Box, Motion: physics.Dynamic, HalfExtents: geom.Vec3{X: 0.5, Y: 0.5, Z: 0.5}, Mass: 20})

	if err := game.Step(180); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.1f %v\n", w.Position(crate).Y, physics.Of(w, crate).Asleep())
	// Output: 0.5 true
}

func ExampleRaycast() {
	game := engine.New(components.Registry())
	if _, err := game.Load([]byte(`{"Wall": {"components": {
		"MeshPrimitive": {"primitive": "box", "position": [0, 0, 10], "depth": 2},
		"Physics": {"shapeType": "box", "motionType": "static"}
	}}}`)); err != nil {
		log.Fatal(err)
	}
	w := game.World()
	if hit, found := physics.Raycast(w, geom.Vec3{}, geom.Vec3{Z: 1}, 100, 0); found {
		fmt.Printf("%s at %.1f m\n", w.ID(hit.Entity), hit.Distance)
	}
	// Output: Wall at 9.0 m
}
