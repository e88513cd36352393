package engine_test

import (
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/scene"
	"github.com/pitlane/pitlane/engine/testdata/inside"
)

const recordedYard = `{
  // “é” keeps the splices honest
  'Car': {'tags': ['player'], 'components': {'Box': {'speed': 0.1}}},
  'Wall': {'components': {'Box': {'paint': {'alpha': 0.5}}}},
  'Wick': {'components': {'Fuse': {'seconds': 2.5}}},
  'Spare': {'components': {'Box': {'speed': 2}, 'Crate': {'name': 'P', 'size': 1}}}
}`

func yardWith(old, changed string) []byte {
	return text(strings.Replace(recordedYard, old, changed, 1))
}

// recordYard does one of each kind of thing to a game, after it has played for a while.
func recordYard(t tester, after int) (*engine.Game, []byte) {
	g := play(t, recordedYard, after)
	g.Record()
	for _, act := range []func(){
		func() { ok(t)(g.Emit("keyboard.keydown", text(`{'code': 'KeyW'}`))) },
		func() { ok(t)(g.Emit("test.take", text(`{'pool': 'P'}`))) },
		func() { ok(t)(g.Spawn("", text(`{'components': {'Box': {'speed': 1e-7}}}`))) },
		func() { ok(t)(g.Patch("P-0", "Box", text(`{'speed': 3}`))) },
		func() { ok(t)(g.Set("Wall", "Box", "speed", text(`1`))) },
		func() { ok(t)(g.Undo()) },
		func() { ok(t)(g.Reload(yardWith("é", "è"))) },
		func() {
			ok(t)(g.Internal(inside.Key).PatchAll(inside.Scope{Component: "Box", IDs: []string{"Wall"}}, text(`{'speed': 4}`)))
		},
		func() { ok(t)(g.Despawn("P-0")) },
	} {
		act()
		ok(t)(g.Step(25))
	}
	ok(t)(g.Emit("input.released", nil))
	recording, err := g.Recording("yard.json")
	ok(t)(err)
	return g, recording
}

func replayed(t tester, r *engine.Registry, recording, sceneText []byte) (*engine.Game, *engine.Divergence) {
	t.Helper()
	g := engine.New(r)
	ok(t)(g.Replay(recording, sceneText))
	left, _ := g.Replayed()
	ok(t)(g.Step(left))
	_, diverged := g.Replayed()
	return g, diverged
}

func divergesAt(t tester, want engine.Divergence, got *engine.Divergence) {
	t.Helper()
	if got == nil || !strings.Contains(got.Message, strings.TrimSpace(want.Entity+" "+want.Field)) {
		t.Fatalf("got %v, want %+v", got, want)
	}
	want.Message = got.Message
	same(t, want, *got)
}

func fixture(t tester, name string) []byte {
	data, err := os.ReadFile("testdata/recordings/" + name + ".recording.json")
	ok(t)(err)
	return data
}

func TestAReplayIsTheRunThatWasRecorded(t *testing.T) {
	for _, after := range []int{0, 40} {
		played, recording := recordYard(t, after)
		same(t, after > 0, strings.Contains(string(recording), `"start"`))
		same(t, 1, strings.Count(string(recording), "keeps the splices"))
		// Another program may sort the keys, and spell numbers and texts its own way.
		var value any
		ok(t)(json.Unmarshal(recording, &value))
		rewritten, _ := json.MarshalIndent(value, "", " ")
		for _, form := range [][]byte{recording, rewritten} {
			g, diverged := replayed(t, registry, form, nil)
			same(t, nil, diverged)
			same(t, played.Hash()+played.Source(), g.Hash()+g.Source())
			same(t, true, g.Paused())
		}
	}
}

func TestAReplayKeepsThePlayerAndThePageOutUntilItEnds(t *testing.T) {
	played, recording := recordYard(t, 0)
	g := engine.New(registry)
	ok(t)(g.Replay(recording, nil))
	for range 1000 {
		if left, _ := g.Replayed(); left > 0 {
			ok(t)(g.Emit("keyboard.keydown", text(`{'code': 'KeyA'}`)))
			ok(t)(g.Despawn("Car"))
		}
		ok(t)(g.Advance(0.1))
	}
	same(t, played.Hash(), g.Hash())
	ok(t)(g.Despawn("Car"))
	same(t, nil, g.Get("Car"))

	ok(t)(g.Replay(recording, nil))
	ok(t)(g.Restart())
	ok(t)(g.Step(30))
	same(t, play(t, recordedYard, 30).Hash(), g.Hash())
}

