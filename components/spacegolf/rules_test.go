package spacegolf_test

import (
	"math"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
)

const progress = "spacegolf.progress.changed"

func setLevels(g *scenetest.Game, levels string) {
	g.Tweak("Director", "SpaceGolfDirector", "levels", levels)
}

func tap(g *scenetest.Game, codes ...string) {
	for _, code := range codes {
		g.Press(code)
		g.Release(code)
		g.Run(1)
	}
}

func TestTheCountFollowsTheFirstHoleAndAFailureKeepsIt(t *testing.T) {
	g := play(t, 0)
	g.Send("spacegolf.blackhole.add", `{"x":25,"z":15}`)
	g.RunUntil(failed)
	var counts [][2]any
	for _, event := range g.Events(countdown) {
		counts = append(counts, [2]any{event.Tick, event.Data["seconds"]})
	}
	scenetest.Same(t, "count", counts, [][2]any{{1, 3.0}, {61, 2.0}, {121, 1.0}, {181, 0.0}})
	g.RunUntil(started)
	scenetest.Same(t, "progress", last(g, progress), fields{
		"delivered": 0.0, "quota": 3.0, "missed": 0.0, "maxMisses": 12.0, "blackHoles": 1.0, "maxBlackHoles": 1.0,
	})
	g.Send("spacegolf.level.restart", ``)
	scenetest.Same(t, "holes after a restart", last(g, progress)["blackHoles"], 0.0)
}

func TestEachWayToLoseARock(t *testing.T) {
	for reason, level := range map[string]string{
		"crashed":   `"belts":[{"from":[-10,0,-10],"to":[-10,0,10]}]`,
		"swallowed": `"chute":[0,0,12]`,
		"escaped":   `"velocity":[-9,0,0]`,
		"expired":   `"velocity":[0,0,1]`,
	} {
		g := play(t, 0)
		setLevels(g, `[{`+level+`}]`)
		g.Send("spacegolf.blackhole.add", `{"x":30,"z":12}`)
		scenetest.Same(t, "reason", g.RunUntil(lost).Data["reason"], any(reason))
	}
}

func TestHolesAreLimitedAndKeptOnTheFieldAndOffThePlant(t *testing.T) {
	g := play(t, 3)
	g.Send("pointer.down", ray(geom.Vec3{X: 40}, ""))
	scenetest.Same(t, "holes from a click off the field", last(g, progress)["blackHoles"], 0.0)
	g.Send("pointer.down", ray(geom.Vec3{}, ""))
	hole := newHole(g)
	g.Send("pointer.move", ray(geom.Vec3{X: -90, Z: 90}, ""))
	scenetest.Same(t, "corner", g.Position(hole), geom.Vec3{X: -32, Z: 18})
	g.Send("pointer.move", ray(geom.Vec3{X: 28, Z: -6}, ""))
	scenetest.Between(t, "from the plant", g.Position(hole).Sub(g.Position("Plant")).Len(), 6.999, 7.001)
	scenetest.Between(t, "x", g.Position(hole).X, 30, 32)
	g.Send("pointer.up", ray(geom.Vec3{}, ""))
	g.Send("pointer.down", ray(geom.Vec3{}, ""))
	scenetest.Same(t, "refusal", last(g, "spacegolf.blackhole.refused"), fields{"max": 1.0})
	g.Send("pointer.down", ray(g.Position(hole), `,"button":2`))
	scenetest.Same(t, "removal", last(g, "spacegolf.blackhole.removed"), fields{"entityId": hole})
	scenetest.Same(t, "in play", g.Active(hole), false)
}

func TestKeysActOnTheSelectedHoleAndFollowTheScreen(t *testing.T) {
	g := play(t, 2)
	tap(g, "Space")
	first := newHole(g)
	tap(g, "Space", "KeyC", "KeyE", "KeyE", "KeyQ")
	scenetest.Same(t, "mass", last(g, "blackhole.mass.changed"), fields{"entityId": first, "mass": 400.0, "min": 100.0, "max": 900.0})
	for aspect, up := range map[float64]geom.Vec3{1.6: {Z: -1}, 0.5: {X: 1}} {
		_, err := g.Draw(aspect)
		must(t, err)
		from := g.Position(first)
		tap(g, "ArrowUp")
		scenetest.Between(t, "a tap's way up the screen", g.Position(first).Sub(from).Dot(up), 0.04, 0.1)
		g.Run(1)
	}
	tap(g, "KeyX", "KeyX", "KeyX", "KeyB", "KeyB", "KeyB")
	scenetest.Same(t, "removals", len(g.Events("spacegolf.blackhole.removed")), 2)
	scenetest.Same(t, "level", last(g, started)["name"], "Grand Tour")
}

func TestTheFieldFitsAnyPicture(t *testing.T) {
	g := play(t, 0)
	for _, aspect := range []float64{0.3, 0.46, 0.99, 1, 1.78, 4} {
		_, err := g.Draw(aspect)
		must(t, err)
		camera := g.List().Camera
		halfDown, down, across := camera.Eye.Len()*math.Tan(camera.FOV/2), 18.0, 32.0
		if aspect < 1 {
			down, across = across, down
		}
		scenetest.Between(t, "the share that it fills", max(down/halfDown, across/halfDown/aspect), 0.6, 0.95)
	}
}

func TestCadence(t *testing.T) {
	g := play(t, 0)
	g.Send("spacegolf.cadence.adjust", `{"steps":-9}`)
	scenetest.Same(t, "fastest", last(g, "spacegolf.cadence.changed")["fastest"], true)
	g.Send("spacegolf.cadence.adjust", `{"steps":5}`)
	scenetest.Between(t, "interval", last(g, "spacegolf.cadence.changed")["interval"].(float64), 2.4999, 2.5001)
	tap(g, "KeyV")
	scenetest.Same(t, "ticks between rocks", -g.RunUntil("massdriver.launched").Tick+g.RunUntil("massdriver.launched").Tick, 150)
}

func TestPlayingALevelAgainScoresOnlyWhatIsBetter(t *testing.T) {
	g := play(t, 0)
	for range 2 {
		tap(g, "KeyV")
		g.RunUntil(delivered)
	}
	g.RunUntil(cleared)
	scenetest.Same(t, "score", last(g, "score.changed")["score"], 300.0)
}

func TestALevelEditAppliesAtOnceAndKeepsTheHoles(t *testing.T) {
	g := play(t, 7)
	setLevels(g, `[{"name":"Only"}]`)
	tap(g, "Space")
	hole := newHole(g)
	setLevels(g, `[{"name":"Edited","plant":[9,0,9],"planets":[{"position":[1,0,2]}]}]`)
	scenetest.Same(t, "name", last(g, started)["name"], "Edited")
	scenetest.Same(t, "places", []geom.Vec3{g.Position("Plant"), g.Position("spacegolf-planet-1")}, []geom.Vec3{{X: 9, Z: 9}, {X: 1, Z: 2}})
	scenetest.Same(t, "hole", g.Active(hole), true)
	setLevels(g, `[]`)
	tap(g, "Space", "KeyN")
	g.Picture()
	scenetest.Same(t, "what is left", []bool{g.Active(hole), g.Active("spacegolf-planet-1")}, []bool{false, false})
}
