package gravity_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/testdata/inside"
)

// eastward reaches a mouth of radius 2 at the origin on its 21st tick.
var eastward = rock(`-4.03,0,0`, `"velocity":[6,0,0]`)

// route lists the jumps so far, as "A>B B>A".
func route(g *scenetest.Game) string {
	var jumps []string
	for _, event := range g.Events(jumped) {
		jumps = append(jumps, fmt.Sprint(event.Data["fromId"], ">", event.Data["toId"]))
	}
	return strings.Join(jumps, " ")
}

func routeAfter(t *testing.T, ticks int, entities ...string) string {
	g := play(t, entities...)
	g.Run(ticks)
	return route(g)
}

func TestTheExampleRockJumpsOnceAndReachesThePlant(t *testing.T) {
	g := scenetest.Play(t, scenetest.Shipped(t, "wormhole.json"))
	g.Run(600)
	scenetest.Same(t, "jumps", route(g), "MouthA>MouthB")
	jump := g.Events(jumped)[0]
	scenetest.Between(t, "tick", float64(jump.Tick), 96, 97)
	scenetest.Same(t, "body", jump.Data["bodyId"], "Rock")
	scenetest.Same(t, "z", point(jump, "").Z, -6)
	scenetest.Same(t, "velocity", point(jump, "v"), geom.Vec3{X: 11})
	scenetest.Same(t, "captures", len(g.Events(captured)), 1)
	scenetest.Same(t, "tick of the capture", g.Events(captured)[0].Tick, 129)
	scenetest.Same(t, "points", g.Events(captured)[0].Data["points"], 100.0)
}

func TestWormholeDefaults(t *testing.T) {
	scenetest.Same(t, "props", props(t, play(t, mouth("A", `0,0,0`, ``)), "A", "Wormhole"),
		fields{"link": "", "radius": 1.6, "color": []any{0.45, 0.75, 1.0}, "spin": 0.3})
}

func TestABodyComesOutAtTheSameSpotWithTheSameVelocity(t *testing.T) {
	aim := rock(`-4,1,-2`, `"velocity":[6,-1,2]`)
	g, straight := play(t, aim, pair), play(t, aim)
	scenetest.Same(t, "velocity", point(g.RunUntil(jumped), "v"), geom.Vec3{X: 6, Y: -1, Z: 2})
	g.Run(100)
	straight.Run(g.Tick())
	near(t, "offset from the straight path", g.Position("Rock").Sub(straight.Position("Rock")), geom.Vec3{Z: 50})
}

func TestEitherEndLeadsToTheOther(t *testing.T) {
	scenetest.Same(t, "jumps", routeAfter(t, 120, pair, rock(`-4,0,50`, `"velocity":[6,0,0]`)), "B>A")
}

func TestAMouthTakesABodyByItsCentre(t *testing.T) {
	for z, want := range map[string]string{`1.99`: "A>B", `2.01`: ""} {
		scenetest.Same(t, "jumps at z "+z, routeAfter(t, 120, pair, rock(`-4,0,`+z, `"velocity":[6,0,0],"radius":3`)), want)
	}
}

func TestASlowRockInTheExitIsNeverBouncedHome(t *testing.T) {
	scenetest.Same(t, "jumps", routeAfter(t, 3600, pair, rock(`-2.01,0,0`, `"velocity":[0.05,0,0]`)), "A>B")
}

func TestTheLatchOpensOnceTheBodyHasLeft(t *testing.T) {
	g := play(t, pair, eastward)
	g.Run(70)
	g.Tweak("Rock", "GravityBody", "velocity", `[-6,0,0]`)
	g.Run(120)
	scenetest.Same(t, "jumps", route(g), "A>B B>A")
}

func TestTheLatchBelongsToTheBody(t *testing.T) {
	g := play(t, pair, rock(`0,0,0`, ``), sphere("Other", `-4,0,50`, `"GravityBody":{"velocity":[6,0,0]}`))
	g.Run(120)
	scenetest.Same(t, "jumps", route(g), "A>B B>A")
	scenetest.Same(t, "the second to jump", g.Events(jumped)[1].Data["bodyId"], "Other")
	scenetest.Same(t, "the latched rock", g.Position("Rock"), geom.Vec3{Z: 50})
}

func TestAWideMouthDoesNotBounceABodyOffANarrowOne(t *testing.T) {
	scenetest.Same(t, "jumps", routeAfter(t, 200, eastward, mouth("A", `0,0,0`, `"link":"x","radius":3`), mouth("B", `0,0,50`, `"link":"x","radius":1`)), "A>B")
}

func TestEndsThatOverlapJumpABodyOnce(t *testing.T) {
	for _, position := range []string{`0,0,0`, `1,0,0`, `0,0,0.5`} {
		scenetest.Same(t, "jumps with B at "+position, routeAfter(t, 200, eastward, mouth("A", `0,0,0`, `"link":"x"`), mouth("B", position, `"link":"x"`)), "A>B")
	}
}

