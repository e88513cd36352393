package engine_test

import (
	"encoding/json"
	"testing"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
	"github.com/pitlane/pitlane/engine/testdata/inside"
)

const firingRange = `{
	'Runner': {'tags': ['fast'], 'components': {'Box': {'speed': 1}, 'Fuse': {'seconds': 0.05}}},
	'Shot': {'components': {'Crate': {}, 'Box': {'at': [0, 3, 0]}}}
}`

type editorView struct {
	Camera          struct{ Eye, Target [3]float64 }
	Free, Stopped   bool
	OutlineRevision int
	Selection       []struct {
		ID      string
		Bounds  *struct{ Min, Max [3]float64 }
		Handles []struct {
			Component, Position string
			Props               map[string]any
		}
	}
}

func viewOf(t tester, g *engine.Game, brief bool) (view editorView) {
	t.Helper()
	text, err := g.Internal(inside.Key).View(brief)
	ok(t)(err)
	ok(t)(json.Unmarshal(text, &view))
	return view
}

func TestTheOutlineIsTheDocumentsAndChangesOnlyWithItsShape(t *testing.T) {
	g := play(t, firingRange, 10)
	same(t, string(text(`[{'id':'Runner','tags':['fast'],'components':['Box','Fuse'],'pool':null},`+
		`{'id':'Shot','tags':[],'components':['Crate','Box'],'pool':'Shot'}]`)), string(g.Internal(inside.Key).Outline()))

	for _, op := range []string{
		`{'op': 'set', 'id': 'Runner', 'component': 'Box', 'prop': 'speed', 'value': 2}`,
		`{'op': 'set', 'id': 'Shot', 'component': 'Crate', 'prop': 'size', 'value': 5}`,
		`{'op': 'set', 'id': 'Shot', 'component': 'Crate', 'prop': 'name', 'value': 'shots'}`,
		`{'op': 'setTags', 'id': 'Shot', 'tags': ['a']}`,
		`{'op': 'addComponent', 'id': 'Shot', 'component': 'BoxDebugger'}`,
		`{'op': 'rename', 'id': 'Runner', 'to': 'Walker'}`,
		`{'op': 'remove', 'id': 'Walker'}`,
	} {
		outline, revision := string(g.Internal(inside.Key).Outline()), viewOf(t, g, true).OutlineRevision
		ok(t)(g.Edit(text("["+op+"]"), ""))
		same(t, string(g.Internal(inside.Key).Outline()) != outline, viewOf(t, g, true).OutlineRevision != revision)
	}
}

func TestStopShowsWhatWasAuthoredUntilTheGameMovesOn(t *testing.T) {
	for name, moveOn := range map[string]func(*engine.Game){
		"resume": (*engine.Game).Resume,
		"step":   func(g *engine.Game) { ok(t)(g.Step(0)) },
	} {
		t.Run(name, func(t *testing.T) {
			g := play(t, firingRange, 10)
			same(t, []string{"Shot-0", "Shot-1"}, g.Entities())
			ok(t)(g.Internal(inside.Key).Stop())
			ok(t)(g.Advance(0.1))
			same(t, 0, g.Tick())
			same(t, []string{"Runner", "Shot"}, g.Entities())

			ok(t)(g.Set("Shot", "Box", "at", text(`[7, 0, 0]`)))
			ok(t)(g.Set("Shot", "Crate", "size", text(`3`)))
			ok(t)(g.Emit("keyboard.keydown", text(`{'code': 'KeyW'}`)))
			ok(t)(g.Edit(text(`[{'op': 'duplicate', 'id': 'Shot', 'to': 'Flare'}]`), ""))
			same(t, [3]float64{7, 0, 0}, get(t, g, "Flare").Position)
			ok(t)(g.Restart())
			ok(t)(g.Load([]byte(g.Source())))
			same(t, []string{"Runner", "Shot", "Flare"}, g.Entities())

			moveOn(g)
			same(t, false, viewOf(t, g, true).Stopped)
			same(t, 3, g.Stats().Pools["Flare"].Size)
			same(t, play(t, g.Source(), 0).Hash(), g.Hash())
		})
	}
}

func TestAFreeCameraLeavesTheScenesCameraAndTheHashAlone(t *testing.T) {
	g := play(t, firingRange, 1)
	own, hash := viewOf(t, g, true).Camera, g.Hash()
	ok(t)(g.SetView(&render.Camera{Eye: geom.Vec3{X: 1, Y: 2, Z: 3}}))
	g.Select([]string{"Runner"})
	g.Orbit(100, 50)
	g.Zoom(300)
	same(t, [3]float64{1, 2, 3}, viewOf(t, g, true).Camera.Eye)
	changed, _ := g.Draw(1)
	same(t, true, changed) // asking for the view does not cost the renderer its frame

	refused(t, "two different points")(g.SetView(&render.Camera{}))
	refused(t, "fov")(g.SetView(&render.Camera{Eye: geom.Vec3{Z: 1}, FOV: 60}))
	ok(t)(g.SetView(nil))
	same(t, own, viewOf(t, g, true).Camera)
	same(t, hash, g.Hash())
}

