package engine_test

import (
	"math"
	"testing"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
	"github.com/pitlane/pitlane/engine/testdata/inside"
)

func frame(t tester, g *engine.Game, seconds float64) bool {
	t.Helper()
	ok(t)(g.Advance(seconds))
	changed, err := g.Draw(1.5)
	ok(t)(err)
	return changed
}

func drawnX(g *engine.Game, id string) float64 {
	position, _ := g.List().Internal(inside.Key).Position(g.World().Find(id).Index())
	return position.X
}

func TestAnyFrameRateGivesTheSameWorld(t *testing.T) {
	for _, rate := range []int{24, 30, 60, 144} {
		g := play(t, yard, 0)
		for range 2 * rate {
			frame(t, g, 1/float64(rate))
		}
		same(t, play(t, yard, 120).Hash(), g.Hash())
	}
}

func TestCatchUpIsBoundedAndTimeScaleOnlyChangesHowOftenTicksCome(t *testing.T) {
	g := play(t, yard, 0)
	for _, seconds := range []float64{3600, math.NaN(), -1} {
		frame(t, g, seconds)
	}
	same(t, 6, g.Tick())
	ok(t)(g.SetTimeScale(0.25))
	for range 8 {
		frame(t, g, 1.0/60)
	}
	same(t, play(t, yard, 8).Hash(), g.Hash())
}

func TestAPausedGameDrawsOnlyWhenSomethingChanges(t *testing.T) {
	g := play(t, yard, 0)
	events := record(g, "world.*")
	g.Pause()
	g.Pause()
	for name, change := range map[string]func(){
		"step":  func() { ok(t)(g.Step(1)) },
		"edit":  func() { ok(t)(g.Set("Car", "Box", "paint.alpha", text("1"))) },
		"patch": func() { ok(t)(g.Patch("Car", "Box", text(`{'speed': 2}`))) },
		"orbit": func() { g.Orbit(5, 0) },
		"zoom":  func() { g.Zoom(5) },
	} {
		if change(); !frame(t, g, 0.05) || frame(t, g, 0.05) {
			t.Errorf("%s should draw exactly one frame", name)
		}
	}
	g.Resume()
	same(t, []any{1, []string{"world.paused", "world.resumed"}}, []any{g.Tick(), *events})
}

func TestDrawingInterpolatesButNeverAcrossATeleport(t *testing.T) {
	g := play(t, yard, 0)
	frame(t, g, 3.5/60)
	same(t, 2.5, drawnX(g, "Car"))
	ok(t)(g.Patch("Car", "Box", text(`{'at': [100, 0, 0]}`)))
	frame(t, g, 0)
	same(t, 100.0, drawnX(g, "Car"))
	frame(t, g, 1.0/60)
	same(t, 100.5, drawnX(g, "Car"))
}

func TestAPanicNamesItsSystemAndPausesTheGame(t *testing.T) {
	g := play(t, `{'A': {'components': {'Bomb': {'at': 2}}}}`, 0)
	refused(t, "the Bomb system failed at tick 2: bang")(g.Advance(0.1))
	same(t, []any{true, 2}, []any{g.Paused(), g.Tick()})
	g.Resume()
	frame(t, g, 0.1)
	same(t, 8, g.Tick())
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	g := play(t, yard, 0)
	record(g, "other.*")
	allocs.None(t, "frames", 1, func() {
		for range 100 {
			_ = g.Advance(1.0 / 50)
			_, _ = g.Draw(1.5)
		}
	})
}

func TestTheFallbackCameraFollowsThePlayerFromBehindOverALitGrid(t *testing.T) {
	g := play(t, yard, 20)
	g.Pause()
	frame(t, g, 0)
	list := g.List()
	if c := list.Camera; c.Target.X != 20 || c.Eye.Z > -5 || c.Eye.Y < 2 || !list.Grid || len(list.Suns) != 1 || len(list.Skies) != 1 {
		t.Fatalf("%+v", list)
	}
}

func TestWithoutAPlayerTheFallbackCameraFramesEverything(t *testing.T) {
	g := play(t, `{'A': {'components': {'Box': {'at': [-30, -2, 0]}}}, 'B': {'components': {'Box': {'at': [50, 4, 20]}}}}`, 0)
	frame(t, g, 0)
	c := g.List().Camera
	forward := c.Target.Sub(c.Eye).Normalize()
	for _, corner := range []geom.Vec3{{X: -30.5, Y: -2.5, Z: 0.5}, {X: 50.5, Y: 4.5, Z: 20.5}} {
		ray := corner.Sub(c.Eye)
		if across := math.Abs(ray.X) / ray.Dot(forward) / (1.5 * math.Tan(c.FOV/2)); across > 1 || across < 0.5 {
			t.Errorf("%v is at %v of the picture's half width", corner, across)
		}
	}
	same(t, -2.5, g.List().GridHeight)
}

func TestTheFramingIsThatOfTickZeroEvenIfNoFrameShowedIt(t *testing.T) {
	g := play(t, `{'A': {'components': {'Box': {'speed': 1}}}}`, 0)
	frame(t, g, 0)
	want := g.List().Camera
	ok(t)(g.Restart())
	ok(t)(g.Step(50))
	frame(t, g, 0)
	same(t, want, g.List().Camera)
}
