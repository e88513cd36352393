package driving_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components/driving"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
	"github.com/pitlane/pitlane/engine/render"
)

// kart is 2.4 wide and 2 long, with small wheels in front. Its body is 1 wide, and the wheels hang below it.
func kart(visual string, more ...string) string {
	operations := []string{
		`{"op":"cube","object":"body","size":[1,0.2,2]}`,
		`{"op":"object_node","object":"body","node":{"transform":{"translation":[0,0.7,0]}}}`,
	}
	for i, corner := range []string{"front_left", "front_right", "rear_left", "rear_right"} {
		radius := kartRadius(i)
		operations = append(operations, fmt.Sprintf(`{"op":"cube","object":%[1]q,"size":[0.2,%[2]v,%[2]v]},
			{"op":"object_node","object":%[1]q,"node":{"transform":{"translation":[%[3]v,%[4]v,%[5]v]}}},
			{"op":"vehicle_wheel","object":%[1]q,"connection":"wheel_%[1]s","pivot":[0,0,0],"radius":%[4]v,"width":0.2%[6]s}`,
			corner, 2*radius, 1.1*float64(1-i%2*2), radius, 0.6*float64(1-i/2*2), visual))
	}
	return "[" + strings.Join(append(operations, more...), ",") + "]"
}

func kartRadius(corner int) float64 { return []float64{0.2, 0.3}[corner/2] }

const (
	kartChassis = `,"chassis":[2.4,0.5,2],"position":[0,0.6,0]`
	kartLamp    = `{"op":"light","name":"beam","attachment":{"object":"body"},"transform":{"translation":[0.4,0,1],"rotation":[0,1,0,0]},
		"kind":"spot","inner":0.1,"outer":0.4,"color":[1,1,1],"intensity":150,"range":30}`
)

func TestABoundModelIsScaledByItsLengthEvenIfItIsWider(t *testing.T) {
	for chassis, want := range map[string]float64{`[2.4,0.5,2]`: 1, `[1,0.5,4]`: 2} {
		g := playModel(t, kart(``), `,"chassis":`+chassis)
		scenetest.Between(t, "scale on "+chassis, wheelsOf(g)[0].Scale.X, want-1e-6, want+1e-6)
	}
}

func TestEachProbeTakesItsOwnWheelsRadius(t *testing.T) {
	g := playModel(t, kart(``), kartChassis)
	g.Run(180)
	for corner, wheel := range wheelsOf(g) {
		scenetest.Between(t, fmt.Sprint("tread ", corner, " above the road"), wheel.Position.Y-kartRadius(corner), -0.005, 0.005)
	}
	scenetest.Between(t, "tilt", tilt(g), 0, 0.005)
}

func TestTheChassisCollidesAndTheModelDoesNot(t *testing.T) {
	g := playModel(t, kart(``), `,"chassis":[1.2,0.5,2],"position":[0,0.6,0]`)
	g.Run(60)
	hit, _ := physics.Raycast(g.World(), g.Position("Car").Add(geom.Vec3{X: 5}), geom.Vec3{X: -1}, 5, 0)
	scenetest.Between(t, "the side that a ray meets", hit.Point.X, 0.599, 0.601)
}

func TestTheBodyIsTurnedHalfRound(t *testing.T) {
	g := playModel(t, kart(``, `{"op":"material","material":1,"color":[1,0,0]}`, `{"op":"box","object":"badge","size":[0.1,0.1,0.1],"material":1}`,
		`{"op":"object_node","object":"badge","node":{"transform":{"translation":[0.4,0.7,0.9]}}}`), kartChassis)
	var look render.Appearance
	driving.LookOfVehicle(g.World(), theCar(g), ecs.Get[driving.Vehicle](g.World(), theCar(g)), &look)
	badge := look.Parts[slices.IndexFunc(look.Parts, func(part render.Part) bool { return part.Mesh.Bounds().Size().Z < 1 })]
	at := badge.Offset.Add(badge.Rotation.Rotate(badge.Mesh.Bounds().Center().Mul(badge.Size)))
	scenetest.Between(t, "distance from the front left", math.Hypot(at.X+0.4, at.Z+0.9), 0, 1e-6)
}

