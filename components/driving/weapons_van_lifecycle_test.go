package driving_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components/driving"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/ecs"
)

const wrecks = `"Wrecks":{"tags":["player"],"components":{"Pool":{"size":1},"MeshPrimitive":{}}}`

func TestParkedCarsAreSkipped(t *testing.T) {
	g := play(t, van("Van", ``), wrecks, car("Car", `3,0,0`))
	g.Send("pool.spawn", `{"pool":"Wrecks"}`)
	g.Send("pool.release", `{"entityId":"Wrecks-0"}`)
	scenetest.Same(t, "taken", g.RunUntil("weaponsVan.captured").Data["entityId"], "Car")
}

func TestACarRecycledMidHoldIsNotArmedAndCostsNoUse(t *testing.T) {
	g := play(t, van("Van", `"uses":1`), wrecks)
	g.Send("pool.spawn", `{"pool":"Wrecks"}`)
	g.Run(5)
	g.Send("pool.spawn", `{"pool":"Wrecks","x":40}`)
	g.Run(100)
	scenetest.Same(t, "events", story(g), "1 captured")
	scenetest.Same(t, "its next life", g.Visible("Wrecks-0") && g.Position("Wrecks-0").X == 40, true)
	scenetest.Same(t, "uses left", readout(t, g, "Van", "usesLeft"), 1.0)
}

func TestOneCarIsHeldByOneVanAtATime(t *testing.T) {
	for _, props := range []string{``, `"hideWhileHeld":false`} {
		g := play(t, van("First", props), van("Second", props), car("Car", `0,0,1`))
		g.Run(100)
		scenetest.Same(t, "events with "+props, story(g), "1 captured, 55 released, 55 armed")
	}
}

func TestAVanThatLeavesShowsItsCarAgain(t *testing.T) {
	for how, leave := range map[string]func(g *scenetest.Game){
		"removed":           func(g *scenetest.Game) { g.World().Remove(g.World().Find("Van")) },
		"without component": func(g *scenetest.Game) { ecs.Drop[driving.WeaponsVan](g.World(), g.World().Find("Van")) },
	} {
		g := playVan(t, ``)
		g.Run(5)
		scenetest.Same(t, "visible before", g.Visible("Car"), false)
		leave(g)
		scenetest.Same(t, "visible once the van is "+how, g.Visible("Car"), true)
	}
}

func TestAParkedVanShowsItsCarAndComesBackFull(t *testing.T) {
	g := play(t, `"Vans":{"components":{"Pool":{"size":1},"MeshPrimitive":{},"WeaponsVan":{"uses":2,`+quickLoop+`}}}`, car("Car", `0,0,1`))
	g.Send("pool.spawn", `{"pool":"Vans"}`)
	g.Run(15)
	scenetest.Same(t, "visible in the second hold", g.Visible("Car"), false)
	g.Send("pool.release", `{"entityId":"Vans-0"}`)
	scenetest.Same(t, "visible once the van is parked", g.Visible("Car"), true)
	g.Send("pool.spawn", `{"pool":"Vans"}`)
	g.Run(100)
	scenetest.Same(t, "weapons", weapons(g), []string{"machinegun", "machinegun", "missiles"})
}

func TestAVanDeletedFromTheSceneShowsItsCarAgain(t *testing.T) {
	g := playVan(t, ``)
	g.Run(5)
	_, err := g.Reload([]byte(`{` + car("Car", `1,0.5,-2`) + `}`))
	must(t, err)
	scenetest.Same(t, "visible", g.Visible("Car"), true)
}

func TestAnEntityWithoutAMeshIsNotServed(t *testing.T) {
	g := play(t, van("Van", ``), `"Ghost":{"tags":["player"],"components":{}}`)
	g.Run(5)
	scenetest.Same(t, "events", story(g), "")
}

func TestShutdownShowsAHeldCarAgain(t *testing.T) {
	g := playVan(t, ``)
	g.Run(5)
	w := g.World()
	g.Close()
	scenetest.Same(t, "visible", w.Visible(w.Find("Car")), true)
}

