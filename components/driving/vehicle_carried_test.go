package driving_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

// moving is a kinematic box that goes toward −Z at 15 m/s.
func moving(id, props, more string) string {
	return `"` + id + `":{"components":{"MeshPrimitive":{` + props + `},"Physics":{"motionType":"kinematic"},"Mover":{"velocity":[0,0,-15]}` + more + `}}`
}

// slope gives the props of a plank that rises toward −Z from the road at z, and where it ends.
func slope(z, height, angle float64) (props string, end float64) {
	const half = 0.05
	sin, cos := math.Sincos(angle)
	end = z - height*cos/sin
	return fmt.Sprintf(`"width":4,"height":%v,"depth":%v,"rotation":[%v,0,0],"position":[0,%v,%v]`,
		2*half, height/sin, angle, height/2-half*cos, (z+end)/2-half*sin), end
}

func velocityOfCar(g *scenetest.Game) geom.Vec3 { return physics.Of(g.World(), theCar(g)).Velocity }

func patchCar(t *testing.T, g *scenetest.Game, props string) {
	t.Helper()
	if err := g.Patch("Car", "Vehicle", []byte("{"+props+"}")); err != nil {
		t.Fatal(err)
	}
}

func TestAVehicleDrivesUpAMovingRampAndParksOnTheBed(t *testing.T) {
	plank, end := slope(-8, 0.7, 0.25)
	g := onTarmac(t, `"speed":21`, moving("Ramp", plank, ``), moving("Bed", fmt.Sprintf(`"width":4,"height":0.3,"depth":20,"position":[0,0.55,%v]`, end-10), ``))
	g.Send("car.drive", `{"entityId":"Car","pedal":0.58}`)
	aboard := func() geom.Vec3 { return g.Position("Car").Sub(g.Position("Bed")) }
	for g.Tick() < 300 && aboard().Z > 7 {
		g.Run(1)
	}
	g.Send("car.drive", `{"entityId":"Car","handbrake":true}`)
	g.Run(240)
	parked := aboard()
	scenetest.Between(t, "height on the bed", parked.Y-0.15-rideHeight, -0.01, 0.01)
	patchCar(t, g, `"speed":0`)
	g.Run(600)
	scenetest.Between(t, "drift", aboard().Sub(parked).Len(), 0, 0.01)
	scenetest.Between(t, "speed over the bed", speedOf(g), -0.01, 0.01)
}

func TestAVanThatTakesAVehicleOffItsMovingRampKeepsItsSpeed(t *testing.T) {
	plank, end := slope(-8, 0.7, 0.14)
	g := onTarmac(t, `"speed":21,"topSpeed":21`, moving("Ramp", plank, ``),
		moving("Van", fmt.Sprintf(`"width":3,"height":2,"depth":6,"position":[0,1.7,%v]`, end-3), `,"WeaponsVan":{"hitRadius":4}`))
	g.Press("KeyW")
	g.RunUntil("weaponsVan.captured")
	g.Release("KeyW")
	before := velocityOfCar(g).Z
	g.RunUntil("weaponsVan.armed")
	scenetest.Between(t, "change of speed", velocityOfCar(g).Z-before, -1, 1)
}

func TestAVehicleOnItsRoofOnAMovingBedRecoversThere(t *testing.T) {
	g := onTarmac(t, `"position":[0,1.6,0],"rotation":[0,0,3.14],"speed":15`, moving("Bed", `"width":9,"depth":20,"position":[0,0.5,0]`, ``))
	g.RunUntil("vehicle.recovered")
	g.Run(120)
	scenetest.Between(t, "place on the bed", g.Position("Car").Z-g.Position("Bed").Z, -1, 1)
	scenetest.Between(t, "tilt", tilt(g), 0, 0.01)
}

func TestAParkedVehicleStaysOnATurntable(t *testing.T) {
	g := scenetest.Play(t, sceneOf(vehicle(`"position":[4,1.4,0]`),
		`"Table":{"components":{"MeshPrimitive":{"width":30,"depth":30},"Physics":{"motionType":"kinematic"},"Mover":{"spin":[0,0.5,0]}}}`))
	g.Run(120)
	before := g.Position("Car").Len()
	g.Run(1800)
	scenetest.Between(t, "drift", g.Position("Car").Len()-before, -0.06, 0.06)
}

func TestAVehicleDoesNotTripWhereARampMeetsAPlatformAndIsStoppedByAStep(t *testing.T) {
	for _, c := range []struct{ speed, angle float64 }{{20, 0.35}, {35, 0.28}, {35, 0.35}, {50, 0.28}} {
		for z := -10.0; z > -10.8; z -= 0.1 {
			plank, end := slope(z, 0.7, c.angle)
			slowest := func(height float64) float64 {
				g := onTarmac(t, fmt.Sprintf(`"speed":%v`, c.speed), block("Ramp", plank),
					block("Top", fmt.Sprintf(`"width":4,"height":2,"depth":60,"position":[0,%v,%v]`, height-1, end-30)))
				return -worst(g, 45, func(g *scenetest.Game) float64 { return velocityOfCar(g).Z })
			}
			what := fmt.Sprintf("%+v from %.1f", c, z)
			scenetest.Between(t, what+", flush, as a share of the speed with no platform", slowest(0.7)/slowest(-1), 0.9, 1.1)
			scenetest.Between(t, what+", at a step", slowest(1.9), -5, 5)
		}
	}
}
