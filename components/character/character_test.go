package character_test

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

// play has one entity, P, and a camera with the given props unless they are empty.
func play(t *testing.T, components, camera string) *scenetest.Game {
	t.Helper()
	if camera != "" {
		camera = `, "Camera": {"components": {"ArcCamera": ` + camera + `}}`
	}
	return scenetest.Play(t, `{"P": {"tags": ["player"], "components": {"MeshPrimitive": {"position": [0, 1, 0]}, `+components+`}}`+camera+`}`)
}

func near(t *testing.T, what string, got, want geom.Vec3) {
	t.Helper()
	if !(got.Sub(want).Len() < 1e-6) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func heading(g *scenetest.Game) geom.Vec3 { return g.World().Heading(g.World().Find("P")) }

const walker = `"PlayerInput": {}, "Movement": {"speed": 4}`

func TestEveryDeviceWalksAsTheAuthoredCameraSeesIt(t *testing.T) {
	const key, diagonal = "keyboard.keydown", 2 * math.Sqrt2
	for _, c := range []struct {
		camera, event, data string
		x, z                float64
	}{
		{"", key, `{"code": "KeyW"}`, -4, 0},
		{"", key, `{"code": "KeyD"}`, 0, -4},
		{"{}", key, `{"code": "ArrowUp"}`, 0, -4},
		{"{}", key, `{"code": "KeyD"}`, 4, 0},
		{`{"alpha": -1.5707963267948966}`, key, `{"code": "KeyA"}`, 4, 0},
		{"{}", "touch.stick", `{"x": 0.5}`, 2, 0},
		{"{}", "gamepad.changed", `{"axes": [1, 1]}`, diagonal, diagonal},
		{"{}", "gamepad.changed", `{"axes": [0.1, -0.1]}`, 0, 0},
	} {
		for _, components := range []string{`"KeyboardMover": {}`, walker} {
			g := play(t, components, c.camera)
			g.Send(c.event, c.data)
			g.Run(60)
			near(t, components+c.camera+c.data, g.Position("P"), geom.Vec3{X: c.x, Y: 1, Z: c.z})
			if c.x != 0 || c.z != 0 {
				near(t, "heading", heading(g), geom.Vec3{X: c.x, Z: c.z}.Normalize())
			}
		}
	}
}

func TestCameraYawIsInputOnlyOnceTheViewerTurnsIt(t *testing.T) {
	for _, camera := range []string{"", `{"alpha": 0.4, "inertia": 0}`} {
		watched, unwatched := play(t, walker, camera), play(t, walker, camera)
		walk := func() {
			for _, g := range []*scenetest.Game{watched, unwatched} {
				g.Press("KeyW")
			}
			for range 30 {
				watched.Run(1)
				watched.Picture()
			}
			unwatched.Run(30)
		}
		walk()
		scenetest.Same(t, "hash", watched.Hash(), unwatched.Hash())

		watched.Orbit(300, 0)
		view, from := watched.Picture().Camera, watched.Position("P")
		turned := watched.Events("camera.yaw")
		scenetest.Same(t, "events", len(turned), 1)
		unwatched.Send("camera.yaw", `{"yaw": `+fmt.Sprint(turned[0].Data["yaw"])+`}`)
		unwatched.Picture() // its own camera, which has not moved, must not contradict the replay
		walk()
		ahead := view.Target.Sub(view.Eye).Mul(geom.Vec3{X: 1, Z: 1}).Normalize()
		near(t, "the way walked", watched.Position("P").Sub(from), ahead.Scale(2))
		scenetest.Same(t, "replayed hash", watched.Hash(), unwatched.Hash())
		scenetest.Same(t, "events", len(watched.Events("camera.yaw")), 1)
	}
	still := play(t, `"Jump": {}, "PlayerInput": {}`, "{}")
	still.Orbit(300, 0)
	still.Picture()
	scenetest.Same(t, "unwanted events", len(still.Events("camera.yaw")), 0)
}

func TestJumpFollowsItsArcAndIgnoresRequestsInTheAir(t *testing.T) {
	g := play(t, `"Jump": {}, "KeyboardMover": {}`, "")
	g.Press("Space")
	g.Press("KeyW")
	g.Run(7)
	scenetest.Between(t, "a sixth of the way", g.Position("P").Y-(1+1.6*(0.65*20/36+0.35*0.5)), -1e-9, 1e-9)
	g.Send("jump.request", `{"entityId": "P"}`)
	g.Run(14)
	near(t, "the top", g.Position("P"), geom.Vec3{X: -1.4, Y: 2.6})
	scenetest.Same(t, "landing tick", g.RunUntil("jump.landed").Tick, 42)
	scenetest.Same(t, "height", g.Position("P").Y, 1.0)
	g.Send("gamepad.changed", `{"buttons": [1]}`)
	g.Run(120)
	scenetest.Same(t, "hops with the key and the button held", len(g.Events("jump.started")), 2)
}

func TestMovementObeysEventsAndLandsOnItsFeet(t *testing.T) {
	g := scenetest.Play(t, `{"P": {"components": {"Movement": {}, "PlayerInput": {}}}}`)
	g.Send("input.movement.vector", `{"entityId": "P", "x": 30}`)
	g.Send("input.jump.requested", `{"entityId": "P"}`)
	g.Run(1)
	near(t, "a tick on", g.Position("P"), geom.Vec3{X: 5. / 60, Y: 1 + (8-20./60)/60})
	near(t, "a tick's turn", heading(g), geom.Vec3{X: math.Sin(math.Pi / 30), Z: math.Cos(math.Pi / 30)})
	g.Send("input.jump.requested", `{"entityId": "P"}`)
	g.Run(59)
	near(t, "landed", g.Position("P"), geom.Vec3{X: 5, Y: 1})
	g.Send("input.movement.vector", `{"entityId": "P"}`)
	g.Run(1)
	for name, want := range map[string]int{"started": 1, "stopped": 1, "jump.started": 1, "grounded.changed": 2} {
		scenetest.Same(t, name, len(g.Events("movement."+name)), want)
	}

	g = play(t, `"PlayerInput": {}, "Movement": {"groundY": null, "maxFallSpeed": 6}`, "")
	g.Press("Space")
	g.Run(120)
	before := g.Position("P").Y
	g.Run(60)
	scenetest.Between(t, "a second's fall with no ground", before-g.Position("P").Y, 5.999, 6.001)
}

func TestMovementWithPhysicsClimbsAStepOnlyByJumping(t *testing.T) {
	g := scenetest.Play(t, scenetest.Shipped(t, "movement.json"))
	g.Press("KeyW")
	g.Run(90)
	scenetest.Between(t, "stopped by the step", g.Position("Player").Z, -2.05, -1.9)
	g.Press("Space")
	g.Run(10)
	g.Release("Space")
	g.Press("Space")
	fork := g.Fork()
	for _, game := range []*scenetest.Game{g, fork} {
		game.Run(20)
		game.Release("KeyW")
		game.Run(60)
	}
	scenetest.Same(t, "hash after a snapshot", fork.Hash(), g.Hash())
	scenetest.Between(t, "on the step", g.Position("Player").Y, 1.95, 2.05)
	scenetest.Same(t, "jumps", len(g.Events("movement.jump.started")), 1)
	scenetest.Same(t, "take-offs and landings", len(g.Events("movement.grounded.changed")), 2)
}

func TestBodiesTaggedAIKeepApart(t *testing.T) {
	one := func(x string) string {
		return `{"tags": ["ai"], "components": {"MeshPrimitive": {"position": [` + x + `, 0, 0]}, "Physics": {}, "Movement": {}}}`
	}
	g := scenetest.Play(t, `{"A": `+one("0")+`, "B": `+one("1.2")+`}`)
	g.Run(90)
	scenetest.Between(t, "the gap", g.Position("B").X-g.Position("A").X, 2.1, 2.2)
}

func TestPlayerInputMergesBindingsAndTellsOfEachChange(t *testing.T) {
	g := play(t, `"PlayerInput": {"keyBindings": {"jump": ["KeyJ"], "wave": ["KeyQ"]}, "gamepadIndex": 1}`, "")
	expect := func(want ...string) {
		t.Helper()
		g.Log = nil
		g.Run(2)
		var got []string
		for _, e := range g.Log {
			got = append(got, e.Name[len("playerInput."):]+words(e.Data, "action", "source", "x", "z"))
		}
		scenetest.Same(t, "events", got, want)
	}
	for _, key := range []string{"Space", "KeyQ", "KeyW"} {
		g.Press(key)
	}
	g.Send("gamepad.changed", `{"index": 0, "buttons": [1]}`)
	expect("actionPressed moveForward keyboard", "actionPressed wave keyboard", "moveChanged 0 1")
	g.Send("gamepad.changed", `{"index": 1, "buttons": [1], "axes": [0.1, 0.5]}`)
	expect("sourceChanged gamepad", "actionPressed jump gamepad", "moveChanged 0 -0.5")
	g.Tweak("P", "PlayerInput", "keyBindings", `{}`)
	g.Release("Space")
	expect("actionReleased wave keyboard")
	g.Send("playerInput.setEnabled", `{"enabled": false}`)
	expect("actionReleased jump gamepad", "actionReleased moveForward keyboard", "moveChanged 0 0")
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	for _, name := range []string{"movement.json", "keyboard-mover.json"} {
		g := engine.New(components.Registry())
		if _, err := g.Load([]byte(scenetest.Shipped(t, name))); err != nil {
			t.Fatal(err)
		}
		err := errors.Join(g.Emit("keyboard.keydown", []byte(`{"code": "KeyW"}`)), g.Step(120))
		allocs.None(t, name, 50, func() { err = errors.Join(err, g.Step(1)) })
		if err != nil {
			t.Fatal(err)
		}
	}
}

func words(data map[string]any, keys ...string) (text string) {
	for _, key := range keys {
		if value, given := data[key]; given {
			text += " " + fmt.Sprint(value)
		}
	}
	return text
}