func TestAWorldSavedAtAnyPointOfASwapResumesExactly(t *testing.T) {
	for _, tick := range []int{20, 54, 55, 80} {
		g := play(t, van("Van", `"uses":3,"hitRadius":90`), drivenCar)
		g.Press("KeyW")
		g.Press("KeyD")
		g.Run(tick)
		fork := g.Fork()
		scenetest.Same(t, "visible", fork.Visible("Car"), g.Visible("Car"))
		g.Log = nil
		g.Run(400)
		fork.Run(400)
		scenetest.Same(t, "events", fork.Log, g.Log)
		scenetest.Same(t, "spent", len(fork.Events("weaponsVan.spent")), 1)
		scenetest.Same(t, "hash", fork.Hash(), g.Hash())
	}
}

func TestReloadingTheVansColourLeavesTheCarAlone(t *testing.T) {
	g := scenetest.Play(t, scenetest.Shipped(t, "weapons-van.json"))
	g.Press("KeyW")
	hold(g, "KeyD", 60)
	before := string(g.Get("Car"))
	_, err := g.Reload([]byte(strings.Replace(g.Source(), `"width": 2.4`, `"color": [1, 0, 0], "width": 2.4`, 1)))
	must(t, err)
	scenetest.Same(t, "colour", get(t, g, "Van").Components["MeshPrimitive"]["color"], any([]any{1.0, 0.0, 0.0}))
	scenetest.Same(t, "car", string(g.Get("Car")), before)
	scenetest.Between(t, "speed", speed(t, g), 10, 16)
}

func TestAnExportedVanGoesOnFromWhereItIs(t *testing.T) {
	g := playVan(t, quickLoop+`,"uses":3,"weapons":["a","b","c"]`)
	g.RunUntil("weaponsVan.armed")
	e := g.World().Find("Van")
	exported := *ecs.Get[driving.WeaponsVan](g.World(), e)
	driving.ExportVan(g.World(), e, &exported)
	scenetest.Same(t, "uses", exported.Uses, 2)
	scenetest.Same(t, "stock", exported.Weapons, []string{"b", "c", "a"})
	scenetest.Same(t, "the live van's next weapon", g.RunUntil("weaponsVan.armed").Data["weapon"], "b")
}

func TestThePanelHasNoHotkeyADeadUsesKnobAndARestockButton(t *testing.T) {
	type component struct {
		Name     string
		Priority int
		Hotkey   bool
		Props    []struct{ Name, SpawnOnly string }
		Actions  []struct{ Label, Event, Prop string }
	}
	var described struct{ Components []component }
	must(t, json.Unmarshal(play(t).Registry().Describe(), &described))
	found := component{Hotkey: true}
	for _, c := range described.Components {
		if c.Name == "WeaponsVan" {
			found = c
		}
	}
	scenetest.Same(t, "hotkey", found.Hotkey, false)
	scenetest.Same(t, "priority", found.Priority, -10)
	scenetest.Same(t, "actions", fmt.Sprint(found.Actions), "[{Restock weaponsVan.restock uses}]")
	for _, prop := range found.Props {
		scenetest.Same(t, prop.Name+" is spawn-only", prop.SpawnOnly != "", prop.Name == "uses")
	}
}

func TestAVanThatLosesItsMeshHandsItsCarBackAndTakesNoMore(t *testing.T) {
	g := playVan(t, ``)
	g.Run(5)
	_, err := g.Edit([]byte(`[{"op":"removeComponent","id":"Van","component":"MeshPrimitive"}]`), "")
	must(t, err)
	g.Run(400)
	scenetest.Same(t, "events", story(g), "1 captured, 6 released")
	scenetest.Same(t, "visible", g.Visible("Car"), true)
}

func TestAVanOutOfSightInAnotherTakesNoCar(t *testing.T) {
	tagged := func(id string) string { return strings.Replace(van(id, ``), `{`, `{"tags":["player"],`, 1) }
	g := play(t, tagged("First"), tagged("Second"))
	g.Run(54)
	scenetest.Same(t, "events", story(g), "1 captured")
	scenetest.Same(t, "visible", []bool{g.Visible("First"), g.Visible("Second")}, []bool{true, false})
}
