package driving_test

import (
	"math"
	"testing"

	"github.com/pitlane/pitlane/components/driving"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
)

func eitherCar(t *testing.T, test func(t *testing.T, g *scenetest.Game, kind string)) {
	for kind, scene := range map[string]string{"CarDrive": sceneOf(drivenCar), "Vehicle": sceneOf(tarmac, vehicle(``))} {
		t.Run(kind, func(t *testing.T) { test(t, scenetest.Play(t, scene), kind) })
	}
}

func TestOrdersDriveEitherCarInPlaceOfThePlayer(t *testing.T) {
	eitherCar(t, func(t *testing.T, g *scenetest.Game, kind string) {
		speed := func() float64 { return get(t, g, "Car").Components[kind]["speed"].(float64) }
		right := g.World().Heading(theCar(g)).Cross(geom.Vec3{Y: 1})
		g.Press("KeyS")
		g.Send("car.drive", `{"entityId":"Car","pedal":0.5,"wheel":0.2}`)
		g = g.Fork()
		g.Run(120)
		scenetest.Between(t, "speed", speed(), 14, 18.1)
		scenetest.Between(t, "way to the right", g.Position("Car").Dot(right), 1, 20)

		scenetest.Same(t, "driven", driving.Drive(g.World(), theCar(g), driving.Controls{Wheel: math.NaN(), Handbrake: true}), true)
		g.Run(180)
		scenetest.Between(t, "speed on the handbrake", speed(), -0.01, 0.01)
		g.Send("car.release", `{"entityId":"Car"}`)
		g.Run(120)
		scenetest.Between(t, "speed under the player", speed(), -10.1, -9)
		scenetest.Same(t, "nothing driven", driving.Drive(g.World(), 0, driving.Controls{}), false)
	})
}

func TestASlipLowersGripForAWhile(t *testing.T) {
	eitherCar(t, func(t *testing.T, g *scenetest.Game, _ string) {
		hold(g, "KeyW", 120)
		ahead, start := g.World().Heading(theCar(g)), g.Position("Car")
		swerve := func(g *scenetest.Game) float64 {
			hold(g, "KeyD", 40)
			return g.Position("Car").Sub(start).Dot(ahead.Cross(geom.Vec3{Y: 1}))
		}
		oiled, dried := g.Fork(), g.Fork()
		oiled.Send("car.slip", `{"entityId":"Car","grip":0.1,"seconds":1}`)
		dried.Send("car.slip", `{"entityId":"Car","grip":0.1,"seconds":0.02}`)
		dry := swerve(g)
		scenetest.Between(t, "swerve on oil", swerve(oiled)/dry, 0, 0.4)
		scenetest.Between(t, "swerve after it", swerve(dried)/dry, 0.97, 1.03)
	})
}
