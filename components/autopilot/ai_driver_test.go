package autopilot_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components/autopilot"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

const (
	ground = `"Ground":{"components":{"MeshPrimitive":{"width":4000,"depth":4000,"position":[0,-0.5,0]},"Physics":{"mass":0}}}`
	road   = `"Road":{"components":{"Road":{"bends":[0,0,0,40,-30,0]}}}`
)

// maker writes a car that faces −Z.
type maker func(id string, x, z float64, more string) string

func onBothCars(t *testing.T, test func(t *testing.T, car maker)) {
	t.Helper()
	for name, body := range map[string]string{
		"CarDrive": `"MeshPrimitive":{"width":1.8,"depth":4,"position":[%v,0.5,%v],"rotation":[0,3.14159,0]},"CarDrive":{"controlled":false}`,
		"Vehicle":  `"Vehicle":{"position":[%v,0.9,%v],"controlled":false}`,
	} {
		t.Run(name, func(t *testing.T) {
			test(t, func(id string, x, z float64, more string) string {
				return fmt.Sprintf(`%q:{"tags":[%q],"components":{`+body+`,%s}}`, id, id, x, z, more)
			})
		})
	}
}

func play(t *testing.T, entities ...string) *scenetest.Game {
	t.Helper()
	return scenetest.Play(t, "{"+ground+","+strings.Join(entities, ",")+"}")
}

func speedOf(g *scenetest.Game, id string) float64 {
	return physics.Of(g.World(), g.World().Find(id)).Velocity.Len()
}

func crashes(g *scenetest.Game) int { return len(g.Events("physics.contact.began")) }

func TestADriverKeepsItsLaneAndSpeedThroughBends(t *testing.T) {
	onBothCars(t, func(t *testing.T, car maker) {
		g := play(t, road, car("A", 0, 0, `"AIDriver":{"speed":25,"lane":3.6}`))
		g.Run(300)
		for range 20 {
			g.Run(60)
			_, side := autopilot.RoadOf(g.World()).Locate(g.Position("A"))
			scenetest.Between(t, "side", side, 3.1, 4.1)
			scenetest.Between(t, "speed", speedOf(g, "A"), 24, 26)
		}
	})
}

func TestADriverLapsItsWaypoints(t *testing.T) {
	onBothCars(t, func(t *testing.T, car maker) {
		g := play(t, car("A", 0, -10, `"AIDriver":{"speed":20,"waypoints":[[0,0,-80],[50,0,-80],[50,0,0],[0,0,0]]}`))
		corners, reached := []geom.Vec3{{Z: -80}, {X: 50, Z: -80}, {X: 50}, {}}, 0
		for range 2700 {
			if g.Run(1); g.Position("A").Sub(corners[reached%4]).Len() < 6 {
				reached++
			}
		}
		scenetest.Between(t, "corners in 45 s", float64(reached), 8, 14)
	})
}

func TestADriverSteersRoundOrFollowsASlowerCar(t *testing.T) {
	onBothCars(t, func(t *testing.T, car maker) {
		for avoid, lead := range map[string][2]float64{"steer": {60, 200}, "brake": {-20, -6}} {
			g := play(t, road, car("A", 0, 0, `"AIDriver":{"speed":25,"avoid":"`+avoid+`"}`), car("B", 0, -40, `"AIDriver":{"speed":10}`))
			g.Run(900)
			scenetest.Between(t, avoid+": lead", g.Position("B").Z-g.Position("A").Z, lead[0], lead[1])
			scenetest.Same(t, avoid+": crashes", crashes(g), 0)
		}
	})
}

func TestADriverGoesRoundABlockAndBackToItsLine(t *testing.T) {
	onBothCars(t, func(t *testing.T, car maker) {
		g := play(t, car("A", 0, 0, `"AIDriver":{}`),
			`"Block":{"components":{"MeshPrimitive":{"width":2,"height":2,"position":[0,1,-50]},"Physics":{"mass":0}}}`)
		g.Run(600)
		scenetest.Between(t, "z", g.Position("A").Z, -150, -100)
		scenetest.Between(t, "x", g.Position("A").X, -0.3, 0.3)
		scenetest.Same(t, "crashes", crashes(g), 0)
	})
}

