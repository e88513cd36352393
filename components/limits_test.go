package components_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/scene"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

const plainScene = `{"A": {"components": {"MeshPrimitive": {}}}}`

func playing(t *testing.T, text string) *engine.Game {
	t.Helper()
	g := engine.New(components.Registry())
	if _, err := g.Load([]byte(text)); err != nil {
		t.Fatal(err)
	}
	if err := g.Step(1); err != nil {
		t.Fatal(err)
	}
	return g
}

func errorOf[T any](_ T, err error) error { return err }

// refusesCheaply wants an error that names a limit, for at most so many bytes.
func refusesCheaply(t *testing.T, way, limit string, most int, call func() error) {
	t.Helper()
	var err error
	if took := allocs.Bytes(func() { err = call() }); err == nil || !strings.Contains(err.Error(), limit) || took > most {
		t.Errorf("%s takes %d bytes and gives %.200v, want %q within %d", way, took, err, limit, most)
	}
}

// repeated joins copies of a text, with each # as the number of its copy.
func repeated(count int, text string) string {
	copies := make([]string, count)
	for i := range copies {
		copies[i] = strings.ReplaceAll(text, "#", fmt.Sprint(i))
	}
	return strings.Join(copies, ",")
}

func TestALimitOnAValueHoldsOnEveryWayIn(t *testing.T) {
	g := playing(t, plainScene)
	hash := g.Hash()
	for _, c := range []struct{ component, prop, value, limit string }{
		{"Pool", "size", "1e9", "from 0 to 500000"},
		{"EntityPool", "size", "1000000000", "from 0 to 500000"},
		{"BulletPool", "poolSize", "1e9", "from 0 to 100000"},
		{"MeshPrimitive", "segments", "1000000", "to 512"},
		{"MeshPrimitive", "tessellation", "513", "to 512"},
		{"MeshPrimitive", "subdivisions", "513", "to 512"},
		{"MeshPrimitive", "width", "1e999", "a finite number"},
		{"MeshPrimitive", "position", "[0, -1e999, 0]", "a finite number"},
		{"MeshPrimitive", "position", strings.Repeat("[", 10_000), "nesting limit of 64"},
		{"Destructible", "pieces", "1e9", "to 1000"},
		{"Vehicle", "seats", "1e9", "to 64"},
		{"DirectionalLight", "shadowMapSize", "1e6", "to 8192"},
	} {
		props := fmt.Sprintf(`{%q: %s}`, c.prop, c.value)
		entity := fmt.Sprintf(`{"components": {%q: %s}}`, c.component, props)
		ways := map[string]func() error{
			"load":   func() error { return errorOf(g.Load([]byte(`{"A": ` + entity + "}"))) },
			"reload": func() error { return errorOf(g.Reload([]byte(`{"A": ` + entity + "}"))) },
			"edit":   func() error { return errorOf(g.Edit([]byte(`[{"op": "add", "id": "B", "entity": `+entity+"}]"), "")) },
			"spawn":  func() error { return errorOf(g.Spawn("B", []byte(entity))) },
		}
		if c.component == "MeshPrimitive" {
			ways["set"] = func() error { return errorOf(g.Set("A", c.component, c.prop, []byte(c.value))) }
			ways["patch"] = func() error { return g.Patch("A", c.component, []byte(props)) }
		}
		for way, call := range ways {
			refusesCheaply(t, way+" of "+c.prop, c.limit, 1<<20, call)
		}
	}
	if g.Hash() != hash || g.Source() != plainScene {
		t.Error("a refusal changed the game")
	}
}

func TestALimitOnASceneHoldsOnEveryWayIn(t *testing.T) {
	g := playing(t, plainScene)
	for _, c := range []struct{ entity, limit string }{
		{`{"components": {"Pool": {"size": 400000}}}`, "limit of 500,000 entities"},
		{`{"components": {"Pool": {"size": 200000}, "EntityPool": {"pool": "p#", "size": 100000}}}`, "limit of 500,000 entities"},
		{`{"components": {"EntityPool": {"size": 1000, "components": {"Pool": {"size": 1000}}}}}`, "a pool cannot hold another"},
		{`{"components": {"Pool": {"size": 100000, "name": "` + strings.Repeat("n", 10_000) + `"}}}`, "limit of 256 bytes"},
		{`{"components": {}, "tags": [` + repeated(257, `"t#"`) + `]}`, "limit of 256 tags"},
	} {
		text, ops := []byte("{"+repeated(2, `"B#": `+c.entity)+"}"), []byte("["+repeated(2, `{"op": "add", "id": "B#", "entity": `+c.entity+"}")+"]")
		refusesCheaply(t, "load", c.limit, 1<<20, func() error { return errorOf(g.Load(text)) })
		refusesCheaply(t, "reload", c.limit, 1<<20, func() error { return errorOf(g.Reload(text)) })
		refusesCheaply(t, "edit", c.limit, 1<<20, func() error { return errorOf(g.Edit(ops, "")) })
	}

	huge := make([]byte, scene.MaxBytes+1)
	for way, call := range map[string]func() error{
		"load":   func() error { return errorOf(g.Load(huge)) },
		"reload": func() error { return errorOf(g.Reload(huge)) },
		"check":  func() error { return &scene.Error{Diagnostics: g.Check(huge)} },
		"replay": func() error { return errorOf(g.Replay(huge, nil)) },
		"edit":   func() error { return errorOf(g.Edit(huge, "")) },
		"set":    func() error { return errorOf(g.Set("A", "MeshPrimitive", "width", huge)) },
		"spawn":  func() error { return errorOf(g.Spawn("B", huge)) },
		"patch":  func() error { return g.Patch("A", "MeshPrimitive", huge) },
		"emit":   func() error { return g.Emit("big", huge) },
	} {
		refusesCheaply(t, way, "size limit of 64 MiB", 1<<20, call)
	}

	// These cost the text's copy and, for the entities, its index.
	values := append([]byte(`{"A":[`), bytes.Repeat([]byte("0,"), 16_000_000)...)
	refusesCheaply(t, "load", "limit of 16 million JSON values", len(values)+2<<20, func() error { return errorOf(g.Load(values)) })
	entities := []byte("{" + strings.Repeat(`"A":{"components":{}},`, 500_001) + "}")
	refusesCheaply(t, "load", "limit of 500,000 entities", 5*len(entities)*allocs.Growth, func() error { return errorOf(g.Load(entities)) })
	if g.Source() != plainScene {
		t.Error("a refusal changed the scene")
	}
}

