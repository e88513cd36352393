package sound_test

import (
	"testing"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

func play(t *testing.T, props string) *scenetest.Game {
	t.Helper()
	return scenetest.Play(t, `{"S": {"components": {"MeshPrimitive": {}, "Sound": {"src": "sounds/blip.wav", `+props+`}}}}`)
}

func voices(g *scenetest.Game) (playing []render.Sound) {
	for _, s := range g.Picture().Sounds {
		if s.ID != 0 {
			playing = append(playing, s)
		}
	}
	return playing
}

func count(t *testing.T, what string, g *scenetest.Game, want int) {
	t.Helper()
	scenetest.Same(t, what, len(voices(g)), want)
}

const who = `{"entityId": "S"}`

func TestRequestsStartAndStopItAndLeaveTheHashAlone(t *testing.T) {
	g := play(t, `"volume": 0.5`)
	hash, first := g.Hash(), voices(g)[0]
	scenetest.Same(t, "file", string(first.Data), scenetest.Shipped(t, "sounds/blip.wav"))
	scenetest.Same(t, "ready", g.Events("sound.ready")[0].Data["src"], any("sounds/blip.wav"))
	scenetest.Same(t, "the same voice in the next frame", voices(g)[0].ID, first.ID)
	g.Send("sound.play", who)
	g.Send("sound.volume.set", `{"entityId": "S", "volume": 0.2}`)
	if again := voices(g)[0]; again.ID == first.ID || again.Volume != 0.2 {
		t.Fatalf("voice %d after %d, at volume %v", again.ID, first.ID, again.Volume)
	}
	count(t, "after a restore", g.Fork(), 1)
	g.Send("sound.stop", who)
	count(t, "stopped", g, 0)
	scenetest.Same(t, "hash", g.Hash(), hash)
	g.Tweak("S", "Sound", "playing", "true")
	count(t, "playing", g, 1)
	g.Pause()
	scenetest.Same(t, "hushed", g.Picture().Hushed, true)
	count(t, "playing beats autoplay", play(t, `"playing": false`), 0)
}

func TestEventsPlayOverlappingShots(t *testing.T) {
	g := play(t, `"on": ["bang"], "stopOn": ["hush"], "pitchVariation": 0.1`)
	count(t, "at first", g, 0)
	for shots := 1; shots <= 8; shots++ {
		g.Run(4)
		g.Send("bang", "")
		g.Send("bang", "")
		count(t, "voices", g, min(shots, 6))
	}
	pitches, inTime := map[float64]bool{}, 0
	for _, v := range voices(g) {
		scenetest.Between(t, "pitch", v.Pitch, 0.9, 1.1)
		if pitches[v.Pitch] = true; !v.Expired {
			inTime++
		}
	}
	scenetest.Same(t, "pitches, and shots that may still start", [2]int{len(pitches), inTime}, [2]int{6, 4})
	g.Send("hush", "")
	count(t, "hushed", g, 0)
}

func TestAShotIsWhereItsEventSays(t *testing.T) {
	g := play(t, `"on": ["bang"], "onlyFor": "S", "spatial": true`)
	g.Send("bang", `{"entityId": "Other"}`)
	count(t, "for another", g, 0)
	g.Send("bang", `{"entityId": "S", "x": 10, "z": 2}`)
	shot := voices(g)[0]
	scenetest.Same(t, "place", shot.Position, geom.Vec3{X: 10, Z: 2})

	shot.MinDistance, shot.MaxDistance, shot.Rolloff = 2, 42, 2
	for model, want := range map[string]float64{"inverse": 1. / 9, "linear": 0.8, "exponential": 0.04} {
		shot.DistanceModel = model
		gain, pan := shot.Heard(&render.Camera{Eye: geom.Vec3{Z: 2}})
		scenetest.Between(t, model, gain, want-1e-9, want+1e-9)
		scenetest.Between(t, "pan", pan, 0.5, 1)
	}
}

func TestParkingStopsItAndAMissingFileIsTold(t *testing.T) {
	g := scenetest.PlayWith(t, `{"S": {"components": {"Sound": {"src": "gone.wav"}}},
		"P": {"components": {"Pool": {"size": 1}, "Sound": {"src": "sounds/engine.wav", "loop": true}}}}`, nil)
	scenetest.Same(t, "errors and warnings", [2]int{len(g.Events("sound.error")), len(g.Warnings)}, [2]int{1, 1})
	for range 2 {
		count(t, "parked", g, 0)
		g.Send("pool.spawn", `{"pool": "P"}`)
		count(t, "spawned", g, 1)
		g.Send("pool.release", `{"entityId": "P-0"}`)
	}
}

func TestTheEngineNoteFollowsSpeedButNotATeleport(t *testing.T) {
	g := scenetest.Play(t, `{"S": {"components": {"MeshPrimitive": {}, "Mover": {"velocity": [20, 0, 0]},
		"Sound": {"src": "sounds/engine.wav", "loop": true, "pitch": 0.5, "pitchPerSpeed": 0.05}}}}`)
	g.Run(60)
	g.Tweak("S", "MeshPrimitive", "position", `[500, 0, 0]`)
	g.Run(1)
	scenetest.Between(t, "pitch", voices(g)[0].Pitch, 1.49, 1.5)
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	g := engine.New(components.Registry())
	g.ReadFile = func(name string) ([]byte, error) { return []byte(scenetest.Shipped(t, name)), nil }
	if _, err := g.Load([]byte(scenetest.Shipped(t, "sound.json"))); err != nil {
		t.Fatal(err)
	}
	frame := func() {
		_ = g.Advance(1. / 60)
		_, _ = g.Draw(1)
	}
	frame()
	allocs.None(t, "a frame", 50, frame)
	scenetest.Same(t, "sounds", len(g.List().Sounds), 3)
}
