package rigid_test

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
)

func TestAStackOfTenBoxesStandsAndSleeps(t *testing.T) {
	for name, c := range map[string]struct{ gap, askew float64 }{"neat": {0, 0}, "dropped": {0.02, 0}, "askew": {0.01, 0.05}} {
		t.Run(name, func(t *testing.T) {
			things := []string{floor}
			x := func(i int) float64 { return c.askew * geom.Sin(float64(i)*2) }
			for i := range 10 {
				pose := fmt.Sprintf(`"rotation": [0, %v, 0], `, c.askew*3*float64(i)) + at(x(i), 0.5+float64(i)*(1+c.gap), 0)
				things = append(things, thing(fmt.Sprint("B", i), pose, ""))
			}
			g := play(t, things...)
			g.Run(300)
			for i := range 10 {
				near(t, fmt.Sprint("box ", i), g.Position(fmt.Sprint("B", i)), geom.Vec3{X: x(i), Y: 0.5 + float64(i)}, 0.03+c.gap*5)
				scenetest.Same(t, "asleep", body(g, fmt.Sprint("B", i)).Asleep(), true)
			}
		})
	}
}

func TestAStackStandsEvenIfItMayNotSleep(t *testing.T) {
	g := play(t, append(stack(10, ""), floor)...)
	for range 1800 {
		body(g, "B9").Wake()
		g.Run(1)
	}
	near(t, "the top", g.Position("B9"), geom.Vec3{Y: 9.5}, 0.03)
	near(t, "its velocity", body(g, "B9").Velocity, geom.Vec3{}, 0.005)
}

func TestEveryShapeRestsOnEveryOther(t *testing.T) {
	for lowerName, lower := range shapes {
		for upperName, upper := range shapes {
			t.Run(upperName+" on "+lowerName, func(t *testing.T) {
				const lying = `"rotation": [0, 0, 1.5707963267948966], `
				g := play(t, thing("Lower", lower+lying+at(0, 0, 0), fixed), thing("Upper", upper+lying+at(0, 1.5, 0), dead))
				g.Run(50)
				near(t, "upper", g.Position("Upper"), geom.Vec3{Y: 1}, 0.01)
			})
		}
	}
}

func TestBoxesMeetEdgeToEdge(t *testing.T) {
	g := play(t, thing("Lower", `"rotation": [0.7853981633974483, 0, 0]`, fixed),
		thing("Upper", `"rotation": [0, 0, 0.7853981633974483], `+at(0, 2, 0), dead+`, "lockRotation": true`))
	g.Run(60)
	near(t, "upper", g.Position("Upper"), geom.Vec3{Y: math.Sqrt2}, 0.005)
}

func TestABallReboundsByItsRestitution(t *testing.T) {
	for _, restitution := range []float64{0, 0.5, 0.8, 1} {
		g := play(t, floor, thing("Ball", ball+at(0, 10.5, 0), fmt.Sprint(`"restitution": `, restitution)))
		g.RunUntil("physics.contact.began")
		highest := 0.0
		for range 60 {
			g.Run(1)
			highest = max(highest, g.Position("Ball").Y-0.5)
		}
		want := 10 * restitution * restitution
		scenetest.Between(t, "height", highest, want*0.9-0.01, want+0.01)
	}
}

func TestFrictionHoldsOnASlopeOrSlowsAsCoulombSays(t *testing.T) {
	const slope = 0.4
	slide := func(friction float64) float64 {
		tilt, props := fmt.Sprintf(`"rotation": [0, 0, %v], `, slope), fmt.Sprint(`"friction": `, friction)
		g := play(t, thing("Slope", tilt+`"width": 200, "depth": 9`, fixed+","+props), thing("Box", tilt+at(-math.Sin(slope), math.Cos(slope), 0), props))
		start := g.Position("Box")
		g.Run(120)
		return g.Position("Box").Sub(start).Len()
	}
	scenetest.Between(t, "with grip", slide(0.5), 0, 0.003)
	for _, friction := range []float64{0, 0.2} {
		want := 30 * (math.Sin(slope) - friction*math.Cos(slope)) * 2
		scenetest.Between(t, "sliding", slide(friction), want*0.98, want*1.02)
	}
}

