package driving_test

import (
	"math"
	"path"
	"regexp"
	"testing"

	"github.com/pitlane/pitlane/components/driving"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/testdata/samples"
)

func hatchback(t *testing.T) string { return scenetest.Repo(t, "engine/model/testdata/hatchback.json") }

func withoutVisual(source string) string {
	return regexp.MustCompile(`, "visual": \{[^}]*\}`).ReplaceAllString(source, "")
}

const plank = `[{"op":"box","object":"plank","size":[1,0.6,2]}]`

func playModel(t *testing.T, source, props string, others ...string) *scenetest.Game {
	t.Helper()
	scene := sceneOf(append([]string{tarmac, vehicle(`"model":"car.json"` + props)}, others...)...)
	g := scenetest.PlayWith(t, scene, scenetest.Files{"car.json": source})
	scenetest.Same(t, "warnings", g.Warnings, nil)
	return g
}

func wheelsOf(g *scenetest.Game) [4]geom.Transform { return driving.DrawnWheels(g.World(), theCar(g)) }

// steerShown is how far to the right a wheel is drawn turned.
func steerShown(g *scenetest.Game, corner int) float64 {
	axle := wheelsOf(g)[corner].Rotation.Rotate(geom.Vec3{X: -1})
	return math.Atan2(axle.Dot(axis(g, geom.Vec3{Z: 1})), axle.Dot(axis(g, geom.Vec3{X: 1})))
}

func TestAModelIsScaledTurnedAndStoodOnTheRoad(t *testing.T) {
	for _, length := range []string{"3.6", "7.2"} {
		g := playModel(t, hatchback(t), `,"position":[0,1.5,0],"chassis":[1.7,1,`+length+`]`)
		g.Run(180)
		model, _ := engine.ModelOf(g.World(), "car.json")
		s := get(t, g, "Car").Components["Vehicle"]["chassis"].([]any)[2].(float64) / model.Bounds.Size().Z
		for corner, wheel := range wheelsOf(g) {
			anchor := model.Wheels[corner].Anchor.Sub(model.Bounds.Center())
			want := geom.Vec3{X: -s * anchor.X, Y: s * 0.32, Z: -s * anchor.Z}
			scenetest.Between(t, "distance from the anchor", wheel.Position.Sub(want).Len(), 0, 0.01)
			scenetest.Between(t, "scale", wheel.Scale.X/s, 0.999, 1.001)
		}
		for i, lamp := range g.Picture().Lamps {
			scenetest.Same(t, "light", [2]float64{lamp.Intensity, lamp.Range}, [2]float64{model.Lamps[i].Intensity, model.Lamps[i].Range})
			scenetest.Between(t, "lamp's place", lamp.Position.Z/s, -2, -1.5)
			scenetest.Between(t, "lamp's aim", lamp.Direction.Z, -1, -0.95)
		}
	}
}

func TestVisualLimitsChangeOnlyWhatIsDrawn(t *testing.T) {
	limited, free := playModel(t, hatchback(t), ``, ramp), playModel(t, withoutVisual(hatchback(t)), ``, ramp)
	both := func(do func(*scenetest.Game)) { do(limited); do(free) }
	both(func(g *scenetest.Game) { hold(g, "KeyD", 60) })
	scenetest.Between(t, "steering shown", steerShown(limited, 0), 0.349, 0.351)
	scenetest.Between(t, "steering shown without limits", steerShown(free, 1), 0.599, 0.601)
	scenetest.Between(t, "steering of a rear wheel", steerShown(free, 2), -1e-9, 1e-9)
	apart := 0.0
	for _, key := range []string{"KeyW", "KeyQ", "KeyA", "ShiftLeft"} {
		both(func(g *scenetest.Game) { g.Press(key) })
		for range 150 {
			both(func(g *scenetest.Game) { g.Run(1) })
			scenetest.Same(t, "chassis", limited.World().Transform(theCar(limited)), free.World().Transform(theCar(free)))
			apart = max(apart, wheelsOf(limited)[0].Position.Sub(wheelsOf(free)[0].Position).Len())
		}
	}
	scenetest.Between(t, "difference in the travel shown", apart, 0.08, 0.3)
}

func TestALandingCompressesTheSpringsAndSinksNoWheel(t *testing.T) {
	g := onTarmac(t, `"position":[0,5,0]`)
	lowestHub, lowestBody := 9.0, 9.0
	for range 60 {
		g.Run(1)
		lowestHub, lowestBody = min(lowestHub, wheelsOf(g)[0].Position.Y), min(lowestBody, g.Position("Car").Y)
	}
	scenetest.Between(t, "lowest hub", lowestHub, 0.34, 0.36)
	scenetest.Between(t, "compression", rideHeight-lowestBody, 0.15, 0.22)
}

