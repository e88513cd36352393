package driving_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
)

const (
	drivenCar = `"Car":{"tags":["player"],"components":{"MeshPrimitive":{"position":[0,0.5,-2]},"CarDrive":{}}}`
	// A van with these swaps a standing car for ever: in on tick 1, out on 7, in on 13, out on 19...
	quickLoop = `"exitForward":1,"holdSeconds":0.1,"cooldownSeconds":0.1`
)

func van(id, props string) string {
	return `"` + id + `":{"components":{"MeshPrimitive":{"position":[0,1.3,0]},"WeaponsVan":{` + props + `}}}`
}

func car(id, position string) string {
	return `"` + id + `":{"tags":["player"],"components":{"MeshPrimitive":{"position":[` + position + `]}}}`
}

func play(t *testing.T, entities ...string) *scenetest.Game {
	return scenetest.Play(t, `{`+strings.Join(entities, ",")+`}`)
}

// playVan starts with a standing car in range of a van at the origin.
func playVan(t *testing.T, props string) *scenetest.Game {
	return play(t, van("Van", props), car("Car", `1,0.5,-2`))
}

// story lists what the vans emitted, as "1 captured, 55 released".
func story(g *scenetest.Game) string {
	var told []string
	for _, event := range g.Log {
		if name, ours := strings.CutPrefix(event.Name, "weaponsVan."); ours && name != "restock" {
			told = append(told, fmt.Sprint(event.Tick, " ", name))
		}
	}
	return strings.Join(told, ", ")
}

func weapons(g *scenetest.Game) (names []string) {
	for _, event := range g.Events("weaponsVan.armed") {
		names = append(names, event.Data["weapon"].(string))
	}
	return names
}

func readout(t *testing.T, g *scenetest.Game, id, name string) any {
	return get(t, g, id).State["WeaponsVan"][name]
}

func TestTheExampleSceneIsDrivenThroughThreeSwaps(t *testing.T) {
	g := scenetest.Play(t, scenetest.Shipped(t, "weapons-van.json"))
	for swap := range 3 {
		for g.Visible("Car") && g.Tick() < 3000 {
			steerAt(g, g.Position("Van"))
		}
		g.Send("input.released", `{}`)
		hidden := 0
		for ; !g.Visible("Car") && hidden < 100; hidden++ {
			g.Run(1)
		}
		scenetest.Same(t, "ticks hidden", hidden, 54)
		scenetest.Same(t, "position", g.Position("Car"), geom.Vec3{X: 6, Y: 0.5, Z: 69})
		scenetest.Same(t, "spent", len(g.Events("weaponsVan.spent")) == 1, swap == 2)
		hold(g, "KeyW", 120)
	}
	scenetest.Same(t, "weapons", weapons(g), []string{"machinegun", "missiles", "oilSlick"})
	for name, want := range map[string]fields{
		"captured": {"entityId": "Car", "vanEntityId": "Van"},
		"released": {"entityId": "Car", "vanEntityId": "Van", "x": 6.0, "z": 69.0},
		"armed":    {"entityId": "Car", "vanEntityId": "Van", "weapon": "machinegun", "ammo": 30.0},
		"spent":    {"entityId": "Van"},
	} {
		scenetest.Same(t, name, g.Events("weaponsVan." + name)[0].Data, want)
	}
}

func TestOneRoughPressOfLeftReachesTheExampleVan(t *testing.T) {
	for ticks := 6; ticks <= 12; ticks++ {
		g := scenetest.Play(t, scenetest.Shipped(t, "weapons-van.json"))
		g.Press("KeyW")
		g.Run(40)
		hold(g, "KeyA", ticks)
		g.Run(180)
		scenetest.Same(t, fmt.Sprint("captures after a press of ", ticks, " ticks"), len(g.Events("weaponsVan.captured")), 1)
	}
}

func TestVanDefaults(t *testing.T) {
	scenetest.Same(t, "props", get(t, playVan(t, ``), "Van").Components["WeaponsVan"], fields{
		"hitRadius": 3.5, "holdSeconds": 0.9, "cooldownSeconds": 2.0, "uses": 0.0, "exitForward": 8.0, "exitSide": 0.0,
		"captureTag": "player", "weapons": []any{"machinegun", "missiles", "oilSlick", "smokeScreen"},
		"ammo": 30.0, "hideWhileHeld": true,
	})
}