func TestACollisionKeepsMomentum(t *testing.T) {
	g := play(t, thing("A", ball+at(-3, 0, 0), `"mass": 3, "restitution": 1, "velocity": [8, 0, 0]`), thing("B", ball+at(0, 0, 0), `"restitution": 1`))
	g.Send("physics.setGravity", `{}`)
	hit := g.RunUntil("physics.contact.began")
	near(t, "A", body(g, "A").Velocity, geom.Vec3{X: 4}, 1e-6)
	near(t, "B", body(g, "B").Velocity, geom.Vec3{X: 12}, 1e-6)
	scenetest.Between(t, "impulse", hit.Data["impulse"].(float64), 11.99, 12.01)
	scenetest.Between(t, "speed", hit.Data["speed"].(float64), 7.99, 8.01)
	near(t, "the push that B felt", body(g, "B").Impact().Normal.Scale(body(g, "B").Impact().Impulse), geom.Vec3{X: 12}, 0.01)
	g.Run(10)
	scenetest.Same(t, "ended", len(g.Events("physics.contact.ended")), 1)
}

func TestABallRollsAndInTheEndStops(t *testing.T) {
	g := play(t, floor, thing("Ball", ball+at(0, 0.5, 0), `"velocity": [7, 0, 0]`))
	g.Run(20)
	b := body(g, "Ball")
	scenetest.Between(t, "speed", b.Velocity.X, 4.7, 5)
	scenetest.Between(t, "the rim's speed", -b.AngularVelocity.Z/2, b.Velocity.X-0.05, b.Velocity.X+0.05)
	g.Run(900)
	scenetest.Same(t, "asleep", b.Asleep(), true)
	scenetest.Same(t, "contacts", len(g.Events("physics.contact.began")), 1)
}

func TestBodiesCrossTheSeamsOfATiledFloor(t *testing.T) {
	for name, shape := range map[string]string{"box": "", "ball": ball} {
		things := []string{thing("It", shape+at(0, 0.5, 0), `"friction": 0, "velocity": [10, 0, 0]`)}
		for i := range 12 {
			things = append(things, thing(fmt.Sprint("Tile", i), `"width": 2, "depth": 2, `+at(float64(i)*2, -0.5, 0), fixed))
		}
		g := play(t, things...)
		g.Run(120)
		near(t, name, g.Position("It"), geom.Vec3{X: 20, Y: 0.5}, 0.05)
	}
}

func TestNothingTunnelsThroughAThinWall(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(low, high float64) float64 { return rapid.Float64Range(low, high).Draw(t, "") }
		shape, speed := rapid.SampledFrom([]string{"", ball, capsule}).Draw(t, "shape"), number(20, 2000)
		g := play(t, thing("Wall", `"primitive": "plane", "width": 4000, "height": 4000`, fixed),
			thing("Shot", shape+fmt.Sprintf(`"scale": %v, "rotation": [%v, %v, 0], `, number(0.05, 1), number(0, 3), number(0, 3))+at(0, 0, -number(2, 9)),
				fmt.Sprintf(`"velocity": [%v, 0, %v], "angularVelocity": [%v, 0, 0]`, number(-1, 1)*speed, speed, number(-40, 40))))
		for range 40 {
			g.Run(1)
			scenetest.Between(t, "z", g.Position("Shot").Z, math.Inf(-1), 0)
		}
		scenetest.Between(t, "contacts", float64(len(g.Events("physics.contact.began"))), 1, 40)
	})
}

