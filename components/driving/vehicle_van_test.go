package driving_test

import (
	"math"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
)

func solidVan(props string) string {
	return `"Van":{"components":{"MeshPrimitive":{"width":2.4,"height":2.6,"depth":6,"position":[0,1.3,-30],"rotation":[0,3.141592653589793,0]},
		"Physics":{"motionType":"static"},"WeaponsVan":{` + props + `}}}`
}

func TestAVehicleDrivesThroughASolidVanWithAWallJustAhead(t *testing.T) {
	g := onTarmac(t, `"speed":20,"topSpeed":20`, solidVan(``), passenger("Ann", `"vehicle":"Car"`),
		block("Wall", `"width":40,"height":6,"position":[0,3,-43]`))
	g.Press("KeyW")
	g.RunUntil("weaponsVan.captured")
	height := g.Position("Car").Y
	g.Release("KeyW")
	for range 53 {
		g.Run(1)
		scenetest.Same(t, "seen", g.Visible("Car") || g.Visible("Ann"), false)
		scenetest.Between(t, "height inside", g.Position("Car").Y-height, -1e-9, 1e-9)
	}
	g.Run(1)
	near(t, "exit", g.Position("Car"), geom.Vec3{Y: height, Z: -38})
	scenetest.Same(t, "seen", g.Visible("Car") && g.Visible("Ann"), true)
	scenetest.Between(t, "speed", speedOf(g), 19.9, 20.1)
	scenetest.Between(t, "tilt", tilt(g), 0, 0.001)

	hold(g, "KeyW", 100)
	scenetest.Between(t, "z at the wall", g.Position("Car").Z, -40.35, -40)
	scenetest.Same(t, "wheels lost", readOut(t, g, "wheelsLost"), 0)
}

func TestAVehicleIsNotPutDownInOrBeyondAWall(t *testing.T) {
	for _, z := range []string{"-35", "-38"} {
		g := onTarmac(t, `"speed":20,"topSpeed":20`, solidVan(`"cooldownSeconds":60`), block("Wall", `"width":40,"height":6,"position":[0,3,`+z+`]`))
		g.Press("KeyW")
		g.RunUntil("weaponsVan.armed")
		scenetest.Between(t, "tilt", worst(g, 60, tilt), 0, 0.3)
		scenetest.Between(t, "way from the wall to the car", g.Position("Car").Z-g.Position("Wall").Z, 2.65, 3)
	}
}

func TestAVehicleOnAFlatbedStaysOnTheRoad(t *testing.T) {
	g := onTarmac(t, `"speed":5,"topSpeed":5`, solidVan(`"hideWhileHeld":false`))
	g.Press("KeyW")
	g.RunUntil("weaponsVan.captured")
	highest := worst(g, 80, func(g *scenetest.Game) float64 { return g.Position("Car").Y })
	scenetest.Between(t, "height", highest, rideHeight-0.01, rideHeight+0.01)
	scenetest.Same(t, "swaps", len(g.Events("weaponsVan.armed")), 1)
}

func TestAVehicleCanBeAMovingVan(t *testing.T) {
	g := onTarmac(t, `"speed":25`, `"Van":{"components":{"Vehicle":{"chassis":[2.4,2,6],"position":[0,1.5,-20],"controlled":false},
		"Mover":{"velocity":[0,0,-6]},"WeaponsVan":{"exitSide":3}}}`)
	g.Press("KeyW")
	g.RunUntil("weaponsVan.armed")
	offset := g.Position("Car").Sub(g.Position("Van"))
	scenetest.Between(t, "miss of the exit", math.Hypot(offset.X-3, offset.Z+8), 0, 0.01)
	scenetest.Between(t, "the van's way", g.Position("Van").Z+20+float64(g.Tick())/10, -0.01, 0.01)
}
