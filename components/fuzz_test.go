package components_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tailscale/hujson"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/testdata/fuzzing"
	"github.com/pitlane/pitlane/engine/testdata/inside"
)

const bystander = `{"Box":{"components":{"MeshPrimitive":{}}}}`

func loaded(scene string) *engine.Game {
	g := fuzzedGame()
	got(g.Load([]byte(scene)))
	return g
}

// panicIn returns err if that is a recovered panic. A scene may well make an event trigger itself.
func panicIn(err error) error {
	if fault, is := errors.AsType[*ecs.Fault](err); is && !strings.Contains(err.Error(), "nested") {
		return fmt.Errorf("%s: %w", fault.Place, err)
	}
	return nil
}

// attempt reports whether an input was taken. It is a fault if that panics, or is refused and changes the game.
func attempt(g *engine.Game, input func() error) (taken bool, fault error) {
	hash, source := g.Hash(), g.Source()
	err := input()
	if _, isFault := errors.AsType[*ecs.Fault](err); err != nil && !isFault && (g.Hash() != hash || g.Source() != source) {
		return false, fmt.Errorf("the game changed, though it refused the input: %w", err)
	}
	return err == nil, panicIn(err)
}

// exercise plays for a moment with the usual keys held, and draws.
func exercise(g *engine.Game, ticks int) error {
	var err error
	for _, key := range []string{"Enter", "KeyW", "KeyA", "Space"} {
		err = cmp.Or(err, g.Emit("keyboard.keydown", []byte(`{"code":"`+key+`"}`)))
	}
	_, first := g.Draw(1.6)
	err = cmp.Or(err, first, g.Step(ticks), g.Advance(0.02))
	_, last := g.Draw(1.6)
	return panicIn(cmp.Or(err, last))
}

var numeral = regexp.MustCompile(`[:,\[]-?\d[\d.eE+-]*|Inf|NaN`)

// hasAbsurdState reports whether an input holds a save with a number that no play leads to. State need not declare a
// range, so such a number may overflow. Physics itself writes the largest floats, for "nowhere".
func hasAbsurdState(input string) bool {
	return strings.Contains(input, `"clock"`) && slices.ContainsFunc(numeral.FindAllString(input, -1), func(text string) bool {
		x, err := strconv.ParseFloat(strings.TrimLeft(text, ":,[-"), 64)
		return err == nil && (!(x < 1e10) || x > 0 && x < 1e-100) && x != math.MaxFloat64 && x != math.MaxFloat32
	})
}

// noNaN finds a NaN in a snapshot, unless the input spells one or has absurd state.
func noNaN(snapshot []byte, input string) error {
	before, _, found := bytes.Cut(snapshot, []byte(`"NaN"`))
	if !found || strings.Contains(input, "NaN") || hasAbsurdState(input) {
		return nil
	}
	key := before[:bytes.LastIndex(before, []byte(`":`))]
	return fmt.Errorf("there is a NaN in %s\nafter %s", key[bytes.LastIndexByte(key, '"')+1:], before[max(0, len(before)-300):])
}

// soundness checks that the world has no NaN, and can be saved and restored.
func soundness(g *engine.Game, input string) error {
	snapshot := g.Snapshot()
	return cmp.Or(noNaN(snapshot, input), g.Restore(snapshot))
}

func FuzzScene(f *testing.F) {
	var seeds []string
	for _, scene := range seedScenes() {
		seeds = append(seeds, scene.text)
	}
	fuzzing.Run(f, seeds, propExamples(), checkScene)
}

func checkScene(text string) error {
	g := loaded(bystander)
	taken, fault := attempt(g, func() error { _, err := g.Load([]byte(text)); return err })
	if !taken {
		return fault
	}
	return cmp.Or(exercise(g, 12), soundness(g, text))
}

// FuzzPatch makes calls on a running scene: edits, patches, spawns and events.
func FuzzPatch(f *testing.F) {
	var seeds []string
	for _, scene := range seedScenes() {
		for _, component := range slices.Sorted(maps.Keys(scene.firsts)) {
			calls := append(callsOn(scene.firsts[component], component), []any{"undo"}, []any{"undo"}, []any{"redo"})
			seeds = append(seeds, asJSON(map[string]any{scene.name: calls}))
		}
	}
	fuzzing.Run(f, seeds, propExamples(), checkPatch)
}

