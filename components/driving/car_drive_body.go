package driving

import (
	"github.com/pitlane/pitlane/components/internal/collider"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

// body returns the body that carries the car. That is a level one of its own, unless Physics gave it a dynamic one.
// With nil, the car moves its entity directly.
func (c *CarDrive) body(w *ecs.World, e ecs.Entity) *physics.Body {
	const restitution = 0.2
	b := physics.Of(w, e)
	switch {
	case b == nil || b.Level:
		if solid := (physics.Solid{Shape: collider.Auto, Level: true, Mass: c.Mass, Restitution: restitution}); collider.Fit(w, e, &solid) {
			return physics.Attach(w, e, solid)
		}
		return b
	case b.Motion == physics.Dynamic:
		solid := b.Solid
		solid.Friction, solid.Upright, b.AngularVelocity = 0, true, geom.Vec3{} // its own law grips and steers
		return physics.Attach(w, e, solid)
	}
	return nil
}

// feel takes over the velocity that a collision left the body with.
func (c *CarDrive) feel(b *physics.Body, heading geom.Vec3) {
	if b != nil && c.sent.Set && (b.Velocity.X != c.sent.Value.X || b.Velocity.Z != c.sent.Value.Z) {
		const fastest = 1000
		c.Speed = geom.Clamp(b.Velocity.Dot(heading), -fastest, fastest)
		c.slide = b.Velocity.Dot(along(heading, 0, 1))
	}
}

func (c *CarDrive) move(w *ecs.World, e ecs.Entity, b *physics.Body) {
	velocity := along(w.Heading(e), c.Speed, c.slide)
	if c.sent = (ecs.Optional[geom.Vec3]{}); b != nil {
		b.Velocity.X, b.Velocity.Z, c.sent = velocity.X, velocity.Z, ecs.Some(velocity)
	} else if c.Speed != 0 || c.slide != 0 {
		w.Move(e, w.Position(e).AddScaled(velocity, ecs.Dt))
	}
}

func carChanged(_ *ecs.World, _ ecs.Entity, c *CarDrive, wrote func(prop string) bool) {
	if wrote("speed") { // which outranks a collision that it has yet to feel
		c.sent = ecs.Optional[geom.Vec3]{}
	}
}

func carRemoved(w *ecs.World, e ecs.Entity, _ *CarDrive) {
	if b := physics.Of(w, e); b != nil && b.Level {
		physics.Detach(w, e)
	}
}
