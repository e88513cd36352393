package ecs_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/hosting"
)

type health struct {
	HP     float64 `default:"10"`
	scars  []string
	friend ecs.Entity
}

type marker struct{}

type lens struct{ Zoom float64 }

type weather struct{ wind float64 }

func catalog() *hosting.Catalog {
	c := &hosting.Catalog{}
	hosting.Define(c, "Health", hosting.Hooks[health]{})
	hosting.Define(c, "Marker", hosting.Hooks[marker]{})
	hosting.Define(c, "Lens", hosting.Hooks[lens]{View: true})
	hosting.DefineResource[weather](c, "Weather")
	return c
}

func spawn(t *testing.T, h *hosting.Host, id string, components ...any) ecs.Entity {
	t.Helper()
	e, err := h.Spawn(id, ecs.Prefab{Components: components})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func same[T any](t interface {
	Helper()
	Fatalf(string, ...any)
}, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("-want +got:\n%s", diff)
	}
}

func panicOf(code func()) (message string) {
	defer func() { message = fmt.Sprint(recover()) }()
	code()
	return ""
}

func TestAStaleHandleNeverNamesTheNextOwner(t *testing.T) {
	h := hosting.NewHost(catalog(), nil)
	old := spawn(t, h, "A", &health{HP: 1})
	h.Remove(old)
	next := spawn(t, h, "A", &health{HP: 2})
	same(t, old.Index(), next.Index())
	h.Move(old, geom.Vec3{X: 5})
	h.Remove(old)
	if h.Active(old) || ecs.Has[health](h.World, old) || h.ID(old) != "" || !h.Active(next) || h.Position(next).X != 0 {
		t.Fatal("the stale handle reached the new entity")
	}
}

func TestIDsAreUniqueAndGeneratedOnesSkipThoseTaken(t *testing.T) {
	h := hosting.NewHost(catalog(), nil)
	spawn(t, h, "entity-2")
	same(t, []string{"entity-1", "entity-3"}, []string{h.ID(spawn(t, h, "")), h.ID(spawn(t, h, ""))})
	_, err := h.Spawn("entity-2", ecs.Prefab{})
	same(t, `there is already an entity "entity-2"`, err.Error())
}

func TestAQueryVisitsThoseThatJoinAndNotThoseThatLeave(t *testing.T) {
	h := hosting.NewHost(catalog(), nil)
	for _, id := range []string{"A", "B", "C"} {
		spawn(t, h, id, &health{})
	}
	var visited []string
	for e, c := range ecs.Each[health](h.World) {
		if visited = append(visited, h.ID(e)); h.ID(e) == "A" {
			h.Remove(h.Find("B"))
			for range 1000 {
				h.Remove(spawn(t, h, "", &health{}))
			}
			spawn(t, h, "D", &health{})
			c.HP = 7 // the pointer has outlived the store's growth
		}
	}
	same(t, []string{"A", "C", "D"}, visited)
	same(t, 7.0, ecs.Get[health](h.World, h.Find("A")).HP)
}

func TestFiltersCombine(t *testing.T) {
	h := hosting.NewHost(catalog(), nil)
	spawn(t, h, "plain", &health{})
	spawn(t, h, "marked", &health{}, &marker{})
	h.AddTag(spawn(t, h, "enemy", &health{}), "enemy")
	h.AddTag(spawn(t, h, "both", &health{}, &marker{}), "enemy")
	ids := func(filter ecs.Filter) (ids []string) {
		for e := range ecs.Where[health](h.World, filter) {
			ids = append(ids, h.ID(e))
		}
		return ids
	}
	same(t, []string{"marked", "enemy", "both"}, ids(ecs.AnyOf(ecs.Has[marker], ecs.WithTag("enemy"))))
	same(t, []string{"enemy"}, ids(ecs.AllOf(ecs.Not(ecs.Has[marker]), ecs.WithTag("enemy"))))
}

func TestSystemsRunByPriorityThenInTheOrderAdded(t *testing.T) {
	c, ran := catalog(), ""
	for i, priority := range []int{0, -10, 40, 0} {
		c.AddSystem("", priority, func(*ecs.World) { ran += string(rune('a' + i)) })
	}
	hosting.NewHost(c, nil).Step(nil)
	same(t, "cadb", ran)
}

func TestHooksFindTheWholeEntityThere(t *testing.T) {
	c, log := &hosting.Catalog{}, []string{}
	note := func(what string) func(*ecs.World, ecs.Entity, *health) {
		return func(w *ecs.World, e ecs.Entity, _ *health) {
			log = append(log, fmt.Sprint(what, ecs.Has[marker](w, e), w.HasTag(e, "x")))
			if what == "removed " {
				w.Remove(e) // already on its way, so harmless
			}
		}
	}
	hosting.Define(c, "Health", hosting.Hooks[health]{Added: note("added "), Removed: note("removed ")})
	hosting.Define(c, "Marker", hosting.Hooks[marker]{})
	h := hosting.NewHost(c, nil)
	e, _ := h.Spawn("A", ecs.Prefab{Tags: []string{"x"}, Components: []any{&health{}, &marker{}}})
	h.Remove(e)
	same(t, []string{"added true true", "removed true true"}, log)
}

