package components_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/files"
	"github.com/pitlane/pitlane/engine/remote"
)

// caller returns a way to call a game as a page does.
func caller(t testing.TB, g *engine.Game) func(method, args string, values ...any) []byte {
	session := remote.New(g)
	return func(method, args string, values ...any) []byte {
		t.Helper()
		reply := session.Call(method, fmt.Appendf(nil, args, values...))
		if bytes.HasPrefix(reply, []byte(`{"error"`)) {
			t.Fatalf("%s: %s", method, reply)
		}
		return reply
	}
}

func TestEverySceneRewindsExactlyAndPlaysOn(t *testing.T) {
	const ticks, every = 240, 16
	for seed, scene := range shippedScenes(t) {
		t.Run(scene, func(t *testing.T) {
			r := rand.New(rand.NewPCG(9, uint64(seed)))
			g, input := scenetest.Play(t, scenetest.Shipped(t, scene)), randomScript(r, 0, ticks-1, 6)
			call, hashes := caller(t, g.Game), map[int]string{}
			call("keepHistory", "[true]")
			for tick := every; tick <= ticks; tick += every {
				input.playTo(g, tick)
				hashes[tick] = g.Hash()
			}
			g.Pause()
			g.Log = nil
			for range 4 {
				tick := every * (1 + r.IntN(ticks/every-1))
				call("seek", "[%d]", tick)
				if g.Hash() != hashes[tick] {
					t.Fatalf("the world at tick %d is not as it was", tick)
				}
				if g.Run(every); g.Hash() != hashes[tick+every] {
					t.Fatalf("stepping on from tick %d gives another world", tick)
				}
				if len(g.Log) > 0 {
					t.Fatalf("heard again: %v", g.Log)
				}
				g.Picture()
				g.Log = nil
			}
		})
	}
}

func TestSeekingLeavesTheCameraAsTheViewerTurnedIt(t *testing.T) {
	g := scenetest.Play(t, `{"Eye": {"components": {"ArcCamera": {"inertia": 0}}}}`)
	call := caller(t, g.Game)
	call("keepHistory", "[true]")
	g.Run(50)
	first := g.Picture().Camera.Eye
	g.Orbit(300, 0)
	turned := g.Picture().Camera.Eye
	call("seek", "[10]")
	if eye := g.Picture().Camera.Eye; eye != turned || eye == first {
		t.Errorf("the eye went from %v to %v, and is at %v", first, turned, eye)
	}
}

// BenchmarkVanRunHistory plays the same minute and a half with and without history.
func BenchmarkVanRunHistory(b *testing.B) {
	for _, keeping := range []bool{false, true} {
		b.Run(fmt.Sprintf("keeping=%v", keeping), func(b *testing.B) {
			const frames = 5400
			g := engine.New(components.Registry())
			g.ReadFile = files.In(os.DirFS("../scenes"), ".")
			call := caller(b, g)
			call("load", "%s", scenetest.Shipped(b, "van-run.json"))
			call("keepHistory", "[%v]", keeping)
			for b.Loop() {
				call("restart", "[]")
				for frame := range frames {
					if frame%60 == 0 { // Enter also starts another run after a crash
						call("emit", `["keyboard.key%s", {"code": "Enter"}]`, []string{"down", "up"}[frame/60%2])
					}
					_ = g.Advance(1.0 / 60)
					_, _ = g.Draw(1.6)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*frames), "ns/frame")
		})
	}
}
