package gravity_test

import (
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
)

const massChanged = "blackhole.mass.changed"

func TestABlackHolePullsLikeAMassAndSwallows(t *testing.T) {
	body := rock(`-20,0,0.5`, `"velocity":[5,0,0]`)
	hole := play(t, body, sphere("Hole", `0,0,0`, `"BlackHole":{"mass":225}`))
	twin := play(t, body, mass("Hole", `0,0,0`, `"mass":225,"radius":0.75,"absorbs":true`))
	scenetest.Same(t, "contact", hole.RunUntil(contact), twin.RunUntil(contact))
}

func TestMassChangesInStepsWithinItsLimits(t *testing.T) {
	g := play(t, sphere("Hole", `0,0,0`, `"BlackHole":{}`))
	small := g.Picture().Sprites[0].Radius
	for _, steps := range []string{"2", "99", "1", "-99"} {
		g.Send("blackhole.mass.adjust", `{"entityId":"Hole","steps":`+steps+`}`)
	}
	g.Tweak("Hole", "BlackHole", "mass", "5000")
	var masses []any
	for _, event := range g.Events(massChanged) {
		masses = append(masses, event.Data["mass"])
	}
	scenetest.Same(t, "masses", masses, []any{500.0, 900.0, 100.0, 900.0})
	scenetest.Same(t, "payload", g.Events(massChanged)[0].Data, fields{"entityId": "Hole", "mass": 500.0, "min": 100.0, "max": 900.0})
	scenetest.Between(t, "growth at three times the mass", g.Picture().Sprites[0].Radius/small, 1.73, 1.74)
}

func TestTheWheelTakesOneStepForANotchOrManySmallTurns(t *testing.T) {
	g := playDrag(t, ``)
	g.Send("pointer.wheel", ray(0, 0, `"delta":-120`))
	scenetest.Same(t, "after a notch", props(t, g, "Hole", "BlackHole")["mass"], 400.0)
	for range 25 {
		g.Send("pointer.wheel", ray(0, 0, `"delta":4`))
	}
	g.Send("pointer.wheel", ray(9, 0, `"delta":120`))
	scenetest.Same(t, "after a trackpad", props(t, g, "Hole", "BlackHole")["mass"], 200.0)
}
