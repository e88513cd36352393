package basics_test

import (
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
)

const fountain = `{
	"Jet": {"components": {"MeshPrimitive": {"position": [1,2,3]}, "Spawner": {"pool": "Drop", "interval": 0.5}}},
	"Drop": {"components": {"Pool": {"size": 4}, "MeshPrimitive": {}}}}`

func TestASpawnerSpawnsAtOnceAndThenAtEachInterval(t *testing.T) {
	g := scenetest.Play(t, fountain)
	g.Run(61)
	if g.Position("Drop-3") != vec(1, 2, 3) || g.Events("pool.spawned")[0].Data["spawnerId"] != "Jet" {
		t.Errorf("%s after %v", g.Get("Drop-3"), g.Log)
	}
	expect(t, g, "pool.spawned", "1 pool.spawned Drop-3", "31 pool.spawned Drop-2", "61 pool.spawned Drop-1")
}

func TestAShorterIntervalAppliesAtOnceAndZeroStops(t *testing.T) {
	g := scenetest.Play(t, fountain)
	g.Run(1)
	g.Tweak("Jet", "Spawner", "interval", "0.1")
	g.Run(6)
	g.Tweak("Jet", "Spawner", "interval", "0")
	g.Run(60)
	expect(t, g, "pool.spawned", "1 pool.spawned Drop-3", "7 pool.spawned Drop-2")
}

func TestSpawnersThatSpawnSpawnersEndTheirTick(t *testing.T) {
	g := scenetest.Play(t, `{"Cell":{"components":{"Pool":{"size":2},"MeshPrimitive":{},"Spawner":{"pool":"Cell"}}}}`)
	g.Send("pool.spawn", `{"pool":"Cell"}`)
	if g.Run(10); len(g.Events("pool.spawned")) > 21 {
		t.Errorf("%d spawns in 10 ticks", len(g.Events("pool.spawned")))
	}
}
