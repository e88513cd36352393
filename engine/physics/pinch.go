package physics

import "github.com/pitlane/pitlane/engine/geom"

// A light body pinched between heavy ones bears impulses that cancel out. When one side lets go, a step that began
// from the impulses of the others would shoot it away.

// letGo is told of the points of a patch that has ended, or now faces another way.
func (s *space) letGo(a, b *Body, points []point) {
	const pinch = 5 // m/s that the load alone would give in a substep
	load := 0.0
	for i := range points {
		load += points[i].impulse
	}
	for _, body := range [...]*Body{a, b} {
		if load*body.placed.yield.X > pinch {
			body.freed, s.freed = true, append(s.freed, body)
		}
	}
}

// unloadFreed has every contact of a body that was pinched start from nothing.
func (s *space) unloadFreed() {
	if len(s.freed) == 0 {
		return
	}
	for i := range s.pairs {
		if p := &s.pairs[i]; p.patch > 0 && (s.bodies[p.a].freed || s.bodies[p.b].freed) {
			patch := &s.patches[p.patch-1]
			patch.grip, patch.twist = geom.Vec3{}, 0
			s.unload(patch)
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