func TestEventsThatCauseEventsStop(t *testing.T) {
	relay := func(id string, from, to int) string {
		return fmt.Sprintf(`"%s%d": {"components": {"HudButton": {"key": "K%[2]d", "event": "keyboard.keydown", "data": {"code": "K%d"}}}},`, id, from, to)
	}
	var chain string
	for level := range 20 {
		chain += relay("A", level, level+1) + relay("B", level, level+1)
	}
	for _, c := range []struct {
		buttons, limit string
		most           int
	}{
		{relay("A", 0, 0), "nesting limit of 64", 1 << 20},
		{relay("A", 0, 0) + relay("B", 0, 0), "nesting limit of 64", 1 << 20},
		{chain, "limit of 100,000 others", 100 << 20}, // all of it garbage
	} {
		g := playing(t, "{"+c.buttons+"}")
		refusesCheaply(t, "a key", c.limit, c.most, func() error { return g.Emit("keyboard.keydown", []byte(`{"code":"K0"}`)) })
		if err := g.Emit("keyboard.keydown", []byte(`{"code":"KeyW"}`)); err != nil {
			t.Errorf("the next event gives %v", err)
		}
	}

	// Each of a Go listener's calls has its own error, so nothing unwinds them all.
	g, calls := playing(t, plainScene), 0
	var last error
	g.On("echo", func(string, []byte) {
		if calls++; calls < 1000 {
			_, last = g.Emit("echo", nil), g.Emit("echo", nil)
		}
	})
	refusesCheaply(t, "a listener", "nesting limit of 64", 1<<20, func() error { _ = g.Emit("echo", nil); return last })
	if calls != 64 {
		t.Errorf("the listener ran %d times", calls)
	}
}

func TestAHudTextDoesNotMultiply(t *testing.T) {
	text := `{"T": {"components": {"HudText": {"on": ["x"], "text": "` + strings.Repeat("{a}", 1000) + `", "initial": "` + strings.Repeat("i", 1000) + `"}}}}`
	g := playing(t, plainScene)
	if took := allocs.Bytes(func() { _, _ = g.Load([]byte(text)) }); took > 1<<20 || g.Source() != text {
		t.Errorf("a scene of %d bytes takes %d", len(text), took)
	}
}

func TestTooManyFineShapesAreWarnedOf(t *testing.T) {
	for torus, want := range map[string]int{`"thickness": 0.#1`: 1, `"scale": 1.#`: 0} {
		g := playing(t, "{"+repeated(100, `"T#": {"components": {"MeshPrimitive": {"primitive": "torus", "tessellation": 512, `+torus+"}}}")+"}")
		var warnings []string
		g.OnWarning = func(message string) { warnings = append(warnings, message) }
		if _, err := g.Draw(1); err != nil || strings.Count(strings.Join(warnings, "\n"), "limit of 8 million triangles") != want {
			t.Errorf("%s gives %v %v", torus, warnings, err)
		}
	}
}

// The count is one at which a quadratic binding would stall the suite.
func TestAPlayerInputTakesAnyNumberOfActions(t *testing.T) {
	g := playing(t, `{"P": {"components": {"PlayerInput": {"keyBindings": {`+repeated(50_000, `"act#": ["K#"]`)+"}}}}}")
	var heard string
	g.On("playerInput.actionPressed", func(_ string, data []byte) { heard += string(data) })
	if err := errors.Join(g.Emit("keyboard.keydown", []byte(`{"code":"K777"}`)), g.Step(1)); err != nil || !strings.Contains(heard, `"act777"`) {
		t.Errorf("got %v and %s", err, heard)
	}
}