func checkPatch(text string) error {
	var byScene map[string][]call
	standard, _ := hujson.Standardize([]byte(text))
	_ = json.Unmarshal(standard, &byScene)
	at := slices.IndexFunc(seedScenes(), func(scene seedScene) bool { return byScene[scene.name] != nil })
	if at < 0 {
		return nil
	}
	calls := byScene[seedScenes()[at].name]
	g, taken, err := performAll(seedScenes()[at].text, calls)
	if err == nil && !reflect.DeepEqual(taken, calls) {
		if spared, _, _ := performAll(seedScenes()[at].text, taken); spared.Hash() != g.Hash() || spared.Source() != g.Source() {
			return errors.New("a call that was refused changed the game")
		}
	}
	return cmp.Or(err, exercise(g, 3), soundness(g, text))
}

// call is a method's name and its arguments.
type call [4]json.RawMessage

// performAll makes one call a tick. In what it returns, those that were refused are blank.
func performAll(scene string, calls []call) (g *engine.Game, taken []call, err error) {
	g, taken = loaded(scene), slices.Clone(calls)
	for i := 0; i < len(calls) && err == nil; i++ {
		stepped, refusal := g.Step(1), perform(g, calls[i])
		if _, isFault := errors.AsType[*ecs.Fault](refusal); refusal != nil && !isFault {
			taken[i] = call{}
		}
		_, drawn := g.Draw(1.6)
		err = cmp.Or(panicIn(stepped), panicIn(refusal), panicIn(drawn))
	}
	return g, taken, err
}

func perform(g *engine.Game, call call) (err error) {
	var words [4]string
	for i, argument := range call {
		_ = json.Unmarshal(argument, &words[i])
	}
	switch words[0] {
	case "emit":
		err = g.Emit(words[1], call[2])
	case "patch":
		err = g.Patch(words[1], words[2], call[3])
	case "patchAll":
		_, err = g.Internal(inside.Key).PatchAll(inside.Scope{Component: words[2]}, call[3])
	case "spawn":
		_, err = g.Spawn(words[1], call[2])
	case "despawn":
		_, err = g.Despawn(words[1])
	case "edit":
		_, err = g.Edit(call[1], "")
	case "undo":
		_, err = g.Undo()
	case "redo":
		_, err = g.Redo()
	}
	return err
}

// FuzzSnapshot restores each text without a checksum, and with one that has been made to match.
func FuzzSnapshot(f *testing.F) {
	var seeds []string
	for _, scene := range seedScenes() {
		g := loaded(scene.text)
		if err := exercise(g, 40); err != nil {
			f.Fatal(err)
		}
		seeds = append(seeds, string(unsealed(g.Snapshot())))
	}
	fuzzing.Run(f, seeds, nil, checkSnapshot)
}

func checkSnapshot(text string) error {
	g := loaded(bystander)
	taken, fault := attempt(g, func() error { return g.Restore([]byte(text)) })
	if taken {
		return cmp.Or(exercise(g, 4), soundness(g, text))
	}
	// A good checksum lifts the ranges, so a forged save may end in a fault. It may not crash, hang or take the memory.
	if g.Restore([]byte(fuzzing.Sealed(text))) == nil {
		_ = exercise(g, 4)
	}
	return fault
}

func FuzzRecording(f *testing.F) {
	var seeds []string
	for i, scene := range seedScenes()[:8] {
		g := loaded(scene.text)
		if i%4 == 3 { // so that it starts from a snapshot
			_ = g.Step(2)
		}
		g.Record()
		component := slices.Min(slices.Collect(maps.Keys(scene.firsts)))
		for _, written := range callsOn(scene.firsts[component], component) {
			var arguments call
			_ = json.Unmarshal([]byte(asJSON(written)), &arguments)
			_, _ = g.Step(1), perform(g, arguments)
		}
		got(g.Undo())
		_ = g.Supply("models/car.model.json", plainImage(), nil)
		seeds = append(seeds, string(unsealed(got(g.Recording("")))))
	}
	fuzzing.Run(f, seeds, append(propExamples(), `{"files":[["model","a.glb"]],"inputs":[[2,"file","a.glb","",false],[3,"file","a.glb","lost",true]]}`), checkRecording)
}

func checkRecording(text string) error {
	g := loaded(bystander)
	g.Check([]byte(text))
	taken, fault := attempt(g, func() error { _, err := g.Replay([]byte(text), nil); return err })
	if !taken {
		return fault
	}
	left, _ := g.Replayed()
	if err := panicIn(g.Step(min(left, 30))); err != nil {
		return err
	}
	if _, diverged := g.Replayed(); diverged != nil && strings.Contains(diverged.Message, " failed at tick ") && !strings.Contains(diverged.Message, "nested") {
		return diverged
	}
	return cmp.Or(exercise(g, 1), soundness(g, text))
}
