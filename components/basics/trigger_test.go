package basics_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components/basics"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
)

func TestATriggerAnnouncesEnteringAndLeavingOnce(t *testing.T) {
	g := scenetest.Play(t, `{
		"Gate": {"components": {"MeshPrimitive": {}, "Trigger": {"radius": 1.5, "tag": "ball"}}},
		"Other": {"tags": ["player"], "components": {"MeshPrimitive": {}}},
		"Ball": {"tags": ["ball"], "components": {"MeshPrimitive": {"position": [-4,0,0]}, "Mover": {"velocity": [60,0,0]}}}}`)
	g.Run(4)
	if g.Events("trigger.entered")[0].Data["triggerId"] != "Gate" || !strings.Contains(string(g.Get("Gate")), `"inside":1`) {
		t.Errorf("%s after %v", g.Get("Gate"), g.Log)
	}
	fork := g.Fork()
	fork.Run(10)
	expect(t, fork, "", "6 trigger.left Ball")
	g.Run(10)
	expect(t, g, "", "3 trigger.entered Ball", "6 trigger.left Ball")
}

func TestWhatAZoneHolds(t *testing.T) {
	for _, c := range []struct {
		trigger, position string
		inside            bool
	}{
		{``, "2,0,0", true}, {``, "0,2.01,0", false}, {``, "1.5,0,1.5", false},
		{`"size":[8,2,1]`, "0.4,1,3.9", true}, {`"size":[8,2,1]`, "0.6,0,0", false}, {`"size":[8,2,1]`, "0,1.1,0", false},
	} {
		g := scenetest.Play(t, fmt.Sprintf(`{
			"Gate": {"components": {"MeshPrimitive": {"rotation": [0,1.5707963,0]}, "Trigger": {%s}}},
			"A": {"tags": ["player"], "components": {"MeshPrimitive": {"position": [%s]}}}}`, c.trigger, c.position))
		if g.Run(1); (len(g.Log) == 1) != c.inside {
			t.Errorf("{%s} and a visitor at %s: %v", c.trigger, c.position, g.Log)
		}
	}
}

const occupied = `{
	"Gate": {"tags": ["player"], "components": {"MeshPrimitive": {}, "Trigger": {}}},
	"Ghost": {"tags": ["player"], "components": {}},
	"Van": {"components": {"MeshPrimitive": {}}},
	"A": {"tags": ["player"], "components": {"MeshPrimitive": {}}}}`

func TestAVisitorLeavesWhenItStopsCounting(t *testing.T) {
	for name, change := range map[string]func(w *ecs.World){
		"removed":         func(w *ecs.World) { w.Remove(w.Find("A")) },
		"untagged":        func(w *ecs.World) { w.RemoveTag(w.Find("A"), "player") },
		"stowed":          func(w *ecs.World) { w.Stow(w.Find("A"), w.Find("Van")) },
		"trigger stowed":  func(w *ecs.World) { w.Stow(w.Find("Gate"), w.Find("Van")) },
		"trigger retuned": func(w *ecs.World) { ecs.Get[basics.Trigger](w, w.Find("Gate")).Tag = "ball" },
	} {
		t.Run(name, func(t *testing.T) {
			g := scenetest.Play(t, occupied)
			g.Run(1)
			change(g.World())
			fork := g.Fork()
			g.Run(5)
			fork.Run(5)
			expect(t, g, "trigger.", "1 trigger.entered A", "2 trigger.left A")
			expect(t, fork, "trigger.", "2 trigger.left A")
		})
	}
}

func TestARecycledVisitorLeavesAndEntersAnew(t *testing.T) {
	g := scenetest.Play(t, `{
		"Gate": {"components": {"MeshPrimitive": {}, "Trigger": {}}},
		"P": {"tags": ["player"], "components": {"Pool": {"size": 1}, "MeshPrimitive": {}, "Lifetime": {"remaining": 0.1}}}}`)
	g.Send("pool.spawn", `{"pool":"P"}`)
	g.Run(1)
	g.Send("pool.spawn", `{"pool":"P"}`)
	g.Run(10)
	expect(t, g, "trigger.", "1 trigger.entered P-0", "2 trigger.left P-0", "2 trigger.entered P-0", "7 trigger.left P-0")
}

func TestAListenerMayRemoveTheTrigger(t *testing.T) {
	type pickup struct{}
	var heard []string
	g := unwatched(t, strings.Replace(occupied, `"Van": {`, `"B": {"tags": ["player"],`, 1), func(r *engine.Registry) {
		engine.Define(r, engine.Component[pickup]{Name: "Pickup", Listens: []ecs.Listener{
			basics.TriggerEntered.Listen(func(w *ecs.World, event basics.TriggerEvent) {
				heard = append(heard, "entered "+event.EntityID)
				w.Remove(w.Find(event.TriggerID))
			}),
			basics.TriggerLeft.Listen(func(_ *ecs.World, event basics.TriggerEvent) { heard = append(heard, "left "+event.EntityID) }),
		}})
	})
	if must(t, g.Step(3)); !slices.Equal(heard, []string{"entered B", "left B"}) {
		t.Errorf("heard %q", heard)
	}
}

func TestABoxHandleCanBeSet(t *testing.T) {
	g := scenetest.Play(t, `{"Gate":{"components":{"MeshPrimitive":{},"Trigger":{"size":[1,2,3]}}}}`)
	g.Tweak("Gate", "Trigger", "size.y", "5")
	if size := ecs.Get[basics.Trigger](g.World(), g.World().Find("Gate")).Size.Value; size != vec(1, 5, 3) {
		t.Errorf("the size is %v", size)
	}
}
