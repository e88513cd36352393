package gravity_test

import (
	"fmt"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
)

func TestWithNoMassABodyFliesStraight(t *testing.T) {
	g := play(t, rock(`1,2,3`, `"velocity":[6,-3,1]`))
	g.Run(60)
	near(t, "position", g.Position("Rock"), geom.Vec3{X: 7, Y: -1, Z: 4})
}

func TestATickIsTwoStepsOfAHundredAndTwentiethOfASecond(t *testing.T) {
	g := play(t, rock(`0,0,0`, ``), mass("Far", `120000,0,0`, `"mass":1.44e11`)) // a pull of 10
	g.Run(1)
	scenetest.Between(t, "distance in units of pull × step²", g.Position("Rock").X*120*120/10, 2.999, 3.001)
}

func TestMaxSpeedLimitsABodyUnlessItIsZero(t *testing.T) {
	for limit, want := range map[string]geom.Vec3{`5`: {X: 3, Z: 4}, `0`: {X: 300, Z: 400}} {
		g := play(t, rock(`0,0,0`, `"velocity":[300,0,400],"maxSpeed":`+limit))
		g.Run(60)
		near(t, "position with maxSpeed "+limit, g.Position("Rock"), want)
	}
}

func TestACircularOrbitNeitherDecaysNorGrows(t *testing.T) {
	g := play(t, rock(`9,0,0`, `"velocity":[0,0,10]`), mass("Star", `0,0,0`, `"mass":900`))
	for range 360 {
		g.Run(100)
		scenetest.Between(t, "distance", g.Position("Rock").Len(), 8.95, 9.05)
	}
}

func TestTwoBodiesWithMassCircleTheirCommonCentre(t *testing.T) {
	star := func(id string, side int) string {
		return sphere(id, fmt.Sprint(4*side, `,0,0`), fmt.Sprint(`"GravityMass":{},"GravityBody":{"velocity":[0,0,`, 5*side, `]}`))
	}
	g := play(t, star("A", 1), star("B", -1))
	g.Run(36000)
	near(t, "common centre", g.Position("A").Add(g.Position("B")), geom.Vec3{})
	scenetest.Between(t, "distance from it", g.Position("A").Len(), 3.95, 4.05)
}

func TestABodysRadiusCountsAgainstASurface(t *testing.T) {
	for radius, contacts := range map[string]int{`0.4`: 0, `0.6`: 1} {
		g := play(t, rock(`-5,0,1.5`, `"velocity":[10,0,0],"radius":`+radius), mass("M", `0,0,0`, `"mass":0`))
		g.Run(60)
		scenetest.Same(t, "contacts at radius "+radius, len(g.Events(contact)), contacts)
	}
}

func TestContactIsASwallowOrACrashAndTheBodyIsAlreadyGone(t *testing.T) {
	for _, absorbs := range []bool{false, true} {
		g := play(t, rock(`-2,0,0`, `"velocity":[30,0,0]`), mass("M", `0,0,0`, fmt.Sprint(`"mass":0,"absorbs":`, absorbs)))
		g.On(contact, func(string, []byte) { scenetest.Same(t, "in play during the event", g.Active("Rock"), false) })
		scenetest.Same(t, "contact", g.RunUntil(contact).Data, fields{
			"bodyId": "Rock", "massId": "M", "swallowed": absorbs, "x": -1.5, "y": 0.0, "z": 0.0, "vx": 30.0, "vy": 0.0, "vz": 0.0,
		})
	}
}

func TestWithoutReleaseOnContactABodyLandsOnceAndCanTakeOffAgain(t *testing.T) {
	g := play(t, rock(`0,5,0`, `"releaseOnContact":false`), mass("M", `0,0,0`, ``))
	landed := point(g.RunUntil(contact), "")
	g.Run(300)
	scenetest.Same(t, "position", g.Position("Rock"), landed)
	scenetest.Same(t, "contacts", len(g.Events(contact)), 1)
	g.Tweak("Rock", "GravityBody", "velocity", `[0,20,0]`)
	g.Run(20)
	scenetest.Between(t, "height", g.Position("Rock").Y, 3, 8)
	g.RunUntil(contact)
}

func TestThePullOfAPointIsFinite(t *testing.T) {
	g := play(t, rock(`0,0,0`, `"radius":0,"maxSpeed":0,"releaseOnContact":false`), mass("M", `1e-300,0,0`, `"mass":1e12,"radius":0`))
	g.Run(60)
	scenetest.Between(t, "distance", g.Position("Rock").Len(), 0, 1e15)
}

func TestABodyFlungPastTheRangeOfItsVelocityStillResumes(t *testing.T) {
	g := play(t, rock(`0,0,0`, `"maxSpeed":0`), mass("M", `3,0,0`, `"mass":1e12`))
	g.Run(1)
	scenetest.Same(t, "hash", g.Fork().Hash(), g.Hash())
}

func TestABodyThatLosesItsMeshStopsAsIfItNeverHadOne(t *testing.T) {
	scene := scenetest.Shipped(t, "wormhole.json")
	g := scenetest.Play(t, scene)
	g.Run(10)
	if _, err := g.Edit([]byte(`[{"op":"removeComponent","id":"Rock","component":"MeshPrimitive"}]`), ""); err != nil {
		t.Fatal(err)
	}
	if g.Run(200); len(g.Log) > 0 {
		t.Fatalf("a rock that nobody can see flew on: %v", g.Log)
	}
	if _, err := g.Undo(); err != nil {
		t.Fatal(err)
	}
	if tick := g.RunUntil("capturezone.captured").Tick; tick != 210+129 {
		t.Fatalf("with its mesh back, it was captured at tick %d", tick)
	}
}
