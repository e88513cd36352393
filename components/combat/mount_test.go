package combat_test

import (
	"testing"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

func van(z, props string) string {
	return entity("Van", "van", `"MeshPrimitive": {"position": [0, 1, `+z+`]}, "WeaponsVan": {"uses": 1, `+props+`}`)
}

func TestAVanArmsACarThatHasNoMountAndAmmoRunsOut(t *testing.T) {
	onBothCars(t, func(t *testing.T, car carKind) {
		g := play(t, entity("Car", "player", car(0, 0, 0, true)), van("2", `"ammo": 3`))
		g.Press("Space")
		armed := g.RunUntil("weapon.changed")
		scenetest.Same(t, "the HUD's news", armed.Data, map[string]any{"entityId": "Car", "weapon": "machinegun", "label": "Machine gun", "ammo": 3.0})
		g.Run(60)
		var shots [][2]int
		for _, fired := range g.Events("weapon.fired.machinegun") {
			shots = append(shots, [2]int{fired.Tick - armed.Tick, int(fired.Data["ammo"].(float64))})
		}
		scenetest.Same(t, "ticks and ammo", shots, [][2]int{{0, 2}, {6, 1}, {12, 0}})
		scenetest.Same(t, "empties", len(g.Events("weapon.empty")), 1)
	})
}

func TestAVansAmmoIsScaledAndAnUnknownWeaponDoesNotFire(t *testing.T) {
	g := play(t, player(arcade, 0, `"missiles": {"ammoScale": 0.2}`), van("2", `"weapons": ["missiles"]`))
	g.RunUntil("weaponsVan.armed")
	scenetest.Same(t, "ammo", g.Events("weapon.changed")[1].Data["ammo"], any(6.0))
	g.Send("weapon.arm", `{"entityId": "Car", "weapon": "harpoon"}`)
	fire(g, "Car")
	scenetest.Same(t, "shots", len(g.Events("weapon.fired")), 0)
}

func TestOnlyThePlayersCarFiresOnTheButton(t *testing.T) {
	onBothCars(t, func(t *testing.T, car carKind) {
		g := play(t, player(car, 0, `"weapon": "machinegun"`), entity("Rival", "enemy", car(9, 0, 0, false), `"WeaponMount": {"weapon": "machinegun"}`))
		g.Send("gamepad.changed", `{"buttons": [1]}`)
		g.Run(2)
		scenetest.Same(t, "shots", len(g.Events("weapon.fired")), 1)
		scenetest.Same(t, "who", g.Events("weapon.fired")[0].Data["entityId"], any("Car"))
	})
}

func TestAHiddenCarNeitherFiresNorIsHit(t *testing.T) {
	onBothCars(t, func(t *testing.T, car carKind) {
		gunner := entity("Gunner", "enemy", car(0, -15, 0, false), `"WeaponMount": {"weapon": "machinegun"}`)
		bomber := entity("Bomber", "enemy", car(0, -8, 0, false), `"WeaponMount": {"weapon": "missiles", "teamTag": "enemy"}`)
		g := play(t, player(car, 0, `"weapon": "machinegun"`), van("0", `"holdSeconds": 9`), gunner, bomber, wall(4))
		g.Tweak("Gunner", "WeaponMount", "teamTag", `"enemy"`)
		g.RunUntil("weaponsVan.captured")
		g.Press("Space")
		fire(g, "Gunner")
		fire(g, "Bomber")
		g.Send("health.damage", `{"entityId": "Car", "damage": 5}`)
		g.RunUntil("weapon.exploded")
		scenetest.Same(t, "shots", len(g.Events("weapon.fired")), 2)
		scenetest.Same(t, "hits", len(g.Events("weapon.hit")), 1)
		scenetest.Same(t, "what stopped the round", g.Events("weapon.hit")[0].Data["entityId"], any("Wall"))
		scenetest.Same(t, "hp", hp(g, "Car"), 100.0)
	})
}

func TestABattleAllocatesNothingAndAddsNoEntity(t *testing.T) {
	gunner := func(weapon string, x float64) string {
		return entity(weapon, "player", sprung(x, 0, 0, true), `"WeaponMount": {"weapon": "`+weapon+`", "unlimited": true, "smokeScreen": {"radius": 1}}`)
	}
	game := engine.New(components.Registry())
	_, err := game.Load([]byte(scene(gunner("machinegun", 0), gunner("missiles", 4), gunner("oilSlick", 20), gunner("smokeScreen", 30),
		entity("Crate", "enemy", `"MeshPrimitive": {"position": [0, 1, 30]}, "Health": {"hp": 5, "respawnPosition": [0, 1, 30]}, "HealthBar": {}, "Destructible": {"pool": "Shards"}`),
		entity("Shards", "debris", `"Pool": {}, "MeshPrimitive": {}, "Debris": {}, "Lifetime": {"remaining": 1}`),
		entity("Camera", "camera", `"ChaseCamera": {}, "CameraShake": {}`))))
	if err != nil || game.Emit("keyboard.keydown", []byte(`{"code": "Space"}`)) != nil {
		t.Fatal(err)
	}
	entities, sprites := game.Stats().Entities, 0
	battle := func() {
		for range 900 {
			if err := game.Step(1); err != nil {
				t.Fatal(err)
			}
			if _, err := game.Draw(1.6); err != nil {
				t.Fatal(err)
			}
			sprites = max(sprites, len(game.List().Sprites))
		}
	}
	battle()
	allocs.None(t, "a battle", 1, battle)
	scenetest.Same(t, "entities", game.Stats().Entities, entities)
	scenetest.Between(t, "sprites", float64(sprites), 80, 250)
}

func TestTheRangeCanBeCleared(t *testing.T) {
	g := scenetest.Play(t, scenetest.Shipped(t, "weapons.json"))
	g.Press("Space")
	scenetest.Same(t, "the first wreck", g.RunUntil("destructible.destroyed").Data["entityId"], any("NearTarget"))
	g.Release("Space")
	g.Send("weapon.clear", `{}`)
	hits := len(g.Events("weapon.hit"))
	g.Run(120)
	scenetest.Same(t, "hits after clearing", len(g.Events("weapon.hit")), hits)
}

func TestTheRangesHunterShootsBackUntilSmokeHidesThePlayer(t *testing.T) {
	g := scenetest.Play(t, scenetest.Shipped(t, "weapons.json"))
	g.Tweak("Car", "Vehicle", "position", "[0, 1, -85]")
	scenetest.Same(t, "the attacker", g.RunUntil("health.damaged").Data["sourceId"], any("Hunter"))
	g.Send("weapon.arm", `{"entityId": "Car", "weapon": "smokeScreen"}`)
	g.Press("Space")
	g.Run(60)
	shots := len(g.Events("weapon.fired.machinegun"))
	g.Run(400)
	scenetest.Same(t, "shots since the smoke", len(g.Events("weapon.fired.machinegun")), shots)
}
