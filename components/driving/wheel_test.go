package driving_test

import (
	"math"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
)

func TestALostWheelRollsAwayAndItsCornerDrops(t *testing.T) {
	g := playModel(t, hatchback(t), `,"speed":10`)
	g.Run(30)
	entities, start := g.World().Len(), g.Position("Car")
	for range 2 {
		g.Send("vehicle.detachWheel", `{"entityId":"Car","wheel":"wheel_front_right"}`)
	}
	scenetest.Same(t, "events", len(g.Events("vehicle.wheelLost")), 1)
	scenetest.Same(t, "event", g.Events("vehicle.wheelLost")[0].Data, fields{"entityId": "Car", "wheel": "wheel_front_right"})
	g.Run(600)
	wheel := wheelsOf(g)[1]
	scenetest.Between(t, "way to the right", wheel.Position.X, 4, 15)
	scenetest.Between(t, "way ahead", start.Z-wheel.Position.Z, 10, 30)
	scenetest.Between(t, "height", wheel.Position.Y, 0.1, 0.2)
	scenetest.Between(t, "axle, lying flat", math.Abs(wheel.Rotation.Rotate(geom.Vec3{X: 1}).Y), 0.999, 1.001)
	scenetest.Between(t, "drop of the corner", axis(g, geom.Vec3{X: 0.95, Z: -2.2}).Y, -0.4, -0.12)
	scenetest.Same(t, "entities", g.World().Len(), entities)

	hold(g, "KeyW", 120)
	scenetest.Between(t, "speed on three wheels", speedOf(g), 8, 25)
	g.Send("vehicle.repair", `{"entityId":"Car"}`)
	g.Run(600)
	scenetest.Between(t, "tilt after a repair", tilt(g), 0, 0.001)
	scenetest.Between(t, "distance of the wheel", wheelsOf(g)[1].Position.Sub(g.Position("Car")).Len(), 1, 2.5)
	scenetest.Same(t, "repairs", len(g.Events("vehicle.repaired")), 1)
}

func TestAHardHitTearsOffTheNearestWheel(t *testing.T) {
	wall := block("Wall", `"width":60,"height":6,"position":[0,3,-12]`)
	crate := `"Crate":{"components":{"MeshPrimitive":{"position":[0,0.5,-12]},"Physics":{"mass":20}}}`
	for _, c := range []struct {
		props, obstacle string
		lost            int
	}{{`"speed":34`, wall, 1}, {`"speed":16`, wall, 0}, {`"speed":34,"breakSpeed":0`, wall, 0}, {`"speed":34`, crate, 0}} {
		g := onTarmac(t, c.props, c.obstacle)
		g.Run(300)
		lost := g.Events("vehicle.wheelLost")
		if scenetest.Same(t, "wheels lost with "+c.props, len(lost), c.lost); c.lost > 0 {
			scenetest.Same(t, "wheel", lost[0].Data["wheel"].(string)[:11], "wheel_front")
			for _, wheel := range wheelsOf(g) {
				scenetest.Between(t, "a wheel's side of the wall", wheel.Position.Z, -11.5, 100)
			}
		}
	}
}

func TestAPoolHandsAVehicleOutAsNew(t *testing.T) {
	g := scenetest.Play(t, sceneOf(tarmac, `"Cars":{"components":{"Vehicle":{},"Pool":{"size":1}}}`))
	life := func() (geom.Transform, int) {
		g.Send("pool.spawn", `{"pool":"Cars","x":5,"y":1}`)
		hold(g, "KeyW", 60)
		pose := g.World().Transform(g.World().Find("Cars-0"))
		g.Send("vehicle.detachWheel", `{"entityId":"Cars-0"}`)
		g.Send("car.drive", `{"entityId":"Cars-0","wheel":1}`)
		g.Run(20)
		return pose, g.World().Len()
	}
	first, entities := life()
	scenetest.Between(t, "z", first.Position.Z, -10, -5)
	for range 3 {
		pose, count := life()
		scenetest.Same(t, "pose", pose, first)
		scenetest.Same(t, "entities", count, entities)
	}
}
