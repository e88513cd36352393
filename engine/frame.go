package engine

import (
	"math"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/access"
	"github.com/pitlane/pitlane/engine/render"
)

// Frame is one picture in the making. Components add to its List.
type Frame struct {
	World *ecs.World
	List  *render.List
	// Seconds is the real time since the last drawn frame, at most a tenth of a second. It passes during a pause too.
	Seconds float64
	// OrbitX and OrbitY are how far the pointer was dragged since then, to the right and down, in CSS pixels.
	// Zoom is how far the wheel turned, in pixels; positive is away from the scene.
	OrbitX, OrbitY, Zoom float64
	// Touch says that the player is using fingers.
	Touch bool
	// ShakeX and ShakeY slide whichever camera is in use to the right and up, by these shares of its distance.
	ShakeX, ShakeY float64
	// ReducedMotion says that the viewer has asked for less motion.
	ReducedMotion bool

	game   *Game
	points []geom.Vec3
}

// Position returns where e is drawn, which is between its last two ticks.
func (f *Frame) Position(e ecs.Entity) geom.Vec3 {
	if f.World.Active(e) {
		if position, drawn := f.List.Internal(access.Key{}).Position(e.Index()); drawn && isFinite(position) {
			return position
		}
	}
	return f.World.Position(e)
}

// Transform returns how e is drawn, which is between its last two ticks.
func (f *Frame) Transform(e ecs.Entity) geom.Transform {
	if f.World.Active(e) {
		if pose, drawn := f.List.Internal(access.Key{}).Pose(e.Index()); drawn && isFinite(pose.Position) {
			return pose
		}
	}
	return f.World.Transform(e)
}

// isFinite is false for a place too far out for the draw list's 32 bits. A camera that eased toward it would stay NaN.
func isFinite(p geom.Vec3) bool { return p.LenSq() <= math.MaxFloat64 }

// Subject returns the entity for a camera to look at when it follows e: e itself, or what e is stowed in.
func (f *Frame) Subject(e ecs.Entity) ecs.Entity {
	if container, stowed := f.World.StowedIn(e); stowed {
		return container
	}
	return e
}

// Redraw asks for another frame even if the game is paused, as a camera does while it glides.
func (f *Frame) Redraw() { f.game.view.stale = true }

// Warn tells the user of something that the picture lacks. Each message is passed on once.
func (f *Frame) Warn(message string) { f.game.warn(message) }

var guideStyle = render.LineStyle{Color: geom.Color{R: 1, G: 0.82, B: 0.3}, Width: 1.5, StartAlpha: 0.9, EndAlpha: 0.9, Dashed: true}

// Guide draws a line in the style that all guides share. It shows faintly through what is in front of it.
func (f *Frame) Guide(points ...geom.Vec3) {
	f.points = append(f.points[:0], points...)
	showThrough(f.List, f.points, guideStyle)
}

// GuideCircle draws a level circle as a guide.
func (f *Frame) GuideCircle(center geom.Vec3, radius float64) {
	f.guideRing(center, geom.Vec3{X: radius}, geom.Vec3{Z: radius})
}

// GuideSphere draws a sphere as three circles.
func (f *Frame) GuideSphere(center geom.Vec3, radius float64) {
	f.GuideCircle(center, radius)
	f.guideRing(center, geom.Vec3{X: radius}, geom.Vec3{Y: radius})
	f.guideRing(center, geom.Vec3{Z: radius}, geom.Vec3{Y: radius})
}

func (f *Frame) guideRing(center, u, v geom.Vec3) {
	const sides = 48
	f.points = f.points[:0]
	for i := range sides + 1 {
		sin, cos := geom.SinCos(2 * math.Pi * float64(i) / sides)
		f.points = append(f.points, center.AddScaled(u, cos).AddScaled(v, sin))
	}
	f.Guide(f.points...)
}
