package combat_test

import (
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
)

func TestABulletWaitsATickThenFliesLevelUntilItsTimeIsUp(t *testing.T) {
	g := play(t, entity("Shot", "bullet", `"MeshPrimitive": {}, "Bullet": {"direction": [0, 5, 2], "speed": 30, "lifetime": 0.5}`),
		entity("Spark", "spark", `"MeshPrimitive": {}, "Flash": {}`))
	g.Run(4)
	scenetest.Same(t, "after four ticks", []any{g.Position("Shot"), g.Active("Spark")}, []any{geom.Vec3{Z: 3}, true})
	g.Run(1)
	scenetest.Same(t, "the flash after five", g.Active("Spark"), false)
	scenetest.Same(t, "the bullet's end", g.RunUntil("entity.destroyed").Tick, 31)
}

func TestAPoolsBulletHitsTheFirstLivingEnemyUnlessSomethingEndsIt(t *testing.T) {
	target := func(id, x string) string {
		return entity(id, "enemy", `"MeshPrimitive": {"position": [`+x+`, 7, 0.75]}, "Health": {}`)
	}
	for extra, want := range map[string]float64{
		`"BulletPool": {}`:                                  8,
		`"BulletPool": {"arenaHalfWidth": 3}`:               10,
		`"BulletPool": {}, "Obstacle": {"center": [15, 0]}`: 10,
	} {
		g := play(t, entity("Gun", "gun", extra), target("Behind", "20"), target("First", "18"), target("Dying", "12"))
		g.World().AddTag(g.World().Find("Dying"), "dying")
		g.Send("bulletPool.fire", `{"dx": 1, "speed": 660, "damage": 2}`)
		g.Run(5)
		scenetest.Same(t, "hp with "+extra, []float64{hp(g, "Dying"), hp(g, "First"), hp(g, "Behind")}, []float64{10, want, 10})
		scenetest.Same(t, "bullets in flight", g.Stats().Pools["bullet"].Live, 0)
	}
}

func TestTheBulletPoolFollowsItsComponent(t *testing.T) {
	g := scenetest.Play(t, scenetest.Shipped(t, "bullets.json"))
	scenetest.Same(t, "ready", g.Events("bulletPool.ready")[0].Data["size"], any(12.0))
	g.Press("Space")
	g.Run(5)
	g = g.Fork()
	g.Run(90)
	scenetest.Same(t, "hp", []float64{hp(g, "Sheltered"), hp(g, "Exposed"), hp(g, "Yours")}, []float64{6, 4, 5})
	g.Tweak("YourGun", "BulletPool", "poolSize", "3")
	g.Run(1)
	scenetest.Same(t, "the new size", g.Stats().Pools["bullet"].Size, 3)
	g.World().Remove(g.World().Find("YourGun"))
	g.Run(1)
	scenetest.Same(t, "pools", len(g.Stats().Pools), 2)
}

func TestTheScenesOwnPoolOfBulletsWinsWhereverItIsWritten(t *testing.T) {
	const gun = `"Gun": {"components": {"BulletPool": {}}}`
	const own = `"bullet": {"components": {"Pool": {"size": 3}, "MeshPrimitive": {}, "Bullet": {}}}`
	added := scenetest.Play(t, "{"+gun+"}")
	added.Run(1)
	if diagnostics, err := added.Reload([]byte("{" + gun + "," + own + "}")); err != nil || len(diagnostics) > 0 {
		t.Fatal(err, diagnostics)
	}
	for _, g := range []*scenetest.Game{scenetest.Play(t, "{"+gun+","+own+"}"), scenetest.Play(t, "{"+own+","+gun+"}"), added.Fork()} {
		g.Send("bulletPool.fire", `{"dx": 1, "speed": 60}`)
		g.Run(3)
		shot := g.Position("bullet-0").Add(g.Position("bullet-1")).Add(g.Position("bullet-2"))
		scenetest.Same(t, "the pool's size, and the shot", []any{g.Stats().Pools["bullet"].Size, shot}, []any{3, geom.Vec3{X: 2}})
		if _, err := g.Reload([]byte("{" + gun + "}")); err != nil {
			t.Fatal(err)
		}
		g.Run(1)
		scenetest.Same(t, "its size without the scene's own", g.Stats().Pools["bullet"].Size, 50)
	}
}