func TestOfTwoMouthsTheNearerTakesTheBody(t *testing.T) {
	scenetest.Same(t, "jumps", routeAfter(t, 10, rock(`1,0,0`, ``), pair, mouth("C", `1.5,0,0`, `"link":"y"`), mouth("D", `0,90,0`, `"link":"y"`)), "C>D")
}

func TestAnExitInsideAnotherPairsMouthLeadsOn(t *testing.T) {
	scenetest.Same(t, "jumps", routeAfter(t, 200, eastward, pair, mouth("C", `0,0,50`, `"link":"y"`), mouth("D", `0,90,0`, `"link":"y"`)), "A>B C>D")
}

func TestALinkHeldByOneMouthOpensNothing(t *testing.T) {
	scenetest.Same(t, "jumps", routeAfter(t, 120, eastward, mouth("A", `0,0,0`, `"link":"x"`), mouth("B", `0,0,50`, `"link":"y"`)), "")
}

func TestALinkHeldByThreeMouthsOpensNothing(t *testing.T) {
	g := play(t, rock(`0,0,0`, ``), pair, mouth("C", `0,0,90`, `"link":"x"`))
	g.Run(10)
	scenetest.Same(t, "jumps", route(g), "")
	g.Tweak("B", "Wormhole", "link", `"other"`)
	g.Run(1)
	scenetest.Same(t, "jumps once two are left", route(g), "A>C")
}

func TestAnEmptyLinkNeverPairs(t *testing.T) {
	scenetest.Same(t, "jumps", routeAfter(t, 120, eastward, mouth("A", `0,0,0`, ``), mouth("B", `0,0,50`, ``)), "")
}

func TestAParkedPartnerClosesThePairUntilItIsHandedOutAgain(t *testing.T) {
	g := play(t, mouth("A", `0,0,0`, `"link":"x"`), sphere("B", `0,0,50`, `"Pool":{"size":1},"Wormhole":{"link":"x"}`), eastward)
	g.Send("pool.spawn", `{"pool":"B"}`)
	g.Run(1)
	g.Send("pool.release", `{"entityId":"B-0"}`)
	g.Run(40)
	scenetest.Same(t, "jumps while parked", route(g), "")
	g.Send("pool.spawn", `{"pool":"B"}`)
	g.Run(1)
	scenetest.Same(t, "jumps", route(g), "A>B-0")
}

func TestTheLatchOutlastsAPairThatClosesAndOpens(t *testing.T) {
	g := play(t, pair, rock(`0,0,0`, ``))
	for _, link := range []string{`""`, `"x"`} {
		g.Run(5)
		g.Tweak("A", "Wormhole", "link", link)
	}
	g.Run(5)
	scenetest.Same(t, "jumps", route(g), "A>B")
}

func TestMouthsMoveNothingButBodiesAndEmitNothing(t *testing.T) {
	g := play(t, pair, sphere("Drifter", `-4,0,0`, `"Mover":{"velocity":[6,0,0]}`))
	g.Log = nil
	g.Run(60)
	near(t, "position", g.Position("Drifter"), geom.Vec3{X: 2})
	scenetest.Same(t, "events", g.Log, nil)
}

func TestTheJumpIsMadeAfterEachStepSoABlackHoleBesideTheMouthMissesTheRock(t *testing.T) {
	// The first step of the tick ends in the mouth, and a second one would end in the black hole.
	hole := mass("Hole", `-1,0,0`, `"mass":0,"radius":0.3,"absorbs":true`)
	g := play(t, pair, hole, rock(`-2.1,0,0`, `"velocity":[48,0,0],"radius":0.1`))
	g.Run(1)
	scenetest.Same(t, "contacts", g.Events(contact), nil)
	near(t, "position", g.Position("Rock"), geom.Vec3{X: -1.3, Z: 50})
}

func TestAWorldSavedWithARockLatchedResumesExactly(t *testing.T) {
	g := play(t, pair, mass("M", `0,0,70`, `"mass":50`), rock(`-2.5,0,0`, `"velocity":[1,0,0]`, trail, `"TrajectoryPreview":{}`))
	g.RunUntil(jumped)
	g.Run(5)
	fork := g.Fork()
	scenetest.Same(t, "swirls", fork.Picture().Sprites, g.Picture().Sprites)
	g.Run(300)
	fork.Run(300)
	scenetest.Same(t, "jumps after the save", route(fork), "")
	scenetest.Same(t, "hash", fork.Hash(), g.Hash())
}

func TestNoFrameShowsABodyBetweenTheMouths(t *testing.T) {
	g := play(t, pair, eastward)
	for range 200 {
		must(t, g.Advance(1.0/240))
		if at, _ := g.Picture().Internal(inside.Key).Position(g.World().Find("Rock").Index()); at.Z != 0 && at.Z != 50 {
			t.Fatalf("drawn at %v", at)
		}
	}
	scenetest.Same(t, "jumps", route(g), "A>B")
}
