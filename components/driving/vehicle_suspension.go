package driving

import (
	"math"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

const (
	// The defaults of RestLength and Stiffness, with which a car stands as its model was drawn.
	usualRestLength, usualStiffness = 0.4, 160
	// As shares of a wheel's radius: how far it can rise, and the stub that is left when it is lost.
	bumpTravel, stubRadius = 0.6, 0.15

	solverPasses = 8
)

// springs returns their rate, and how far below its place at rest a wheel hangs with no load. A toy's springs are
// scaled down with it, or it would lean right over.
func (v *Vehicle) springs(gravity geom.Vec3) (stiffness, droop float64) {
	const fullSize, tiniest = 0.6, 0.02 // half tracks, in metres
	halfTrack, _ := v.span()
	size := geom.Clamp(halfTrack, tiniest, fullSize) / fullSize
	return v.Stiffness / size, float64(size * (v.RestLength - usualRestLength + gravity.Len()/usualStiffness))
}

// suspension is the working of one tick. Springs and tires are solved together, as limits on the velocity that the
// chassis will have once gravity is added. So no stiffness can blow up, and a braked car does not creep down a hill.
type suspension struct {
	*Vehicle
	body                        *physics.Body
	chassis                     geom.Transform
	right, up, forward, gravity geom.Vec3
	contacts                    [corners]contact
}

// contact is where a probe met the ground.
type contact struct {
	touching bool
	static   bool // the ground is
	hit      physics.Hit
	ground   geom.Vec3 // its velocity
	travel   float64   // as measured, which may be past the bump stop
	lowest   float64   // the travel with no load

	spring, stop, side, along link
}

// link pushes the chassis along a direction until it moves at a target speed, less what its softness gives.
type link struct {
	point, direction       geom.Vec3
	target, softness, mass float64
	impulse                float64
}

// probe casts a ray down each spring, and returns the mean velocity of the ground.
func (s *suspension) probe(w *ecs.World, e ecs.Entity) (ground geom.Vec3) {
	const steepest = 0.35 // the cosine of a slope that is a wall
	_, droop := s.springs(s.gravity)
	s.grounded = 0
	for corner := range corners {
		wheel, c := &s.wheels[corner], &s.contacts[corner]
		radius, bump := wheel.radius, float64(bumpTravel*wheel.radius)
		if wheel.lost {
			radius = float64(radius * stubRadius)
		}
		lowest := min(-droop, bump)
		rise := max(-wheel.hub.Y, bump) // the ray starts inside the chassis, which keeps it above the ground
		from := toWorld(&s.chassis, wheel.hub.AddScaled(up, rise))
		ahead := max(0, s.sinking(from, geom.Vec3{}, s.up)) // so that a fast landing is seen in time
		c.hit, c.touching = physics.Raycast(w, from, s.up.Scale(-1), rise-lowest+radius+min(ahead, radius+radius), e)
		c.touching = c.touching && c.hit.Normal.Dot(s.up) > steepest
		if c.lowest = lowest; !c.touching {
			wheel.spring, wheel.stop, wheel.side, wheel.along = 0, 0, 0, 0
			continue
		}
		c.travel = rise + radius - c.hit.Distance
		under := physics.Of(w, c.hit.Entity)
		c.ground, c.static = velocityOf(under, c.hit.Point), under != nil && under.Motion == physics.Static
		ground = ground.Add(c.ground)
		s.grounded++
	}
	if hit := s.body.Impact(); s.grounded == 0 && hit.Normal.Y > tipped { // it lies on its side, roof or belly
		if under := physics.Of(w, hit.Other); under != nil && under.Motion == physics.Kinematic {
			return velocityOf(under, hit.Point)
		}
	}
	return ground.Scale(1 / float64(max(s.grounded, 1)))
}

// velocityOf is the mean over this tick for a point of a body, which may be nil. That at the tick's start would walk
// a car off a turntable.
func velocityOf(body *physics.Body, point geom.Vec3) geom.Vec3 {
	if body == nil {
		return geom.Vec3{}
	}
	return body.VelocityAt(point.AddScaled(body.VelocityAt(point).Sub(body.Velocity), ecs.Dt/2))
}

// sinking is how far a point of the chassis will come down on to a surface in this tick.
func (s *suspension) sinking(point, ground, normal geom.Vec3) float64 {
	closing := ground.Sub(s.body.VelocityAt(point))
	if !s.body.Propped {
		closing = closing.AddScaled(s.gravity, -ecs.Dt)
	}
	return float64(closing.Dot(normal) * ecs.Dt)
}

// hangWheels sets the travel that is drawn, which is for the end of the tick.
func (s *suspension) hangWheels() {
	const dropRate = 3 // m/s
	for corner := range corners {
		wheel, c := &s.wheels[corner], &s.contacts[corner]
		wheel.lastTravel, wheel.travel = wheel.travel, approach(wheel.travel, c.lowest, dropRate)
		if c.touching {
			wheel.travel = geom.Clamp(c.travel+s.sinking(c.hit.Point, c.ground, c.hit.Normal), c.lowest, bumpTravel*wheel.radius)
		}
	}
}

func (s *suspension) solve(wanted effort) {
	const (
		// The trailing tires hold on longer, so that a car that is pushed too hard runs wide and does not spin.
		trailingGrip, skidGrip, stubGrip = 1.2, 0.35, 0.4
		traction                         = 1.2
		stubDrag                         = 10 // m/s² on that corner's mass
		heaviestLoad                     = 2  // times the weight: a landing gives no more grip than this
	)
	if s.grounded == 0 {
		return
	}
	share := float64(s.Mass * ecs.Dt / corners) // the impulse that is 1 m/s² on one corner
	for corner := range corners {
		if s.contacts[corner].touching {
			s.prepare(corner)
		}
	}
	for range solverPasses {
		load := 0.0
		for corner := range corners {
			if c := &s.contacts[corner]; c.touching {
				s.relax(&c.spring, 0, math.MaxFloat64)
				s.relax(&c.stop, 0, math.MaxFloat64)
				load += c.spring.impulse + c.stop.impulse
			}
		}
		// The tires share the load evenly, or braking in a corner would take all grip from the rear.
		friction := float64(s.Grip * s.driver.grip() * min(load/float64(s.grounded), heaviestLoad*share*s.gravity.Len()))
		for corner := range corners {
			c := &s.contacts[corner]
			if !c.touching {
				continue
			}
			sideways, lengthways := friction, float64(friction*traction)
			pull, brake := float64(wanted.pull*share), float64(wanted.brake*share*corners)/float64(s.grounded)
			if s.trails(corner) {
				sideways = float64(sideways * trailingGrip)
			}
			if !isFront(corner) {
				sideways = float64(sideways * (1 + float64((skidGrip-1)*wanted.skid)))
			}
			if s.wheels[corner].lost {
				sideways, pull, brake = float64(sideways*stubGrip), 0, max(brake, stubDrag*share)
			}
			s.relax(&c.side, -sideways, sideways)
			s.relax(&c.along, geom.Clamp(pull-brake, -lengthways, lengthways), geom.Clamp(pull+brake, -lengthways, lengthways))
		}
	}
	for corner := range corners {
		wheel, c := &s.wheels[corner], &s.contacts[corner]
		wheel.spring, wheel.stop, wheel.side, wheel.along = c.spring.impulse, c.stop.impulse, c.side.impulse, c.along.impulse
	}
}

// trails reports whether a corner is at the back of the way that the car is going.
func (s *suspension) trails(corner int) bool { return isFront(corner) == (s.Speed < -parkSpeed) }

// prepare makes a corner's four links, and applies the impulses that they ended the last tick with.
func (s *suspension) prepare(corner int) {
	const (
		leadingSlip, trailingSlip = 0.09, 0.06 // rad, at which a tire gives all its grip
		pushOut, fastestOut       = 10, 1.5    // 1/s and m/s, from past the bump stop
		// Tire forces act no further below the centre of mass than this share of the half track or half wheelbase,
		// over grip. They then lean the car well, and cannot tip it.
		lever, leastGrip = 0.4, 0.8
	)
	wheel, c := &s.wheels[corner], &s.contacts[corner]
	normal, point := c.hit.Normal, c.hit.Point
	start := func(l *link, point, direction geom.Vec3, target, softness, impulse float64) {
		*l = link{point: point, direction: direction, softness: softness, impulse: impulse}
		l.target = target + c.ground.AddScaled(s.gravity, -ecs.Dt).Dot(direction)
		l.mass = s.body.MassAt(point, direction)
		l.mass /= 1 + float64(l.mass*softness)
		s.body.ApplyImpulse(direction.Scale(impulse), point)
	}

	mass := s.Mass / corners
	stiffness, droop := s.springs(s.gravity)
	resistance := float64(stiffness*ecs.Dt) + float64(2*s.Damping*math.Sqrt(stiffness))
	start(&c.spring, point, normal, stiffness*(c.travel+droop)/resistance, 1/(mass*resistance*ecs.Dt), wheel.spring)

	past := c.travel - float64(bumpTravel*wheel.radius)
	start(&c.stop, point, normal, min(past*ecs.TicksPerSecond, max(0, min(past*pushOut, fastestOut))), 0, wheel.stop)

	heading, slip := s.forward, leadingSlip
	if s.trails(corner) {
		slip = trailingSlip
	}
	if isFront(corner) {
		sin, cos := geom.SinCos(s.steerAngle)
		heading = s.forward.Scale(cos).AddScaled(s.right, sin)
	}
	across := heading.Cross(normal).Normalize()
	heading = normal.Cross(across)
	halfTrack, halfBase := s.span()
	depth, reach := s.body.Center().Sub(point).Dot(s.up), lever/max(s.Grip, leastGrip)
	raised := func(span float64) geom.Vec3 { return point.AddScaled(s.up, max(0, depth-float64(span*reach))) }

	// A tire's side force grows with its slip angle: it gives way in proportion to its speed, and not at all at rest.
	pace := math.Abs(s.Speed)
	start(&c.side, raised(halfTrack), across, 0, pace*slip/(mass*max(s.Grip*s.gravity.Len(), 1)*ecs.Dt), wheel.side)
	start(&c.along, raised(halfBase), heading, 0, 0, wheel.along)
}

// relax brings one link's impulse up to date, within its limits.
func (s *suspension) relax(l *link, least, most float64) {
	shortfall := l.target - s.body.VelocityAt(l.point).Dot(l.direction) - float64(l.softness*l.impulse)
	if impulse := geom.Clamp(l.impulse+float64(shortfall*l.mass), least, most); impulse != l.impulse {
		s.body.ApplyImpulse(l.direction.Scale(impulse-l.impulse), l.point)
		l.impulse = impulse
	}
}

// pressGround passes the wheels' push on to loose things under them. The solver took those to be immovable, so a
// light one gets only as much as it can take without being shot away.
func (s *suspension) pressGround(w *ecs.World) {
	const mostSpeed = 1 // m/s in a tick
	for corner := range corners {
		c := &s.contacts[corner]
		if !c.touching {
			continue
		}
		if under := physics.Of(w, c.hit.Entity); under != nil && under.Motion == physics.Dynamic {
			push := c.hit.Normal.Scale(-c.spring.impulse-c.stop.impulse).
				AddScaled(c.side.direction, -c.side.impulse).AddScaled(c.along.direction, -c.along.impulse)
			direction := push.Normalize()
			under.ApplyImpulse(direction.Scale(min(push.Len(), mostSpeed*under.MassAt(c.hit.Point, direction))), c.hit.Point)
		}
	}
}
