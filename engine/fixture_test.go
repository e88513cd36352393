package engine_test

import (
	"encoding/json"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still choose another
	os.Exit(m.Run())
}

// The engine knows no component, so its tests bring their own.
type (
	box struct {
		At    geom.Vec3 `alias:"position"`
		Speed float64   `range:"0..100"`
		Paint struct {
			Alpha float64 `default:"1"`
		}
	}
	fuse struct {
		Seconds float64 `default:"1"`
		Spares  int     `spawnOnly:"It fills the drawer once."`
		Next    string  `ref:"entity"`
		drawer  int     `help:"Spares left."`
	}
	crate struct {
		Size int `default:"2"`
		Name string
	}
	bomb struct{ At int }
)

var (
	taken = ecs.NewEvent[struct{ Pool string }]("test.take", "Hands out an entity.")
	blown = ecs.NewEvent[ecs.EntityEvent]("test.blown", "A fuse ran out.")
)

var registry = newRegistry()

func newRegistry() *engine.Registry {
	r := engine.NewRegistry()
	engine.Define(r, engine.Component[box]{
		Name: "Box", Steered: true,
		Added: func(w *ecs.World, e ecs.Entity, b *box) {
			w.Place(e, geom.Transform{Position: b.At, Rotation: geom.Identity(), Scale: geom.Vec3{X: 1, Y: 1, Z: 1}})
		},
		Changed: func(w *ecs.World, e ecs.Entity, b *box, wrote func(string) bool) {
			if wrote("at") {
				w.Teleport(e, b.At)
			}
		},
		Update: func(w *ecs.World) {
			for e, b := range ecs.Each[box](w) {
				w.Move(e, w.Position(e).Add(geom.Vec3{X: b.Speed}))
			}
		},
		Look: func(_ *ecs.World, _ ecs.Entity, b *box, look *render.Appearance) {
			look.Parts = append(look.Parts, render.Part{Size: geom.Vec3{X: 1, Y: 1, Z: 1}, Material: render.Material{Alpha: b.Paint.Alpha}})
		},
		Export:  func(w *ecs.World, e ecs.Entity, b *box) { b.At = w.Position(e) },
		Handles: func(*box) engine.Handles { return engine.Handles{Position: "at"} },
	})
	engine.Define(r, engine.Component[fuse]{
		Name: "Fuse", Priority: 40, Emits: []ecs.AnyEvent{blown},
		Added: func(_ *ecs.World, _ ecs.Entity, f *fuse) { f.drawer = f.Spares },
		Update: func(w *ecs.World) {
			for e, f := range ecs.Each[fuse](w) {
				if ecs.Countdown(&f.Seconds) {
					blown.Emit(w, ecs.EntityEvent{EntityID: w.ID(e)})
					w.Remove(e)
				}
			}
		},
	})
	engine.Define(r, engine.Component[crate]{
		Name:    "Crate",
		Pool:    func(c *crate) (string, int) { return c.Name, c.Size },
		Listens: []ecs.Listener{taken.Listen(func(w *ecs.World, e struct{ Pool string }) { w.Acquire(e.Pool, nil) })},
	})
	engine.Define(r, engine.Component[bomb]{
		Name: "Bomb",
		Added: func(_ *ecs.World, _ ecs.Entity, b *bomb) {
			if b.At == 0 {
				panic("bang")
			}
		},
		Update: func(w *ecs.World) {
			for _, b := range ecs.Each[bomb](w) {
				if w.Tick() == b.At {
					panic("bang")
				}
			}
		},
	})
	return r
}

type tester interface {
	Helper()
	Fatalf(string, ...any)
}

func same[T any](t tester, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("-want +got:\n%s", diff)
	}
}

// ok fails the test if the last of a call's results is an error.
func ok(t tester) func(results ...any) {
	return func(results ...any) {
		t.Helper()
		if err, failed := results[len(results)-1].(error); failed {
			t.Fatalf("%v", err)
		}
	}
}

// refused checks that the last of a call's results is an error that holds want.
func refused(t tester, want string) func(results ...any) {
	return func(results ...any) {
		t.Helper()
		if err, _ := results[len(results)-1].(error); err == nil || !strings.Contains(err.Error(), want) {
			t.Fatalf("got %v, want an error with %s", err, want)
		}
	}
}

// text lets tests write JSON with single quotes.
func text(json string) []byte { return []byte(strings.ReplaceAll(json, "'", `"`)) }

func play(t tester, scene string, ticks int) *engine.Game {
	t.Helper()
	g := engine.New(registry)
	ok(t)(g.Load(text(scene)))
	ok(t)(g.Step(ticks))
	return g
}

type entity struct {
	Active            bool
	Position          [3]float64
	Tags              []string
	Components, State map[string]map[string]any
}

func get(t tester, g *engine.Game, id string) (e entity) {
	t.Helper()
	ok(t)(json.Unmarshal(g.Get(id), &e))
	return e
}

func record(g *engine.Game, pattern string) *[]string {
	log := new([]string)
	g.On(pattern, func(name string, _ []byte) { *log = append(*log, name) })
	return log
}