func TestWheelsRollForward(t *testing.T) {
	for _, g := range []*scenetest.Game{onTarmac(t, `"topSpeed":3`), playModel(t, hatchback(t), `,"topSpeed":3`)} {
		g.Press("KeyW")
		g.Run(120)
		before := wheelsOf(g)[3]
		g.Run(1)
		after := wheelsOf(g)[3]
		undo := geom.Quat{X: -before.Rotation.X, Y: -before.Rotation.Y, Z: -before.Rotation.Z, W: before.Rotation.W}
		tread := undo.Rotate(geom.Vec3{Y: -before.Position.Y})
		skid := after.Position.Add(after.Rotation.Rotate(tread)).Z - before.Position.Z
		scenetest.Between(t, "movement of the tread on the road", skid, -0.002, 0.002)
	}
}

func TestGenericHeadlightsFollowTheToggleUnlessTheModelHasLamps(t *testing.T) {
	g := playModel(t, plank, ``)
	scenetest.Same(t, "lamps while off", len(g.Picture().Lamps), 0)
	hold(g, "KeyH", 5)
	scenetest.Same(t, "lamps while on", len(g.Picture().Lamps), 2)
	generic := g.Picture().Lamps[0].Intensity

	g.Save("car.json", hatchback(t))
	for range 2 {
		lamps := g.Picture().Lamps
		scenetest.Same(t, "authored lamps alone", len(lamps) == 2 && lamps[0].Intensity != generic, true)
		g.Send("vehicle.toggleHeadlights", `{"entityId":"Car"}`)
	}
	g.Save("car.json", plank)
	scenetest.Same(t, "the generic ones are back", g.Picture().Lamps[1].Intensity, generic)
}

func TestATintColoursTheModelAndKeepsItShared(t *testing.T) {
	g := playModel(t, hatchback(t), `,"tint":[0,0.5,1]`)
	var look render.Appearance
	driving.LookOfVehicle(g.World(), theCar(g), ecs.Get[driving.Vehicle](g.World(), theCar(g)), &look)
	model, _ := engine.ModelOf(g.World(), "car.json")
	for i, own := range model.Body {
		part := look.Parts[i]
		scenetest.Same(t, "tint", part.Material.Diffuse, geom.Color{G: 0.5, B: 1})
		scenetest.Same(t, "shared", part.Mesh == own.Mesh && part.Surface == own.Surface && own.Material.Diffuse.R == 1, true)
	}
}

func TestAModelIsSwappedMidDrive(t *testing.T) {
	g := playModel(t, plank, `,"speed":20,"topSpeed":20`)
	g.Press("KeyW")
	g.Run(60)
	before, at := wheelsOf(g)[0].Position, g.Position("Car")
	g.Save("car.json", hatchback(t))
	scenetest.Same(t, "position", g.Position("Car"), at)
	scenetest.Between(t, "move of a wheel", wheelsOf(g)[0].Position.Sub(before).Len(), 0.2, 1)
	scenetest.Between(t, "tilt", worst(g, 60, tilt), 0, 0.05)
	scenetest.Between(t, "speed", speedOf(g), 19.9, 20.1)
}

func TestAVehicleWithABrokenModelSaysSoAndDrives(t *testing.T) {
	g := scenetest.PlayWith(t, sceneOf(tarmac, vehicle(`"model":"car.glb"`)), scenetest.Files{"car.glb": "glTF"})
	hold(g, "KeyW", 60)
	g.Tweak("Car", "Vehicle", "model", `"missing.glb"`)
	g.Run(1)
	failures := g.Events("vehicle.error")
	scenetest.Same(t, "errors", len(failures), 2)
	scenetest.Same(t, "model", failures[1].Data["model"], any("missing.glb"))
	cause, _ := failures[0].Data["error"].(string)
	scenetest.Same(t, "has a cause", cause != "", true)
	scenetest.Between(t, "speed", speedOf(g), 10, 20)
	bounds, _ := g.Picture().Bounds()
	scenetest.Between(t, "top of the placeholder", bounds.Max.Y, 1.3, 1.8)
}

func TestOtherProgramsModelsDrive(t *testing.T) {
	for _, paths := range [][]string{
		{"models/upstream/astra_saloon.json"}, {"models/kenney/vehicle-truck-red.glb", "models/kenney/Textures/colormap.png"},
	} {
		name := paths[0]
		t.Run(path.Base(name), func(t *testing.T) {
			files := scenetest.Files{}
			for _, each := range paths {
				files[each] = string(samples.Read(t, each))
			}
			g := scenetest.PlayWith(t, sceneOf(tarmac, vehicle(`"model":"`+name+`"`)), files)
			scenetest.Same(t, "warnings", g.Warnings, nil)
			g.Press("KeyW")
			g.Run(240)
			scenetest.Between(t, "speed", speedOf(g), 35, 36.1)
			g.Press("KeyA")
			scenetest.Between(t, "tilt", worst(g, 90, tilt), 0.02, 0.2)
			scenetest.Between(t, "heading", g.World().Heading(theCar(g)).X, -1, -0.5)
		})
	}
}
