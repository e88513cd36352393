// Package character holds the components that walk and jump, and the input that drives them.
package character

import (
	"github.com/pitlane/pitlane/components/camera"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// Register defines the package's components.
func Register(r *engine.Registry) {
	engine.DefineResource[outlook](r, "Outlook")
	definePlayerInput(r)
	defineKeyboardMover(r)
	defineMovement(r)
	defineJump(r)
}

// outlook is the camera's yaw as the last camera.yaw gave it.
type outlook struct{ yaw ecs.Optional[float64] }

var turnOutlook = engine.CameraYaw.Listen(func(w *ecs.World, turned engine.YawEvent) {
	ecs.Resource[outlook](w).yaw = ecs.Some(turned.Yaw)
})

func cameraYaw(w *ecs.World) float64 { return ecs.Resource[outlook](w).yaw.Or(camera.AuthoredYaw(w)) }

// watchCamera has camera.yaw sent while anything would move differently for it.
func watchCamera(f *engine.Frame) {
	wanted := ecs.StoreOf[KeyboardMover](f.World).Len() > 0
	for e, p := range ecs.Each[PlayerInput](f.World) {
		wanted = wanted || p.CameraRelative && ecs.Has[Movement](f.World, e)
	}
	if wanted {
		f.WatchYaw(camera.AuthoredYaw(f.World), cameraYaw(f.World))
	}
}

// fromCamera turns a push to the viewer's right and forward into a direction in the world.
func fromCamera(w *ecs.World, right, forward float64) geom.Vec3 {
	sin, cos := geom.SinCos(cameraYaw(w))
	return geom.Vec3{X: sin, Z: cos}.Scale(forward).AddScaled(geom.Vec3{X: -cos, Z: sin}, right)
}

func atMost(v geom.Vec3, length float64) geom.Vec3 {
	if v.Len() > length {
		return v.Normalize().Scale(length)
	}
	return v
}

func axis(positive, negative bool) (x float64) {
	if positive {
		x++
	}
	if negative {
		x--
	}
	return x
}
