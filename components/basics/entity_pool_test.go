package basics_test

import (
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
)

const hostedPool = `{"Host": {"components": {"MeshPrimitive": {}, "EntityPool": {"pool": "foe", "size": 2, "tags": ["enemy"],
"components": {"MeshPrimitive": {}, "Mover": {"velocity": [60, 0, 0]}}}}}}`

func TestEntityPoolHandsOutItsInnerBlueprintAndKeepsItsHost(t *testing.T) {
	g := scenetest.Play(t, hostedPool)
	g.Send("entityPool.spawn", `{"pool": "foe", "x": 1, "y": 2, "z": 3}`)
	g = g.Fork()
	g.Tweak("Host", "MeshPrimitive", "position", `[9, 9, 9]`)
	g.Run(1)
	scenetest.Same(t, "place", g.Position("foe-1"), geom.Vec3{X: 2, Y: 2, Z: 3})
	scenetest.Same(t, "tags", g.World().Tags(g.World().Find("foe-1")), []string{"enemy"})
	scenetest.Same(t, "host", g.Active("Host"), true)

	g.Tweak("Host", "EntityPool", "components", `{"MeshPrimitive": {}, "Mover": {"velocity": [0, 60, 0]}}`)
	g.Run(1)
	scenetest.Same(t, "place after an edit", g.Position("foe-1"), geom.Vec3{X: 2, Y: 3, Z: 3})
	g.Send("entityPool.release", `{"entityId": "foe-1"}`)
	scenetest.Same(t, "released", len(g.Events("entityPool.released")), 1)

	g.Tweak("Host", "EntityPool", "size", `0`)
	g.Send("entityPool.spawn", `{"pool": "foe", "x": 0}`)
	scenetest.Same(t, "ready", g.Events("entityPool.ready")[0].Data, map[string]any{"pool": "foe", "size": 0.0})
	scenetest.Same(t, "exhausted", len(g.Events("entityPool.exhausted")), 1)
	scenetest.Same(t, "entities", g.Entities(), []string{"Host"})
}

func TestEntityPoolLocatesMistakesInsideIt(t *testing.T) {
	g := scenetest.Play(t, hostedPool)
	for wrong, want := range map[string]string{
		`"Movr": {}`:                       `2:37: warning: unknown component "Movr"`,
		`"Mover": {"range": -1}`:           `2:56: error: `,
		`"Pool": {}`:                       `2:37: error: a pool cannot hold another`,
		`"EntityPool": {"components": {}}`: `error: a pool cannot hold another`,
		`"Sound": {"src": "gone.wav"}`:     `warning: the sound "gone.wav" did not load`,
	} {
		found := g.Check([]byte(strings.Replace(hostedPool, `"Mover": {"velocity": [60, 0, 0]}`, wrong, 1)))
		if len(found) != 1 || !strings.Contains(found[0].Format("scene"), want) {
			t.Errorf("%s: got %v, want %s", wrong, found, want)
		}
	}
}

func TestRenamingReachesIntoAnEntityPool(t *testing.T) {
	const before = `{
"Rock": {"components": {"Pool": {}}},
"Player": {"components": {}},
"Host": {"components": {"EntityPool": {"pool": "", "components": {"Destructible": {"pool": "Rock"}, "VanRunDirector": {"seconds": 9}}}}},
"Gun": {"components": {"Spawner": {"pool": "Host"}}}}`
	for _, c := range []struct{ id, old, followed string }{
		{"Rock", `"pool": "Rock"`, `"pool": "New"`},
		{"Player", `"seconds": 9`, `"seconds": 9, "player": "New"`}, // named by default
		{"Host", `"pool": "Host"`, `"pool": "New"`},
	} {
		g := scenetest.Play(t, before)
		if _, err := g.Edit([]byte(`[{"op": "rename", "id": "`+c.id+`", "to": "New"}]`), ""); err != nil {
			t.Fatal(err)
		}
		scenetest.Same(t, "after renaming "+c.id, g.Source(), strings.NewReplacer(`"`+c.id+`":`, `"New":`, c.old, c.followed).Replace(before))
	}
}

func TestObstacleSceneLetsBulletsPastOnlyWhileTheWallIsAway(t *testing.T) {
	g := scenetest.Play(t, scenetest.Shipped(t, "obstacle.json"))
	g.Tweak("Wall", "Mover", "velocity", `[0, 0, 0]`)
	furthest := func() (x float64) {
		for range 120 {
			g.Run(1)
			for _, id := range g.Entities() {
				if strings.HasPrefix(id, "shot-") && g.Active(id) {
					x = max(x, g.Position(id).X)
				}
			}
		}
		return x
	}
	scenetest.Between(t, "behind the wall", furthest(), 0.4, 0.7)
	g.Tweak("Wall", "MeshPrimitive", "position", `[1, 0.8, 4]`)
	scenetest.Between(t, "past it", furthest(), 6, 8)
}
