package combat_test

import (
	"math"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
)

func TestOilSpinsAPursuerAndTakesItsGrip(t *testing.T) {
	onBothCars(t, func(t *testing.T, car carKind) {
		g := play(t, player(car, 30, `"weapon": "oilSlick"`), enemy("Pursuer", car, 0.5, -25, 25))
		g.Send("car.drive", `{"entityId": "Pursuer", "pedal": 1}`)
		g.Press("KeyW")
		fire(g, "Car")
		scenetest.Same(t, "who", g.RunUntil("weapon.slipped").Data, map[string]any{"entityId": "Pursuer", "sourceId": "Car"})
		g.Run(30)
		heading, travel := g.World().Heading(g.World().Find("Pursuer")), velocity(g, "Pursuer").Normalize()
		scenetest.Between(t, "the slide's angle", math.Acos(heading.Dot(travel)), 0.5, 2)
		g.Run(300)
		heading, travel = g.World().Heading(g.World().Find("Pursuer")), velocity(g, "Pursuer").Normalize()
		scenetest.Between(t, "the grip, once it is back", heading.Dot(travel), 0.99, 1.01)
		scenetest.Same(t, "skids", len(g.Events("weapon.slipped")), 1)
	})
}

func TestOilSparesItsOwnerAndTheNextLaneAndDriesUp(t *testing.T) {
	g := play(t, player(arcade, -10, `"weapon": "oilSlick", "oilSlick": {"seconds": 2}`), enemy("Beside", arcade, 4, -20, 25), enemy("Late", arcade, 0, -80, 0))
	fire(g, "Car")
	g.Send("car.drive", `{"entityId": "Late", "pedal": 1}`)
	g.Run(60)
	g.Tweak("Car", "MeshPrimitive", "position", "[50, 0.5, 0]")
	g.Run(240)
	scenetest.Between(t, "how far the late car got", g.Position("Late").Z, 0, 100)
	scenetest.Same(t, "skids", len(g.Events("weapon.slipped")), 0)
}
