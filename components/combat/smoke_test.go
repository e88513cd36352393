package combat_test

import (
	"testing"

	"github.com/pitlane/pitlane/components/combat"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
)

func TestSmokeBreaksALockAndDeniesANewOne(t *testing.T) {
	onBothCars(t, func(t *testing.T, car carKind) {
		for _, smoke := range []bool{false, true} {
			hunter := entity("Hunter", "enemy", car(-25, -60, 0, false), `"WeaponMount": {"weapon": "missiles", "targetTag": "player"}`)
			g := play(t, player(car, 0, `"weapon": "smokeScreen"`), hunter)
			if fire(g, "Hunter"); smoke {
				fire(g, "Car")
			}
			g.Run(60)
			fire(g, "Hunter")
			g.Run(200)
			want := map[bool][]float64{false: {80, 0}, true: {100, 1}}[smoke]
			scenetest.Same(t, "hp and lost locks", []float64{hp(g, "Car"), float64(len(g.Events("weapon.lockLost")))}, want)
		}
	})
}

func TestSmokeHidesWhatIsBehindItForAWhile(t *testing.T) {
	g := play(t, player(arcade, 0, `"weapon": "smokeScreen"`))
	hides := func(x float64) bool {
		return combat.SmokeHides(g.World(), geom.Vec3{X: x, Z: -40}, geom.Vec3{X: x, Z: 40})
	}
	fire(g, "Car")
	g.Run(30)
	scenetest.Same(t, "through it and beside it", []bool{hides(4), hides(5)}, []bool{true, false})
	g.Run(271)
	scenetest.Same(t, "after five seconds", hides(0), false)
}
