package driving_test

import (
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
)

const restock = "weaponsVan.restock"

func TestRestockRefillsASpentVanAndResetsItsCycle(t *testing.T) {
	g := playVan(t, quickLoop+`,"uses":2`)
	g.Run(100)
	g.Send(restock, `{}`)
	scenetest.Same(t, "tick of the next capture", g.RunUntil("weaponsVan.captured").Tick, 101)
	g.Run(100)
	scenetest.Same(t, "weapons", weapons(g), []string{"machinegun", "missiles", "machinegun", "missiles"})
	scenetest.Same(t, "times spent", len(g.Events("weaponsVan.spent")), 2)
}

func TestRestockCanReplaceTheStockAndTheAllowance(t *testing.T) {
	for order, want := range map[string][]string{
		`{"weapons":["a","b"],"uses":3}`: {"a", "b", "a"},
		`{"weapons":[]}`:                 {""},
		`{"uses":0}`:                     {"old", "old", "old", "old", "old"},
	} {
		g := playVan(t, quickLoop+`,"uses":1,"weapons":["old"]`)
		g.Send(restock, order)
		g.Run(60)
		scenetest.Same(t, order, weapons(g), want)
	}
}

func TestRestockNamesOneVanOrEveryVan(t *testing.T) {
	for order, want := range map[string][2]any{
		`{"entityId":"B","uses":5}`: {1.0, 5.0}, `{"uses":5}`: {5.0, 5.0}, `{"entityId":"Nobody","uses":5}`: {1.0, 1.0},
	} {
		g := play(t, van("A", `"uses":1`), van("B", `"uses":1`))
		g.Send(restock, order)
		g.Run(1)
		scenetest.Same(t, order, [2]any{readout(t, g, "A", "usesLeft"), readout(t, g, "B", "usesLeft")}, want)
	}
}

func TestRestockMidHoldHandsTheCarBackAndOpensOnTheCooldown(t *testing.T) {
	g := playVan(t, ``)
	g.Run(10)
	g.Send(restock, `{}`)
	g.Run(1)
	scenetest.Same(t, "visible", g.Visible("Car"), true)
	scenetest.Same(t, "still in the van's mouth", g.Position("Car"), geom.Vec3{Y: 0.5})
	scenetest.Same(t, "phase", readout(t, g, "Van", "phase"), "cooldown")
	g.Run(120)
	scenetest.Same(t, "events", story(g), "1 captured, 11 released, 131 captured")
}

func TestRestockEndsACooldown(t *testing.T) {
	g := playVan(t, ``)
	g.Run(60)
	g.Send(restock, `{}`)
	g.Run(1)
	scenetest.Same(t, "phase", readout(t, g, "Van", "phase"), "ready")
}

func TestRestockWaitsForTheNextUpdate(t *testing.T) {
	g := playVan(t, `"uses":1`)
	g.Run(10)
	before := string(g.Get("Van"))
	g.Send(restock, `{"uses":9,"weapons":["a"]}`)
	scenetest.Same(t, "van", string(g.Get("Van")), before)
	scenetest.Same(t, "car visible", g.Visible("Car"), false)
}

func TestWaitingRestocksAddUpAndSurviveASnapshot(t *testing.T) {
	g := playVan(t, quickLoop)
	g.Send(restock, `{"weapons":["a"]}`)
	g.Send(restock, `{"uses":2}`)
	fork := g.Fork()
	g.Run(100)
	fork.Run(100)
	scenetest.Same(t, "weapons", weapons(fork), []string{"a", "a"})
	scenetest.Same(t, "hash", fork.Hash(), g.Hash())
}

func TestRestockRefusesANegativeAllowance(t *testing.T) {
	if playVan(t, ``).Emit(restock, []byte(`{"uses":-1}`)) == nil {
		t.Fatal("it was accepted")
	}
}

func TestEditingUsesRefillsNothingUntilARestock(t *testing.T) {
	g := playVan(t, quickLoop+`,"uses":1`)
	g.RunUntil("weaponsVan.spent")
	notes, err := g.Set("Van", "WeaponsVan", "uses", []byte(`3`))
	must(t, err)
	scenetest.Same(t, "notes", len(notes), 1)
	g.Run(100)
	scenetest.Same(t, "swaps", len(weapons(g)), 1)
	g.Send(restock, `{"entityId":"Van"}`)
	g.Run(100)
	scenetest.Same(t, "swaps", len(weapons(g)), 4)
}