func TestBoundWheelsAreDrawnOnTheCarAndAfterTheyComeOff(t *testing.T) {
	g := playModel(t, kart(``), kartChassis)
	g.Tweak("Ground", "MeshPrimitive", "visible", `false`)
	g.Run(60)
	box, _ := g.Picture().Bounds()
	scenetest.Between(t, "width, which only the wheels give", box.Size().X, 2.39, 2.41)
	scenetest.Between(t, "lowest point", box.Min.Y, -0.01, 0.01)

	g.Send("vehicle.detachWheel", `{"entityId":"Car","wheel":"wheel_rear_right"}`)
	g.Run(600)
	lost := wheelsOf(g)[3]
	box, _ = g.Picture().Bounds()
	scenetest.Between(t, "its way to the right", lost.Position.X, 1.5, 15)
	scenetest.Between(t, "its square tire's reach, lying flat", box.Max.X-lost.Position.X, 0.299, 0.3*math.Sqrt2+0.001)
	scenetest.Between(t, "its scale, which is the model's", lost.Scale.X, 0.999, 1.001)
}

func TestVisualTravelIsInModelMetresAndLeavesTheSpinAlone(t *testing.T) {
	const doubled = `,"chassis":[4.8,1,4],"position":[0,4,0],"speed":5`
	limited := playModel(t, kart(`,"visual":{"steer_gain":0,"steer_max":0,"compression":0.02,"droop":0.03}`), doubled)
	free := playModel(t, kart(``), doubled)
	lowest, highest := math.Inf(1), math.Inf(-1)
	for range 90 {
		limited.Run(1)
		free.Run(1)
		wheel := wheelsOf(limited)[3]
		height := wheel.Position.Sub(limited.Position("Car")).Dot(axis(limited, geom.Vec3{Y: 1}))
		lowest, highest = min(lowest, height), max(highest, height)
		scenetest.Same(t, "spin", wheel.Rotation, wheelsOf(free)[3].Rotation)
	}
	scenetest.Between(t, "travel shown at twice the size", highest-lowest, 0.0999, 0.1001)
}

func TestAuthoredLampsRideTheWholeCarAndLeaveOtherLightsOn(t *testing.T) {
	g := playModel(t, kart(``, kartLamp), `,"chassis":[4.8,1,4],"position":[7,9,-3],"rotation":[0.3,1,0.2],"headlights":true`)
	g.Pause()
	lamps := g.Picture().Lamps
	scenetest.Same(t, "lamps", len(lamps), 1)
	// The road is 1 under the centre of this chassis, and the lamp twice 0.7 above the road.
	scenetest.Between(t, "miss of its place", lamps[0].Position.Sub(g.Position("Car").Add(axis(g, geom.Vec3{X: -0.8, Y: 0.4, Z: -2}))).Len(), 0, 1e-5)
	scenetest.Between(t, "miss of its aim", lamps[0].Direction.Sub(axis(g, geom.Vec3{Z: -1})).Len(), 0, 1e-5)
	scenetest.Same(t, "light", [4]float64{lamps[0].Intensity, lamps[0].Range, lamps[0].Inner, lamps[0].Outer}, [4]float64{150, 30, 0.1, 0.4})

	_, err := g.Edit([]byte(`[{"op":"addComponent","id":"Car","component":"SpotLight","props":{"ride":true}}]`), "")
	must(t, err)
	scenetest.Same(t, "lamps with a SpotLight on the car", len(g.Picture().Lamps), 2)
}

func TestAMeshThatIsTheBodyReplacesTheGenericHeadlightsWithItsOwn(t *testing.T) {
	const scene = `{"Car":{"components":{"Vehicle":{"headlights":true},"Mesh":{"src":"car.json"}}}}`
	for model, want := range map[string]int{kart(``): 2, kart(``, kartLamp): 1} {
		scenetest.Same(t, "lamps", len(scenetest.PlayWith(t, scene, scenetest.Files{"car.json": model}).Picture().Lamps), want)
	}
}

func TestSeatSocketsPlaceNoRider(t *testing.T) {
	seated := func(model string) geom.Vec3 {
		g := playModel(t, model, kartChassis, passenger("Ann", `"vehicle":"Car"`))
		g.Run(5)
		scenetest.Same(t, "riders seated", len(g.Events("vehicle.seated")), 1)
		return g.Position("Ann")
	}
	const socket = `{"op":"socket","name":"%s","attachment":null,"transform":{"translation":[0,0.7,-0.9]}}`
	scenetest.Same(t, "her place", seated(kart(``, fmt.Sprintf(socket, "seat"), fmt.Sprintf(socket, "seat_1"))), seated(kart(``)))
}
