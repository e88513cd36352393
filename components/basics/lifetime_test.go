package basics_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/components/basics"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
)

func mortal(props string) string { return `{"A":{"components":{"Lifetime":{` + props + `}}}}` }

func remaining(g *scenetest.Game, id string) float64 {
	return ecs.Get[basics.Lifetime](g.World(), g.World().Find(id)).Remaining
}

func TestDebrisExistsAfterTick149AndNotAfter150(t *testing.T) {
	g := scenetest.Play(t, scenetest.Shipped(t, "lifetime.json"))
	if g.Run(149); !g.Active("Debris1") {
		t.Fatal("it is gone after tick 149")
	}
	if g.Run(1); g.Get("Debris1") != nil {
		t.Fatal("it exists after tick 150")
	}
}

func TestLifetimeIsFiveSecondsByDefaultAndNeedsNoCompanion(t *testing.T) {
	if tick := scenetest.Play(t, mortal(``)).RunUntil("entity.destroyed").Tick; tick != 300 {
		t.Errorf("it went at tick %d", tick)
	}
}

func TestLifetimeLosesOneStepEachTick(t *testing.T) {
	g := scenetest.Play(t, mortal(`"remaining":2`))
	if g.Run(30); remaining(g, "A") != 1.5 {
		t.Errorf("%v s are left", remaining(g, "A"))
	}
}

func TestLifetimeEndsOnTheTickThatReachesZero(t *testing.T) {
	for seconds, want := range map[string]int{"0.9": 54, "0.1": 6, "0.11": 7, "0.001": 1, "0": 1, "-3": 1} {
		if tick := scenetest.Play(t, mortal(`"remaining":`+seconds)).RunUntil("entity.destroyed").Tick; tick != want {
			t.Errorf("%s s ended at tick %d, want %d", seconds, tick, want)
		}
	}
}

func TestLifetimeDestroysAPlainEntityAndAddsNoEventOfItsOwn(t *testing.T) {
	g := scenetest.Play(t, mortal(`"remaining":0.1`))
	g.Run(10)
	expect(t, g, "", "6 entity.destroyed A", "6 world.entity.removed A")
}

const sparks = `{"Spark":{"components":{"Pool":{"size":3},"Lifetime":{"remaining":0.5}}}}`

func TestLifetimeParksAPooledEntityToBeHandedOutAgain(t *testing.T) {
	g := scenetest.Play(t, sparks)
	for _, want := range []string{"30 entity.deactivated Spark-2", "70 entity.deactivated Spark-2"} {
		g.Send("pool.spawn", `{"pool":"Spark"}`)
		g.Log = nil
		g.Run(40)
		expect(t, g, "", want)
		if g.Active("Spark-2") || g.Get("Spark-2") == nil {
			t.Fatalf("it is not parked: %s", g.Get("Spark-2"))
		}
	}
}

func TestLifetimeResumesMidCountdown(t *testing.T) {
	g := scenetest.Play(t, mortal(`"remaining":2.5`))
	g.Run(77)
	if tick := g.Fork().RunUntil("entity.destroyed").Tick; tick != 150 {
		t.Errorf("restored, it went at tick %d", tick)
	}
	exported, err := g.ExportScene()
	must(t, err)
	saved := scenetest.Play(t, exported)
	if tick := saved.RunUntil("entity.destroyed").Tick; tick != 150-77 {
		t.Errorf("saved as a scene, it went at tick %d", tick)
	}
}

func TestAnExportedCountdownEndsOnItsTickWheneverItWasSaved(t *testing.T) {
	g := scenetest.Play(t, mortal(`"remaining":0.2`))
	for left := 11; left > 0; left-- {
		g.Run(1)
		exported, err := g.ExportScene()
		must(t, err)
		scenetest.Same(t, "ticks left of "+exported, scenetest.Play(t, exported).RunUntil("entity.destroyed").Tick, left)
	}
}

func TestRemainingCanBeRaisedOrDroppedInPlay(t *testing.T) {
	for seconds, want := range map[string]int{"3": 210, "0.1": 36} {
		g := scenetest.Play(t, mortal(`"remaining":1`))
		g.Run(30)
		must(t, g.Patch("A", "Lifetime", []byte(`{"remaining":`+seconds+`}`)))
		if tick := g.RunUntil("entity.destroyed").Tick; tick != want {
			t.Errorf("given %s s, it went at tick %d, want %d", seconds, tick, want)
		}
	}
}

func TestTuningRemainingReachesEveryActiveLifetimeAtOnce(t *testing.T) {
	g := scenetest.Play(t, sparks)
	for range 2 {
		g.Send("pool.spawn", `{"pool":"Spark"}`)
		g.Run(5)
	}
	g.Tweak("Spark", "Lifetime", "remaining", "2")
	if a, b := remaining(g, "Spark-2"), remaining(g, "Spark-1"); a != 2 || b != 2 {
		t.Errorf("%v and %v s are left", a, b)
	}
}

func TestLifetimeRemovesPartwayThroughTheUpdateOrder(t *testing.T) {
	type before struct{}
	type after struct{}
	var kept ecs.Entity
	var seen []bool
	g := unwatched(t, mortal(`"remaining":0`), func(r *engine.Registry) {
		look := func(w *ecs.World) { seen = append(seen, w.Active(kept)) }
		engine.Define(r, engine.Component[after]{Name: "After", Priority: 39, Update: look})
		engine.Define(r, engine.Component[before]{Name: "Before", Priority: 41, Update: look})
	})
	kept = g.World().Find("A")
	if must(t, g.Step(1)); !slices.Equal(seen, []bool{true, false}) {
		t.Errorf("at priorities 41 and 39 it was active: %v", seen)
	}
}

func TestLifetimeHasOnePropAndNeitherEmitsNorListens(t *testing.T) {
	var described struct {
		Components []struct {
			Name                            string
			Props, Emits, Listens, Requires []any
		}
	}
	must(t, json.Unmarshal(components.Registry().Describe(), &described))
	for _, c := range described.Components {
		if c.Name == "Lifetime" && len(c.Props) == 1 && len(c.Emits)+len(c.Listens)+len(c.Requires) == 0 {
			return
		}
	}
	t.Errorf("no such Lifetime in %v", described)
}
