package basics_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

func vec(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func near(a, b geom.Vec3) bool { return a.Sub(b).Len() < 1e-9 }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// unwatched loads a scene that nobody outside listens to, with the built-in components and any more.
func unwatched(t testing.TB, scene string, more ...func(*engine.Registry)) *engine.Game {
	t.Helper()
	r := components.Registry()
	for _, define := range more {
		define(r)
	}
	g := engine.New(r)
	_, err := g.Load([]byte(scene))
	must(t, err)
	return g
}

// expect compares the logged events that start with prefix, each as "tick name entityId", and empties the log.
func expect(t *testing.T, g *scenetest.Game, prefix string, want ...string) {
	t.Helper()
	var got []string
	for _, event := range g.Log {
		if id, _ := event.Data["entityId"].(string); strings.HasPrefix(event.Name, prefix) {
			got = append(got, strings.TrimSpace(fmt.Sprint(event.Tick, " ", event.Name, " ", id)))
		}
	}
	if g.Log = nil; !slices.Equal(got, want) {
		t.Errorf("the events are\n%q, want\n%q", got, want)
	}
}

var teachingScenes = []string{"primitives.json", "lights-and-shadows.json", "lamps.json", "camera.json", "mover.json", "pool.json", "trigger.json"}

func TestEachTeachingSceneResumesFromASnapshot(t *testing.T) {
	for _, name := range teachingScenes {
		g := scenetest.Play(t, scenetest.Shipped(t, name))
		for range 5 {
			g.Run(37)
			fork := g.Fork()
			g.Log = nil
			g.Run(100)
			if fork.Run(100); fork.Hash() != g.Hash() || fmt.Sprint(fork.Log) != fmt.Sprint(g.Log) {
				t.Fatalf("%s: the restored game differs by tick %d", name, g.Tick())
			}
		}
	}
}

func TestSteadyFramesOfEachTeachingSceneAllocateNothing(t *testing.T) {
	for _, name := range teachingScenes {
		g := unwatched(t, scenetest.Shipped(t, name))
		twentySeconds := func() {
			for range 1200 {
				g.Orbit(1, 0)
				must(t, g.Advance(1.0/60))
				_, err := g.Draw(1.6)
				must(t, err)
			}
		}
		twentySeconds()
		allocs.None(t, name, 1, twentySeconds)
	}
}

func TestMarkersWithoutAPlaceDoNothing(t *testing.T) {
	g := unwatched(t, `{
		"World": {"components": {"Mover": {"velocity": [1,0,0]}, "Trigger": {}, "Spawner": {"pool": "P"}, "Shadow": {}}},
		"P": {"components": {"Pool": {}}},
		"Player": {"tags": ["player"], "components": {"MeshPrimitive": {}}}}`)
	g.On("*", func(name string, _ []byte) { t.Errorf("a marker emitted %s", name) })
	must(t, g.Step(10))
	if at := g.World().Position(g.World().Find("World")); at != vec(0, 0, 0) {
		t.Errorf("the marker moved to %v", at)
	}
}
