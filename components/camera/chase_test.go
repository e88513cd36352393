package camera_test

import (
	"math"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
)

func TestChaseRidesBehindEitherKindOfCarAndIgnoresPitchAndRoll(t *testing.T) {
	for car, ahead := range map[string]float64{
		`"MeshPrimitive": {"position": [0,1,0], "rotation": [0.4,0,0.7]}, "CarDrive": {}`: 1,
		`"Vehicle": {"rotation": [0.4,0,0.7]}`:                                            -1,
	} {
		g := scenetest.Play(t, `{"Car": {"tags": ["player"], "components": {"ChaseCamera": {}, "ArcCamera": {}, `+car+`}}}`)
		looksAt(t, g, vec(0, 1.6, 5*ahead))
		scenetest.Same(t, "the eye is behind", near(g.Picture().Camera.Eye, vec(0, 5, -10*ahead)), true)
	}
}

func TestChaseSwingsAfterATurnAndThenDrawingStops(t *testing.T) {
	g := filming(t, `"ChaseCamera": {"target": "Car"}`)
	g.Picture()
	g.Tweak("Car", "MeshPrimitive", "rotation", "[0,1,0]")
	watch(t, g, 2, 0.1)
	yaw := 1 - math.Exp(-4.5*0.2)
	looksAt(t, g, vec(10+5*math.Sin(yaw), 0.6, 5*math.Cos(yaw)))
	scenetest.Same(t, "still drawing", watch(t, g, 40, 0.1), false)
}

func TestChaseGlidesToTheVanAndStaysWhenTheCarIsGone(t *testing.T) {
	g := filming(t, `"ChaseCamera": {"target": "Car"}`)
	g.Picture()
	w := g.World()
	w.Stow(w.Find("Car"), w.Find("Van"))
	looksAt(t, g, vec(10, 0.6, 5))
	watch(t, g, 40, 0.1)
	looksAt(t, g, vec(0, 0.6, 25))
	w.Remove(w.Find("Car"))
	looksAt(t, g, vec(0, 0.6, 25))
}

func TestSpeedWidensTheViewUnlessMotionIsReduced(t *testing.T) {
	g := scenetest.Play(t, `{"Car": {"tags": ["player"], "components": {"ChaseCamera": {}, "MeshPrimitive": {}, "CarDrive": {"speed": 20, "drag": 0}}}}`)
	watch(t, g, 60, 0.1)
	scenetest.Between(t, "the field of view", g.Picture().Camera.FOV, 0.949, 0.951)
	scenetest.Between(t, "the gap", g.Position("Car").Z-g.Picture().Camera.Eye.Z, 10, 10.4)
	g.SetReducedMotion(true)
	scenetest.Same(t, "the field of view", g.Picture().Camera.FOV, 0.85)
}
