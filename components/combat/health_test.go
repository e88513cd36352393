package combat_test

import (
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
)

func dummy(t *testing.T, health string, more ...string) *scenetest.Game {
	t.Helper()
	return play(t, entity("Dummy", "enemy", append(more, `"MeshPrimitive": {"position": [0, 1, 0]}, "Health": {`+health+`}`)...))
}

func hurt(g *scenetest.Game, damage string) {
	g.Send("health.damage", `{"entityId": "Dummy", "damage": `+damage+`}`)
}

func TestDamageFloorsAtZeroAndHealingRevives(t *testing.T) {
	g := dummy(t, `"hp": 4`)
	g.Send("health.heal", `{"entityId": "Dummy"}`)
	for _, damage := range []string{"0", "-3", "9", "1"} {
		hurt(g, damage)
	}
	g.Send("health.heal", `{"entityId": "Dummy", "amount": 50}`)
	scenetest.Same(t, "the hit", g.Events("health.damaged")[0].Data, map[string]any{"entityId": "Dummy", "hp": 0.0, "maxHp": 4.0, "damage": 9.0, "sourceId": ""})
	scenetest.Same(t, "the cure", g.Events("health.healed")[0].Data, map[string]any{"entityId": "Dummy", "hp": 4.0, "maxHp": 4.0, "amount": 50.0})
	scenetest.Same(t, "counts", []int{len(g.Events("health.damaged")), len(g.Events("health.died")), len(g.Events("health.healed"))}, []int{1, 1, 1})
}

func TestPatchingHPKeepsTheLimit(t *testing.T) {
	g := dummy(t, `"hp": 20`)
	g.Run(1)
	if err := g.Patch("Dummy", "Health", []byte(`{"hp": 5}`)); err != nil {
		t.Fatal(err)
	}
	g.Send("health.heal", `{"entityId": "Dummy", "amount": 50}`)
	scenetest.Same(t, "hp", hp(g, "Dummy"), 20.0)
}

func TestSafetyIsCountedInTicks(t *testing.T) {
	g := dummy(t, `"invulnSeconds": 0.9`)
	for range 60 {
		hurt(g, "1")
		g.Run(1)
	}
	scenetest.Same(t, "the second hit", g.Events("health.damaged")[1].Tick, 54)
}

func TestRespawningIsAtOnceAndSafeForASecond(t *testing.T) {
	g := dummy(t, `"respawnPosition": [5, 1, 5]`, `"Destructible": {}`)
	hurt(g, "10")
	scenetest.Same(t, "events", names(g, "health."), []string{"health.damage", "health.damaged", "health.died", "health.respawned"})
	g.Run(59)
	hurt(g, "1")
	scenetest.Same(t, "hp and place", []any{hp(g, "Dummy"), g.Position("Dummy")}, []any{10.0, geom.Vec3{X: 5, Y: 1, Z: 5}})
	g.Run(1)
	hurt(g, "1")
	scenetest.Same(t, "hp", hp(g, "Dummy"), 9.0)
}

func TestOnlyAHardCrashHurts(t *testing.T) {
	onBothCars(t, func(t *testing.T, car carKind) {
		for speed, want := range map[float64][2]float64{6: {100, 100}, 20: {85, 88}} {
			g := play(t, entity("Car", "player", car(0, 0, speed, true), `"Health": {"hp": 100, "crashDamage": 1}`), wall(3))
			g.Run(60)
			scenetest.Between(t, "contacts", float64(len(g.Events("physics.contact.began"))), 1, 3)
			scenetest.Between(t, "hp", hp(g, "Car"), want[0], want[1])
		}
	})
}

func TestTheBarShowsWhatIsLeftOnceHurt(t *testing.T) {
	g := dummy(t, "", `"HealthBar": {}`)
	strips := func() (spans [][2]float64) {
		for _, sprite := range g.Picture().Sprites {
			scenetest.Same(t, "its place", sprite.Position, geom.Vec3{Y: 2})
			spans = append(spans, [2]float64(sprite.Params[2:]))
		}
		return spans
	}
	scenetest.Same(t, "at full health", len(strips()), 0)
	hurt(g, "7.5")
	g.Run(120)
	scenetest.Same(t, "from the left", strips(), [][2]float64{{0, 0.25}, {0.25, 1}})
	g.Tweak("Dummy", "HealthBar", "fillFromLeft", "false")
	scenetest.Same(t, "from the right", strips(), [][2]float64{{0.75, 1}, {0, 0.75}})
}

func TestAWrecksPiecesFlyLandAndReturnToTheirPool(t *testing.T) {
	for _, motion := range []string{`"Debris": {}`, `"Physics": {"restitution": 0.1}`} {
		g := play(t, entity("Dummy", "enemy", `"MeshPrimitive": {"width": 4, "depth": 4, "position": [0, 1, 0]}, "Health": {}, "Destructible": {"pool": "Shards", "pieces": 6}`),
			entity("Shards", "debris", `"Pool": {"size": 8}, "MeshPrimitive": {"scale": 0.2}, "Lifetime": {"remaining": 4}`, motion))
		hurt(g, "10")
		g.Run(15)
		scenetest.Same(t, "the wreck and its pieces", []any{g.Active("Dummy"), g.Stats().Pools["Shards"].Live}, []any{false, 6})
		scenetest.Between(t, "a piece in the air", g.Position("Shards-7").Y, 1.2, 5)
		g.Run(200)
		scenetest.Between(t, "a piece on the ground", g.Position("Shards-7").Y, 0, 0.2)
		g.Run(25)
		scenetest.Same(t, "pieces left", g.Stats().Pools["Shards"].Live, 0)
	}
}
