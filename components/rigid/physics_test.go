package rigid_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

func TestTheShapeIsFittedToThePrimitive(t *testing.T) {
	type fit struct {
		shape        physics.Shape
		half, offset geom.Vec3
	}
	v := func(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }
	for _, c := range []struct {
		mesh, body string
		want       fit
	}{
		{`"width": 2, "scale": [-2, 1, 3], "pivotAtBottom": true`, "", fit{physics.Box, v(2, 0.5, 1.5), v(0, 0.5, 0)}},
		{ball + `"diameter": 3, "scale": 2`, "", fit{physics.Sphere, v(3, 3, 3), v(0, 0, 0)}},
		{ball + `"scale": [1, 3, 1]`, "", fit{physics.Capsule, v(0.5, 1.5, 0.5), v(0, 0, 0)}},
		{ball + `"scale": [4, 1, 4]`, "", fit{physics.Box, v(2, 0.5, 2), v(0, 0, 0)}},
		{capsule + `"radius": 0.25`, "", fit{physics.Capsule, v(0.25, 1, 0.25), v(0, 0, 0)}},
		{`"primitive": "cylinder", "height": 4`, "", fit{physics.Box, v(0.5, 2, 0.5), v(0, 0, 0)}},
		{`"primitive": "cylinder", "height": 4`, fixed, fit{physics.Capsule, v(0.5, 2, 0.5), v(0, 0, 0)}},
		{`"primitive": "ground", "width": 8, "height": 6`, fixed, fit{physics.Box, v(4, 0.125, 3), v(0, -0.125, 0)}},
		{`"primitive": "disc", "radius": 5`, fixed, fit{physics.Box, v(5, 0.125, 5), v(0, -0.125, 0)}},
		{`"primitive": "plane", "width": 8`, fixed, fit{physics.Box, v(4, 0.5, 0), v(0, 0, 0)}},
		{`"primitive": "tube"`, "", fit{physics.Box, v(0.5, 0.5, 0.5), v(0, 0.5, 0)}},
		{`"height": 3`, `"shapeType": "sphere"`, fit{physics.Sphere, v(1.5, 1.5, 1.5), v(0, 0, 0)}},
	} {
		b := body(play(t, thing("It", c.mesh, c.body)), "It")
		scenetest.Same(t, c.mesh, fit{b.Shape, b.HalfExtents, b.Offset}, c.want)
	}
}

func TestAModelRestsOnItsBounds(t *testing.T) {
	g := scenetest.PlayWith(t, scene(floor, `"Car": {"components": {"Physics": {"restitution": 0},
		"Mesh": {"src": "car.json", "position": [0, 2, 0], "scale": 2, "fit": {"fitLength": 3, "seatOnGround": true}}}}`),
		scenetest.Files{"car.json": scenetest.Repo(t, "engine/model/testdata/hatchback.json")})
	g.Run(90)
	near(t, "its base", g.Position("Car"), geom.Vec3{}, 0.01)
	scenetest.Between(t, "half its length", body(g, "Car").HalfExtents.Z, 2.999, 3.001)
}

func TestSleepersWakeWhenTheirSupportChanges(t *testing.T) {
	shelf := thing("Shelf", `"width": 3, "depth": 3, `+at(0, -0.5, 0), fixed)
	for name, change := range map[string]func(g *scenetest.Game){
		"moved":        func(g *scenetest.Game) { g.World().Move(g.World().Find("Shelf"), geom.Vec3{X: 9}) },
		"lowered":      func(g *scenetest.Game) { g.Tweak("Shelf", "MeshPrimitive", "position", "[0, -1, 0]") },
		"resized":      func(g *scenetest.Game) { g.Tweak("Shelf", "MeshPrimitive", "height", "0.1") },
		"scaled":       func(g *scenetest.Game) { g.Send("meshprimitive.scale.set", `{"entityId": "B0", "y": 0.5}`) },
		"made dynamic": func(g *scenetest.Game) { g.Tweak("Shelf", "Physics", "mass", "1") },
		"removed":      func(g *scenetest.Game) { g.World().Remove(g.World().Find("Shelf")) },
		"stowed":       func(g *scenetest.Game) { g.World().Stow(g.World().Find("Shelf"), g.World().Find("B2")) },
		"disposed of":  func(g *scenetest.Game) { g.Send("physics.dispose", `{"entityId": "B0"}`) },
		"teleported":   func(g *scenetest.Game) { g.Tweak("B0", "MeshPrimitive", "position", "[9, 0, 0]") },
		"upside down":  func(g *scenetest.Game) { g.Send("physics.setGravity", `{"x": 90, "y": -30}`) },
	} {
		t.Run(name, func(t *testing.T) {
			g := play(t, append(stack(3, dead), shelf)...)
			g.Run(90)
			scenetest.Same(t, "asleep", body(g, "B2").Asleep(), true)
			change(g)
			fork := g.Fork()
			g.Run(30)
			fork.Run(30)
			scenetest.Between(t, "the top box's height", g.Position("B2").Y, -9, 2.1)
			scenetest.Same(t, "hash of a snapshot from the moment of the change", fork.Hash(), g.Hash())
		})
	}
}

