package ecs_test

import (
	"math/rand/v2"
	"testing"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/hosting"
	"github.com/pitlane/pitlane/engine/internal/imprint"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

// pairs visits the entities that have a health and a lens.
type pairs func(w *ecs.World, visit func(*health, *lens))

func byBoth(w *ecs.World, visit func(*health, *lens)) {
	for h, l := range ecs.Both[health, lens](w) {
		visit(h, l)
	}
}

func byGet(w *ecs.World, visit func(*health, *lens)) {
	for e, h := range ecs.Each[health](w) {
		if l := ecs.Get[lens](w, e); l != nil {
			visit(h, l)
		}
	}
}

// churn lists the pairs that loops see in a world which changes between them and within them. Each value is unique.
func churn(t *testing.T, seed uint64, each pairs) (seen []float64) {
	r, h := rand.New(rand.NewPCG(seed, 0)), hosting.NewHost(catalog(), nil)
	note := func(a *health, b *lens) { seen = append(seen, a.HP, b.Zoom) }
	same(t, nil, h.AddPool("P", 5, ecs.Prefab{Components: []any{&health{}, &lens{}}}))
	var made []ecs.Entity
	for range 600 {
		made = append(made, spawn(t, h, "", &health{HP: r.Float64()}, &lens{r.Float64()}))
	}
	change := func() {
		switch e := made[r.IntN(len(made))]; r.IntN(6) {
		case 0:
			made = append(made, spawn(t, h, "", &health{HP: r.Float64()}, &lens{r.Float64()}))
		case 1:
			h.Remove(e)
		case 2:
			ecs.Drop[lens](h.World, e)
		case 3:
			ecs.Add(h.World, e, &lens{r.Float64()})
		case 4:
			ecs.Add(h.World, e, &health{HP: r.Float64()})
		case 5:
			h.Acquire("P", func(ecs.Entity) { each(h.World, note) })
		}
	}
	var earlier imprint.Imprint
	h.SaveImprint(&earlier)
	for round := range 24 {
		for range []int{0, 1, 60}[r.IntN(3)] {
			change()
		}
		if h.Step(nil); round == 20 {
			each(h.World, note)
			h.LoadImprint(&earlier, nil)
		}
		chance := []float64{0, 0.02}[r.IntN(2)]
		each(h.World, func(a *health, b *lens) {
			if note(a, b); r.Float64() < chance {
				change()
			}
		})
	}
	return seen
}

func TestBothYieldsWhatEachAndGetDo(t *testing.T) {
	for seed := range uint64(6) {
		want, got := churn(t, seed, byGet), churn(t, seed, byBoth)
		same(t, len(want), len(got))
		for i := range want {
			if got[i] != want[i] {
				t.Fatalf("with seed %d, pair %d differs", seed, i/2)
			}
		}
	}
}

func TestBothCanStopEarlyAndAllocatesNothing(t *testing.T) {
	h := hosting.NewHost(catalog(), nil)
	for range 3 {
		spawn(t, h, "", &health{}, &lens{})
	}
	allocs.None(t, "a loop", 4, func() {
		for first := range ecs.Both[health, lens](h.World) {
			first.HP++
			break
		}
	})
	var points []float64
	byBoth(h.World, func(a *health, _ *lens) { points = append(points, a.HP) })
	same(t, []float64{5, 0, 0}, points)
	for range ecs.Both[health, weather](h.World) {
		t.Error("something has what is no component")
	}
}

func TestAPoseMovesItsEntityAsTheWorldDoes(t *testing.T) {
	h := hosting.NewHost(catalog(), nil)
	e, gone := spawn(t, h, "A"), spawn(t, h, "B")
	h.Place(gone, geom.Transform{})
	h.Remove(gone)
	for _, nowhere := range []ecs.Entity{0, e, gone} {
		_, placed := h.PoseOf(nowhere)
		same(t, false, placed)
	}
	changes := func() (n int) {
		for range h.TakeChanges() {
			n++
		}
		return n
	}
	h.Place(e, geom.Transform{})
	changes()
	pose, placed := h.PoseOf(e)
	same(t, true, placed)
	pose.Set(geom.Vec3{X: 2}, geom.Quat{Y: 1})
	same(t, 1, changes())
	same(t, geom.Transform{Position: geom.Vec3{X: 2}, Rotation: geom.Quat{Y: 1}}, h.Transform(e))
	same(t, h.Transform(e), geom.Transform{Position: pose.Position(), Rotation: pose.Rotation()})
}