func TestABallKnockedAtAWallStaysOnItsSide(t *testing.T) {
	g := play(t, thing("Wall", `"primitive": "plane", "width": 50, "height": 50`, fixed), thing("Ball", ball+`"diameter": 0.2, `+at(0, 0, -0.5), ""),
		thing("Shot", ball+at(0, 0, -2), `"mass": 50, "velocity": [0, 0, 200]`))
	g.Send("physics.setGravity", `{}`)
	g.Run(30)
	scenetest.Between(t, "ball", g.Position("Ball").Z, math.Inf(-1), 0)
	scenetest.Between(t, "shot", g.Position("Shot").Z, math.Inf(-1), 0)
}

func TestACrushedBodyIsNotPressedThroughTheFloor(t *testing.T) {
	for name, shape := range shapes {
		for _, mass := range []string{"100", "1000", "1000000"} {
			g := play(t, floor, thing("Light", shape+`"scale": 0.5, `+at(0, 0.5, 0), ""), thing("Heavy", `"scale": 3, `+at(0.1, 9, 0), `"mass": `+mass))
			g.Run(200)
			scenetest.Between(t, name+" under "+mass, g.Position("Light").Y, 0.2, 9)
		}
	}
}

func TestAPinchedBodyIsNotShotAwayWhenOneSideLetsGo(t *testing.T) {
	for name, shape := range shapes {
		for _, removed := range []bool{true, false} {
			g := play(t, thing("Light", shape+`"scale": 0.5, `+at(0, 0.7, 0), dead), thing("Heavy", `"scale": 3, `+at(0, 4, 0), `"mass": 100000, "lockRotation": true, `+dead),
				thing("Left", `"width": 9, "depth": 9, "rotation": [0, 0, -0.3], `+at(0, -0.5, 0), fixed),
				thing("Right", `"width": 9, "depth": 9, "rotation": [0, 0, 0.3], `+at(0, -0.5, 0), fixed))
			g.Run(22)
			if w := g.World(); removed {
				w.Remove(w.Find("Heavy"))
			} else {
				w.Move(w.Find("Heavy"), geom.Vec3{Y: 90})
			}
			g.Run(1)
			scenetest.Between(t, fmt.Sprint(name, " with the weight removed: ", removed), body(g, "Light").Velocity.Len(), 0, 1)
		}
	}
}

func TestAStackDoesNotJumpWhenAGreatWeightIsTakenOff(t *testing.T) {
	g := play(t, append(stack(3, dead), floor, thing("Heavy", at(0, 3.5, 0), `"mass": 200, "lockRotation": true, `+dead))...)
	g.Run(20)
	g.World().Remove(g.World().Find("Heavy"))
	for range 60 {
		g.Run(1)
		scenetest.Between(t, "height of the top box", g.Position("B2").Y, 2, 2.52)
	}
}

func TestFastBodiesMeetHeadOnAndMissWhatTheyPass(t *testing.T) {
	for name, shape := range shapes {
		g := play(t, thing("A", shape+at(-20, 0, 0), dead+`, "velocity": [500, 0, 0]`), thing("B", shape+at(20, 0, 0), `"velocity": [-500, 0, 0]`),
			thing("Post", shape+at(-9, 0, 1.05), fixed))
		g.Send("physics.setGravity", `{}`)
		g.Run(3)
		near(t, name, g.Position("A"), geom.Vec3{X: -0.5}, 0.3)
		for _, event := range g.Events("physics.contact.began") {
			scenetest.Same(t, "what was hit", event.Data["otherId"], "B")
		}
	}
}

func TestAKinematicBodyCarriesAndPushes(t *testing.T) {
	g := play(t, floor, thing("Deck", `"width": 4, "depth": 4, `+at(0, 3, 0), `"motionType": "kinematic"`, `"Mover": {"velocity": [2, 1, 0]}`),
		thing("Cargo", at(0, 4, 0), ""),
		thing("Blade", at(-4, 0.5, 9), `"motionType": "kinematic"`, `"Mover": {"velocity": [2, 0, 0]}`), thing("Crate", at(0, 0.5, 9), dead))
	g.Run(180)
	near(t, "deck", g.Position("Deck"), geom.Vec3{X: 6, Y: 6}, 1e-9)
	near(t, "cargo", g.Position("Cargo"), geom.Vec3{X: 6, Y: 7}, 0.2)
	near(t, "crate", g.Position("Crate"), geom.Vec3{X: 3, Y: 0.5, Z: 9}, 0.05)
}