func TestASnapshotResumesExactly(t *testing.T) {
	lift := thing("Lift", `"width": 2, "depth": 2`, `"motionType": "kinematic"`, `"Mover": {"velocity": [0, 1, 0], "spin": [0, 1, 0], "range": 1}`)
	g := play(t, append(rain(100), lift)...)
	for _, ticks := range []int{0, 5, 20, 60} { // at the start, in mid-air, landing, and in a pile
		g.Run(ticks)
		g.World().Remove(g.World().Find(fmt.Sprint("B", ticks)))
		g.Send("physics.applyImpulse", `{"entityId": "B7", "impulse": [1, 4, 0], "point": [0, 1, 0]}`)
		fork := g.Fork()
		scenetest.Same(t, "hash at once", fork.Hash(), g.Hash())
		g.Log = nil
		g.Run(8)
		fork.Run(8)
		scenetest.Same(t, "hash", fork.Hash(), g.Hash())
		scenetest.Same(t, "events", fork.Log, g.Log)
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	g := load(t, append(rain(100), thing("Drop", ball+at(0, 9, 0), "", `"Pool": {"size": 4}`)))
	round := func() {
		g.World().Acquire("Drop", nil)
		must(t, g.Step(10))
	}
	for range 30 {
		round()
	}
	allocs.None(t, "a round", 10, round)
}

func TestAPooledBodyStartsAnewAndParkedTouchesNothing(t *testing.T) {
	g := play(t, floor, thing("Shot", ball+at(0, 5, 0), dead+`, "velocity": [3, 0, 0]`, `"Pool": {"size": 1}`))
	var ends []geom.Vec3
	for range 2 {
		g.Send("pool.spawn", `{"pool": "Shot", "x": 10, "y": 2, "z": 0}`)
		g.Run(40)
		ends = append(ends, g.Position("Shot-0"))
		g.Send("pool.release", `{"entityId": "Shot-0"}`)
		hit, _ := physics.Raycast(g.World(), ends[0].Add(geom.Vec3{Y: 5}), geom.Vec3{Y: -1}, 9, 0)
		scenetest.Same(t, "what is there", g.World().ID(hit.Entity), "Floor")
	}
	scenetest.Same(t, "the second flight", ends[1], ends[0])
	scenetest.Between(t, "x", ends[0].X, 11, 12)
	ended := g.RunUntil("physics.contact.ended").Data
	scenetest.Same(t, "the pair", []any{ended["entityId"], ended["otherId"]}, []any{"Shot-0", "Floor"})
	scenetest.Same(t, "disposed", len(g.Events("physics.body.disposed")), 2)
}

func TestRaysMeetEveryShape(t *testing.T) {
	g := play(t, thing("Box", `"rotation": [0, 0.7853981633974483, 0]`, fixed), thing("Ball", ball+at(0, 0, 5), ""), thing("Capsule", capsule+at(0, 0, 9), fixed))
	w, east := g.World(), geom.Vec3{X: 7}
	for id, c := range map[string]struct{ from, point, normal geom.Vec3 }{
		"Box":     {geom.Vec3{X: -9, Z: 0.2}, geom.Vec3{X: -0.50710678, Z: 0.2}, geom.Vec3{X: -1, Z: 1}.Normalize()},
		"Ball":    {geom.Vec3{X: -9, Y: 0.3, Z: 5}, geom.Vec3{X: -0.4, Y: 0.3, Z: 5}, geom.Vec3{X: -0.8, Y: 0.6}},
		"Capsule": {geom.Vec3{X: -9, Y: 0.9, Z: 9}, geom.Vec3{X: -0.3, Y: 0.9, Z: 9}, geom.Vec3{X: -0.6, Y: 0.8}},
	} {
		hit, _ := physics.Raycast(w, c.from, east, 20, 0)
		scenetest.Same(t, "entity", w.ID(hit.Entity), id)
		near(t, id+"'s point", hit.Point, c.point, 1e-6)
		near(t, id+"'s normal", hit.Normal, c.normal, 1e-6)
		near(t, id+"'s distance", geom.Vec3{X: c.from.X + hit.Distance}, geom.Vec3{X: c.point.X}, 1e-6)
		_, short := physics.Raycast(w, c.from, east, hit.Distance-0.01, 0)
		_, skipped := physics.Raycast(w, c.from, east, 20, hit.Entity)
		_, inside := physics.Raycast(w, g.Position(id), east, 20, 0)
		_, above := physics.Raycast(w, c.from.Add(geom.Vec3{Y: 0.51}), east, 20, 0)
		scenetest.Same(t, id+" hit by a ray that is short, skips it, starts inside or passes", short || skipped || inside || above, false)
	}
	hit, _ := physics.Raycast(w, geom.Vec3{Z: 50}, geom.Vec3{Z: -1}, 1e300, 0)
	scenetest.Same(t, "the first of three", w.ID(hit.Entity), "Capsule")
}

func TestRequests(t *testing.T) {
	g := play(t, floor, thing("It", ball+at(0, 50, 0), `"autoCreate": false, "mass": 2, "simulationHz": 240`))
	g.Run(5)
	scenetest.Same(t, "before it is made", g.Position("It").Y, 50.0)
	g.Send("physics.create", `{"entityId": "It"}`)
	scenetest.Same(t, "created", g.Log[len(g.Log)-1].Data, map[string]any{"entityId": "It", "shapeType": "sphere", "motionType": "dynamic", "mass": 2.0})

	g.Send("physics.setGravity", `{"z": 6}`)
	g.Send("physics.setVelocity", `{"entityId": "It", "vx": 1}`)
	g.Send("physics.applyImpulse", `{"entityId": "It", "impulse": [0, 4, 0]}`)
	g.Send("physics.pause", `{}`)
	g.Run(5)
	scenetest.Same(t, "paused", g.Position("It"), geom.Vec3{Y: 50})
	g.Send("physics.resume", `{}`)
	g.Run(60)
	near(t, "a second later", g.Position("It"), geom.Vec3{X: 1, Y: 52, Z: 3.05}, 1e-9)

	steps := func() int { g.Run(1); return physics.SettingsOf(g.World()).Steps }
	scenetest.Same(t, "steps by the first entity", steps(), 1)
	g.Send("physics.setTimeStep", `{"hz": 100}`)
	scenetest.Same(t, "steps by request", steps(), 2)
	g.Tweak("Floor", "Physics", "simulationHz", "240")
	scenetest.Same(t, "steps by edit", steps(), 4)
	near(t, "velocity", body(g, "It").Velocity, geom.Vec3{X: 1, Y: 2, Z: 6.3}, 1e-9)

	g.Send("physics.setRestitution", `{"entityId": "It", "restitution": 0.9}`)
	scenetest.Same(t, "restitution", body(g, "It").Restitution, 0.9)
	if err := g.Emit("physics.setTimeStep", []byte(`{"hz": 0}`)); err == nil || !strings.Contains(err.Error(), "hz") {
		t.Fatalf("a rate of 0 gave %v", err)
	}
}

func TestAnEditKeepsTheVelocityUnlessItWritesIt(t *testing.T) {
	g := play(t, thing("It", "", `"velocity": [2, 0, 0]`))
	g.Run(6)
	g.Tweak("It", "Physics", "mass", "5")
	g.Tweak("It", "MeshPrimitive", "width", "3")
	g.Run(6)
	near(t, "velocity", body(g, "It").Velocity, geom.Vec3{X: 2, Y: -6}, 1e-9)
	g.Tweak("It", "Physics", "velocity", "[0, 9, 0]")
	g.Run(2)
	if live := string(g.Get("It")); !strings.Contains(live, `"velocity":[0,8,0]`) {
		t.Fatalf("the live props are %s", live)
	}
	g.Tweak("It", "Physics", "motionType", `"static"`)
	stopped := g.Position("It")
	g.Run(6)
	scenetest.Same(t, "once static", g.Position("It"), stopped)
}

func TestCollidersAreOutlinedOnRequest(t *testing.T) {
	g := play(t, thing("Box", "", fixed), thing("Ball", ball+at(3, 0, 0), fixed))
	lines := func() int {
		return reflect.ValueOf(g.Picture()).Elem().FieldByName("store").Elem().FieldByName("Segments").Len()
	}
	before := lines()
	g.Send("physics.setCollidersVisible", `{"visible": true}`)
	scenetest.Between(t, "more lines", float64(lines()-before), 12+3*32, 1000)
	g.Send("physics.setCollidersVisible", `{"visible": false}`)
	scenetest.Same(t, "lines", lines(), before)
}

func TestTheSceneKnocksItsCratesOverAndKeepsEverythingIn(t *testing.T) {
	g := scenetest.Play(t, scenetest.Shipped(t, "physics.json"))
	g.Run(900)
	scenetest.Between(t, "the top crate's height", g.Position("Crate10").Y, 0.4, 2.6)
	for e := range g.World().Entities() {
		scenetest.Between(t, g.World().ID(e)+"'s height", g.World().Position(e).Y, -0.25, 6)
	}
}
