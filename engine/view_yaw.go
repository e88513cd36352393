package engine

import (
	"math"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// YawEvent is the payload of [CameraYaw].
type YawEvent struct {
	Yaw float64 `required:"true" unit:"rad" help:"The way that it looks, seen from above: 0 is along +Z, and π/2 along +X."`
}

// CameraYaw is how the simulation learns where the camera looks, since no system may read a camera.
var CameraYaw = ecs.NewEvent[YawEvent]("camera.yaw", "The camera turned. It is input, sent only while something moves relative to the camera.")

// DefaultYaw is the way that the fallback camera looks while [Frame.WatchYaw] is called: along −X.
const DefaultYaw = -math.Pi / 2

// WatchYaw asks for [CameraYaw] after this frame, if the camera has turned from its authored yaw and does not look
// the way that the simulation assumes. It also keeps the fallback camera from swinging round behind the player.
func (f *Frame) WatchYaw(authored, assumed float64) {
	watch := &f.game.view.yaw
	if watch.restored {
		authored = assumed // the viewer of the snapshot may have left it anywhere
	}
	watch.assumed, watch.told = ecs.Some(assumed), ecs.Some(watch.told.Or(authored))
}

// yawWatch is what the picture knows of the camera's yaw as input.
type yawWatch struct {
	assumed ecs.Optional[float64] // by the simulation, in this frame
	// told is the camera's own yaw as last sent. A replay changes what is assumed, and must not be contradicted.
	told     ecs.Optional[float64]
	restored bool
}

// yawStep is coarse enough that a camera which glides to rest reports the same yaw at any frame rate.
const yawStep = 2 * math.Pi / (1 << 24)

func roundYaw(yaw float64) float64 { return float64(math.Round(yaw/yawStep) * yawStep) }

func (g *Game) reportYaw() error {
	watch, camera := &g.view.yaw, &g.view.list.Camera
	assumed := watch.assumed
	if watch.assumed.Set = false; !assumed.Set || g.stopped || g.editor.free || g.withholds() {
		return nil
	}
	yaw := roundYaw(geom.Atan2(camera.Target.X-camera.Eye.X, camera.Target.Z-camera.Eye.Z))
	near := func(other float64) bool {
		return !(math.Abs(math.Remainder(yaw-roundYaw(other), 2*math.Pi)) > yawStep/2)
	}
	if near(watch.told.Value) {
		return nil
	}
	if watch.told = ecs.Some(yaw); near(assumed.Value) {
		return nil
	}
	g.touch()
	return g.run("", func() { input(g, CameraYaw, YawEvent{yaw + 0}) }) // JSON has no −0
}