func TestATeleportedKinematicBodyFlingsNothing(t *testing.T) {
	g := play(t, thing("Deck", `"width": 9, "depth": 9`, `"motionType": "kinematic"`), thing("Cargo", at(0, 1, 0), ""))
	g.Run(60)
	g.Tweak("Deck", "MeshPrimitive", "position", "[1, 0.4, 0]")
	g.Run(20)
	near(t, "cargo", g.Position("Cargo"), geom.Vec3{Y: 1.4}, 0.02)
}

func TestLockRotationLeavesOnlyYaw(t *testing.T) {
	g := play(t, floor, thing("Hero", capsule+at(0, 1, 0), `"lockRotation": true, "velocity": [6, 0, 0], "angularVelocity": [3, 2, 3]`))
	g.Run(60)
	turn := g.World().Rotation(g.World().Find("Hero")).Euler()
	near(t, "pitch and roll", geom.Vec3{X: turn.X, Z: turn.Z}, geom.Vec3{}, 1e-12)
	scenetest.Between(t, "yaw", turn.Y, 0.5, 2)
}

func TestAPileSettlesInsideItsPen(t *testing.T) {
	g := play(t, rain(100)...)
	g.Run(900)
	for i := range 100 {
		id := fmt.Sprint("B", i)
		scenetest.Between(t, id+"'s height", g.Position(id).Y, 0.33, 6)
		scenetest.Between(t, id+"'s x", g.Position(id).X, -3, 3)
		scenetest.Same(t, id+" asleep", body(g, id).Asleep(), true)
	}
}

func TestNoExtremeGivesANaN(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pick := func(values ...any) any { return rapid.SampledFrom(values).Draw(t, "") }
		things := []string{floor}
		for i := range 4 {
			mesh := fmt.Sprintf(`"primitive": "%v", "width": %v, "height": %v, "diameter": %v, "scale": %v, "position": [0, %v, 0]`,
				pick("box", "sphere", "capsule", "plane", "disc"), pick(0, 0.1, 20, 1e300), pick(0, 0.1, 20), pick(0, 0.1, 20), pick(0, 0.1, 5, -1), pick(0, 1, 50, 1e300))
			props := fmt.Sprintf(`"motionType": "%v", "mass": %v, "friction": %v, "restitution": %v, "lockRotation": %v, "simulationHz": %v,
				"velocity": [%v, 0, 0], "angularVelocity": [0, 0, %v]`, pick("dynamic", "dynamic", "kinematic"), pick(0, 1e-300, 1, 100, 1e9),
				pick(0, 2, 100), pick(0, 1), pick(false, true), pick(1, 60, 480), pick(0, -30, 30, 1e300), pick(0, -20, 20, 1e300))
			things = append(things, thing(fmt.Sprint("B", i), mesh, props))
		}
		g := play(t, things...)
		g.Send("physics.setGravity", fmt.Sprintf(`{"y": %v}`, pick(-30, 0, -10000)))
		g.Run(30)
		for i := range 4 {
			b, pose := body(g, fmt.Sprint("B", i)), g.World().Transform(g.World().Find(fmt.Sprint("B", i)))
			sum := pose.Position.Add(b.Velocity).Add(b.AngularVelocity).Dot(geom.Vec3{X: 1, Y: 1, Z: 1}) + pose.Rotation.W
			scenetest.Between(t, "the sum of its state", sum, -math.MaxFloat64, math.MaxFloat64)
		}
	})
}
