package vanrun_test

import (
	"encoding/json"
	"errors"
	"flag"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/components/autopilot"
	"github.com/pitlane/pitlane/components/combat"
	"github.com/pitlane/pitlane/components/driving"
	"github.com/pitlane/pitlane/components/hud"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/components/vanrun"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

var update = flag.Bool("update", false, "have the bot record a new win")

const recording = "testdata/win.jsonl"

func newGame(t *testing.T) *scenetest.Game {
	t.Helper()
	return scenetest.Play(t, scenetest.Shipped(t, "van-run.json"))
}

func phaseOf(g *scenetest.Game) string {
	var director struct {
		State struct{ VanRunDirector struct{ Phase string } }
	}
	if err := json.Unmarshal(g.Get("Director"), &director); err != nil {
		return err.Error()
	}
	return director.State.VanRunDirector.Phase
}

func tap(g *scenetest.Game, code string) {
	g.Press(code)
	g.Run(1)
	g.Release(code)
}

func playOut(g *scenetest.Game) {
	for phaseOf(g) == "running" {
		g.Run(30)
	}
}

type inputLine struct {
	Tick  int
	Event string
	Data  json.RawMessage
}

func readRecording(t *testing.T) (lines []inputLine) {
	t.Helper()
	text, err := os.ReadFile(recording)
	if err != nil {
		t.Fatal(err)
	}
	for row := range strings.Lines(string(text)) {
		var line inputLine
		if err := json.Unmarshal([]byte(row), &line); err != nil || !strings.HasPrefix(line.Event, "keyboard.") {
			t.Fatalf("%s is not a key event: %v", row, err)
		}
		lines = append(lines, line)
	}
	return lines
}

func TestTheRecordingWinsWithAllFourWeapons(t *testing.T) {
	if *update {
		player := &bot{Game: newGame(t), reaction: 12}
		player.play()
		if err := os.WriteFile(recording, []byte(player.recording.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	g := newGame(t)
	for _, line := range readRecording(t) {
		g.Run(line.Tick - 1 - g.Tick())
		g.Send(line.Event, string(line.Data))
	}
	playOut(g)
	if phaseOf(g) != "won" {
		t.Fatalf("the run ended with %v; after tuning, record it again with: go test ./components/vanrun -update", g.Events("vanRun.lost"))
	}
	scenetest.Between(t, "seconds", float64(g.Events("vanRun.won")[0].Tick)/60, 100, 140)
	weapon, beaten := "", map[string]int{}
	for _, event := range g.Log {
		switch event.Name {
		case "weaponsVan.armed":
			weapon = event.Data["weapon"].(string)
		case "vanRun.enemyWrecked", "vanRun.enemyShakenOff":
			beaten[weapon]++
		}
	}
	for _, weapon := range []string{"machinegun", "oilSlick", "missiles", "smokeScreen"} {
		scenetest.Between(t, "enemies beaten with "+weapon, float64(beaten[weapon]), 2, 10)
	}
}

func TestTheTitleWaitsForAKeyOrAGamepad(t *testing.T) {
	g := newGame(t)
	g.Run(600)
	scenetest.Same(t, "phase", phaseOf(g), "title")
	scenetest.Between(t, "distance", g.Position("Player").Z, -0.1, 0.1)
	scenetest.Between(t, "the van's distance", -g.Position("Van-0").Z, 15, 20)
	g.Send("gamepad.changed", `{"buttons":[1]}`)
	g.Run(1)
	scenetest.Same(t, "phase", phaseOf(g), "running")
}

func TestHoldingKeysDownLoses(t *testing.T) {
	for _, keys := range [][]string{{}, {"ArrowUp"}, {"ArrowUp", "Space"}} {
		g := newGame(t)
		tap(g, "Enter")
		for _, key := range keys {
			g.Press(key)
		}
		playOut(g)
		scenetest.Same(t, "phase with "+strings.Join(keys, "+"), phaseOf(g), "lost")
		scenetest.Same(t, "cause", g.Events("vanRun.lost")[0].Data["cause"], any("wrecked"))
	}
}

func TestASlowPlayerWhoIgnoresTrafficAndTheThrottleWins(t *testing.T) {
	player := &bot{Game: newGame(t), reaction: 18, cruises: true, careless: true}
	player.play()
	scenetest.Same(t, "phase", phaseOf(player.Game), "won")
}

func TestTheVanWaitsUntilThePlayerLinesUpAndDrivesUpItsRamp(t *testing.T) {
	g := newGame(t)
	tap(g, "Enter")
	g.Send("health.damage", `{"entityId":"Player","damage":50}`)
	g.Press("ArrowUp")
	g.Run(360)
	scenetest.Between(t, "the van's lead", g.Position("Player").Z-g.Position("Van-0").Z, 12, 24)
	onTheRoad := g.Position("Player").Y
	g.Send("touch.stick", `{"x":-1}`)
	g.Run(24)
	g.Send("touch.stick", `{}`)
	g.RunUntil("weaponsVan.captured")
	scenetest.Between(t, "climb", g.Position("Player").Y-onTheRoad, 0.15, 0.7)
	g.RunUntil("weaponsVan.armed")
	scenetest.Same(t, "health", ecs.Get[combat.Health](g.World(), g.World().Find("Player")).HP, 70)
}

func TestTheClockEndsARun(t *testing.T) {
	g := newGame(t)
	g.Tweak("Director", "VanRunDirector", "seconds", "2")
	tap(g, "Space")
	end := g.RunUntil("vanRun.lost")
	scenetest.Same(t, "cause", end.Data["cause"], any("late"))
	scenetest.Same(t, "tick", end.Tick, 120)
	tap(g, "Space")
	scenetest.Same(t, "phase after a shot too many", phaseOf(g), "lost")
}

func TestWreckingTrafficCostsPointsOnlyIfThePlayerDidIt(t *testing.T) {
	g := newGame(t)
	tap(g, "Space")
	for _, c := range []struct {
		source string
		score  float64
	}{{"Van-0", 0}, {"Player", -500}} {
		g.Run(2)
		g.Send("health.damage", `{"entityId":"`+g.World().ID(firstTraffic(g))+`","damage":99,"sourceId":"`+c.source+`"}`)
		scenetest.Same(t, "score", hud.ScoreOf(g.World(), "Player"), c.score)
	}
}

func TestWithoutATrafficPoolNothingCountsAsTraffic(t *testing.T) {
	g := newGame(t)
	g.Tweak("Director", "VanRunDirector", "trafficPool", `""`)
	if _, err := g.Edit([]byte(`[{"op": "add", "id": "Crate", "entity": {"components": {"Health": {}}}}]`), ""); err != nil {
		t.Fatal(err)
	}
	tap(g, "Space")
	g.Send("health.damage", `{"entityId":"Crate","damage":999,"sourceId":"Player"}`)
	scenetest.Same(t, "deaths", len(g.Events("health.died")), 1)
	scenetest.Same(t, "score", hud.ScoreOf(g.World(), "Player"), 0)
}

func firstTraffic(g *scenetest.Game) ecs.Entity {
	for car := range ecs.Each[autopilot.AIDriver](g.World()) {
		if pool, _ := g.World().PoolOf(car); pool == "Traffic" {
			return car
		}
	}
	return 0
}

// cars lists where each car is, in the order that they came.
func cars(w *ecs.World) (places []geom.Vec3) {
	for car := range ecs.Each[driving.Vehicle](w) {
		places = append(places, w.Position(car))
	}
	return places
}

func TestARestartGivesAFreshGame(t *testing.T) {
	fresh, used := newGame(t), newGame(t)
	fresh.Run(60)
	player := &bot{Game: used, reaction: 12, held: map[string]bool{}}
	for tap(used, "Enter"); used.Tick() < 1500; used.Run(12) {
		player.decide()
	}
	for key := range player.held {
		used.Release(key)
	}
	scenetest.Between(t, "score before", hud.ScoreOf(used.World(), "Player"), 1, 1e6)
	used.Send("health.damage", `{"entityId":"Player","damage":1000}`)
	used.Run(100)
	scenetest.Same(t, "phase", phaseOf(used), "lost")

	for _, g := range []*scenetest.Game{fresh, used} {
		tap(g, "Space")
		g.Run(600)
		w := g.World()
		scenetest.Same(t, "score", hud.ScoreOf(w, "Player"), 0)
		scenetest.Same(t, "health", ecs.Get[combat.Health](w, w.Find("Player")).HP, 100)
		scenetest.Same(t, "weapon", ecs.Get[combat.WeaponMount](w, w.Find("Player")).Weapon, "")
	}
	got, want := cars(used.World()), cars(fresh.World())
	scenetest.Same(t, "cars", len(got), len(want))
	for i := range want {
		scenetest.Between(t, "distance from its place in a first run", got[i].Sub(want[i]).Len(), 0, 0.5)
	}
}

func TestASnapshotResumesInTheMiddleOfAFight(t *testing.T) {
	g := newGame(t)
	tap(g, "Enter")
	g.RunUntil("aiDriver.attacked")
	fork := g.Fork()
	g.Run(600)
	fork.Run(600)
	scenetest.Same(t, "hash", fork.Hash(), g.Hash())
}

// bareGame has no log of events, which would grow.
func bareGame(t *testing.T) *engine.Game {
	t.Helper()
	g := engine.New(components.Registry())
	g.ReadFile = newGame(t).ReadFile
	if _, err := g.Load([]byte(scenetest.Shipped(t, "van-run.json"))); err != nil {
		t.Fatal(err)
	}
	return g
}

// replay starts a run, and plays the recording up to one of its ticks. It draws a frame at each key.
func replay(t *testing.T, g *engine.Game, ticks int) {
	t.Helper()
	first := g.Tick()
	err := g.Emit("vanRun.start", nil)
	for _, line := range readRecording(t) {
		if line.Tick <= ticks {
			err = errors.Join(err, g.Step(first+line.Tick-1-g.Tick()), g.Emit(line.Event, line.Data))
			_, failed := g.Draw(16.0 / 9)
			err = errors.Join(err, failed)
		}
	}
	if err = errors.Join(err, g.Step(first+ticks-g.Tick())); err != nil {
		t.Fatal(err)
	}
}

func TestTenMinutesKeepEntitiesAndHeapLevelAndSteadyPlayAllocatesNothing(t *testing.T) {
	const twoMinutes = 120 * ecs.TicksPerSecond
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	g := bareGame(t)
	entities := g.Stats().Entities
	replay(t, g, twoMinutes)
	warm := heap()
	for range 4 {
		replay(t, g, twoMinutes)
		scenetest.Same(t, "entities", g.Stats().Entities, entities)
	}
	scenetest.Between(t, "bytes gained in the last eight minutes", heap()-warm, -256<<10, 128<<10)

	// Traffic and enemies come and go, and the gun fires. Only a new text on the HUD may allocate, so none is sent.
	for _, wave := range ecs.Each[vanrun.VanRunWave](g.World()) {
		wave.Message = ""
	}
	ecs.Get[combat.WeaponMount](g.World(), g.World().Find("Player")).Machinegun.Damage = 0.001
	openFire := func() {
		replay(t, g, 10*ecs.TicksPerSecond)
		if err := g.Emit("keyboard.keydown", []byte(`{"code":"Space"}`)); err != nil {
			t.Fatal(err)
		}
	}
	frame := func() {
		if err := g.Advance(ecs.Dt); err != nil {
			t.Fatal(err)
		}
		if _, err := g.Draw(16.0 / 9); err != nil {
			t.Fatal(err)
		}
	}
	openFire()
	for range 1500 { // for the buffers to grow
		frame()
	}
	openFire()
	allocs.None(t, "a frame", 600, frame)
}
