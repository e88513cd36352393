package gravity

import (
	"math"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

const (
	stepsPerTick = 2
	stepSeconds  = ecs.Dt / stepsPerTick
)

// space is everything that acts on a body, as it stands before a step.
type space struct {
	masses []attractor
	mouths []mouth
}

// surveySpace returns the world's masses and mouths. The result is good until the next survey.
func surveySpace(w *ecs.World) space { return space{surveyMasses(w), surveyMouths(w)} }

// flight is a body on its way: a real one, or the aim line's ghost.
type flight struct {
	self               ecs.Entity // which does not pull itself
	position, velocity geom.Vec3
	radius, maxSpeed   float64
	latch              ecs.Entity // the mouth that it came out of and has not left
	ground             ecs.Entity // the mass that it has landed on and has not left
}

// passage is what a step met. Each field is nil if there was none.
type passage struct {
	from, to *mouth
	entry    geom.Vec3 // where it was when from took it
	hit      *attractor
}

// step flies 1/120 s: the pull, the move, a mouth, and then a surface. Bodies and the aim line both fly by this
// function alone, which is why they agree to the bit.
func (s *space) step(f *flight) (met passage) {
	// Velocity first and then position is symplectic: orbits neither decay nor grow.
	f.velocity = f.velocity.AddScaled(s.pullOn(f), stepSeconds)
	if speed := f.velocity.Len(); f.maxSpeed > 0 && speed > f.maxSpeed {
		f.velocity = f.velocity.Scale(f.maxSpeed / speed)
	}
	if s.grounded(f) {
		f.velocity = geom.Vec3{}
		return met
	}
	f.position = f.position.AddScaled(f.velocity, stepSeconds)
	if met.from = s.mouthTaking(f); met.from != nil {
		met.to, met.entry = met.from.partner, f.position
		f.position, f.latch = f.position.Add(met.to.position.Sub(met.from.position)), met.to.entity
	}
	met.hit = s.massTouching(f)
	return met
}

func (s *space) pullOn(f *flight) (pull geom.Vec3) {
	const smallestCore = 0.05 // keeps the pull of a point finite
	for i := range s.masses {
		if m := &s.masses[i]; m.mass != 0 && m.entity != f.self {
			toward := m.position.Sub(f.position)
			distance := max(toward.Len(), m.radius, smallestCore)
			pull = pull.AddScaled(toward, m.mass/(distance*distance*distance))
		}
	}
	return pull
}

// grounded reports whether a body that has landed stays down. It lifts off when it moves away from the mass.
func (s *space) grounded(f *flight) bool {
	if f.ground == 0 {
		return false
	}
	for i := range s.masses {
		if m := &s.masses[i]; m.entity == f.ground && m.touches(f) {
			return f.velocity.Dot(m.position.Sub(f.position)) >= 0
		}
	}
	f.ground = 0
	return false
}

func (s *space) massTouching(f *flight) *attractor {
	for i := range s.masses {
		if m := &s.masses[i]; m.entity != f.self && m.entity != f.ground && m.touches(f) {
			return m
		}
	}
	return nil
}

// mouthTaking returns the nearest mouth that is open to the body and holds its centre.
func (s *space) mouthTaking(f *flight) (taker *mouth) {
	exit, nearest := s.latched(f), math.Inf(1)
	for i := range s.mouths {
		// The latch shuts the other end too, or two ends that overlap would pass a body to and fro.
		if m := &s.mouths[i]; m.partner != nil && m != exit && m.partner != exit {
			if distance := m.position.Sub(f.position).Len(); distance < m.radius && distance < nearest {
				taker, nearest = m, distance
			}
		}
	}
	return taker
}

// latched returns the mouth that the body came out of, or undoes the latch if the body has left it.
func (s *space) latched(f *flight) *mouth {
	if f.latch == 0 {
		return nil
	}
	for i := range s.mouths {
		if m := &s.mouths[i]; m.entity == f.latch && m.position.Sub(f.position).Len() <= m.latchRadius() {
			return m
		}
	}
	f.latch = 0
	return nil
}
