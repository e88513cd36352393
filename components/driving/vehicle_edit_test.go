package driving_test

import (
	"math"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
	"github.com/pitlane/pitlane/engine/render"
)

func sliding(t *testing.T) *scenetest.Game {
	t.Helper()
	g := onTarmac(t, `"speed":25`)
	g.Press("ShiftLeft")
	hold(g, "KeyD", 30)
	g.Release("ShiftLeft")
	scenetest.Between(t, "slide", math.Abs(readOut(t, g, "slide")), 2, 25)
	return g
}

func TestWritingSpeedStopsOrRestartsASlidingVehicleAndABoostDoesNot(t *testing.T) {
	for props, want := range map[string]geom.Vec3{
		`"speed":0`: {}, `"position":[0,1,0],"speed":0`: {}, `"position":[0,1,0],"rotation":[0,0,0],"speed":5`: {Z: -5},
	} {
		g := sliding(t)
		patchCar(t, g, props)
		near(t, props, velocityOfCar(g), want)
		near(t, "spin", physics.Of(g.World(), theCar(g)).AngularVelocity, geom.Vec3{})
	}
	g := sliding(t)
	across := func() float64 { return velocityOfCar(g).Dot(axis(g, geom.Vec3{X: 1})) }
	before := across()
	patchCar(t, g, `"speed":40`)
	scenetest.Between(t, "change of the slide in a boost", across()-before, -1e-9, 1e-9)
}

func TestAMeshPlacesAVehicleAtLoadAndInAnEdit(t *testing.T) {
	g := scenetest.Play(t, `{"Car":{"components":{"Mesh":{"position":[5,1,0],"scale":2},"Vehicle":{"position":[9,9,9]}}}}`)
	near(t, "place", g.Position("Car"), geom.Vec3{X: 5, Y: 1})
	scenetest.Same(t, "scale", g.World().Transform(theCar(g)).Scale.X, 2)
	g.Tweak("Car", "Vehicle", "position", `[8,8,8]`)
	near(t, "place after an edit", g.Position("Car"), geom.Vec3{X: 5, Y: 1})
}

func TestDroppingOneComponentLeavesThePlaceAndTheBodyThatAnotherGives(t *testing.T) {
	for _, c := range [][2]string{
		{`"Mesh":{"position":[5,1,0],"visible":false}`, "Mesh"},
		{`"MeshPrimitive":{"position":[5,1,0],"visible":false}`, "MeshPrimitive"},
		{`"MeshPrimitive":{"position":[5,1,0]},"Physics":{}`, "Vehicle"},
		{`"MeshPrimitive":{"position":[5,1,0]},"Physics":{}`, "Physics"},
	} {
		g := scenetest.Play(t, sceneOf(tarmac, `"Car":{"components":{"Vehicle":{},`+c[0]+`}}`))
		g.Run(60)
		before := g.Position("Car")
		if _, err := g.Edit([]byte(`[{"op":"removeComponent","id":"Car","component":"`+c[1]+`"}]`), ""); err != nil {
			t.Fatal(err)
		}
		scenetest.Same(t, "without "+c[1], []any{g.World().Placed(theCar(g)), g.Visible("Car"), g.Position("Car")}, []any{true, true, before})
		g.Run(60)
		scenetest.Same(t, "a body without "+c[1], physics.Of(g.World(), theCar(g)) != nil, true)
		scenetest.Between(t, "height", g.Position("Car").Y, 0.45, 1)
	}
}

func TestTheFallbackCameraKeepsUpWithALongStepAndGlidesAfterATeleport(t *testing.T) {
	g := onTarmac(t, `"speed":36`)
	behind := func(list *render.List) float64 { return list.Camera.Target.Z - g.Position("Car").Z }
	g.Pause()
	g.Press("KeyW")
	for _, ticks := range []int{1, 8, 200} {
		g.Run(ticks)
		scenetest.Between(t, "lag after a step", behind(g.Picture()), -0.001, 0.001)
	}
	put(g, "Car", g.Position("Car").Sub(geom.Vec3{Z: 10}))
	scenetest.Between(t, "lag after a teleport", behind(g.Picture()), 9.9, 10.1)
	g.Run(200)
	scenetest.Between(t, "lag long after it", behind(g.Picture()), -0.001, 0.001)
}

func TestACarDriveGivesWayToAVehicle(t *testing.T) {
	g, alone := scenetest.Play(t, sceneOf(tarmac, `"Car":{"components":{"Vehicle":{},"CarDrive":{}}}`)), onTarmac(t, ``)
	hold(g, "KeyW", 60)
	hold(alone, "KeyW", 60)
	near(t, "place", g.Position("Car"), alone.Position("Car"))
}

func TestAVehicleThatTakesThePlaceOfAHiddenMeshShows(t *testing.T) {
	for _, mesh := range []string{"MeshPrimitive", "Mesh"} {
		g := scenetest.Play(t, `{"Car":{"components":{"`+mesh+`":{"visible":false}}}}`)
		g.Run(1)
		_, err := g.Reload([]byte(`{"Car":{"components":{"Vehicle":{}}}}`))
		scenetest.Same(t, "the reload's error", err, nil)
		scenetest.Same(t, "whether it shows after a "+mesh, g.Visible("Car"), true)
	}
}
