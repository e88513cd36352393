package camera_test

import (
	"math"
	"testing"

	"github.com/pitlane/pitlane/components/camera"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// filming plays a paused scene whose entity Eye has the given components.
func filming(t *testing.T, components string) *scenetest.Game {
	t.Helper()
	g := scenetest.Play(t, `{
		"Eye": {"components": {`+components+`}},
		"Car": {"components": {"MeshPrimitive": {"position": [10,0,0]}}},
		"Van": {"components": {"MeshPrimitive": {"position": [0,0,20]}}}}`)
	g.Pause()
	return g
}

func arc(g *scenetest.Game) *camera.ArcCamera {
	return ecs.Get[camera.ArcCamera](g.World(), g.World().Find("Eye"))
}

// watch lets real time pass, and reports whether the last frame was drawn.
func watch(t *testing.T, g *scenetest.Game, frames int, each float64) (drawn bool) {
	t.Helper()
	for range frames {
		err := g.Advance(each)
		if err == nil {
			drawn, err = g.Draw(1.6)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return drawn
}

func vec(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func near(a, b geom.Vec3) bool { return a.Sub(b).Len() < 1e-5 }

func distance(c render.Camera) float64 { return c.Eye.Sub(c.Target).Len() }

func looksAt(t *testing.T, g *scenetest.Game, want geom.Vec3) {
	t.Helper()
	if got := g.Picture().Camera.Target; !near(got, want) {
		t.Errorf("it looks at %v, want %v", got, want)
	}
}

func TestWhereTheEyeIs(t *testing.T) {
	for props, want := range map[string]geom.Vec3{
		``:                       vec(0, 7.5, 15*math.Sin(math.Pi/3)),
		`"targetOffset":[0,9,0]`: vec(0, 7.5, 15*math.Sin(math.Pi/3)),
		`"target":"Car","targetOffset":[0,1,0],"alpha":0,"radius":10`: vec(10+10*math.Sin(math.Pi/3), 6, 0),
		`"beta":3`:                         vec(0, 15*math.Sin(0.1), 15*math.Cos(0.1)),
		`"beta":3,"allowBelowGround":true`: vec(0, 15*math.Cos(3), 15*math.Sin(3)),
		`"beta":3,"upperBetaLimit":1`:      vec(0, 15*math.Cos(1), 15*math.Sin(1)),
		`"beta":0,"lowerBetaLimit":1`:      vec(0, 15*math.Cos(1), 15*math.Sin(1)),
	} {
		if got := filming(t, `"ArcCamera":{`+props+`}`).Picture().Camera; !near(got.Eye, want) || got.FOV != 0.8 {
			t.Errorf("{%s} gives %+v, want the eye at %v", props, got, want)
		}
	}
}

func TestOnlyWrittenLimitsOverruleAWrittenDistance(t *testing.T) {
	for props, want := range map[string]float64{
		`"distance":80`: 80, `"distance":2`: 2, `"distance":80,"maxDistance":50`: 50, `"minDistance":70`: 70, `"maxDistance":3`: 3,
		`"distance":80,"maxDistance":50,"controlsEnabled":false`: 80,
	} {
		if got := distance(filming(t, `"ArcCamera":{`+props+`}`).Picture().Camera); math.Abs(got-want) > 1e-9 {
			t.Errorf("{%s} is %v away, want %v", props, got, want)
		}
	}
}

func TestItTracksItsTargetOrItsRestTarget(t *testing.T) {
	g := filming(t, `"ArcCamera":{"target":"Car","restTarget":"Van"}`)
	g.Send("meshprimitive.position.set", `{"entityId":"Car","x":30}`)
	looksAt(t, g, vec(30, 0, 0))
	g.Tweak("Eye", "ArcCamera", "follow", "false")
	looksAt(t, g, vec(0, 0, 20))
}

func TestItFollowsWhatItsTargetIsStowedInAndStaysWhenItGoes(t *testing.T) {
	g := filming(t, `"ArcCamera":{"target":"Car"}`)
	w := g.World()
	w.Stow(w.Find("Car"), w.Find("Van"))
	looksAt(t, g, vec(0, 0, 20))
	w.Unstow(w.Find("Car"))
	looksAt(t, g, vec(10, 0, 0))
	w.Remove(w.Find("Car"))
	looksAt(t, g, vec(10, 0, 0))
}

func TestADragGlidesTheSameWayAtAnyFrameRateAndThenDrawingStops(t *testing.T) {
	var midway []float64
	for _, rate := range []int{20, 60, 240} {
		g := filming(t, `"ArcCamera":{}`)
		hash := g.Hash()
		g.Orbit(50, 20)
		g.Picture()
		if !watch(t, g, rate/4, 1/float64(rate)) {
			t.Error("it does not glide while paused")
		}
		midway = append(midway, arc(g).Alpha)
		if watch(t, g, 2*rate, 1/float64(rate)) {
			t.Error("it never settles")
		}
		if c := arc(g); !near(vec(c.Alpha, c.Beta, 0), vec(math.Pi/2+0.5, math.Pi/3-0.2, 0)) || g.Hash() != hash {
			t.Errorf("at %d frames a second it ends at %v, %v with hash %s, from %s", rate, c.Alpha, c.Beta, g.Hash(), hash)
		}
	}
	if !near(vec(midway[0], midway[1], 0), vec(midway[2], midway[2], 0)) {
		t.Errorf("after a quarter of a second alpha is %v", midway)
	}
}

func TestThereIsNoSlackAtALimit(t *testing.T) {
	g := filming(t, `"ArcCamera":{}`)
	g.Orbit(0, 1e6)
	g.Zoom(1e9)
	if watch(t, g, 2, 0.01); arc(g).Beta != 0.1 || arc(g).Distance != 50 {
		t.Fatalf("it stopped at %v, %v away", arc(g).Beta, arc(g).Distance)
	}
	g.Orbit(0, -10)
	g.Zoom(-100)
	if watch(t, g, 30, 0.1); !near(vec(arc(g).Beta, arc(g).Distance, 0), vec(0.2, 50*math.Exp(-0.1), 0)) {
		t.Errorf("it came back to %v, %v away", arc(g).Beta, arc(g).Distance)
	}
}

func TestDisabledControlsIgnoreInput(t *testing.T) {
	g := filming(t, `"ArcCamera":{"enableMouseInput":false}`)
	before := g.Picture().Camera
	g.Orbit(100, 100)
	g.Zoom(500)
	if watch(t, g, 2, 0.1) || g.Picture().Camera != before {
		t.Errorf("it moved to %+v", g.Picture().Camera)
	}
}

func TestAutoRotateWaitsThreeSecondsAfterInput(t *testing.T) {
	g := filming(t, `"ArcCamera":{"alpha":0,"autoRotate":true,"inertia":0}`)
	if watch(t, g, 50, 0.1); math.Abs(arc(g).Alpha-1) > 1e-9 {
		t.Errorf("after five seconds alpha is %v", arc(g).Alpha)
	}
	g.Zoom(1)
	if watch(t, g, 30, 0.1); math.Abs(arc(g).Alpha-1) > 1e-9 {
		t.Errorf("soon after input alpha is %v", arc(g).Alpha)
	}
}

func TestSmallMovesAddUpToAnEvent(t *testing.T) {
	g := filming(t, `"ArcCamera":{"inertia":0}`)
	for range 4 {
		g.Orbit(3, 0)
		g.Zoom(20)
		g.Picture()
	}
	rotated, zoomed := g.Events("arccamera.rotated"), g.Events("arccamera.zoomed")
	if len(g.Events("arccamera.created")) != 1 || len(rotated) != 1 || len(zoomed) != 1 {
		t.Fatalf("the events are %v", g.Log)
	}
	if math.Abs(rotated[0].Data["deltaAlpha"].(float64)-0.012) > 1e-9 || zoomed[0].Data["radius"] != arc(g).Distance {
		t.Errorf("the events are %v", g.Log)
	}
}

func TestAnEditKeepsTheViewersAngle(t *testing.T) {
	g := filming(t, `"ArcCamera":{"alpha":0,"inertia":0}`)
	g.Orbit(500, 0)
	g.Picture()
	if g.Tweak("Eye", "ArcCamera", "distance", "30"); arc(g).Alpha != 0.5 || math.Abs(distance(g.Picture().Camera)-30) > 1e-9 {
		t.Errorf("the camera is %s", g.Get("Eye"))
	}
}

func TestCamerasResumeMidGlide(t *testing.T) {
	g := filming(t, `"ArcCamera":{},"CameraFollow":{"target":"Car"}`)
	g.Picture()
	g.Orbit(80, 10)
	g.Send("meshprimitive.position.set", `{"entityId":"Car","x":30}`)
	watch(t, g, 3, 0.01)
	fork := g.Fork()
	fork.Pause()
	watch(t, g, 5, 0.01)
	if watch(t, fork, 5, 0.01); fork.List().Camera != g.List().Camera {
		t.Errorf("restored, it is %+v, want %+v", fork.List().Camera, g.List().Camera)
	}
}
