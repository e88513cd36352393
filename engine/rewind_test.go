package engine_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/journal"
	"github.com/pitlane/pitlane/engine/internal/library"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
	"github.com/pitlane/pitlane/engine/testdata/inside"
)

const rewindYard = `{
	'Car': {'components': {'Box': {'speed': 1}, 'Fuse': {'seconds': 1000}}},
	'Van': {'components': {'Box': {'speed': 2}}},
	'Wick': {'components': {'Fuse': {'seconds': 0.5, 'spares': 1}}},
	'Shot': {'tags': ['hot'], 'components': {'Crate': {'size': 3}, 'Box': {'speed': 3}, 'Fuse': {'seconds': 0.4}}}
}`

// rewound is a game that keeps its history.
type rewound struct {
	*engine.Game
	journal.Rewinder
	t tester
}

func keeping(t tester, scene string) rewound {
	g := play(t, scene, 0)
	r := rewound{g, journal.RewinderOf(g), t}
	r.KeepHistory(true)
	return r
}

func (r rewound) run(ticks int) { r.t.Helper(); ok(r.t)(r.Step(ticks)) }

func (r rewound) set(id, component, prop string, value any) {
	r.t.Helper()
	ok(r.t)(r.Set(id, component, prop, fmt.Append(nil, value)))
}

func (r rewound) key(event, code string) {
	r.t.Helper()
	ok(r.t)(r.Emit("keyboard."+event, text("{'code': '"+code+"'}")))
}

func (r rewound) hashAt(tick int) string {
	r.t.Helper()
	ok(r.t)(r.Seek(tick))
	hash := r.Hash()
	same(r.t, tick, r.Tick())
	return hash
}

func (r rewound) xAt(id string, tick int) float64 {
	r.t.Helper()
	r.hashAt(tick)
	return get(r.t, r.Game, id).Position[0]
}

func (r rewound) finish() journal.Paths {
	for working := true; working; {
		var err error
		_, working, err = r.Work()
		ok(r.t)(err)
	}
	return r.Paths()
}

// deed is something that a page does. It may be refused, as when its entity has gone.
type deed func(g *engine.Game)

func setting(id, component, prop string, value any) deed {
	return func(g *engine.Game) { _, _ = g.Set(id, component, prop, fmt.Append(nil, value)) }
}

func anyDeed(t *rapid.T, edits bool) deed {
	id, n := rapid.SampledFrom([]string{"Car", "Van", "Shot", "Shot-2", "entity-1"}).Draw(t, "id"), rapid.IntRange(0, 4).Draw(t, "n")
	emit := func(name, data string) deed { return func(g *engine.Game) { _ = g.Emit(name, text(data)) } }
	edit := func(op string) deed { return func(g *engine.Game) { _, _ = g.Edit(text("["+op+"]"), "") } }
	deeds := []deed{
		emit("test.take", "{'pool': 'Shot'}"), emit("test.take", "{'pool': 7}"),
		emit("keyboard.keydown", fmt.Sprintf("{'code': 'Digit%d'}", n)), emit("keyboard.keyup", fmt.Sprintf("{'code': 'Digit%d'}", n)),
		func(g *engine.Game) {
			_, _ = g.Spawn("", text("{'tags': ['hot'], 'components': {'Box': {'speed': 1}}}"))
		},
		func(g *engine.Game) { _, _ = g.Despawn(id) },
		func(g *engine.Game) { _ = g.Patch(id, "Box", fmt.Appendf(nil, `{"at": {"y": %d}}`, n)) },
		func(g *engine.Game) {
			_, _ = g.Internal(inside.Key).PatchAll(inside.Scope{Component: "Fuse"}, fmt.Appendf(nil, `{"spares": %d}`, n))
		},
		setting(id, "Box", "paint.alpha", float64(n)/4), setting(id, "Box", "at", fmt.Sprintf("[%d, 0, 0]", n)),
	}
	if edits {
		deeds = append(deeds, setting(id, "Box", "speed", n), setting("Shot", "Crate", "size", n), setting("Wick", "Fuse", "spares", n),
			edit("{'op': 'remove', 'id': '"+id+"'}"),
			func(g *engine.Game) { _, _ = g.Undo() }, func(g *engine.Game) { _, _ = g.Redo() },
			func(g *engine.Game) { _, _ = g.Reload(text(rewindYard)) },
		)
	}
	return deeds[rapid.IntRange(0, len(deeds)-1).Draw(t, "deed")]
}

