package overlay_test

import (
	"encoding/json"
	"math"
	"slices"
	"testing"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/overlay"
)

// Game.Point is tested here because its buttons exist only once they are laid out.

type pad struct{}

type table struct {
	*engine.Game
	t    *testing.T
	log  []string
	last struct{ Origin, Direction [3]float64 }
}

// newTable has a button in each top corner, and looks down −Z with a field of view of 90°.
func newTable(t *testing.T, scene string) *table {
	r := engine.NewRegistry()
	engine.Define(r, engine.Component[pad]{
		Name:    "Pad",
		Listens: []ecs.Listener{engine.PointerDown.Listen(func(*ecs.World, engine.PointerEvent) {})},
		Draw: func(f *engine.Frame) {
			f.List.Camera = render.Camera{Eye: geom.Vec3{Z: 5}, FOV: math.Pi / 2}
			f.Button(render.Label{Text: "A", Alpha: 1}, "KeyA")
			f.Button(render.Label{Text: "D", Alpha: 1, Anchor: render.TopRight}, "KeyD")
		},
	})
	g := &table{Game: engine.New(r), t: t}
	if _, err := g.Load([]byte(scene)); err != nil {
		t.Fatal(err)
	}
	g.On("*", func(name string, data []byte) {
		var event struct {
			Code      string
			Cancelled bool
		}
		if json.Unmarshal(data, &event) != nil || json.Unmarshal(data, &g.last) != nil {
			t.Errorf("%s has %s", name, data)
		}
		if event.Cancelled {
			name += "!"
		}
		g.log = append(g.log, name+event.Code)
	})
	if _, err := g.Draw(2); err != nil {
		t.Fatal(err)
	}
	new(overlay.Overlay).Lay(g.List(), 400, 200, 1)
	return g
}

func (g *table) do(phase engine.PointerPhase, id int, x, y float64, want ...string) (onButton bool) {
	g.t.Helper()
	g.log = nil
	onButton, err := g.Point(engine.Pointer{Phase: phase, ID: id, X: x, Y: y})
	if err != nil || !slices.Equal(g.log, want) {
		g.t.Errorf("got %q and %v, want %q", g.log, err, want)
	}
	return onButton
}

const withPad = `{"A": {"components": {"Pad": {}}}}`

func TestADragCarriesRaysAndAlwaysEnds(t *testing.T) {
	g := newTable(t, withPad)
	g.do(engine.PointerMoved, 1, 0.5, 0.5)
	g.do(engine.PointerPressed, 1, 0.75, 0.5, "pointer.down")
	if d := g.last.Direction; g.last.Origin != [3]float64{0, 0, 5} || math.Hypot(d[0]-math.Sqrt2/2, d[2]+math.Sqrt2/2) > 1e-9 {
		t.Errorf("the ray is %v", g.last)
	}
	if g.do(engine.PointerMoved, 1, 0.05, 0.1, "pointer.move") {
		t.Error("a drag over a button is on it")
	}
	g.do(engine.PointerReleased, 1, 0.5, 0.5, "pointer.up")
	g.do(engine.PointerWheeled, 0, 0.5, 0.5, "pointer.wheel")
	for id, end := range []engine.PointerPhase{engine.PointerCancelled, engine.PointerLost, engine.PointerPressed} {
		g.do(engine.PointerPressed, 0, 0.5, 0.5, "pointer.down")
		g.do(end, id, 0.5, 0.5, "pointer.up!")
		g.do(engine.PointerReleased, 0, 0.5, 0.5)
	}
}

func TestFingersHoldButtonsBesideADrag(t *testing.T) {
	g := newTable(t, withPad)
	g.do(engine.PointerPressed, 0, 0.5, 0.5, "pointer.down")
	if !g.do(engine.PointerPressed, 1, 0.05, 0.1, "keyboard.keydownKeyA") {
		t.Error("the press is not on a button")
	}
	g.do(engine.PointerPressed, 2, 0.95, 0.1, "keyboard.keydownKeyD")
	g.do(engine.PointerPressed, 3, 0.95, 0.1, "keyboard.keydownKeyD")
	g.do(engine.PointerMoved, 1, 0.5, 0.5)
	g.do(engine.PointerReleased, 2, 0.95, 0.1)
	g.do(engine.PointerReleased, 1, 0.5, 0.5, "keyboard.keyupKeyA")
	g.do(engine.PointerLost, 0, 0, 0, "pointer.up!", "keyboard.keyupKeyD")
}

func TestPointersAreSilentUnlessWanted(t *testing.T) {
	free := newTable(t, withPad)
	if err := free.SetView(&render.Camera{Eye: geom.Vec3{X: 1}}); err != nil {
		t.Fatal(err)
	}
	for _, g := range []*table{newTable(t, `{}`), free} {
		for phase := range engine.PointerLost + 1 {
			g.do(phase, 0, 0.5, 0.5)
		}
	}
}
