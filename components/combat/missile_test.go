package combat_test

import (
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
)

const missiles = `"weapon": "missiles", "targetTag": "enemy"`

func TestAMissileHomesOnACarThatIsAsideAndMoving(t *testing.T) {
	onBothCars(t, func(t *testing.T, car carKind) {
		for _, x := range []float64{-25, 0, 8} {
			g := play(t, player(car, 20, missiles), enemy("Target", car, x, 40, 25))
			fire(g, "Car")
			g.RunUntil("weapon.exploded")
			scenetest.Same(t, "hp", []float64{hp(g, "Target"), hp(g, "Car")}, []float64{90, 100})
		}
	})
}

func TestABlastHurtsAndShovesLessWithDistance(t *testing.T) {
	onBothCars(t, func(t *testing.T, car carKind) {
		g := play(t, player(car, 0, missiles), enemy("Target", car, 0, 30, 0), enemy("Near", car, 4, 28, 0), enemy("Far", car, -9, 28, 0))
		g.Run(90) // so that they are asleep
		fire(g, "Car")
		g.RunUntil("weapon.exploded")
		g.Run(1)
		scenetest.Between(t, "the near car's hp", hp(g, "Near"), 94, 96)
		scenetest.Same(t, "the far car's hp", hp(g, "Far"), 100.0)
		scenetest.Between(t, "the target's speed", velocity(g, "Target").Z, 8, 9.1)
		scenetest.Between(t, "the near car's speed", velocity(g, "Near").X, 3, 5)
		scenetest.Between(t, "the far car's speed", velocity(g, "Far").Len(), 0, 0.01)
	})
}

func TestAWallStopsAMissileAndItsBlast(t *testing.T) {
	g := play(t, player(arcade, 0, missiles), wall(20), enemy("Target", arcade, 0, 23, 0))
	fire(g, "Car")
	scenetest.Between(t, "the blast", g.RunUntil("weapon.exploded").Data["z"].(float64), 19.8, 20)
	scenetest.Same(t, "hp", hp(g, "Target"), 100.0)
}

func TestASnapshotResumesExactlyWithAMissileInFlight(t *testing.T) {
	onBothCars(t, func(t *testing.T, car carKind) {
		other := func(weapon string, x float64) string {
			return entity(weapon, "player", car(x, 0, 10, true), `"WeaponMount": {"weapon": "`+weapon+`"}`)
		}
		g := play(t, player(car, 10, missiles), enemy("Target", car, -20, 50, 15), other("machinegun", 30), other("oilSlick", 40), other("smokeScreen", 50),
			entity("Skidder", "traffic", car(40, -14, 25, false)))
		g.Press("Space")
		g.Run(30)
		scenetest.Same(t, "blasts and skids so far", []int{len(g.Events("weapon.exploded")), len(g.Events("weapon.slipped"))}, []int{0, 1})
		fork := g.Fork()
		for g.Log = nil; g.Tick() < 200; {
			g.Picture() // which must change nothing
			g.Run(1)
			fork.Run(1)
		}
		scenetest.Between(t, "hp", hp(fork, "Target"), 0, 90)
		scenetest.Same(t, "events", fork.Log, g.Log)
		scenetest.Same(t, "the hash", fork.Hash(), g.Hash())
	})
}