// anyRun returns what is done after each tick from 1 on.
func anyRun(t *rapid.T, edits bool) (script map[int][]deed, ticks int) {
	script, ticks = map[int][]deed{}, rapid.IntRange(2, 70).Draw(t, "ticks")
	for range rapid.IntRange(0, 25).Draw(t, "deeds") {
		tick := rapid.IntRange(1, ticks-1).Draw(t, "tick")
		script[tick] = append(script[tick], anyDeed(t, edits))
	}
	return script, ticks
}

// perform returns the hash at each tick.
func (r rewound) perform(script map[int][]deed, ticks int) []string {
	hashes := []string{r.Hash()}
	for tick := range ticks {
		for _, do := range script[tick] {
			do(r.Game)
		}
		r.run(1)
		hashes = append(hashes, r.Hash())
	}
	return hashes
}

func TestSeekingGivesTheHashThatTheLiveRunHad(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := keeping(t, rewindYard)
		script, ticks := anyRun(t, true)
		hashes, source := r.perform(script, ticks), r.Source()
		r.Pause()
		heard := record(r.Game, "*")
		for _, tick := range rapid.SliceOfN(rapid.IntRange(0, ticks), 1, 8).Draw(t, "seeks") {
			same(t, hashes[tick], r.hashAt(tick))
			if tick < ticks {
				r.run(1)
				same(t, hashes[tick+1], r.Hash())
			}
		}
		same(t, source, r.Source())
		same(t, 0, len(*heard))
	})
}

func TestAWhatIfEqualsAFreshRunWithThatEdit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := keeping(t, rewindYard)
		script, ticks := anyRun(t, false)
		played, at := r.perform(script, ticks), rapid.IntRange(0, ticks-1).Draw(t, "at")
		id := rapid.SampledFrom([]string{"Car", "Shot"}).Draw(t, "whose")
		r.hashAt(at)
		for _, speed := range []int{9, 7, 5} {
			r.set(id, "Box", "speed", speed)
		}
		script[at] = append([]deed{setting(id, "Box", "speed", 5)}, script[at]...)
		fresh := keeping(t, rewindYard).perform(script, ticks)
		for _, tick := range []int{ticks, at + 1, (at + 1 + ticks) / 2} {
			same(t, fresh[tick], r.hashAt(tick))
		}
		for range 3 {
			ok(t)(r.Undo())
		}
		for _, tick := range []int{ticks, at, 0} {
			same(t, played[tick], r.hashAt(tick))
		}
	})
}

func TestAfterAnyRewindingTheWorldAgreesWithTheDocumentAndTheHistory(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := keeping(t, rewindYard)
		r.Trace("Car")
		script, ticks := anyRun(t, true)
		r.perform(script, ticks)
		for range rapid.IntRange(1, 5).Draw(t, "rounds") {
			tick := rapid.IntRange(0, ticks).Draw(t, "seek")
			if r.hashAt(tick); tick < ticks && rapid.Bool().Draw(t, "loops") {
				ok(t)(r.Loop(tick, ticks))
				r.run(rapid.IntRange(0, 40).Draw(t, "looped"))
			}
			for range rapid.IntRange(0, 3).Draw(t, "what-ifs") {
				anyDeed(t, true)(r.Game)
			}
			if rapid.Bool().Draw(t, "waits") {
				r.finish()
			}
		}
		r.Resume()
		authored := play(t, r.Source(), 0)
		for _, id := range r.Entities() {
			if e := authored.Get(id); e != nil && id != "Wick" {
				same(t, get(t, authored, id).Components["Box"]["speed"], get(t, r.Game, id).Components["Box"]["speed"])
			} else if e == nil && !strings.HasPrefix(id, "entity-") {
				t.Fatalf("%s is in the world and not in the document", id)
			}
		}
		r.run(3)
		now, hash := r.Tick(), r.Hash()
		r.run(2)
		r.hashAt(0)
		same(t, hash, r.hashAt(now))
	})
}