func TestTheViewGivesTheSelectionsHandlesWithTheirWrittenValues(t *testing.T) {
	g := play(t, firingRange, 2)
	g.Select([]string{"Nobody", "Shot", "Runner"})
	selection := viewOf(t, g, false).Selection
	same(t, 1, len(selection))
	same(t, [3]float64{1.5, -0.5, -0.5}, selection[0].Bounds.Min)
	same(t, "at", selection[0].Handles[0].Position)
	same[any](t, []any{0.0, 0.0, 0.0}, selection[0].Handles[0].Props["at"])
	ok(t)(g.Internal(inside.Key).Stop())
	same(t, 2, len(viewOf(t, g, false).Selection))
	same(t, 1, len(viewOf(t, g, true).Selection))
}

type solid struct {
	Shape    string
	At, Turn geom.Vec3
	Faulty   bool
}

// solids returns a game seen from ten metres above the origin, and the ids whose guides it has drawn.
func solids(t tester, scene string) (g *engine.Game, guided *[]string) {
	r, guided := newRegistry(), new(make([]string, 0, 9)) // room for all that it keeps, so that noting allocates nothing
	engine.Define(r, engine.Component[solid]{
		Name: "Solid",
		Added: func(w *ecs.World, e ecs.Entity, s *solid) {
			w.Place(e, geom.Transform{Position: s.At, Rotation: geom.FromEuler(s.Turn), Scale: geom.Vec3{X: 1, Y: 1, Z: 1}})
		},
		Look: func(_ *ecs.World, _ ecs.Entity, s *solid, look *render.Appearance) {
			part := render.Part{Material: render.Material{Alpha: 1}}
			switch s.Shape {
			case "torus":
				part.Shape, part.Size = geom.TorusShape(4, 1, 24)
			case "ground":
				part.Shape, part.Size = geom.GroundShape(12, 12, 1)
			case "sphere":
				part.Shape, part.Size = geom.SphereShape(2, 512)
			default:
				part.Shape, part.Size = geom.BoxShape(6, 0, 0.5)
			}
			look.Parts = append(look.Parts, part)
		},
		Guides: func(f *engine.Frame, e ecs.Entity, s *solid) {
			if *guided = append((*guided)[:min(len(*guided), 8)], f.World.ID(e)); s.Faulty {
				panic("bent")
			}
			f.GuideSphere(f.Position(e), 1)
		},
	})
	g = engine.New(r)
	ok(t)(g.Load(text(scene)))
	ok(t)(g.SetView(&render.Camera{Eye: geom.Vec3{Y: 10, Z: 1e-6}, FOV: 2 * geom.Atan2(1, 1)}))
	return g, guided
}

func TestPickingTestsTheRealShapes(t *testing.T) {
	g, _ := solids(t, `{
		'Floor': {'components': {'Solid': {'shape': 'ground', 'at': [0, -1, 0]}}},
		'Ring': {'components': {'Solid': {'shape': 'torus'}}},
		'Ceiling': {'components': {'Solid': {'shape': 'ground', 'at': [0, 5, 0], 'turn': [3.1416, 0, 0]}}},
		'Overhead': {'components': {'Solid': {'shape': 'sphere', 'at': [0, 15, 0]}}},
		'Ball': {'components': {'Solid': {'shape': 'sphere', 'at': [0, 0, -8]}}},
		'Plank': {'components': {'Crate': {}, 'Solid': {'at': [8, 0, 0], 'turn': [0, 1.5708, 0]}}}
	}`)
	ok(t)(g.Emit("test.take", text(`{'pool': 'Plank'}`)))
	for _, c := range []struct {
		x, z float64
		want string
	}{
		{0, 0, "Floor"}, {2, 0, "Ring"}, {2.3, 2.3, "Floor"}, {-6, 0, ""},
		{0, -8, "Ball"}, {0.95, -9.1, ""}, {8, 2.5, "Plank"}, {9, 0, ""},
	} {
		id, err := g.Pick(0.5+c.x/20, 0.5+c.z/20)
		if ok(t)(err); id != c.want {
			t.Errorf("at x %v, z %v: picked %q, want %q", c.x, c.z, id, c.want)
		}
	}
}

func TestGuidesAreDrawnForTheSelectionAlone(t *testing.T) {
	g, guided := solids(t, `{
		'A': {'components': {'Solid': {'shape': 'torus'}}}, 'B': {'components': {'Solid': {'faulty': true}}},
		'Shot': {'components': {'Crate': {}, 'Solid': {}}}
	}`)
	ok(t)(g.Emit("test.take", text(`{'pool': 'Shot'}`)))
	g.Select([]string{"A", "Shot"})
	ok(t)(g.Draw(1))
	same(t, []string{"A", "Shot-1"}, *guided)

	g.Select([]string{"A"})
	allocs.None(t, "a frame", 20, func() {
		_ = g.Advance(1.0 / 60)
		_, _ = g.Draw(1)
	})

	g.Select([]string{"B"})
	refused(t, "the Solid system failed")(g.Draw(1))
	ok(t)(g.Draw(2))
}