func TestPhasesRunReadyHoldingCooldownReady(t *testing.T) {
	g := playVan(t, ``)
	for _, c := range []struct {
		tick  int
		phase any
	}{{0, "ready"}, {1, "holding"}, {54, "holding"}, {55, "cooldown"}, {174, "cooldown"}, {175, "ready"}} {
		g.Run(c.tick - g.Tick())
		scenetest.Same(t, fmt.Sprint("phase at tick ", c.tick), readout(t, g, "Van", "phase"), c.phase)
	}
}

func TestTheLastSwapIsReleasedArmedSpentAndSpentIsTerminal(t *testing.T) {
	g := playVan(t, quickLoop+`,"uses":2`)
	g.Run(300)
	scenetest.Same(t, "events", story(g), "1 captured, 7 released, 7 armed, 13 captured, 19 released, 19 armed, 19 spent")
	scenetest.Same(t, "phase", readout(t, g, "Van", "phase"), "spent")
	scenetest.Same(t, "uses left", readout(t, g, "Van", "usesLeft"), 0.0)
}

func TestZeroUsesIsUnlimited(t *testing.T) {
	g := playVan(t, quickLoop)
	g.Run(1200)
	scenetest.Same(t, "swaps", len(weapons(g)), 100)
	scenetest.Same(t, "uses left", readout(t, g, "Van", "usesLeft"), nil)
}

func TestTheStockWrapsRound(t *testing.T) {
	g := playVan(t, quickLoop+`,"weapons":["a","b"]`)
	g.Run(60)
	scenetest.Same(t, "weapons", weapons(g), []string{"a", "b", "a", "b", "a"})
}

func TestAStockShortenedInPlayStillWraps(t *testing.T) {
	g := playVan(t, quickLoop)
	g.Run(36)
	g.Tweak("Van", "WeaponsVan", "weapons", `["only"]`)
	scenetest.Same(t, "weapon", g.RunUntil("weaponsVan.armed").Data["weapon"], "only")
}

func TestAnEmptyStockArmsWithAnEmptyNameAndEchoesTheAmmo(t *testing.T) {
	armed := playVan(t, `"weapons":[],"ammo":7`).RunUntil("weaponsVan.armed")
	scenetest.Same(t, "armed", armed.Data, fields{"entityId": "Car", "vanEntityId": "Van", "weapon": "", "ammo": 7.0})
}

func TestRangeIsInclusiveAndAlongTheGround(t *testing.T) {
	for position, want := range map[string]string{`3,90,4`: "1 captured", `3,0,4.000001`: ""} {
		g := play(t, van("Van", `"hitRadius":5`), car("Car", position))
		g.Run(1)
		scenetest.Same(t, position, story(g), want)
	}
}

func TestAVanServesItsTagAndNeverItself(t *testing.T) {
	g := playVan(t, `"captureTag":"truck"`)
	g.World().AddTag(g.World().Find("Van"), "truck")
	g.Run(5)
	scenetest.Same(t, "events", story(g), "")
	g.World().AddTag(g.World().Find("Car"), "truck")
	scenetest.Same(t, "taken", g.RunUntil("weaponsVan.captured").Data["entityId"], "Car")
}

func TestACarShovedOutOfRangeIsStillHeldInFull(t *testing.T) {
	g := playVan(t, ``)
	g.Run(5)
	put(g, "Car", geom.Vec3{X: 500})
	g.Run(50)
	scenetest.Same(t, "events", story(g), "1 captured, 55 released, 55 armed")
	scenetest.Same(t, "position", g.Position("Car"), geom.Vec3{Z: 8})
}

func TestAnExitInsideHitRadiusWaitsOutTheCooldown(t *testing.T) {
	g := playVan(t, `"exitForward":2`)
	g.Run(175)
	scenetest.Same(t, "events", story(g), "1 captured, 55 released, 55 armed, 175 captured")
}

func TestZeroTimesMakeAtMostOneStepATick(t *testing.T) {
	g := playVan(t, `"exitForward":0,"holdSeconds":0,"cooldownSeconds":0`)
	g.Run(3)
	scenetest.Same(t, "events", story(g), "1 captured, 2 released, 2 armed, 3 captured")
}