func TestARammerHitsItsTargetOnARoadAndOffIt(t *testing.T) {
	onBothCars(t, func(t *testing.T, car maker) {
		for _, place := range []string{road, `"Nothing":{"components":{}}`} {
			g := play(t, place, car("A", 5, 20, `"AIDriver":{"targetTag":"B"}`), car("B", 0, 0, `"AIDriver":{"speed":12}`))
			g.RunUntil("aiDriver.attacked")
			scenetest.Same(t, "crashes while it waits", crashes(g), 0)
			g.Run(150)
			scenetest.Between(t, "crashes", float64(crashes(g)), 1, 20)
		}
	})
}

func TestAGunnerShootsUntilSmokeHidesItsTargetAndLaterFindsItAgain(t *testing.T) {
	onBothCars(t, func(t *testing.T, car maker) {
		g := play(t, road,
			car("A", 4, 30, `"AIDriver":{"targetTag":"B","tactic":"shoot"},"WeaponMount":{"weapon":"machinegun","unlimited":true}`),
			car("B", 0, 0, `"AIDriver":{},"Health":{"hp":1000},"WeaponMount":{"weapon":"smokeScreen"}`))
		scenetest.Same(t, "shooter", g.RunUntil("health.damaged").Data["sourceId"], any("A"))
		g.Send("weapon.fire", `{"entityId":"B"}`)
		lost := g.RunUntil("aiDriver.targetLost")
		scenetest.Same(t, "smoke", lost.Data["smoke"], any(true))
		fired, fork := len(g.Events("weapon.fired")), g.Fork()
		g.Run(230)
		fork.Run(230)
		scenetest.Same(t, "shots since", len(g.Events("weapon.fired")), fired)
		scenetest.Same(t, "hash of a restored game", fork.Hash(), g.Hash())
		scenetest.Between(t, "ticks to find it", float64(g.RunUntil("aiDriver.targetFound").Tick-lost.Tick), 240, 360)
	})
}

func TestTheRoadKeepsACarBetweenItsBarriers(t *testing.T) {
	onBothCars(t, func(t *testing.T, car maker) {
		g := play(t, road, car("A", 0, 0, `"Health":{}`))
		g.Send("car.drive", `{"entityId":"A","pedal":1,"wheel":0.05}`)
		widest := 0.0
		for range 900 {
			g.Run(1)
			_, side := autopilot.RoadOf(g.World()).Locate(g.Position("A"))
			widest = max(widest, math.Abs(side))
		}
		scenetest.Between(t, "widest", widest, 6.95, 7.05)
	})
}

func TestLocateUndoesAt(t *testing.T) {
	r := autopilot.Road{Bends: []float64{0, 50, -40}, Spacing: 120}
	for along := -500.0; along < 500; along += 37 {
		point, _ := r.At(along, 7)
		there, side := r.Locate(point)
		scenetest.Between(t, "along", there-along, -0.02, 0.02)
		scenetest.Between(t, "side", side, 6.98, 7.02)
	}
}

func TestARoadsideShowsOnlyTheCopiesInItsStretchAndSight(t *testing.T) {
	const scene = `{"Road":{"components":{"Road":{},"Roadside":{"model":"models/highway/rock.model.json","scale":4,%s}}},
		"Car":{"tags":["player"],"components":{"MeshPrimitive":{"rotation":[0,3.14159,0]},"ChaseCamera":{"height":1,"lookAhead":30}}}}`
	for props, want := range map[string]string{`"from":25`: "Road", `"from":25,"sight":20`: "", `"from":25,"to":20`: "", `"from":25,"side":30`: ""} {
		g := scenetest.Play(t, fmt.Sprintf(scene, props))
		g.Picture()
		picked, err := g.Pick(0.5, 0.5)
		scenetest.Same(t, props+": error", err, nil)
		scenetest.Same(t, props+": in the middle of the picture", picked, want)
	}
}
