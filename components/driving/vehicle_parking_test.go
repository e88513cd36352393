package driving_test

import (
	"testing"

	"github.com/pitlane/pitlane/components/driving"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

func chassisOf(g *scenetest.Game) *physics.Body { return physics.Of(g.World(), theCar(g)) }

// parked plays a Vehicle until it sleeps on a gentle slope, with a ball asleep on a shelf to its right.
func parked(t *testing.T) *scenetest.Game {
	t.Helper()
	g := scenetest.Play(t, sceneOf(
		block("Ground", `"width":400,"height":2,"depth":400,"position":[0,-1,0],"rotation":[0.1,0,0]`), vehicle(``),
		block("Shelf", `"position":[3,0,0]`),
		`"Ball":{"components":{"MeshPrimitive":{"primitive":"sphere","position":[3,1,0]},"Physics":{"mass":600}}}`))
	g.Run(300)
	scenetest.Same(t, "asleep", chassisOf(g).Asleep(), true)
	return g
}

func TestAParkedVehicleSleepsUntilSomethingChanges(t *testing.T) {
	props := func(g *scenetest.Game) *driving.Vehicle { return ecs.Get[driving.Vehicle](g.World(), theCar(g)) }
	ground := func(g *scenetest.Game) ecs.Entity { return g.World().Find("Ground") }
	for what, change := range map[string]func(*scenetest.Game){
		"the pedal":      func(g *scenetest.Game) { g.Press("KeyW") },
		"a push":         func(g *scenetest.Game) { chassisOf(g).ApplyImpulse(geom.Vec3{Z: 6000}, g.Position("Car")) },
		"a blow":         func(g *scenetest.Game) { physics.Of(g.World(), g.World().Find("Ball")).Velocity.X = -20 },
		"a lift":         func(g *scenetest.Game) { g.World().Teleport(theCar(g), g.Position("Car").Add(geom.Vec3{Y: 3})) },
		"lower ground":   func(g *scenetest.Game) { g.World().Move(ground(g), geom.Vec3{Y: -1.05}) },
		"no ground":      func(g *scenetest.Game) { physics.Detach(g.World(), ground(g)) },
		"more gravity":   func(g *scenetest.Game) { physics.SettingsOf(g.World()).Gravity.X = 60 },
		"softer springs": func(g *scenetest.Game) { props(g).Stiffness = 100 },
		"longer springs": func(g *scenetest.Game) { props(g).RestLength = 0.6 },
		"oil":            func(g *scenetest.Game) { driving.Slip(g.World(), theCar(g), 0, 5) },
		"a lost wheel":   func(g *scenetest.Game) { g.Send("vehicle.detachWheel", `{"entityId":"Car"}`) },
	} {
		g := parked(t)
		change(g)
		before := g.Position("Car")
		g.Run(20)
		scenetest.Between(t, "the way that it moved after "+what, g.Position("Car").Sub(before).Len(), 0.02, 100)
	}
}

func TestAVehicleFallsAsleepAndWakesWithoutAJolt(t *testing.T) {
	g := parked(t)
	before, fork := g.Position("Car"), g.Fork()
	for _, g := range []*scenetest.Game{g, fork} {
		driving.Slip(g.World(), theCar(g), 0.9, 0.1) // too little to move it
		g.Run(1)
		scenetest.Same(t, "asleep with less grip", chassisOf(g).Asleep(), false)
		scenetest.Between(t, "its jolt", worst(g, 120, func(g *scenetest.Game) float64 { return g.Position("Car").Sub(before).Len() }), 0, 1e-4)
		scenetest.Same(t, "asleep again", chassisOf(g).Asleep(), true)
	}
	scenetest.Same(t, "the hash after a restore", fork.Hash(), g.Hash())
}