func TestAWhatIfOverrulesLaterEditsOfItsPropAndNoOthers(t *testing.T) {
	r := keeping(t, rewindYard)
	r.run(20)
	r.set("Car", "Box", "speed", 2)
	r.set("Car", "Box", "at", "[100, 0, 0]")
	r.run(10)
	played := r.Hash()
	r.hashAt(10)
	r.set("Van", "Box", "speed", 2) // as it always was
	r.set("Van", "Box", "at", "[0, 0, 0]")
	same(t, 20, get(t, r.Game, "Van").Position[0])
	same(t, played, r.hashAt(30))
	r.hashAt(10)
	r.set("Car", "Box", "speed", 5)
	same(t, [3]float64{9, 55, 150}, [3]float64{r.xAt("Car", 9), r.xAt("Car", 19), r.xAt("Car", 30)})
	ok(t)(r.Undo())
	same(t, played, r.hashAt(30))
	ok(t)(r.Redo())
	same(t, 150, r.xAt("Car", 30))
	r.hashAt(5)
	r.set("Car", "Box", "speed", 5) // as the document has it, but sooner
	same(t, 25, r.xAt("Car", 9))
}

func TestASpawnOnlyWhatIfWaitsForARespawnExceptAtTheStart(t *testing.T) {
	r := keeping(t, rewindYard)
	r.run(10)
	r.hashAt(5)
	notes, err := r.Set("Wick", "Fuse", "spares", []byte("4"))
	ok(t)(err)
	same(t, 1, len(notes))
	same[any](t, 1.0, get(t, r.Game, "Wick").State["Fuse"]["drawer"])
	r.hashAt(0)
	r.set("Wick", "Fuse", "spares", 6)
	same(t, play(t, r.Source(), 10).Hash(), r.hashAt(10))
}

func TestBothPathsFollowAWhatIfAndAreDrawn(t *testing.T) {
	r := keeping(t, rewindYard)
	r.run(50)
	r.hashAt(40)
	for _, speed := range []float64{3, 4} {
		r.set("Car", "Box", "speed", speed)
		r.Trace("Car")
		paths := r.finish()
		same(t, [4]int{40, 50, 11, 11}, [4]int{paths.From, paths.To, len(paths.Before), len(paths.After)})
		same(t, [3]geom.Vec3{{X: 40}, {X: 50}, {X: 40 + 10*speed}}, [3]geom.Vec3{paths.After[0], paths.Before[10], paths.After[10]})
	}
	same(t, 40, r.Tick())
	ok(t)(r.Draw(1))
	same(t, 2*2*10, engine.SegmentsOf(r.List())) // each path shows again, faintly, through what hides it
	r.Resume()
	ok(t)(r.Draw(1))
	same(t, 0, engine.SegmentsOf(r.List()))
}

func TestALandingIsRinged(t *testing.T) {
	r := keeping(t, rewindYard)
	for _, y := range []int{3, 2, 1, 0, 0, 0} {
		ok(t)(r.Patch("Car", "Box", fmt.Appendf(nil, `{"at": {"y": %d}}`, y)))
		r.run(1)
	}
	r.Trace("Car")
	r.hashAt(0)
	r.finish()
	ok(t)(r.Draw(1))
	same(t, 2*6+24, engine.SegmentsOf(r.List()))
}

