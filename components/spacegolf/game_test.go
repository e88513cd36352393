package spacegolf_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/components/spacegolf"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/files"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

var update = flag.Bool("update", false, "record testdata/win.jsonl again")

const (
	recording = "testdata/win.jsonl"

	started   = "spacegolf.level.started"
	cleared   = "spacegolf.level.cleared"
	failed    = "spacegolf.level.failed"
	completed = "spacegolf.game.completed"
	delivered = "spacegolf.rock.delivered"
	lost      = "spacegolf.rock.lost"
	countdown = "spacegolf.countdown.changed"
)

type fields = map[string]any

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// play starts the shipped game at a level.
func play(t *testing.T, level int) *scenetest.Game {
	t.Helper()
	g := scenetest.Play(t, scenetest.Shipped(t, "space-golf.json"))
	g.Tweak("Director", "SpaceGolfDirector", "startLevel", fmt.Sprint(level))
	g.Run(1)
	return g
}

func levels(t *testing.T) []spacegolf.Level {
	w := play(t, 0).World()
	return ecs.Get[spacegolf.SpaceGolfDirector](w, w.Find("Director")).Levels
}

func last(g *scenetest.Game, name string) fields {
	events := g.Events(name)
	return events[len(events)-1].Data
}

func newHole(g *scenetest.Game) string {
	return last(g, "spacegolf.blackhole.added")["entityId"].(string)
}

// ray points from above the middle of the field at a place on it.
func ray(at geom.Vec3, more string) string {
	d := at.Sub(geom.Vec3{Y: 100}).Normalize()
	return fmt.Sprintf(`{"origin":[0,100,0],"direction":[%.5f,%.5f,%.5f]%s}`, d.X, d.Y, d.Z, more)
}

// record plays as a person would: for each hole a click some way off, a drag into place, and the wheel.
func record(t *testing.T) []byte {
	g := play(t, 0)
	var lines []byte
	send := func(name, data string) {
		lines = fmt.Appendf(lines, `{"tick":%d,"event":%q,"data":%s}`+"\n", g.Tick()+1, name, data)
		g.Send(name, data)
		g.Run(6)
	}
	for _, level := range levels(t) {
		for _, hole := range level.Solution {
			send("pointer.down", ray(hole.Position.Add(geom.Vec3{X: -2}), ""))
			send("pointer.move", ray(hole.Position, ""))
			send("pointer.up", ray(hole.Position, ""))
			for mass := 300.0; mass != hole.Mass; mass += math.Copysign(100, hole.Mass-mass) {
				send("pointer.wheel", ray(hole.Position, fmt.Sprintf(`,"delta":%g`, math.Copysign(100, mass-hole.Mass))))
			}
		}
		g.RunUntil(cleared)
		g.Run(180)
	}
	return lines
}

func TestTheRecordedPointerWinsEveryLevel(t *testing.T) {
	if *update {
		must(t, os.WriteFile(recording, record(t), 0o644))
	}
	text, err := os.ReadFile(recording)
	must(t, err)
	g := scenetest.Play(t, scenetest.Shipped(t, "space-golf.json"))
	for line := range strings.Lines(string(text)) {
		var input struct {
			Tick  int
			Event string
			Data  json.RawMessage
		}
		must(t, json.Unmarshal([]byte(line), &input))
		scenetest.Same(t, input.Event+" is the pointer's", strings.HasPrefix(input.Event, "pointer."), true)
		g.Run(input.Tick - 1 - g.Tick())
		g.Send(input.Event, string(input.Data))
	}
	score, want := g.RunUntil(completed).Data["score"], 0
	for i, level := range levels(t) {
		scenetest.Same(t, "cleared", g.Events(cleared)[i].Data, fields{"index": float64(i), "name": level.Name, "bonus": 500.0, "assisted": false})
		want += 500 + 100*level.Quota
	}
	scenetest.Same(t, "scores", []any{score, last(g, "score.changed")["score"]}, []any{float64(want), float64(want)})

	g.Press("KeyR")
	scenetest.Same(t, "a new game", []any{last(g, started)["index"], len(g.Events("score.reset"))}, []any{0.0, 1})
}

func TestDoingNothingWinsNoLevel(t *testing.T) {
	for i, level := range levels(t) {
		g := play(t, i)
		g.Run(300)
		scenetest.Same(t, "launches while "+level.Name+" waits", g.Events("massdriver.launched"), nil)
		g.Tweak("Director", "SpaceGolfDirector", "waitForPlayer", "false")
		g.RunUntil(failed)
		scenetest.Same(t, "deliveries in "+level.Name, g.Events(delivered), nil)
		scenetest.Same(t, "misses", len(g.Events(lost)), level.MaxMisses)
	}
}

