package gravity_test

import (
	"testing"

	"github.com/pitlane/pitlane/components/gravity"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
)

const trail = `"MotionTrail":{"seconds":1}`

func TestATrailReachesBackItsSeconds(t *testing.T) {
	g := play(t, rock(`0,0,0`, `"velocity":[6,0,0]`, trail))
	g.Run(60)
	for range 200 {
		g.Run(1)
		points := gravity.Trail(g.World(), "Rock")
		scenetest.Same(t, "head", points[len(points)-1], g.Position("Rock"))
		near(t, "tail", points[0], g.Position("Rock").Sub(geom.Vec3{X: 6}))
	}
	g.Tweak("Rock", "MotionTrail", "seconds", `0.1`)
	g.Run(1)
	scenetest.Same(t, "points after shortening", len(gravity.Trail(g.World(), "Rock")), 7)
}

func TestATrailRestartsAtTheFarMouth(t *testing.T) {
	g := play(t, rock(`-5,0,0`, `"velocity":[6,0,0]`, `"MotionTrail":{"breakDistance":1000}`), pair)
	exit := point(g.RunUntil(jumped), "")
	g.Run(10)
	points := gravity.Trail(g.World(), "Rock")
	scenetest.Same(t, "start", points[0], exit)
	for _, p := range points {
		scenetest.Same(t, "z", p.Z, 50)
	}
}

func TestATeleportLeavesNoStreakEvenWhilePaused(t *testing.T) {
	g := play(t, rock(`0,0,0`, `"velocity":[6,0,0]`, trail))
	g.Run(30)
	g.Tweak("Rock", "MeshPrimitive", "position", `[0,0,40]`)
	scenetest.Same(t, "points before the next tick", len(gravity.Trail(g.World(), "Rock")), 0)
	g.Run(5)
	scenetest.Same(t, "where it starts", gravity.Trail(g.World(), "Rock")[0].Z, 40)
}

func TestAHiddenEntityLeavesNoTrail(t *testing.T) {
	g := play(t, rock(`0,0,0`, `"velocity":[6,0,0]`, trail))
	g.Run(30)
	g.Tweak("Rock", "MeshPrimitive", "visible", `false`)
	g.Run(10)
	scenetest.Same(t, "points while hidden", len(gravity.Trail(g.World(), "Rock")), 0)
	g.Tweak("Rock", "MeshPrimitive", "visible", `true`)
	g.Run(3)
	scenetest.Same(t, "points once shown", len(gravity.Trail(g.World(), "Rock")), 3)
}

func TestARecycledBodyHasNoTrailOrLatchFromItsLastLife(t *testing.T) {
	g := play(t, rock(`-3,0,0`, `"velocity":[6,0,0]`, trail, `"Pool":{"size":1}`), pair)
	g.Send("pool.spawn", `{"pool":"Rock"}`)
	g.RunUntil(jumped)
	g.Send("pool.spawn", `{"pool":"Rock","x":0,"z":50}`)
	scenetest.Same(t, "points", len(gravity.Trail(g.World(), "Rock-0")), 0)
	g.Run(1)
	scenetest.Same(t, "jumps", route(g), "A>B B>A")
}
