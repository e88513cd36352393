package components_test

import (
	"fmt"
	"log"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/components/combat"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
)

// Each family's package has its components' structs, and the functions and events that they share.
func ExampleRegistry() {
	game := engine.New(components.Registry())
	if _, err := game.Load([]byte(`{"Barrel": {"components": {"MeshPrimitive": {}, "Health": {"hp": 30, "maxHp": 30}}}}`)); err != nil {
		log.Fatal(err)
	}
	w := game.World()
	barrel := w.Find("Barrel")
	combat.Damage(w, barrel, 0, 12)
	fmt.Println(ecs.Get[combat.Health](w, barrel).HP)
	// Output: 18
}
