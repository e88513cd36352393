package camera

import (
	"math"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
	"github.com/pitlane/pitlane/engine/render"
)

// ChaseCamera rides behind a car. It follows the car's heading alone, so a car that pitches or rolls does not rock it.
type ChaseCamera struct {
	Target     string  `ref:"entity" help:"The entity to follow. If empty, the first that is tagged player."`
	Distance   float64 `default:"10" range:"0.1..10000" slider:"3..30" unit:"m" help:"How far behind it is."`
	Height     float64 `default:"4" range:"-10000..10000" slider:"0..20" unit:"m" help:"How far above the entity it is."`
	LookAhead  float64 `default:"5" range:"0..10000" slider:"0..30" unit:"m" help:"How far ahead of the entity it looks."`
	LookHeight float64 `default:"0.6" range:"-10000..10000" slider:"-2..6" unit:"m" help:"How far above the entity it looks."`
	Swing      float64 `default:"4.5" range:"0.." slider:"0..15" unit:"1/s" help:"How fast it swings round behind a turn. 0 keeps its direction."`
	FOV        float64 `default:"0.85" range:"0.01..2" slider:"0.4..1.6" unit:"rad" help:"The field of view at rest, from top to bottom. An upright picture gets more."`
	SpeedFOV   float64 `name:"speedFov" default:"0.2" range:"0..1" slider:"0..0.6" unit:"rad" help:"What speed adds to the field of view."`
	FullSpeed  float64 `default:"40" range:"0.1.." slider:"5..100" unit:"m/s" when:"speedFov!=0" help:"The speed at which it adds all of that."`

	seen     bool
	point    geom.Vec3
	yaw      float64
	rush     float64 // the speed as a share of FullSpeed, eased
	vanBound float64 // eases to 1 while the entity is stowed
}

func defineChase(r *engine.Registry) {
	engine.Define(r, engine.Component[ChaseCamera]{
		Name: "ChaseCamera",
		Help: "A camera that rides behind a car, and behind the van while the car is inside. The first in the scene is the one in use, ahead of any ArcCamera.",
		View: true,
		Draw: drawChase,
	})
}

// player returns the first placed entity that is tagged so, or zero.
func player(w *ecs.World) ecs.Entity {
	for e := range w.Tagged("player") {
		if w.Placed(e) {
			return e
		}
	}
	return 0
}

func drawChase(f *engine.Frame) {
	const upright, widest, vanRoom = 1.1, 2.6, 0.35 // a picture narrower than upright keeps some of its width
	_, c := first[ChaseCamera](f.World)
	if c == nil {
		return
	}
	if c.follow(f); !c.seen {
		return
	}
	fov := c.FOV
	if !f.ReducedMotion {
		fov += float64(c.SpeedFOV * c.rush)
	}
	if aspect := f.List.Aspect; aspect < upright {
		fov = min(widest, 2*geom.Atan2(geom.Tan(fov/2), math.Sqrt(aspect/upright)))
	}
	turn, room := geom.FromYaw(c.yaw), 1+float64(vanRoom*c.vanBound)
	f.List.Camera = render.Camera{
		Eye:    c.point.AddScaled(turn.Rotate(geom.Vec3{Y: c.Height, Z: -c.Distance}), room),
		Target: c.point.Add(turn.Rotate(geom.Vec3{Y: c.LookHeight, Z: c.LookAhead})),
		FOV:    fov, Near: c.Distance / 30, Far: max(10_000, 10*c.Distance),
	}
}

// follow leaves the camera where it is when the entity is gone.
func (c *ChaseCamera) follow(f *engine.Frame) {
	const heightRate, rushRate, roomRate = 10, 2.5, 5
	w := f.World
	e := w.Find(c.Target)
	if c.Target == "" {
		e = player(w)
	}
	if !w.Active(e) || !w.Placed(e) {
		return
	}
	point, yaw := f.Chase(e, c.Swing)
	rush, vanBound := 0.0, 0.0
	if body := physics.Of(w, e); body != nil {
		rush = min(1, body.Velocity.Len()/c.FullSpeed)
	}
	if f.Subject(e) != e {
		vanBound = 1
	}
	if c.seen {
		// Easing the height takes out the bounce of the springs. The limit keeps a falling car in the picture.
		slack := c.Distance / 6
		point.Y = ease(f, geom.Clamp(c.point.Y, point.Y-slack, point.Y+slack), point.Y, heightRate)
		rush, vanBound = ease(f, c.rush, rush, rushRate), ease(f, c.vanBound, vanBound, roomRate)
	}
	c.seen, c.point, c.yaw, c.rush, c.vanBound = true, point, yaw, rush, vanBound
}

// ease moves a value toward its goal for one frame, at the same pace at any frame rate.
func ease(f *engine.Frame, value, goal, rate float64) float64 {
	const unseen = 1e-3
	gap := float64((value - goal) * geom.Exp(-rate*f.Seconds))
	if math.Abs(gap) < unseen {
		return goal
	}
	f.Redraw()
	return goal + gap
}
