package combat_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components/combat"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

// carKind writes the components of a car that faces +Z.
type carKind func(x, z, speed float64, controlled bool) string

func arcade(x, z, speed float64, controlled bool) string {
	return fmt.Sprintf(`"MeshPrimitive": {"width": 1.8, "depth": 4, "position": [%g, 0.5, %g]},
		"CarDrive": {"speed": %g, "controlled": %t}`, x, z, speed, controlled)
}

func sprung(x, z, speed float64, controlled bool) string {
	return fmt.Sprintf(`"Vehicle": {"position": [%g, 0.9, %g], "rotation": [0, 3.141592653589793, 0], "speed": %g, "controlled": %t}`, x, z, speed, controlled)
}

func onBothCars(t *testing.T, test func(t *testing.T, car carKind)) {
	t.Run("CarDrive", func(t *testing.T) { test(t, arcade) })
	t.Run("Vehicle", func(t *testing.T) { test(t, sprung) })
}

func entity(id, tag string, components ...string) string {
	return fmt.Sprintf(`%q: {"tags": [%q], "components": {%s}}`, id, tag, strings.Join(components, ","))
}

func scene(entities ...string) string {
	ground := entity("Ground", "ground", `"MeshPrimitive": {"width": 4000, "depth": 4000, "position": [0, -0.5, 0]}, "Physics": {"motionType": "static"}`)
	return "{" + strings.Join(append(entities, ground), ",") + "}"
}

func play(t *testing.T, entities ...string) *scenetest.Game {
	t.Helper()
	return scenetest.Play(t, scene(entities...))
}

// player stands at the origin with a weapon.
func player(car carKind, speed float64, mount string) string {
	return entity("Car", "player", car(0, 0, speed, true), `"Health": {"hp": 100}, "WeaponMount": {`+mount+`}`)
}

func enemy(id string, car carKind, x, z, speed float64) string {
	return entity(id, "enemy", car(x, z, speed, false), `"Health": {"hp": 100}`)
}

func wall(z float64) string {
	return entity("Wall", "wall", fmt.Sprintf(`"MeshPrimitive": {"width": 40, "height": 6, "depth": 0.02, "position": [0, 3, %g]}, "Physics": {"motionType": "static"}`, z))
}

func hp(g *scenetest.Game, id string) float64 {
	return ecs.Get[combat.Health](g.World(), g.World().Find(id)).HP
}

func velocity(g *scenetest.Game, id string) geom.Vec3 {
	return physics.Of(g.World(), g.World().Find(id)).Velocity
}

func fire(g *scenetest.Game, id string) { g.Send("weapon.fire", `{"entityId": "`+id+`"}`) }

// names lists the logged events that start with a prefix.
func names(g *scenetest.Game, prefix string) (found []string) {
	for _, event := range g.Log {
		if strings.HasPrefix(event.Name, prefix) {
			found = append(found, event.Name)
		}
	}
	return found
}