func TestTheCarIsWrittenExactlyTwice(t *testing.T) {
	g := playVan(t, ``)
	writes := map[int]geom.Vec3{}
	for range 100 {
		nudged := g.Position("Car").Add(geom.Vec3{X: 0.25}) // so that pinning the car would show
		put(g, "Car", nudged)
		if g.Run(1); g.Position("Car") != nudged {
			writes[g.Tick()] = g.Position("Car")
		}
	}
	scenetest.Same(t, "writes", writes, map[int]geom.Vec3{1: {Y: 0.5}, 55: {Y: 0.5, Z: 8}})
}

func TestAHiddenCarDrivesOnAndKeepsItsHeightHeadingAndSpeed(t *testing.T) {
	g, free := play(t, van("Van", ``), drivenCar), play(t, drivenCar)
	for _, each := range []*scenetest.Game{g, free} {
		each.Press("KeyW")
		hold(each, "KeyA", 54)
	}
	scenetest.Between(t, "distance driven out of sight", g.Position("Car").Len(), 3, 10)
	scenetest.Same(t, "height", g.Position("Car").Y, 0.5)
	g.Run(1)
	free.Run(1)
	scenetest.Same(t, "the release is the last word of its tick", g.Position("Car"), geom.Vec3{Y: 0.5, Z: 8})
	scenetest.Same(t, "heading", yaw(t, g), yaw(t, free))
	scenetest.Same(t, "speed", speed(t, g), speed(t, free))
	scenetest.Between(t, "speed", speed(t, g), 10, 15)
}

func TestTheExitCountsFromTheCentreAlongTheHeadingWithExitSideToTheRight(t *testing.T) {
	for yaw, want := range map[float64]geom.Vec3{
		0: {X: -2, Y: 0.5, Z: 8}, math.Pi / 2: {X: 8, Y: 0.5, Z: 2}, math.Pi: {X: 2, Y: 0.5, Z: -8},
	} {
		g := playVan(t, `"exitSide":2`)
		g.Tweak("Van", "MeshPrimitive", "depth", `30`)
		g.Tweak("Van", "MeshPrimitive", "rotation", fmt.Sprint(`[0,`, yaw, `,0]`))
		g.RunUntil("weaponsVan.released")
		near(t, fmt.Sprint("exit at yaw ", yaw), g.Position("Car"), want)
	}
}

func TestPositionsAreReadLive(t *testing.T) {
	g := playVan(t, ``)
	put(g, "Car", geom.Vec3{X: 50})
	g.Run(10)
	scenetest.Same(t, "events while only the authored position is in range", story(g), "")
	put(g, "Van", geom.Vec3{X: 51})
	g.Run(1)
	put(g, "Van", geom.Vec3{X: 70})
	g.RunUntil("weaponsVan.released")
	scenetest.Same(t, "exit of a van that moved on", g.Position("Car"), geom.Vec3{X: 70, Z: 8})
}

func TestHideWhileHeldFalseLeavesTheCarInSight(t *testing.T) {
	g := playVan(t, `"hideWhileHeld":false`)
	for range 55 {
		g.Run(1)
		scenetest.Same(t, "visible", g.Visible("Car"), true)
	}
	scenetest.Same(t, "events", story(g), "1 captured, 55 released, 55 armed")
}

func TestHideWhileHeldIsLive(t *testing.T) {
	g := playVan(t, ``)
	g.Run(5)
	for _, hide := range []bool{false, true} {
		g.Tweak("Van", "WeaponsVan", "hideWhileHeld", fmt.Sprint(hide))
		scenetest.Same(t, "visible", g.Visible("Car"), !hide)
	}
}

func TestCamerasFollowTheVanWhileTheCarIsHidden(t *testing.T) {
	g := playVan(t, ``)
	g.Run(1)
	put(g, "Car", geom.Vec3{X: 100})
	near(t, "camera target", g.Picture().Camera.Target.Mul(geom.Vec3{X: 1, Z: 1}), geom.Vec3{})
}

func TestTheNearestOfTwoCarsIsTaken(t *testing.T) {
	g := play(t, van("Van", ``), car("Far", `3,0,0`), car("Near", `0,0,1`), car("AsNear", `1,0,0`))
	scenetest.Same(t, "taken", g.RunUntil("weaponsVan.captured").Data["entityId"], "Near")
	scenetest.Same(t, "others visible", g.Visible("Far") && g.Visible("AsNear"), true)
}
