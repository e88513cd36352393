package components_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine"
)

// A tap goes down and comes up with no tick between.
type tap func(t *testing.T, g *scenetest.Game)

func tapKey(code string) tap {
	return func(_ *testing.T, g *scenetest.Game) {
		g.Press(code)
		g.Release(code)
	}
}

func tapPad(button int, letGo, data string) tap {
	return func(_ *testing.T, g *scenetest.Game) {
		g.Send("gamepad.changed", fmt.Sprintf(`{"buttons": [%s1]}`, strings.Repeat("0,", button)))
		g.Send(letGo, data)
	}
}

func tapMiddle(touch bool) tap {
	return func(t *testing.T, g *scenetest.Game) {
		for _, phase := range []engine.PointerPhase{engine.PointerPressed, engine.PointerReleased} {
			_, err := g.Point(engine.Pointer{Phase: phase, X: 0.5, Y: 0.5, Touch: touch})
			must(t, err)
		}
	}
}

// Buttons of the HUD are placed by a renderer, so web/tests/determinism.spec.js taps those.
func TestATapShorterThanATickCountsOnce(t *testing.T) {
	const floor = `"Floor": {"components": {"MeshPrimitive": {"primitive": "ground", "width": 50, "depth": 50}, "Physics": {"mass": 0}}}`
	with := func(components string) string {
		return `{"P": {"tags": ["player"], "components": {` + components + `}}, ` + floor + `}`
	}
	const box = `"MeshPrimitive": {"position": [0, 0.5, 0]}, `
	const noPad = -1
	for _, c := range []struct {
		scene, event, key string
		button            int
	}{
		{with(box + `"WeaponMount": {"weapon": "machinegun"}`), "weapon.fired", "Space", 0},
		{with(box + `"WeaponMount": {"weapon": "missiles"}`), "weapon.fired", "Space", 0},
		{with(box + `"Jump": {}`), "jump.started", "Space", 0},
		{with(box + `"Movement": {}, "PlayerInput": {}`), "movement.jump.started", "Space", 0},
		{with(box + `"PlayerInput": {}`), "playerInput.actionPressed", "KeyE", 2},
		{with(`"Vehicle": {"position": [0, 1, 0]}`), "vehicle.recovered", "KeyR", 3},
		{scenetest.Shipped(t, "van-run.json"), "vanRun.started", "Enter", 9},
		{scenetest.Shipped(t, "space-golf.json"), "spacegolf.blackhole.added", "Space", noPad},
	} {
		taps := map[string]tap{"key": tapKey(c.key)}
		if c.button == noPad {
			taps["click"], taps["touch"] = tapMiddle(false), tapMiddle(true)
		} else {
			taps["gamepad"] = tapPad(c.button, "gamepad.changed", `{"buttons": [0,0,0,0,0,0,0,0,0,0]}`)
			taps["gamepad that leaves"] = tapPad(c.button, "gamepad.changed", `{}`)
			taps["gamepad as the focus goes"] = tapPad(c.button, "input.released", `{}`)
		}
		for device, tap := range taps {
			g := scenetest.Play(t, c.scene)
			g.Run(30)
			g.Picture()
			tap(t, g)
			saved := g.Fork()
			already := len(g.Events(c.event))
			g.Run(120)
			saved.Run(120)
			scenetest.Same(t, c.event+" by "+device+", live and saved", []int{len(g.Events(c.event)), already + len(saved.Events(c.event))}, []int{1, 1})
		}
	}
}
