package components_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
)

var frameRates = []int{30, 60, 144}

// beat is the ticks in a sixth of a second, after which a frame has just ended at each of the rates.
const beat = 10

// watchTo plays and draws frames, and sends the input that falls on beats.
func (s script) watchTo(t *testing.T, g *scenetest.Game, tick, rate int) {
	t.Helper()
	for g.Tick() < tick {
		s.send(g)
		for range rate / 6 {
			must(t, g.Advance(1/float64(rate)))
			g.Picture()
		}
	}
}

func TestEverySceneGivesTheSameWorldAtAnyFrameRate(t *testing.T) {
	const ticks = 24 * beat
	r := rand.New(rand.NewPCG(1, 9))
	for _, scene := range shippedScenes(t) {
		input, unwatched := randomScript(r, 0, ticks, beat), scenetest.Play(t, scenetest.Shipped(t, scene))
		input.playTo(unwatched, ticks)
		for _, rate := range frameRates {
			g := scenetest.Play(t, unwatched.Source())
			input.watchTo(t, g, ticks, rate)
			scenetest.Same(t, fmt.Sprint(scene, " at ", rate, " Hz"), g.Hash(), unwatched.Hash())
		}
	}
}

func TestADraggedCameraSteersAlikeAtAnyFrameRate(t *testing.T) {
	const glide, ticks = 18 * beat, 24 * beat
	walkFrom := func(tick int) script {
		return script{{tick + 1, "keyboard.keydown", json.RawMessage(`{"code": "KeyW"}`)}}
	}
	for _, scene := range []string{"movement.json", "keyboard-mover.json"} {
		text := scenetest.Shipped(t, scene)
		drag := func(input script, rate int) *scenetest.Game {
			g := scenetest.Play(t, text)
			g.Orbit(137, 0)
			input.watchTo(t, g, ticks, rate)
			scenetest.Between(t, scene+": turns", float64(len(g.Events("camera.yaw"))), 1, 1000)
			return g
		}
		atRest := drag(walkFrom(glide), 60).Hash()
		for _, rate := range frameRates {
			what := fmt.Sprint(scene, " at ", rate, " Hz")
			scenetest.Same(t, what+", once the camera is at rest", drag(walkFrom(glide), rate).Hash(), atRest)

			// While it glides, each frame samples it. Those samples are input, and give the same run at another rate.
			live, replay := drag(walkFrom(0), rate), scenetest.Play(t, text)
			input := walkFrom(0)
			for _, turn := range live.Events("camera.yaw") {
				input = append(input, scripted{turn.Tick + 1, turn.Name, fmt.Appendf(nil, `{"yaw": %v}`, turn.Data["yaw"])})
			}
			for replay.Tick() < ticks {
				input.playTo(replay, replay.Tick()+1)
				replay.Picture()
			}
			scenetest.Same(t, what+", replayed", replay.Hash(), live.Hash())
		}
	}
}
