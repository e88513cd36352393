package gravity_test

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/pitlane/pitlane/components/gravity"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
)

const outcomeChanged = "trajectory.outcome.changed"

func bits(v geom.Vec3) [3]uint64 {
	return [3]uint64{math.Float64bits(v.X), math.Float64bits(v.Y), math.Float64bits(v.Z)}
}

// followLine flies the rock beside the line that was drawn before it left, and returns the line's outcome.
func followLine(t *testing.T, g *scenetest.Game, owner string) (outcome any, jumps int) {
	t.Helper()
	legs := gravity.AimLine(g.World(), owner)
	var steps []geom.Vec3 // the start, and the end of each step
	for i, leg := range legs {
		if i < len(legs)-1 {
			leg = leg[:len(leg)-1] // where it went in is on the line, but is the end of no step
		}
		steps = append(steps, leg...)
	}
	for step := 2; step <= len(steps); step += 2 {
		if err := g.Step(1); err != nil {
			t.Fatal(err)
		}
		if w := g.World(); !g.Active("Rock") && step < len(steps)-1 {
			t.Fatalf("the rock was gone after step %d of %d", step, len(steps)-1)
		} else if at := w.Position(w.Find("Rock")); g.Active("Rock") && bits(at) != bits(steps[step]) {
			t.Fatalf("after step %d the rock is at %v, and the line at %v", step, at, steps[step])
		}
	}
	scenetest.Same(t, "jumps", len(g.Events(jumped)), len(legs)-1)
	for i, jump := range g.Events(jumped) {
		scenetest.Same(t, "exit", point(jump, ""), legs[i+1][0])
	}
	happened, end := fields{"entityId": owner, "outcome": "open", "targetId": ""}, steps[len(steps)-1]
	for _, event := range g.Events(contact) {
		happened["outcome"], happened["targetId"] = map[any]string{true: "swallow", false: "crash"}[event.Data["swallowed"]], event.Data["massId"]
		scenetest.Same(t, "point of contact", point(event, ""), end)
	}
	for _, event := range g.Events(captured) {
		happened["outcome"], happened["targetId"] = "capture", event.Data["zoneId"]
		scenetest.Same(t, "point of capture", point(event, ""), end)
	}
	scenetest.Same(t, "outcome", g.Events(outcomeChanged)[0].Data, happened)
	return happened["outcome"], len(legs) - 1
}

func TestTheAimLinesPointsEqualTheRocksBitForBit(t *testing.T) {
	// Whole hundredths, since rapid's floats gather round zero.
	shots := rapid.Custom(func(t *rapid.T) [5]float64 {
		draw := func(low, high int) float64 { return float64(rapid.IntRange(low, high).Draw(t, "hundredths")) / 100 }
		return [5]float64{draw(300, 4000), draw(-150, 150), draw(-600, 600), draw(-250, 250), draw(0, 30000)}
	})
	seen := map[any]int{}
	for seed := range 200 {
		shot := shots.Example(seed)
		aim := fmt.Sprintf(`"velocity":[%v,%v,%v],"radius":0.42,"maxSpeed":35`, shot[0], shot[1], shot[2])
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			outcome, jumps := followLine(t, play(t, pair,
				rock(`-12,0,0`, aim), sphere("Launcher", `-12,0,0`, `"TrajectoryPreview":{"seconds":4,`+aim+`}`),
				mass("Hole", fmt.Sprint(`-0.9,0,`, shot[3]), fmt.Sprint(`"absorbs":true,"radius":0.7,"mass":`, shot[4])),
				mass("Planet", `12,0,45`, `"radius":3`), zone("Plant", `14,0,53`, `"radius":3`),
			), "Launcher")
			seen[outcome]++
			seen["jump"] += jumps
		})
	}
	for _, kind := range []string{"jump", "swallow", "crash", "capture", "open"} {
		scenetest.Between(t, "shots with a "+kind, float64(seen[kind]), 5, 1000)
	}
}

func TestOnABodyTheLineIsThatBodysOwnLatchAndAll(t *testing.T) {
	g := play(t, pair, mass("M", `5,0,56`, `"mass":60`), rock(`-3,0,0`, `"velocity":[8,0,0]`, `"TrajectoryPreview":{"seconds":1}`))
	g.RunUntil(jumped)
	legs := gravity.AimLine(g.World(), "Rock")
	scenetest.Same(t, "legs", len(legs), 1)
	g.Run(60)
	scenetest.Same(t, "end", bits(legs[0][120]), bits(g.Position("Rock")))
}

func TestTheLineStopsAtOneMouthAndGoesOnFromTheOther(t *testing.T) {
	g := play(t, pair, sphere("Launcher", `-4.03,0,0`, `"TrajectoryPreview":{"velocity":[6,0,0]}`))
	legs := gravity.AimLine(g.World(), "Launcher")
	scenetest.Same(t, "legs", len(legs), 2)
	near(t, "way in", legs[0][len(legs[0])-1], geom.Vec3{X: -1.98})
	near(t, "way out", legs[1][0], geom.Vec3{X: -1.98, Z: 50})
}

func TestTheOutcomeIsAnnouncedAtFirstAndThenOnlyOnAChange(t *testing.T) {
	g := play(t, sphere("Launcher", `0,0,0`, `"TrajectoryPreview":{"escapeRadius":100}`),
		zone("Plant", `20,0,0`, ``), zone("Second", `0,20,0`, ``), zone("Picky", `0,-20,0`, `"acceptTag":"ice"`),
		mass("Planet", `-20,0,0`, `"mass":0`), mass("Hole", `0,0,20`, `"mass":0,"absorbs":true`))
	for _, aim := range []string{`10,0,0`, `11,0,0`, `0,10,0`, `-10,0,0`, `0,0,10`, `0,-10,0`, `0,-30,0`} {
		g.Tweak("Launcher", "TrajectoryPreview", "velocity", `[`+aim+`]`)
		g.Run(3)
	}
	var told []string
	for _, event := range g.Events(outcomeChanged) {
		told = append(told, fmt.Sprint(event.Data["outcome"], " ", event.Data["targetId"]))
	}
	scenetest.Same(t, "outcomes", told, []string{"capture Plant", "capture Second", "crash Planet", "swallow Hole", "open ", "escape "})
}

func TestABodysLineEndsInTheZonesThatTakeItsTags(t *testing.T) {
	g := play(t, rock(`0,0,0`, `"velocity":[5,0,0]`, `"TrajectoryPreview":{"bodyTag":"ice"}`),
		zone("Picky", `10,0,0`, `"acceptTag":"ice"`), zone("Plant", `20,0,0`, ``))
	scenetest.Same(t, "target", g.RunUntil(outcomeChanged).Data["targetId"], "Plant")
}

func TestDrawingChangesNothingInTheWorld(t *testing.T) {
	text := scenetest.Shipped(t, "aim-line.json")
	drawn, unseen := scenetest.Play(t, text), scenetest.Play(t, text)
	for range 200 {
		drawn.Run(1)
		drawn.Picture()
	}
	unseen.Run(200)
	scenetest.Same(t, "hash", drawn.Hash(), unseen.Hash())
}