func TestAPanicNamesItsSystemAndLeavesTheWorldUsable(t *testing.T) {
	c := &hosting.Catalog{}
	hosting.Define(c, "Health", hosting.Hooks[health]{Removed: func(*ecs.World, ecs.Entity, *health) { panic("ouch") }})
	c.AddSystem("Reaper", 0, func(w *ecs.World) { w.Remove(w.Find("A")) })
	h := hosting.NewHost(c, nil)
	spawn(t, h, "A", &health{})
	fault, _ := errors.AsType[*ecs.Fault](h.Guard("", func() { h.Step(nil) }))
	same(t, "the Health system failed at tick 1: ouch", fault.Error())
	same(t, 0, h.Len())
	same(t, nil, h.Guard("", func() { h.Step(nil) }))
}

func TestMistakesInDefinitionsAreNamed(t *testing.T) {
	c := catalog()
	same(t, "pitlane: component Other (ecs_test.health) is defined twice", panicOf(func() { hosting.Define(c, "Other", hosting.Hooks[health]{}) }))
	h := hosting.NewHost(c, nil)
	same(t, "pitlane: Late is defined too late; define everything before making a game", panicOf(func() { c.AddSystem("Late", 0, nil) }))
	same(t, "pitlane: *ecs_test.weather is not a pointer to a defined component", panicOf(func() { ecs.Add(h.World, 0, &weather{}) }))
	same(t, "pitlane: resource ecs_test.lens is not defined", panicOf(func() { ecs.Resource[lens](h.World) }))
	if message := panicOf(func() { _, _ = h.Spawn("A", ecs.Prefab{Components: []any{health{}}}) }); !strings.Contains(message, "not a pointer") {
		t.Fatal(message)
	}
}

func TestCountdownNeverGainsATickFromRounding(t *testing.T) {
	for hundredths := 0; hundredths <= 1000; hundredths++ {
		seconds, ticks := float64(hundredths)/100, 1
		for !ecs.Countdown(&seconds) {
			ticks++
		}
		same(t, max(1, (hundredths*60+99)/100), ticks)
	}
}

func TestHeadingIsLevelWhateverThePitch(t *testing.T) {
	h := hosting.NewHost(catalog(), nil)
	e := spawn(t, h, "A")
	same(t, geom.Vec3{Z: 1}, h.Heading(e))
	for _, pitch := range []float64{0, 1, math.Pi / 2} {
		h.SetRotation(e, geom.FromEuler(geom.Vec3{X: pitch, Y: math.Pi / 2}))
		if got := h.Heading(e); got.Sub(geom.Vec3{X: 1}).Len() > 1e-7 {
			t.Errorf("at pitch %v the heading is %v", pitch, got)
		}
	}
}

func TestStowingHidesWithoutForgettingThatAnEntityWasHidden(t *testing.T) {
	h := hosting.NewHost(catalog(), nil)
	van, shown, hidden := spawn(t, h, "Van"), spawn(t, h, "Shown"), spawn(t, h, "Hidden")
	h.SetVisible(hidden, false)
	h.Stow(shown, van)
	h.Stow(hidden, van)
	same(t, false, h.Visible(shown))
	h.Unstow(shown)
	h.Unstow(hidden)
	same(t, []bool{true, false}, []bool{h.Visible(shown), h.Visible(hidden)})
}

func TestEachChangedEntityIsReportedOnce(t *testing.T) {
	h := hosting.NewHost(catalog(), nil)
	moved, jumped, gone := spawn(t, h, "A"), spawn(t, h, "B"), spawn(t, h, "C")
	spawn(t, h, "still")
	same(t, 4, len(slices.Collect(h.TakeChanges())))
	h.Move(moved, geom.Vec3{X: 1})
	h.Move(moved, geom.Vec3{X: 2})
	h.Teleport(jumped, geom.Vec3{X: 3})
	h.Remove(gone)
	var got []string
	for c := range h.TakeChanges() {
		got = append(got, fmt.Sprint(c.Entity.Index(), c.Pose.Position.X, c.Jumped, c.Restyled))
	}
	same(t, []string{"0 2 false false", "1 3 true false", "2 0 true true"}, got)
}

func TestRandomIsEvenAndTheSameInEveryWorld(t *testing.T) {
	a, b, sum := hosting.NewHost(catalog(), nil), hosting.NewHost(catalog(), nil), 0.0
	for range 10_000 {
		x := a.Random()
		if sum += x; x < 0 || x >= 1 || x != b.Random() {
			t.Fatal(x)
		}
	}
	if math.Abs(sum-5000) > 100 {
		t.Fatal(sum)
	}
}
