package driving

import (
	"math"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// parking is how long a car has stood still, and on what terms.
type parking struct {
	seconds float64
	balance balance
}

// balance is what decides, with the ground, where a car comes to rest and whether it stays there.
type balance struct {
	gravity                geom.Vec3
	stiffness, droop, grip float64
}

// park props up a car that has settled on static ground, and reports whether it has. Its springs and tires then need no
// solving, and its body falls asleep. The probes go on, since ground that changes under a wheel wakes nothing.
func (s *suspension) park(wanted effort) bool {
	const settleSeconds = 0.5
	now := balance{gravity: s.gravity, grip: float64(s.Grip * s.driver.grip())}
	now.stiffness, now.droop = s.springs(s.gravity)
	if wanted.brake == 0 || now != s.parking.balance || !s.standsStill() {
		s.parking.seconds, s.parking.balance = 0, now
	} else if s.parking.seconds < settleSeconds {
		s.parking.seconds += ecs.Dt
	}
	if s.body.Propped = s.parking.seconds >= settleSeconds; s.body.Propped {
		s.body.Velocity, s.body.AngularVelocity = geom.Vec3{}, geom.Vec3{}
		return true
	}
	for corner := range corners {
		s.wheels[corner].parkedTravel = s.contacts[corner].travel
	}
	return false
}

// standsStill is false for a car that anything presses on, since only its springs can answer that.
func (s *suspension) standsStill() bool {
	const slight = 1e-4 // m, m/s and rad/s
	if s.grounded < corners || s.body.Velocity.Len()+s.body.AngularVelocity.Len() > slight || s.body.Impact().Impulse > 0 {
		return false
	}
	for corner := range corners {
		c := &s.contacts[corner]
		if math.Abs(c.travel-s.wheels[corner].parkedTravel) > slight || !c.static {
			return false
		}
	}
	return true
}