func TestEachStoredSolutionWinsAndForfeitsTheBonus(t *testing.T) {
	for i, level := range levels(t) {
		g := play(t, i)
		g.Send("spacegolf.level.solve", ``)
		scenetest.Same(t, "solved", last(g, "spacegolf.level.solved"), fields{"index": float64(i), "holes": float64(len(level.Solution))})
		scenetest.Same(t, "cleared", g.RunUntil(cleared).Data, fields{"index": float64(i), "name": level.Name, "bonus": 0.0, "assisted": true})
		scenetest.Same(t, "misses", g.Events(lost), nil)
	}
}

func TestEachSolutionForgivesHalfAMetre(t *testing.T) {
	for i, level := range levels(t) {
		g := play(t, i)
		g.Send("spacegolf.level.solve", ``)
		for _, added := range g.Events("spacegolf.blackhole.added") {
			hole := g.World().Find(added.Data["entityId"].(string))
			home := g.World().Position(hole)
			for eighth := range 8 {
				g.World().Teleport(hole, home.Add(geom.FromYaw(float64(eighth)*math.Pi/4).Rotate(geom.Vec3{X: 0.5})))
				g.Run(1)
				scenetest.Same(t, "the line in "+level.Name, last(g, "trajectory.outcome.changed")["outcome"], "capture")
			}
			g.World().Teleport(hole, home)
		}
	}
}

func TestFirstJumpHasItsPositionsAndNeedsItsWormhole(t *testing.T) {
	g := play(t, 3)
	g.Send("spacegolf.level.solve", ``)
	jump := g.RunUntil("gravity.body.jumped").Data
	from, to := jump["fromId"].(string), jump["toId"].(string)
	scenetest.Same(t, "name", last(g, started)["name"], "First Jump")
	scenetest.Same(t, "positions", []geom.Vec3{g.Position("Chute"), g.Position(from), g.Position(to), g.Position("Plant")},
		[]geom.Vec3{{X: -28, Z: -2}, {X: -8, Z: -2}, {X: 21, Z: -6}, {X: 27, Z: -6}})
	scenetest.Same(t, "speed", last(g, "massdriver.launched")["vx"], 11.0)
	scenetest.Same(t, "link", strings.Contains(string(g.Get(from)), `"spacegolf-3-0"`), true)
}

func TestASnapshotInTheMiddleOfADragResumesExactly(t *testing.T) {
	g := play(t, 3)
	g.Send("pointer.down", ray(geom.Vec3{X: -15, Z: -9}, ""))
	g.Run(400)
	fork := g.Fork()
	for _, game := range []*scenetest.Game{g, fork} {
		game.Log = nil
		game.Send("pointer.move", ray(geom.Vec3{X: -12, Z: -8}, ""))
		game.Send("pointer.up", ray(geom.Vec3{X: -12, Z: -8}, ""))
		game.Run(2400)
	}
	scenetest.Same(t, "moves", len(fork.Events("pointerdrag.moved")), 1)
	scenetest.Same(t, "events", fork.Log, g.Log)
	scenetest.Same(t, "hash", fork.Hash(), g.Hash())
}

func TestSteadyPlayAllocatesNothing(t *testing.T) {
	g := engine.New(components.Registry())
	g.ReadFile = files.In(os.DirFS("../../scenes"), ".")
	_, err := g.Load([]byte(strings.ReplaceAll(scenetest.Shipped(t, "space-golf.json"), `"quota": `, `"quota": 10`)))
	must(t, err)
	must(t, g.Emit("spacegolf.level.goto", []byte(`{"index":3}`)))
	must(t, g.Emit("spacegolf.level.solve", nil))
	frames := func(count int) {
		for range count {
			must(t, g.Advance(1.0/60))
			_, err := g.Draw(1)
			must(t, err)
		}
	}
	frames(7200) // until every row that pooled rocks take turns in has its buffers
	off := g.On(delivered, func(string, []byte) { g.Pause() })
	frames(120)
	off()
	g.Resume()
	// A delivery makes new text for the HUD. The two seconds until the next hold a launch and a jump.
	allocs.None(t, "between deliveries", 110, func() { frames(1) })
	_, err = g.Despawn("Progress")
	must(t, err)
	allocs.None(t, "without the text that counts them", 1, func() { frames(600) })
	scenetest.Same(t, "still playing", strings.Contains(string(g.Get("Director")), `"playing"`), true)
}
