package physics

import "github.com/pitlane/pitlane/engine/geom"

// A light body pinched between heavy ones bears impulses that cancel out. When one side lets go, a step that began
// from the impulses of the others would shoot it away.

// letGo is told of the points of a patch that has ended, or now faces another way.
func (s *space) letGo(a, b *Body, points []point) {
	const pinch = 10 // m/s that the load alone would give in a substep; with less, the foot of a deep pile would sag
	load := 0.0
	for i := range points {
		load += points[i].impulse
	}
	for _, body := range [...]*Body{a, b} {
		if load*body.placed.yield.X > pinch && !body.freed {
			body.freed, s.freed = true, append(s.freed, body)
		}
	}
}

// unloadFreed has every contact of a body that was pinched start from nothing, which may free the next in a row.
func (s *space) unloadFreed() {
	const longestRow = 16
	for round, done := 0, 0; done < len(s.freed) && round < longestRow; round++ {
		done = len(s.freed)
		for i := range s.pairs {
			p := &s.pairs[i]
			if a, b := s.bodies[p.a], s.bodies[p.b]; p.patch > 0 && (a.freed || b.freed) {
				patch := &s.patches[p.patch-1]
				s.letGo(a, b, s.pointsOf(patch))
				patch.grip, patch.twist = geom.Vec3{}, 0
				s.unload(patch)
			}
		}
	}
	for _, b := range s.freed {
		b.freed = false
	}
	s.freed = s.freed[:0]
}

func (s *space) unload(p *patch) {
	for k := range p.count {
		s.points[p.first+k].impulse = 0
	}
}
