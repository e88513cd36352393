package physics

import (
	"math"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// pair is two bodies whose rooms overlap. It outlasts a step, so that the next starts from its impulses.
type pair struct {
	a, b         int32 // slots; a is dynamic
	first, count int32 // in space.points
	touching     bool
	normal       geom.Vec3 // from b toward a
	grip         geom.Vec3 // the impulse of friction in the last substep
	twist        float64   // and of friction about the normal
}

// point is one place where a pair is in contact.
type point struct {
	onA, onB     geom.Vec3 // from each centre of mass
	gap, impulse float64
}

type pendingEvent struct {
	ContactEvent
	began bool
}

// findPairs adds the pairs that bodies with new rooms have. Two whose old rooms overlapped are a pair already.
func (s *space) findPairs() {
	for _, b := range s.restless {
		s.found = s.found[:0]
		center, extent := b.room.Center(), b.room.Size().Scale(0.5).Add(splat(margin)) // the exact test follows
		if s.gather(&s.moving, center, extent, geom.Vec3{}); b.Motion == Dynamic {
			s.gather(&s.fixed, center, extent, geom.Vec3{})
		}
		for _, slot := range s.found {
			other := s.bodies[slot]
			switch {
			case slot <= b.slot && other.room != other.pairedRoom: // it is the other's to find
			case !overlap(&b.room, &other.room) || overlap(&b.pairedRoom, &other.pairedRoom):
			case b.Motion == Dynamic:
				s.pairs = append(s.pairs, pair{a: b.slot, b: slot})
			case other.Motion == Dynamic:
				s.pairs = append(s.pairs, pair{a: slot, b: b.slot})
			}
		}
	}
	for _, b := range s.restless {
		b.pairedRoom = b.room
	}
	s.restless = s.restless[:0]
}

// updatePairs finds the points of every pair in which something may have moved, and joins bodies in contact into islands.
func (s *space) updatePairs(w *ecs.World, seconds float64) {
	old, kept := s.points, 0
	s.points, s.sparePoints = s.sparePoints[:0], old
	for i := range s.pairs {
		p := &s.pairs[i]
		a, b := s.bodies[p.a], s.bodies[p.b]
		before := old[p.first : p.first+p.count]
		p.first = int32(len(s.points))
		if a.asleep && !a.changed && !b.changed && (b.asleep || b.Motion != Dynamic) {
			s.points = append(s.points, before...)
		} else {
			near := overlap(&a.room, &b.room)
			if near && !a.stowed && !b.stowed && !ignores(w, a, b) {
				s.collide(p, a, b, before, seconds)
			}
			if p.count = int32(len(s.points)) - p.first; (a.changed || b.changed) && len(before)+int(p.count) > 0 {
				a.Wake()
				b.Wake()
			}
			if p.count == 0 && p.touching {
				s.part(w, p)
			}
			if !near {
				continue
			}
		}
		if p.count > 0 && b.Motion == Dynamic {
			s.bodies[s.islandOf(a)].island = s.islandOf(b)
		}
		if kept != i {
			s.pairs[kept] = *p
		}
		kept++
	}
	s.pairs = s.pairs[:kept]
}

func (s *space) islandOf(b *Body) int32 {
	for b.island != b.slot {
		b.island = s.bodies[b.island].island
		b = s.bodies[b.island]
	}
	return b.slot
}

func ignores(w *ecs.World, a, b *Body) bool {
	return a.Ignore == b.entity || b.Ignore == a.entity ||
		a.IgnoreTag != "" && w.HasTag(b.entity, a.IgnoreTag) || b.IgnoreTag != "" && w.HasTag(a.entity, b.IgnoreTag)
}

// clears reports whether a body whose middle is at a height passes over another, as over a floor or a kerb.
func (b *Body) clears(other *Body, height float64) bool {
	const belowMiddle = 0.4
	return other.placed.center.Y+other.placed.extent.Y <= height-float64(belowMiddle*b.placed.extent.Y)
}

// collide adds a pair's points. For bodies that are closing fast these are where the two will meet, with the gap that
// is left, so that neither passes through the other nor is stopped by a corner that it would have missed.
func (s *space) collide(p *pair, a, b *Body, before []point, seconds float64) {
	travel, reach := a.Velocity.Sub(b.Velocity).Scale(seconds), margin+a.swaying+b.swaying
	apart := abs(a.placed.center.Sub(b.placed.center)).Sub(a.placed.extent).Sub(b.placed.extent).Sub(abs(travel))
	if apart.X > reach || apart.Y > reach || apart.Z > reach {
		return
	}
	first, second, way := &a.placed.hull, &b.placed.hull, 1.0
	floored := a.Level && b.Motion != Dynamic
	if floored && a.clears(b, first.center.Y) {
		return
	}
	if a.Level && b.Level { // neither can give way upward, so make that the long way out
		if math.Abs(first.center.Y-second.center.Y) >= a.placed.extent.Y+b.placed.extent.Y {
			return
		}
		s.tall = *first
		s.tall.half[1] += a.placed.swing + b.placed.swing + a.placed.inner + b.placed.inner
		first = &s.tall
	}
	if first.box && !second.box {
		first, second, way, travel = second, first, -1, travel.Scale(-1)
	}
	t, distance := &s.touch, travel.Len()
	if t.measure(first, second, reach+distance); !(t.gap <= reach+distance) {
		return
	}
	start, share := first.center, 0.0
	if distance > margin {
		share = t.approach(first, second, travel, 1e-4)
	}
	if second.box && !first.box {
		t.flatten(second)
	}
	closing := greater(0, -t.normal.Dot(travel))
	const flat = 0.98
	if t.count, reach = 0, reach+float64(closing*(1-share)); t.gap < reach && !(floored && math.Abs(t.normal.Y) > flat) {
		t.findPoints(first, second, reach)
	}
	massA, massB := a.placed.mass, b.placed.mass
	if first.center = start; way > 0 {
		massA = massA.AddScaled(travel, share)
	} else {
		massB = massB.AddScaled(travel, share)
	}
	for i := range t.count {
		s.points = append(s.points, point{onA: t.points[i].Sub(massA), onB: t.points[i].Sub(massB), gap: t.gaps[i] + float64(closing*share)})
	}
	normal := t.normal.Scale(way)
	if normal.Dot(p.normal) < 0.9 || len(before) == 0 || t.count == 0 {
		p.grip, p.twist, before = geom.Vec3{}, 0, nil
	}
	p.normal = normal
	now := s.points[p.first:]
	for i := range before { // each old point hands its impulse to the nearest new one
		heir, least := 0, math.MaxFloat64
		for j := range now {
			if far := now[j].onA.Sub(before[i].onA).LenSq(); far < least {
				heir, least = j, far
			}
		}
		now[heir].impulse += before[i].impulse
	}
}

func (s *space) part(w *ecs.World, p *pair) {
	p.touching = false
	s.report(w, p, false)
}

func (s *space) report(w *ecs.World, p *pair, began bool) *ContactEvent {
	s.events = append(s.events, pendingEvent{ContactEvent{EntityID: s.bodies[p.a].name(w), OtherID: s.bodies[p.b].name(w)}, began})
	return &s.events[len(s.events)-1].ContactEvent
}

func (b *Body) name(w *ecs.World) string {
	if id := w.ID(b.entity); id != "" {
		return id
	}
	return b.id
}