func TestALoopKeepsLiveInputOutAndResumingTakesTheRealKeys(t *testing.T) {
	r := keeping(t, rewindYard)
	r.key("keydown", "KeyW")
	hashes := r.perform(nil, 40)
	r.key("keyup", "KeyW")
	heard, ticks := record(r.Game, "*"), record(r.Game, "tick")
	ok(t)(r.Loop(25, 35))
	r.key("keydown", "KeyA")
	ok(t)(r.Emit("test.take", text("{'pool': 'Shot'}")))
	for frame := 1; frame < 40; frame++ {
		ok(t)(r.Advance(ecs.Dt))
		same(t, hashes[25+frame%11], r.Hash())
	}
	same(t, 0, len(*heard)+len(*ticks))
	r.Resume()
	same(t, []string{"world.paused", "keyboard.keyup", "keyboard.keydown", "world.resumed"}, *heard)
	in := engine.InputOf(r.World())
	same(t, [2]bool{false, true}, [2]bool{in.Held("KeyW"), in.Held("KeyA")})
	same(t, 31, r.Timeline().Last)
}

func TestMarksFollowTheHistory(t *testing.T) {
	r := keeping(t, rewindYard)
	r.key("keydown", "KeyW")
	r.run(90)
	same(t, []journal.Mark{{Tick: 30, Event: "test.blown"}}, r.Timeline().Marks)
	r.hashAt(10)
	r.set("Wick", "Fuse", "seconds", 1)
	r.finish()
	same(t, []journal.Mark{{Tick: 10, Event: "edit"}, {Tick: 70, Event: "test.blown"}}, r.Timeline().Marks)
}

func TestReplacingTheWorldStartsTheHistoryAgain(t *testing.T) {
	saved := play(t, rewindYard, 7).Snapshot()
	for first, replace := range map[int][]func(rewound){
		0: {func(r rewound) { ok(t)(r.Restart()) }, func(r rewound) { ok(t)(r.Load(text(rewindYard))) }, func(r rewound) { ok(t)(r.Internal(inside.Key).Stop()) }},
		7: {func(r rewound) { ok(t)(r.Restore(saved)) }},
	} {
		for _, do := range replace {
			r := keeping(t, rewindYard)
			r.run(50)
			ok(t)(r.Loop(10, 20))
			do(r)
			r.run(0)
			hash := r.Hash()
			r.run(5)
			line := r.Timeline()
			same(t, [3]any{first, first + 5, false}, [3]any{line.First, line.Last, line.Rewound})
			same(t, hash, r.hashAt(first))
		}
	}
}

func TestBadTicksAreRefused(t *testing.T) {
	r := keeping(t, rewindYard)
	r.run(10)
	refused(t, "tick 11 is not kept; the history runs from tick 0 to 10")(r.Seek(11))
	refused(t, "tick -1 is not kept")(r.Seek(-1))
	refused(t, "cannot end at tick 2")(r.Loop(5, 2))
	refused(t, "nothing to play")(r.Loop(5, 5))
	same(t, false, r.Paused())
	r.KeepHistory(false)
	refused(t, "no history is being kept")(r.Seek(5))
}

