package basics_test

import (
	"testing"

	"github.com/pitlane/pitlane/components/basics"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

const rocks = `{
	"Rock": {"tags": ["rock"], "components": {
		"Pool": {"size": 2}, "MeshPrimitive": {"position": [1,2,3]},
		"Mover": {"velocity": [1,0,0], "spin": [1,1,0], "range": 0.25}, "Lifetime": {"remaining": 9}}},
	"Plain": {"components": {"MeshPrimitive": {}}}}`

func TestAPoolIsReadyBeforeTheFirstTick(t *testing.T) {
	g := scenetest.Play(t, rocks)
	if g.Get("Rock") != nil || g.Active("Rock-0") || g.Events("pool.ready")[0].Data["size"] != 2.0 {
		t.Errorf("the entities are %v, after %v", g.Entities(), g.Log)
	}
	g.Send("pool.spawn", `{"pool":"Rock","spawnerId":"Plain","speed":7}`)
	request, _ := g.Events("pool.acquired")[0].Data["data"].(map[string]any)
	if request["speed"] != 7.0 || g.Events("pool.spawned")[0].Data["spawnerId"] != "Plain" {
		t.Errorf("the request was not passed on: %v", g.Log)
	}
	expect(t, g, "", "0 pool.ready", "0 pool.spawn", "0 pool.acquired Rock-1", "0 entity.activated Rock-1", "0 pool.spawned Rock-1")
}

func TestAPoolHasSixteenEntitiesAndMayBeNamed(t *testing.T) {
	g := scenetest.Play(t, `{"A":{"components":{"Pool":{"name":"shot"}}}}`)
	if g.Send("pool.spawn", `{"pool":"shot"}`); !g.Active("shot-15") || len(g.Entities()) != 16 {
		t.Errorf("the entities are %v", g.Entities())
	}
}

func TestASpawnIsPlacedOnlyIfItGivesX(t *testing.T) {
	for fields, want := range map[string][3]float64{
		``: {1, 2, 3}, `,"y":9`: {1, 2, 3}, `,"x":0`: {0, 0, 0}, `,"x":4,"y":5,"z":6`: {4, 5, 6},
	} {
		g := scenetest.Play(t, rocks)
		if g.Send("pool.spawn", `{"pool":"Rock"`+fields+`}`); g.Position("Rock-1") != vec(want[0], want[1], want[2]) {
			t.Errorf("with {%s} it is at %v", fields, g.Position("Rock-1"))
		}
	}
}

func TestAFullPoolRecyclesItsOldest(t *testing.T) {
	g := scenetest.Play(t, rocks)
	for range 3 {
		g.Send("pool.spawn", `{"pool":"Rock"}`)
	}
	expect(t, g, "entity.", "0 entity.activated Rock-1", "0 entity.activated Rock-0", "0 entity.deactivated Rock-1", "0 entity.activated Rock-1")
}

func TestOnlyAnEmptyPoolIsExhausted(t *testing.T) {
	g := scenetest.Play(t, `{"Empty":{"components":{"Pool":{"size":0}}}}`)
	g.Send("pool.spawn", `{"pool":"Unknown"}`)
	g.Send("pool.spawn", `{"pool":"Empty"}`)
	expect(t, g, "", "0 pool.ready", "0 pool.spawn", "0 pool.spawn", "0 pool.exhausted")
}

func TestReleaseParksOnlyALivePooledEntity(t *testing.T) {
	g := scenetest.Play(t, rocks)
	g.Send("pool.spawn", `{"pool":"Rock"}`)
	for _, id := range []string{"Rock-1", "Rock-1", "Rock-0", "Plain", "Nobody"} {
		g.Send("pool.release", `{"entityId":"`+id+`"}`)
	}
	expect(t, g, "pool.released", "0 pool.released Rock-1")
	if g.Active("Rock-1") || !g.Active("Plain") {
		t.Error("the wrong entity left play")
	}
}

func TestReuseResetsEverything(t *testing.T) {
	life := func(g *scenetest.Game) string {
		g.Send("pool.spawn", `{"pool":"Rock"}`)
		g.Run(20) // it is now on its way back
		return string(g.Get("Rock-1"))
	}
	g := scenetest.Play(t, rocks)
	want := life(g)
	w := g.World()
	w.RemoveTag(w.Find("Rock-1"), "rock")
	w.AddTag(w.Find("Rock-1"), "dying")
	ecs.Drop[basics.Lifetime](w, w.Find("Rock-1"))
	must(t, g.Patch("Rock-1", "MeshPrimitive", []byte(`{"color":[1,0,0],"scale":[2,2,2],"visible":false}`)))
	g.Send("meshprimitive.dispose", `{"entityId":"Rock-1"}`)
	g.Send("pool.release", `{"entityId":"Rock-1"}`)
	if got := life(g.Fork()); got != want {
		t.Errorf("its second life is\n%s, want\n%s", got, want)
	}
}

func TestAListenerAimsAnEntityBeforeItIsActive(t *testing.T) {
	type aimer struct{}
	g := unwatched(t, rocks, func(r *engine.Registry) {
		engine.Define(r, engine.Component[aimer]{Name: "Aimer", Listens: []ecs.Listener{
			basics.PoolAcquired.Listen(func(w *ecs.World, event basics.AcquiredEvent) {
				e := w.Find(event.EntityID)
				if w.Active(e) || w.Position(e).X != 5 {
					t.Errorf("it is active (%v) at %v", w.Active(e), w.Position(e))
				}
				ecs.Get[basics.Mover](w, e).Velocity = vec(0, 6, 0)
			}),
		}})
	})
	must(t, g.Emit("pool.spawn", []byte(`{"pool":"Rock","x":5}`)))
	must(t, g.Step(1))
	if at := g.World().Position(g.World().Find("Rock-1")); !near(at, vec(5, 0.1, 0)) {
		t.Errorf("it flew to %v", at)
	}
}

func TestASpawnFromGoAllocatesNothing(t *testing.T) {
	g := unwatched(t, rocks)
	many := func() {
		for range 1000 {
			basics.PoolSpawn.Emit(g.World(), basics.SpawnRequest{Pool: "Rock", X: ecs.Some(1.0)})
			must(t, g.Step(1))
		}
	}
	allocs.None(t, "pooling", 1, many)
	scenetest.Same(t, "live rocks", g.Stats().Pools["Rock"].Live, 2)
}