func TestAChangedSceneDivergesOnlyWhereTheRunDoes(t *testing.T) {
	_, fresh := recordYard(t, 0)
	_, later := recordYard(t, 40)
	for _, recording := range [][]byte{fresh, later} {
		g, diverged := replayed(t, registry, recording, yardWith("'alpha': 0.5", "'alpha': 0.25"))
		same(t, nil, diverged)
		same(t, true, strings.Contains(g.Source(), "0.25") && strings.Contains(g.Source(), "è"))
	}
	for _, c := range []struct {
		recording    []byte
		old, changed string
		want         engine.Divergence
	}{
		{fresh, "'speed': 0.1", "'speed': 0.5", engine.Divergence{Tick: 60, Entity: "Car", Field: "position", Expected: "[5.999999999999995,0,0]", Actual: "[30,0,0]"}},
		{later, "'speed': 0.1", "'speed': 0", engine.Divergence{Tick: 100, Entity: "Car", Field: "position", Expected: "[9.99999999999998,0,0]", Actual: "[4.000000000000002,0,0]"}},
		{fresh, "'paint'", "'speed': 1, 'paint'", engine.Divergence{Tick: 60, Entity: "Wall", Field: "position", Expected: "[0,0,0]", Actual: "[60,0,0]"}},
		{fresh, "2.5", "0.5", engine.Divergence{Tick: 60, Entity: "Wick", Field: "active", Expected: "true", Actual: "false"}},
	} {
		_, diverged := replayed(t, registry, c.recording, yardWith(c.old, c.changed))
		divergesAt(t, c.want, diverged)
	}
	_, diverged := replayed(t, registry, []byte(strings.Replace(string(fresh), `"patch","P-0"`, `"patch","Gone"`, 1)), nil)
	divergesAt(t, engine.Divergence{Tick: 76, Entity: "Gone"}, diverged)
}

// Three releases of one component. The second has gained and lost fields at each depth, and the third also counts wrong.
type (
	oldMill struct {
		sails  []struct{ turns, creak int }
		sacks  int
		legacy float64
	}
	newMill struct {
		Colour string
		wear   float64
		sacks  int
		sails  []struct{ shade, turns int }
	}
)

func olderEngine() *engine.Registry {
	r := engine.NewRegistry()
	engine.Define(r, engine.Component[oldMill]{Name: "Mill", Update: func(w *ecs.World) {
		for _, m := range ecs.Each[oldMill](w) {
			m.sails = []struct{ turns, creak int }{{w.Tick(), w.Tick()}, {w.Tick() / 2, 1}}
			m.sacks, m.legacy = w.Tick()/100, m.legacy+0.1
		}
	}})
	return r
}

func laterEngine(slip func(tick int, m *newMill)) *engine.Registry {
	r := engine.NewRegistry()
	engine.Define(r, engine.Component[newMill]{Name: "Mill", Update: func(w *ecs.World) {
		for _, m := range ecs.Each[newMill](w) {
			m.sails = []struct{ shade, turns int }{{w.Tick(), w.Tick()}, {2, w.Tick() / 2}}
			m.sacks, m.wear = w.Tick()/100, m.wear+1
			slip(w.Tick(), m)
		}
	}})
	return r
}

func TestARecordingFromAnOlderEngineDivergesOnlyInWhatItKnew(t *testing.T) {
	recording := fixture(t, "older-engine")
	for _, r := range []*engine.Registry{olderEngine(), laterEngine(func(int, *newMill) {})} {
		_, diverged := replayed(t, r, recording, nil)
		same(t, nil, diverged)
	}
	_, diverged := replayed(t, laterEngine(func(tick int, m *newMill) { m.sails[1].turns += tick / 150 }), recording, nil)
	divergesAt(t, engine.Divergence{Tick: 180, Entity: "Mill-0", Field: "Mill.sails.turns", Expected: "[180,90]", Actual: "[180,91]"}, diverged)

	// Of the last of many mills there are only digests, from which a count can be told.
	mill := 0
	_, diverged = replayed(t, laterEngine(func(tick int, m *newMill) {
		if mill++; mill%12 == 0 && tick > 100 {
			m.sacks = 7
		}
	}), recording, nil)
	divergesAt(t, engine.Divergence{Tick: 120, Entity: "Mill-11", Field: "Mill.sacks", Expected: "1", Actual: "7"}, diverged)

	_, diverged = replayed(t, engine.NewRegistry(), recording, nil)
	divergesAt(t, engine.Divergence{Tick: 60, Entity: "Mill-0", Field: "Mill", Expected: "true", Actual: "false"}, diverged)
}