func TestAMinuteIsKeptWithinTheLimit(t *testing.T) {
	whole := keeping(t, rewindYard).Timeline().Bytes
	for _, limit := range []int{64 << 20, 30 * whole, 3 * whole / 2} {
		r := keeping(t, rewindYard)
		engine.SetHistoryLimit(r.Game, limit)
		hashes := map[int]string{}
		for r.Tick() < 8000 {
			r.run(100)
			hashes[r.Tick()] = r.Hash()
			if r.Tick()%1000 == 0 && limit > 2*whole {
				r.set("Van", "Box", "speed", r.Tick()/1000)
			}
			if bytes := r.Timeline().Bytes; bytes > limit {
				t.Fatalf("%d bytes at tick %d are over %d", bytes, r.Tick(), limit)
			}
		}
		first := r.Timeline().First
		if limit > 2*whole {
			same(t, 4400, first)
		}
		first = (first + 99) / 100 * 100
		same(t, hashes[first], r.hashAt(first))
		r.set("Car", "Box", "speed", 3)
		r.finish()
		same(t, true, limit < 2*whole || r.Timeline().Bytes <= limit)
		same(t, float64(first+3*(8000-first)), r.xAt("Car", 8000))
	}

	r, warnings := keeping(t, rewindYard), ""
	r.OnWarning = func(message string) { warnings += message }
	engine.SetHistoryLimit(r.Game, whole/2)
	ok(t)(r.Restart())
	same(t, [2]bool{false, true}, [2]bool{r.Timeline().Keeping, strings.Contains(warnings, "cannot be rewound")})
}

func TestAKeptRangeHasTheTextOfItsStart(t *testing.T) {
	r := keeping(t, rewindYard)
	for speed := range 5 {
		r.run(1000)
		r.set("Van", "Box", "speed", 10+speed)
	}
	r.hashAt(2500)
	r.set("Van", "Box", "paint.alpha", 0.5)
	kept, err := engine.Kept(r.Game, 1500, 4500)
	ok(t)(err)
	again := play(t, kept.Text, 0)
	same[any](t, 10.0, get(t, again, "Van").Components["Box"]["speed"])
	ok(t)(again.Restore(kept.Snapshot))
	for _, entry := range kept.Entries {
		ok(t)(again.Step(entry.Tick - again.Tick()))
		ok(t)(again.Edit(entry.Data, ""))
	}
	ok(t)(again.Step(4500 - again.Tick()))
	same(t, r.hashAt(4500), again.Hash())
}

// ledger counts the bytes of a file in every tick. It has each kind of field that a copy must follow.
type ledger struct {
	sizes map[string][]int
	notes []struct{ text string }
}

func TestALateFileArrivesAtItsTickInEveryReplay(t *testing.T) {
	registry := engine.NewRegistry()
	engine.Define(registry, engine.Component[ledger]{Name: "Ledger", Update: func(w *ecs.World) {
		for _, l := range ecs.Each[ledger](w) {
			data, _ := engine.BytesOf(w, "a.wav")
			l.sizes = map[string][]int{"a": append(l.sizes["a"], len(data))}
			l.notes = append(l.notes, struct{ text string }{string(data)})
		}
	}})
	g := engine.New(registry)
	g.ReadFile = func(string) ([]byte, error) { return nil, library.ErrLater }
	ok(t)(g.Load(text("{'A': {'components': {'Ledger': {}}}}")))
	r := rewound{g, journal.RewinderOf(g), t}
	r.KeepHistory(true)
	supply := func(data string) []deed {
		return []deed{func(g *engine.Game) { ok(t)(g.Supply("a.wav", []byte(data), nil)) }}
	}
	hashes := r.perform(map[int][]deed{10: supply("x"), 30: supply("yy")}, 50)
	for _, tick := range []int{5, 45, 11, 29, 31, 50, 15} {
		same(t, hashes[tick], r.hashAt(tick))
	}
	r.Resume()
	r.run(1)
	var saved any
	ok(t)(json.Unmarshal(r.Snapshot(), &saved))
	same(t, true, strings.Contains(fmt.Sprint(saved), "0 1 1 1 1 1 2]"))
}

func TestPlayAllocatesNothingWithHistoryOffOrFull(t *testing.T) {
	r := keeping(t, "{'Car': {'tags': ['hot'], 'components': {'Box': {'speed': 1}}}}")
	r.run(4000)
	frame := func() {
		_ = r.Advance(ecs.Dt)
		_, _ = r.Draw(1)
	}
	allocs.None(t, "keeping", 100, frame)
	r.KeepHistory(false)
	allocs.None(t, "off", 100, frame)
	same(t, 0, r.Timeline().Bytes)
}
