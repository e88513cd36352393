package ecs_test

import (
	"slices"
	"testing"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/hosting"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

func pooled(t *testing.T, c *hosting.Catalog, size int) *hosting.Host {
	h := hosting.NewHost(c, nil)
	same(t, nil, h.AddPool("P", size, ecs.Prefab{Tags: []string{"rock"}, Components: []any{&health{HP: 3, scars: []string{"old"}}}}))
	return h
}

func take(h *hosting.Host) string {
	e, _ := h.Acquire("P", nil)
	return h.ID(e)
}

func TestAPoolHandsOutTheLastParkedAndRecyclesTheOldest(t *testing.T) {
	h := pooled(t, catalog(), 3)
	same(t, []string{"P-2", "P-1", "P-0", "P-2"}, []string{take(h), take(h), take(h), take(h)})
	h.Remove(h.Find("P-0"))
	same(t, []string{"P-0", "P-1"}, []string{take(h), take(h)})
}

func TestReuseResetsEverything(t *testing.T) {
	h := pooled(t, catalog(), 1)
	first, _ := h.Acquire("P", nil)
	fresh := h.Hash()
	c := ecs.Get[health](h.World, first)
	c.HP, c.scars[0], c.friend = 0, "new", first
	h.RemoveTag(first, "rock")
	h.AddTag(first, "burning")
	h.Place(first, geom.Transform{Position: geom.Vec3{X: 9}})
	h.SetVisible(first, false)
	h.Stow(first, first)
	ecs.Add(h.World, first, &marker{})
	second, _ := h.Acquire("P", nil)
	same(t, fresh, h.Hash())
	same(t, []bool{false, true}, []bool{h.Active(first), h.Active(second)})
}

func TestAnEntityIsPreparedBeforeAnyQuerySeesIt(t *testing.T) {
	h := pooled(t, catalog(), 1)
	e, _ := h.Acquire("P", func(e ecs.Entity) {
		ecs.Get[health](h.World, e).HP = 8
		for range ecs.Each[health](h.World) {
			t.Error("a query saw it")
		}
		same(t, 0, len(slices.Collect(h.Tagged("rock"))))
	})
	same(t, []ecs.Entity{e}, slices.Collect(h.Tagged("rock")))
	same(t, 8.0, ecs.Get[health](h.World, e).HP)
}

func TestPoolsRefuseWhatTheyCannotDo(t *testing.T) {
	h := pooled(t, catalog(), 0)
	for _, name := range []string{"P", "unknown"} {
		if _, ok := h.Acquire(name, nil); ok {
			t.Error(name, "handed something out")
		}
	}
	spawn(t, h, "Q-1")
	same(t, `pool "Q" needs the id "Q-1", which is taken`, h.AddPool("Q", 2, ecs.Prefab{}).Error())
	same(t, "the world is at its limit of 500,000 entities, pool slots included", h.AddPool("R", 1e9, ecs.Prefab{}).Error())
	same(t, 1, h.Len())
}

func TestAListenerThatRespawnsOnParkingCannotHangAFullPool(t *testing.T) {
	c := catalog()
	c.AddListener("Phoenix", ecs.EntityDeactivated.Listen(func(w *ecs.World, _ ecs.EntityEvent) { w.Acquire("P", nil) }))
	h := pooled(t, c, 1)
	same(t, []string{"P-0", ""}, []string{take(h), take(h)})
	same(t, true, h.Active(h.Find("P-0")))
}

func TestSteadyChurnAllocatesNothing(t *testing.T) {
	c := catalog()
	c.AddListener("Health", wasHit.Listen(func(w *ecs.World, e hit) { ecs.Get[health](w, w.Find(e.EntityID)).HP -= e.Damage }))
	isRock := ecs.WithTag("rock")
	c.AddSystem("Churn", 0, func(w *ecs.World) {
		for range 100 {
			w.Acquire("P", func(e ecs.Entity) { w.Teleport(e, geom.Vec3{X: 1}) })
		}
		for e := range w.Tagged("rock") {
			wasHit.Emit(w, hit{w.ID(e), 1})
		}
		for e, c := range ecs.Where[health](w, isRock) {
			if c.HP <= 0 {
				w.Remove(e)
			}
		}
	})
	h := pooled(t, c, 250)
	allocs.None(t, "ticks", 1, func() {
		for range 100 {
			h.Step(nil)
			for range h.TakeChanges() {
			}
		}
	})
}
