// Package physics moves rigid boxes, spheres and capsules, with the same bits on every machine.
//
// A component gives its entity a body with [Attach]. The entity's transform stays the truth: a body carries on from
// wherever it is put. The Physics component runs [Step] at priority −5, so apply impulses at a higher one.
package physics

import (
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// Shape is the form of a body.
type Shape int8

// A sphere's radius is HalfExtents.X. So is a capsule's, which lies along Y and reaches HalfExtents.Y, caps included.
const (
	Box Shape = iota
	Sphere
	Capsule
)

// Motion says what moves a body.
type Motion int8

const (
	// Dynamic bodies fall and are pushed.
	Dynamic Motion = iota
	// Static bodies stay where they are put, and cost nothing while they do.
	Static
	// Kinematic bodies follow their entity, and push and carry dynamic ones.
	Kinematic
)

// Solid is what a body is made as. Lengths are metres along the entity's own axes: its scale is not applied.
type Solid struct {
	Shape       Shape  `range:"0..2"`
	Motion      Motion `range:"0..2"`
	HalfExtents geom.Vec3
	// Offset leads from the entity's origin to the middle of the shape, and CenterOfMass on from there.
	Offset, CenterOfMass geom.Vec3
	// Mass is in kilograms. A dynamic body whose Restitution is 0 bounces off nothing.
	Mass, Friction, Restitution float64
	// Upright bodies turn only about the vertical.
	Upright bool
	// Level bodies keep their height and are never turned. Floors and low kerbs do not hinder them.
	Level bool
}

// Body is an entity's rigid body. Change its Solid through [Attach], and the other fields directly.
type Body struct {
	Solid
	// Velocity is that of the centre of mass. AngularVelocity is in rad/s about the world's axes.
	Velocity, AngularVelocity geom.Vec3 `range:"-1e9..1e9"`
	// The body passes through the entity Ignore, and through every entity that has IgnoreTag.
	Ignore    ecs.Entity
	IgnoreTag string
	// A Propped body is held up by something other than its contacts, as a parked car is by its springs. It feels no
	// gravity, so it can fall asleep in the air.
	Propped bool

	entity      ecs.Entity
	slot        int32 `cache:"true"`
	use         use   `range:"0..2"`
	asleep      bool
	changed     bool // moved or edited from outside, which wakes what it touches
	reborn      bool // its pairs are of no use
	stowed      bool
	freed       bool    `cache:"true"` // from a pinch
	swaying     float64 `cache:"true"` // the most that turning moves a point of it in this step
	placed      placed  `cache:"true"`
	impact      Impact
	drift       float64   // the most that a point of it moved in the last step
	idle        float64   // seconds for which it has been nearly still
	push, twist geom.Vec3 // the part of the velocities that impulses gave since the last step
	position    geom.Vec3 // the entity's, when it was last looked at
	rotation    geom.Quat `range:"-2..2"`
	room        geom.Box  // holds it with some to spare; two bodies are a pair while their rooms overlap
	pairedRoom  geom.Box  // room, when its pairs were last looked for
	pace        float64   // how fast a kinematic body last moved
	id          string    // for the last events of an entity that has gone
}

type use int8

const (
	vacant use = iota
	attached
	detached // and vacant after the next step, which ends its contacts
)

// Impact is a push that a body got from another.
type Impact struct {
	Other ecs.Entity
	// Normal points away from the other body.
	Point, Normal geom.Vec3
	// Impulse is in N·s, and Speed is how fast the two were closing.
	Impulse, Speed float64
}

// Impact returns the hardest push of the last tick. Its Impulse is 0 if there was none.
func (b *Body) Impact() Impact { return b.impact }

// Center returns where the centre of mass is.
func (b *Body) Center() geom.Vec3 { return b.placed.mass }

// VelocityAt returns the velocity of the body at a point in the world.
func (b *Body) VelocityAt(point geom.Vec3) geom.Vec3 {
	return b.Velocity.Add(b.AngularVelocity.Cross(point.Sub(b.placed.mass)))
}

// ApplyImpulse pushes a dynamic body at a point in the world, and wakes it. The velocities change at once. The next step
// spreads the impulse over the tick as it does gravity, so that one which balances gravity holds a body quite still.
func (b *Body) ApplyImpulse(impulse, point geom.Vec3) {
	push, twist := impulse.Mul(b.placed.yield), b.spin(point.Sub(b.placed.mass).Cross(impulse))
	b.Velocity, b.AngularVelocity = b.Velocity.Add(push), b.AngularVelocity.Add(twist)
	b.push, b.twist = b.push.Add(push), b.twist.Add(twist)
	b.Wake()
}

// MassAt returns the impulse that changes the speed of a point by 1 m/s along a direction of length 1.
// It is 0 if no impulse does.
func (b *Body) MassAt(point, direction geom.Vec3) float64 {
	lever := point.Sub(b.placed.mass).Cross(direction)
	return inverse(direction.Dot(direction.Mul(b.placed.yield)) + lever.Dot(b.spin(lever)))
}

// Wake has a sleeping body, and all that it touches, simulated again. So does giving it a velocity.
func (b *Body) Wake() { b.asleep, b.idle = false, 0 }

// Asleep reports whether the body has come to rest and is left alone.
func (b *Body) Asleep() bool { return b.asleep }

// Attach gives e a body, or remakes the one that it has, which keeps its velocities and what it ignores.
// With an unchanged solid it does nothing. The pointer is good until the body is detached.
func Attach(w *ecs.World, e ecs.Entity, solid Solid) *Body {
	s := spaceOf(w)
	b := s.find(e)
	if b == nil {
		b = s.add(w, e)
		b.Motion = solid.Motion
		s.treeOf(b).fresh = false
	} else if b.Solid == solid {
		return Of(w, e)
	} else if b.Motion != solid.Motion {
		b.Velocity, b.AngularVelocity, b.push, b.twist = geom.Vec3{}, geom.Vec3{}, geom.Vec3{}, geom.Vec3{}
		b.reborn, b.pairedRoom = true, nowhere
		s.fixed.fresh, s.moving.fresh = false, false
	}
	b.Solid, b.changed, b.drift, s.unsorted = solid, true, 0, true
	b.Wake()
	b.measure()
	b.position, b.rotation = w.Position(e), w.Rotation(e)
	b.place(b.position, b.rotation)
	b.room = nowhere
	s.makeRoom(b, 0)
	w.Watch(e, b.Motion == Static)
	return b
}

// Detach takes e's body away. That of an entity which is removed or parked goes by itself.
func Detach(w *ecs.World, e ecs.Entity) {
	s := spaceOf(w)
	if b := s.find(e); b != nil {
		b.use, b.id, s.unsorted = detached, w.ID(e), true
	}
}

// Of returns e's body, or nil.
func Of(w *ecs.World, e ecs.Entity) *Body {
	b := spaceOf(w).find(e)
	if b == nil || !w.Placed(e) {
		return nil
	}
	b.follow(w)
	return b
}

func inverse(x float64) float64 {
	const least = 1e-18
	if x > least {
		return 1 / x
	}
	return 0
}
