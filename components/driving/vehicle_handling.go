package driving

import (
	"math"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

const (
	coasting  = 4 // m/s², with no pedal down
	parkSpeed = 2 // below which a car with no pedal down brakes by itself
	// Below this share of the top speed the engine pulls evenly, as if in a low gear.
	lowGear = 0.4
)

// effort is what the driver's feet come to, in m/s².
type effort struct {
	pull  float64 // forward
	brake float64
	// skid is how far the rear tires have let go, from 0 to 1.
	skid float64
}

// effort turns controls into forces. hill is gravity's pull along the car, which a driver makes up for.
func (v *Vehicle) effort(asked Controls, hill float64) effort {
	const (
		handbrakeShare, skidSpeed = 0.3, 6
		powerSkid, drifting       = 0.2, 8 // the slide must be at least 1/drifting of the speed
		turnAround                = 0.5    // m/s: a car this slow may pull away in either direction
		ease                      = 12     // 1/s, toward the wanted speed
	)
	pace, top := math.Abs(v.Speed), v.TopSpeed
	if asked.Pedal < 0 {
		top = v.ReverseSpeed
	}
	wanted, hold := float64(top*asked.Pedal), math.Abs(hill)
	moving := math.Sqrt(float64(v.Speed*v.Speed) + float64(v.slide*v.slide))
	switch {
	case (asked.Handbrake || wanted == 0) && moving < parkSpeed:
		return effort{brake: max(v.Braking, coasting) + hold}
	case asked.Handbrake:
		return effort{brake: max(v.Braking*handbrakeShare, coasting) + hold, skid: geom.Clamp((moving-parkSpeed)/(skidSpeed-parkSpeed), 0, 1)}
	case asked.Pedal*v.Speed < 0 && pace > turnAround:
		return effort{brake: max(v.Braking*math.Abs(asked.Pedal), coasting+hold)}
	case wanted == 0 || pace > math.Abs(wanted)+turnAround:
		return effort{brake: coasting + max(0, hill*math.Copysign(1, v.Speed))}
	}
	most := 1000 * v.Power / v.Mass / max(pace, lowGear*v.TopSpeed, 1)
	driven := effort{pull: geom.Clamp(float64((wanted-v.Speed)*ease)-hill, -most, most)}
	if into := -v.steering * v.slide; into > 0 && v.Speed > skidSpeed { // steering into a slide, under power, draws it out
		driven.skid = float64(powerSkid * geom.Clamp(float64(into/v.Speed*drifting)-1, 0, 1))
	}
	return driven
}

// aim turns the front wheels. A key is all or nothing, so full lock is only as much as the tires can use at this
// speed. In a slide the wheels also swing toward the way the car is going, as caster has real ones do.
func (v *Vehicle) aim(cornering, rearSlide float64) {
	const (
		spare            = 0.05 // rad, for the slip that tires need
		steadySlip       = 0.06 // rad, of the rear tires in a hard corner
		reverseShare     = 0.6  // steering from behind, it turns in far more sharply
		caster, casterAt = 0.8, 8
	)
	_, halfBase := v.span()
	lock := min(v.SteeringLock, 2*halfBase*cornering/max(v.Speed*v.Speed, 1e-3)+spare)
	if v.Speed < 0 {
		lock = min(lock, float64(reverseShare*2*halfBase*cornering)/max(v.Speed*v.Speed, 1e-3))
	}
	v.steerAngle = float64(v.steering * lock)
	if v.Speed > 0 {
		slip := geom.Atan2(rearSlide, v.Speed)
		slip -= geom.Clamp(slip, -steadySlip, steadySlip)
		v.steerAngle += float64(slip * caster * min(v.Speed/casterAt, 1))
	}
	v.steerAngle = geom.Clamp(v.steerAngle, -v.SteeringLock, v.SteeringLock)
}

// roll is one tick of a vehicle that is out in the world.
func (v *Vehicle) roll(w *ecs.World, e ecs.Entity, body *physics.Body, asked Controls) {
	s := suspension{Vehicle: v, body: body, chassis: w.Transform(e), gravity: physics.Gravity(w)}
	q := s.chassis.Rotation
	s.right, s.up, s.forward = q.Rotate(geom.Vec3{X: 1}), q.Rotate(up), q.Rotate(geom.Vec3{Z: -1})
	v.ground = s.probe(w, e)

	velocity, yawRate := body.Velocity.Sub(v.ground), body.AngularVelocity.Dot(s.up)
	v.Speed, v.slide = geom.Clamp(velocity.Dot(s.forward), -maxSpeed, maxSpeed), velocity.Dot(s.right)
	_, halfBase := v.span()
	v.aim(v.Grip*s.gravity.Len(), v.slide+float64(yawRate*halfBase))
	wanted := v.effort(asked, s.gravity.Dot(s.forward))
	if !s.park(wanted) {
		s.steady(yawRate)
		s.solve(wanted)
	}
	s.hangWheels()
	s.pressGround(w)
	if hit := body.Impact(); v.grounded == 0 && hit.Impulse == 0 {
		s.level()
	} else if v.grounded < corners && hit.Normal.Y > tipped && s.up.Y > tipped {
		const beached = 0.3 // of its pull, so that a car on its belly can still wriggle off
		body.ApplyImpulse(s.forward.Scale(beached*wanted.pull*v.Mass*ecs.Dt), body.Center())
	}

	// The wheels turn by how far the car has really come, so they also do when something else moves it.
	const teleport = 200 // m/s
	rolled := s.chassis.Position.Sub(v.lastPosition).Scale(ecs.TicksPerSecond).Sub(v.ground)
	if v.lastPosition = s.chassis.Position; rolled.Len() > teleport || w.Tick() == 1 {
		rolled = velocity
	}
	for corner := range corners {
		switch wheel := &v.wheels[corner]; {
		case wheel.lost:
		case asked.Handbrake && !isFront(corner):
			wheel.turn(0)
		case s.contacts[corner].touching:
			wheel.turn(wheel.rateAt(rolled.Dot(s.forward)))
		default:
			wheel.turn(wheel.spinRate * 0.99)
		}
	}
}

// steady damps a fast slide that is still getting wider, so that a key's worth of handbrake is a drift and not a spin.
func (s *suspension) steady(yawRate float64) {
	const freeSlip, perRadian, most, fullSpeed = 0.25, 0.2, 0.08, 25
	if s.grounded == 0 || s.Speed <= 0 || yawRate*s.slide <= 0 {
		return
	}
	share := geom.Clamp((geom.Atan2(math.Abs(s.slide), s.Speed)-freeSlip)*perRadian, 0, most)
	share *= min(s.body.Velocity.Sub(s.ground).Len()/fullSpeed, 1) * min(s.Grip, 1) * s.driver.grip()
	s.body.AngularVelocity = s.body.AngularVelocity.AddScaled(s.up, -yawRate*share)
}

// level eases a car in the air toward landing on its wheels. One that is already past its side is left to tumble.
func (s *suspension) level() {
	const rate, share, yawKept = 3, 0.12, 0.98
	if s.up.Y <= 0 {
		return
	}
	spin := s.body.AngularVelocity
	tumble := geom.Vec3{X: spin.X, Z: spin.Z}.Lerp(s.up.Cross(up).Scale(rate), share)
	s.body.AngularVelocity = tumble.AddScaled(up, spin.Y*yawKept)
}

// glide is one tick of a vehicle that is stowed in a van. It has no ground, so it drives on at the height it has.
func (v *Vehicle) glide(w *ecs.World, e ecs.Entity, body *physics.Body, asked Controls) {
	heading, cornering := w.Heading(e), float64(v.Grip*physics.Gravity(w).Len())
	v.Speed = geom.Clamp(v.Speed+v.ground.Dot(heading), -maxSpeed, maxSpeed) // it may have come up a moving ramp
	v.slide, v.grounded, v.ground = 0, 0, geom.Vec3{}
	v.parking.seconds, body.Propped = 0, false
	v.aim(cornering, 0)
	if asked.Pedal != 0 || asked.Handbrake {
		wanted := v.effort(asked, 0)
		v.Speed = approach(v.Speed, 0, wanted.brake) + float64(geom.Clamp(wanted.pull, -cornering, cornering)*ecs.Dt)
	}
	_, halfBase := v.span()
	yawRate := -v.Speed * geom.Tan(v.steerAngle) / max(2*halfBase, 0.1)
	limit := cornering / max(math.Abs(v.Speed), 1)
	w.SetRotation(e, geom.FromYaw(geom.Clamp(yawRate, -limit, limit)*ecs.Dt).Mul(levelRotation(heading)))
	body.Velocity, body.AngularVelocity = w.Heading(e).Scale(v.Speed), geom.Vec3{}
}
