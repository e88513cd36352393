package engine_test

import (
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/internal/journal"
	"github.com/pitlane/pitlane/engine/internal/recording"
)

// export is what a page's recording() gives.
func (r rewound) export() (text []byte) {
	r.t.Helper()
	more, err := recording.HostOf(r.Game).Export(-1, -1, "")
	for text == nil && err == nil {
		text, err = more()
	}
	ok(r.t)(err)
	return text
}

func TestAWhatIfThatLeavesAPatchNoEntityCanBeExported(t *testing.T) {
	r := keeping(t, rewindYard)
	r.run(20)
	ok(t)(r.Patch("Wick", "Fuse", text("{'spares': 3}")))
	r.run(5)
	r.hashAt(5)
	r.set("Wick", "Fuse", "seconds", 0.1)
	g, diverged := replayed(t, registry, r.export(), nil)
	same(t, nil, diverged)
	same(t, r.hashAt(25), g.Hash())
}

func TestResumingFromThePastStartsTheTapeAgain(t *testing.T) {
	r := keeping(t, rewindYard)
	r.Record()
	r.run(20)
	ok(t)(r.Despawn("Van"))
	r.hashAt(10)
	r.Resume()
	r.run(20)
	taped, err := r.Recording("")
	ok(t)(err)
	g, _ := replayed(t, registry, taped, nil)
	same(t, r.Hash(), g.Hash())
}

func TestRewindingAReplayLeavesNoKeyHeld(t *testing.T) {
	g := engine.New(registry)
	r := rewound{g, journal.RewinderOf(g), t}
	r.KeepHistory(true)
	ok(t)(g.Replay(fixture(t, "v1"), nil))
	r.run(20)
	r.hashAt(10)
	r.Resume()
	r.run(1)
	same(t, false, engine.InputOf(r.World()).Held("KeyW"))
}

func TestResumingTakesTheRealGamepadAndEndsADrag(t *testing.T) {
	r := keeping(t, rewindYard)
	for _, event := range [][2]string{
		{"gamepad.changed", "{'index': 1, 'axes': [1, 0], 'buttons': [1]}"}, {"touch.stick", "{'x': 1}"}, {"pointer.down", "{}"},
	} {
		ok(t)(r.Emit(event[0], text(event[1])))
	}
	r.run(20)
	ok(t)(r.Emit("pointer.up", nil))
	r.hashAt(10)
	ok(t)(r.Emit("input.released", nil))
	ok(t)(r.Emit("gamepad.changed", text("{'index': 0, 'axes': [0, -1], 'buttons': [0, 1]}")))
	var ended []string
	r.On("pointer.*", func(name string, data []byte) { ended = append(ended, name+string(data)) })
	r.Resume()
	r.run(1)
	in := engine.InputOf(r.World())
	x, y := in.Stick()
	same(t, [4]float64{0, 1, 0, 1}, [4]float64{x, y, in.Button(0), in.Button(1)})
	same(t, true, len(ended) == 1 && strings.HasPrefix(ended[0], "pointer.up") && strings.Contains(ended[0], `"cancelled":true`))
	hash := r.Hash()
	g, diverged := replayed(t, registry, r.export(), nil)
	same(t, nil, diverged)
	same(t, hash, g.Hash())
}

func TestAListenersAnswerToAnInputIsMadeOnceInAReplay(t *testing.T) {
	answer := func(g *engine.Game) *engine.Game {
		g.On("keyboard.keydown", func(string, []byte) { ok(t)(g.Emit("test.take", text("{'pool': 'Shot'}"))) })
		return g
	}
	played := answer(play(t, rewindYard, 0))
	played.Record()
	ok(t)(played.Emit("keyboard.keydown", text("{'code': 'KeyW'}")))
	ok(t)(played.Step(5))
	taped, err := played.Recording("")
	ok(t)(err)
	g := answer(engine.New(registry))
	ok(t)(g.Replay(taped, nil))
	ok(t)(g.Step(5))
	same(t, played.Hash(), g.Hash())
}

func TestListenersHearTheViewersPausesAndNotTheRecordings(t *testing.T) {
	played := play(t, rewindYard, 1)
	played.Record()
	played.Pause()
	ok(t)(played.SetTimeScale(2))
	ok(t)(played.Step(5))
	taped, err := played.Recording("")
	ok(t)(err)
	g := engine.New(registry)
	ok(t)(g.Replay(taped, nil))
	heard := record(g, "world.*")
	ok(t)(g.Step(2))
	same(t, 0, len(*heard))
	g.Pause()
	g.Resume()
	ok(t)(g.Step(3))
	same(t, []string{"world.paused", "world.resumed", "world.paused"}, *heard)
}

func TestARunThatFaultsIsRecordedAndFaultsAgain(t *testing.T) {
	const scene = "{'Car': {'components': {'Box': {'speed': 1}}}, 'Mine': {'components': {'Bomb': {'at': 60}}}}"
	for _, ticks := range []int{60, 130} {
		played := play(t, scene, 0)
		played.Record()
		refused(t, "bang")(played.Step(60))
		ok(t)(played.Step(ticks - 60))
		taped, err := played.Recording("")
		ok(t)(err)
		// The fault falls on a checkpoint, which must still be compared.
		for _, sceneText := range [][]byte{nil, text(strings.Replace(scene, "'speed': 1", "'at': [1, 0, 0], 'speed': 1", 1))} {
			g := engine.New(registry)
			ok(t)(g.Replay(taped, sceneText))
			refused(t, "bang")(g.Step(ticks))
			left, _ := g.Replayed()
			ok(t)(g.Step(left))
			left, diverged := g.Replayed()
			same(t, [2]int{0, ticks}, [2]int{left, g.Tick()})
			same(t, sceneText != nil, diverged != nil)
		}
	}
}