func TestVersion1RecordingsPlay(t *testing.T) {
	for name, after := range map[string]int{"v1": 0, "v1-with-start": 40} {
		played, _ := recordYard(t, after)
		g, diverged := replayed(t, registry, fixture(t, name), nil)
		same(t, nil, diverged)
		same(t, played.Hash(), g.Hash())
	}
}

func TestABadRecordingIsRefusedWithItsPlace(t *testing.T) {
	good := string(fixture(t, "v1-with-start"))
	g := play(t, `{'A': {'components': {'Box': {'speed': 1}}}}`, 3)
	before := g.Hash() + g.Source()
	for _, c := range [][3]string{
		{`"version":1`, `"version":2`, "1:41: error: the recording is of version 2, and this Pitlane reads up to 1"},
		{`"format":"pitlane-recording",`, ``, "1:1: error: this is no recording"},
		{`"to":265`, `"to":2000000`, `"to" must be a whole number from 40 to 1000040`},
		{`"to":265`, `"to":266`, "checkpoints end at tick 265, and its run at 266"},
		{`"from":40`, `"from":39`, "starting tick must be a whole number from 39 to 39"},
		{`"start"`, `"stark"`, `"start" must be an object, not nothing`},
		{`"id":"Wall"`, `"id":"Car"`, "3:9: error: the recording cannot start: the snapshot"},
		{`\"speed\": 0.1`, `\"speed\": 101`, "of the recording's scene, Box.speed must be from 0 to 100"},
		{`[66,"emit"`, `[6,"emit"`, "6:2: error: the recording's next input's tick must be a whole number from 41 to 266"},
		{`"despawn"`, `"explode"`, `cannot have the input [241,"explode","P-0"]`},
		{`"reload",`, `"reload",9`, `cannot have the input [166,"reload"`},
		{`["Car","",`, `["Car","__AAAA",`, "checkpoint of tick 100 cannot have"},
		{`"Fuse.seconds"`, `"Fuse.sekonds"`, `checkpoint of tick 100 cannot have "Fuse.sekonds"`},
		{good[len(good)-40:], ``, "the file is damaged or cut off"},
		{`"inputs"`, strings.Repeat(" ", scene.MaxBytes) + `"inputs"`, "size limit of 64 MiB"},
	} {
		bad := []byte(strings.Replace(good, c[0], c[1], 1))
		refused(t, c[2])(g.Replay(bad, nil))
		same(t, before, g.Hash()+g.Source())
		if !strings.Contains(c[0], "format") {
			refused(t, c[2])(&scene.Error{Diagnostics: g.Check(bad)})
		}
	}
	same(t, nil, g.Check([]byte(good)))
}

func TestDamageIsRefusedOrPlayedButNeverAPanic(t *testing.T) {
	good := fixture(t, "v1")
	rapid.Check(t, func(t *rapid.T) {
		bad := []byte(string(good))
		bad[rapid.IntRange(0, len(bad)-1).Draw(t, "place")] = rapid.SampledFrom([]byte(`09-"A[{,`)).Draw(t, "byte")
		g := engine.New(registry)
		if _, err := g.Replay(bad, nil); err == nil {
			ok(t)(g.Step(230))
		} else if _, isRefusal := errors.AsType[*scene.Error](err); !isRefusal {
			t.Fatalf("%v", err)
		}
	})
}

func TestRecordingStartsAgainWithTheWorld(t *testing.T) {
	g, _ := recordYard(t, 40)
	ok(t)(g.Restart())
	ok(t)(g.Step(5))
	recording, err := g.Recording("")
	ok(t)(err)
	again, diverged := replayed(t, registry, recording, nil)
	same(t, nil, diverged)
	same(t, g.Hash(), again.Hash())
	refused(t, "call Record first")(again.Recording(""))
}
