package combat_test

import (
	"fmt"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
)

const trueGun = `"weapon": "machinegun", "machinegun": {"spread": 0, "assist": 0}`

func TestARoundHurtsWhatIsAheadAndCarriesTheCarsSpeed(t *testing.T) {
	onBothCars(t, func(t *testing.T, car carKind) {
		for speed, ticks := range map[float64]float64{0: 38, 30: 28} { // 56 m at 90 and at 120 m/s
			g := play(t, player(car, speed, trueGun), enemy("Target", car, 0, 60, 0))
			fire(g, "Car")
			hit := g.RunUntil("weapon.hit")
			scenetest.Between(t, "the flight", float64(hit.Tick), ticks-1, ticks+1)
			scenetest.Same(t, "who", []any{hit.Data["entityId"], g.Events("health.damaged")[0].Data["sourceId"]}, []any{"Target", "Car"})
			scenetest.Same(t, "hp", []float64{hp(g, "Target"), hp(g, "Car")}, []float64{99, 100})
		}
	})
}

func TestNothingIsTooThinOrTooNearToStopARound(t *testing.T) {
	for name, barrier := range map[string]string{
		"a thin wall":        wall(20),
		"a wall at the nose": wall(2.02),
		"an obstacle":        entity("Wall", "wall", `"Obstacle": {"center": [0, 20], "halfDepth": 0.01}`),
		"a bodiless target":  entity("Wall", "wall", `"MeshPrimitive": {"depth": 0.01, "position": [0, 0.5, 20]}, "Health": {}`),
	} {
		g := play(t, player(arcade, 0, `"weapon": "machinegun", "machinegun": {"speed": 3000, "spread": 0}`), barrier, enemy("Target", arcade, 0, 30, 0))
		fire(g, "Car")
		g.Run(10)
		scenetest.Same(t, "hits on "+name, len(g.Events("weapon.hit")), 1)
		scenetest.Same(t, "hp behind "+name, hp(g, "Target"), 100.0)
	}
}

func TestAnOncomingCarNeverSlipsPastARound(t *testing.T) {
	for tenth := range 25 {
		g := play(t, player(arcade, 0, trueGun), enemy("Target", arcade, 0, 40+float64(tenth)/10, -60))
		fire(g, "Car")
		g.Run(25)
		scenetest.Same(t, fmt.Sprint("hp at start ", tenth), hp(g, "Target"), 99.0)
	}
}

func TestAimAssistReachesOnlyALittleAside(t *testing.T) {
	onBothCars(t, func(t *testing.T, car carKind) {
		for x, want := range map[float64]float64{4: 99, -4: 99, 9: 100} {
			g := play(t, player(car, 0, `"weapon": "machinegun"`), enemy("Target", car, x, 35, 12))
			fire(g, "Car")
			g.Run(60)
			scenetest.Same(t, fmt.Sprint("hp at x ", x), hp(g, "Target"), want)
		}
	})
}

func TestEnemiesShootThroughTheirTeam(t *testing.T) {
	onBothCars(t, func(t *testing.T, car carKind) {
		for _, weapon := range []string{"machinegun", "missiles"} {
			gunner := entity("Gunner", "enemy", car(0, -30, 0, false), `"WeaponMount": {"weapon": "`+weapon+`", "targetTag": "player", "teamTag": "enemy"}`)
			g := play(t, player(car, 0, ""), enemy("Mate", car, 0, -6, 0), gunner)
			fire(g, "Gunner")
			scenetest.Same(t, "the victim", g.RunUntil("health.damaged").Data["entityId"], any("Car"))
			scenetest.Same(t, "the mate's hp", hp(g, "Mate"), 100.0)
		}
	})
}
