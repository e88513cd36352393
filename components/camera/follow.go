package camera

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// CameraFollow leads the point that the [ArcCamera] looks at smoothly after an entity.
type CameraFollow struct {
	Target       string  `ref:"entity" when:"lookAtTarget=true" help:"The entity to follow."`
	Smoothing    float64 `default:"6" range:"0.." slider:"0..20" unit:"1/s" when:"lookAtTarget=true" help:"How fast it catches up. 0 holds it still."`
	OffsetX      float64 `slider:"-10..10" unit:"m" when:"lookAtTarget=true" help:"Added to the target's place, along the world's X."`
	OffsetY      float64 `default:"1.2" slider:"-10..10" unit:"m" when:"lookAtTarget=true" help:"Added to the target's place, upward."`
	OffsetZ      float64 `slider:"-10..10" unit:"m" when:"lookAtTarget=true" help:"Added to the target's place, along the world's Z."`
	LookAtTarget bool    `default:"true" help:"If false, the camera is left to its own target."`

	Offset ecs.Optional[geom.Vec3] `slider:"-10..10" unit:"m" when:"lookAtTarget=true" help:"Stands for those of the three offsets that are not given."`
	Lag    ecs.Optional[float64]   `range:"0.." slider:"0..2" unit:"s" when:"lookAtTarget=true" help:"How long it trails behind. It stands for a smoothing of 1/lag, if none is given."`

	point ecs.Optional[geom.Vec3] // unset until the target is first seen
	tick  int                     // of the last frame
}

type followEvent struct {
	EntityID string  `ref:"entity" help:"The entity with the CameraFollow."`
	CamX     float64 `unit:"m" help:"The point that the camera looks at."`
	CamY     float64 `unit:"m" help:"The point that the camera looks at."`
	CamZ     float64 `unit:"m" help:"The point that the camera looks at."`
}

var followMoved = ecs.NewEvent[followEvent]("cameraFollow.targetChanged", "The point that the camera looks at moved.")

func defineFollow(r *engine.Registry) {
	engine.Define(r, engine.Component[CameraFollow]{
		Name:     "CameraFollow",
		Help:     "Has the scene's ArcCamera trail smoothly after an entity. It is not a camera, and does nothing without one.",
		View:     true,
		Priority: 1, // draws before the camera that it steers
		Emits:    []ecs.AnyEvent{followMoved},
		Resolve:  (*CameraFollow).resolve,
		Draw:     drawFollow,
		Guides:   guideFollow,
	})
}

// guideFollow draws cross-hairs on the point that the camera looks at. That is usually inside the target, so they are
// sized by the camera's distance, which makes them reach out of anything that fits well in its picture.
func guideFollow(f *engine.Frame, _ ecs.Entity, c *CameraFollow) {
	_, arc := first[ArcCamera](f.World)
	position, found := locate(f, c.Target)
	if arc == nil || !found || !c.point.Set {
		return
	}
	point, reach := c.point.Value, arc.distance()/3
	f.Guide(position, point)
	for _, arm := range [...]geom.Vec3{{X: reach}, {Y: reach}, {Z: reach}} {
		f.Guide(point.Sub(arm), point.Add(arm))
	}
}

func (c *CameraFollow) resolve(given func(prop string) bool) {
	const instant = 1e-4
	standIn := func(spelling, prop string, field *float64, value float64) {
		if given(spelling) && !given(prop) {
			*field = value
		}
	}
	standIn("offset", "offsetX", &c.OffsetX, c.Offset.Value.X)
	standIn("offset", "offsetY", &c.OffsetY, c.Offset.Value.Y)
	standIn("offset", "offsetZ", &c.OffsetZ, c.Offset.Value.Z)
	standIn("lag", "smoothing", &c.Smoothing, 1/max(c.Lag.Value, instant))
}

func drawFollow(f *engine.Frame) {
	_, arc := first[ArcCamera](f.World)
	if arc == nil {
		return
	}
	for e, c := range ecs.Each[CameraFollow](f.World) {
		if !c.LookAtTarget || c.Target == "" {
			c.point.Set = false
			continue
		}
		before := c.point
		if position, found := locate(f, c.Target); found {
			c.approach(f, position.Add(geom.Vec3{X: c.OffsetX, Y: c.OffsetY, Z: c.OffsetZ}))
		}
		if !arc.steered.Set {
			arc.steered = c.point
		}
		if point := c.point.Value; c.point != before {
			followMoved.Emit(f.World, followEvent{f.World.ID(e), point.X, point.Y, point.Z})
		}
	}
}

func (c *CameraFollow) approach(f *engine.Frame, goal geom.Vec3) {
	const unseen = 1e-3
	// Ticks that no frame showed count as time, or the camera would be left behind by a long step.
	seconds := max(f.Seconds, float64(f.World.Tick()-c.tick-1)*ecs.Dt)
	c.tick = f.World.Tick()
	if c.point.Set && c.Smoothing == 0 {
		return
	}
	gap := c.point.Or(goal).Sub(goal).Scale(geom.Exp(-c.Smoothing * seconds))
	if gap.Len() > unseen {
		goal = goal.Add(gap)
		f.Redraw()
	}
	c.point = ecs.Some(goal)
}
