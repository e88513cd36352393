package physics

import (
	"math"
	"slices"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// Hit is where a ray met a body.
type Hit struct {
	Entity        ecs.Entity
	Point, Normal geom.Vec3
	Distance      float64
}

// Raycast finds the first body within distance along a direction. It passes through skip's body, through what that
// ignores, and through any body that it starts inside. A body that was moved from outside may be missed until the next step.
func Raycast(w *ecs.World, from, direction geom.Vec3, distance float64, skip ecs.Entity) (Hit, bool) {
	const farthest = 1e7
	s := spaceOf(w)
	distance = geom.Clamp(distance, 0, farthest)
	hit, found := s.cast(w, from, direction.Normalize().Scale(distance), s.find(skip), true)
	hit.Distance = float64(hit.Distance * distance)
	return hit, found
}

// cast gives the hit's distance as a share of travel. Without all, which is during a step, it sees only static bodies.
func (s *space) cast(w *ecs.World, from, travel geom.Vec3, skip *Body, all bool) (hit Hit, found bool) {
	const tolerance = 1e-7
	s.found = s.found[:0]
	if s.gather(&s.fixed, from, geom.Vec3{}, travel); all {
		s.gather(&s.moving, from, geom.Vec3{}, travel)
	}
	slices.Sort(s.found) // of two as near, the same one always
	for _, slot := range s.found {
		b, t, tip := s.bodies[slot], &s.touch, hull{center: from}
		if !b.hinders(w, skip) {
			continue
		}
		if t.measure(&tip, &b.placed.hull, math.MaxFloat64); t.gap < -tolerance {
			continue
		}
		share := t.approach(&tip, &b.placed.hull, travel, tolerance)
		if t.gap <= tolerance && t.normal.Dot(travel) < 0 && (!found || share < hit.Distance) {
			hit, found = Hit{b.entity, tip.center, t.normal, share}, true
		}
	}
	return hit, found
}

// hinders reports whether b is in the way of another body, which may be nil. If so, b is placed where it is now.
func (b *Body) hinders(w *ecs.World, other *Body) bool {
	if _, stowed := w.StowedIn(b.entity); stowed || b == other || b.use != attached || !w.Placed(b.entity) || other != nil && (b.ignores(w, other) || other.ignores(w, b)) {
		return false
	}
	b.follow(w)
	return true
}

// Sweep returns how far e can be carried from one position toward another before a static or kinematic body stops it.
// Floors, kerbs and whatever is behind from do not. If e is too long to stand at from, the result lies back from there.
func Sweep(w *ecs.World, e ecs.Entity, from, to geom.Vec3) geom.Vec3 {
	s, b, way := spaceOf(w), Of(w, e), to.Sub(from).Normalize()
	if b == nil || way == (geom.Vec3{}) {
		return to
	}
	p, t := &b.placed, &s.touch
	offset := p.center.Sub(p.position)
	start := from.AddScaled(way, -(p.extent.Dot(abs(way)) + offset.Len() + margin)) // wholly behind from
	travel, least := to.Sub(start), 1.0
	s.found = s.found[:0]
	s.gather(&s.fixed, start.Add(offset), p.extent, travel)
	s.gather(&s.moving, start.Add(offset), p.extent, travel)
	for _, slot := range s.found {
		other := s.bodies[slot]
		if other.Motion == Dynamic || !other.hinders(w, b) || b.clears(other, lesser(from.Y, to.Y)+offset.Y) {
			continue
		}
		mover, still, sign := p.hull, other.placed.hull, 1.0
		mover.center = start.Add(offset)
		first, second := &mover, &still
		if first.box && !second.box {
			first, second, sign = second, first, -1
		}
		t.measure(first, second, math.MaxFloat64)
		share := t.approach(first, second, travel.Scale(sign), 1e-4)
		if share == 0 || t.gap > 1e-4 || share >= least {
			continue
		}
		// A wall that from is already clear of, on its far side, is behind.
		tip := hull{center: from.Add(offset)}
		facing := t.normal.Scale(sign)
		if t.measure(&tip, &other.placed.hull, math.MaxFloat64); t.gap <= 0 || t.normal.Dot(facing) > -0.5 {
			least = share
		}
	}
	if least == 1 {
		return to
	}
	return start.AddScaled(travel, least).AddScaled(way, -margin)
}
