package physics

import (
	"math"
	"slices"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// pair is two bodies whose rooms overlap. Pairs are kept in the order of a, so that a step goes through memory in order.
type pair struct {
	a, b     int32 `range:"0.."` // slots; a is dynamic
	patch    int32 `range:"0.."` // in space.patches, plus one, or 0 while they are not in contact
	touching bool
	slack    float64 // how far the two may still move before they need another look
}

// patch is the contact of a pair. It outlasts a step, so that the next starts from its impulses.
type patch struct {
	pair   int32
	first  int32     `range:"0.."` // in space.points
	count  int32     `range:"1..4"`
	normal geom.Vec3 // from b toward a
	grip   geom.Vec3 // the impulse of friction in the last substep
	twist  float64   // and of friction about the normal
	hidden bool      // behind another, so that it does not push
}

// brief is what a step asks of every paired body, packed apart from the rest.
type brief struct {
	center, extent, travel geom.Vec3
	drift, stride          float64 // the most that a point of it moved in the last step, and may in this
	island                 int32
	dynamic, changed       bool
	quiet                  bool // static or asleep, and not changed
	roomed                 bool // it has a new room
	choosy                 bool // it may pass through others
	inContact              bool // it has a patch in this step; prepare clears that of a fixed body once it is described
	still                  bool // for long enough to sleep; once islands are joined, a root speaks for its whole island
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

func (s *space) summarize(b *Body, seconds float64) {
	it := &s.briefs[b.slot]
	it.center, it.extent, it.travel = b.placed.center, b.placed.extent.Add(splat(margin/2+b.swaying)), b.Velocity.Scale(seconds)
	if it.drift, it.stride = b.drift, it.travel.Len()+b.swaying; b.changed {
		it.drift = math.MaxFloat32
	}
	it.dynamic, it.roomed = b.Motion == Dynamic, !sameRoom(&b.room, &b.pairedRoom)
	it.island, it.still, it.quiet = b.slot, b.idle >= stillSeconds, !b.changed && (b.asleep || b.Motion != Dynamic)
	it.changed, it.inContact = b.changed, false
	it.choosy = b.stowed || b.Ignore != 0 || b.IgnoreTag != "" || b.Motion == Static // whose brief may be older than its fields
}

// updatePairs finds the points of every pair in which something may have moved, and joins bodies in contact into islands.
func (s *space) updatePairs(w *ecs.World) {
	s.patches, s.oldPatches = slices.Grow(s.oldPatches[:0], cap(s.pairs)), s.patches // so that a settling pile does not outgrow them
	s.points, s.oldPoints = s.oldPoints[:0], s.points
	pairs, briefs, kept := s.pairs, s.briefs, int32(0)
	for i := range pairs {
		from, p := &pairs[i], &pairs[kept]
		x, y := &briefs[from.a], &briefs[from.b]
		p.a, p.b, p.patch, p.touching, p.slack = from.a, from.b, from.patch, from.touching, from.slack-(x.drift+y.drift)
		same, within := p.slack > x.stride+y.stride || x.quiet && y.quiet, false
		if !same {
			apart := abs(x.center.Sub(y.center)).Sub(x.extent).Sub(y.extent)
			p.slack = apart.Add(abs(apart)).Scale(0.5).Len() // with what is negative as 0
			apart = apart.Sub(abs(x.travel.Sub(y.travel)))
			within = apart.Add(abs(apart)).LenSq() == 0
		}
		near := !x.roomed && !y.roomed || overlap(&s.rooms[p.a], &s.rooms[p.b])
		if p.patch > 0 || within && near {
			s.updatePatch(w, kept, same, near, within)
		}
		if near {
			kept++
		}
	}
	s.pairs = s.pairs[:kept]
	s.unloadFreed()
}

// updatePatch gives a pair its patch for this step, or none. The two lie the same as when their points were found,
// their rooms are still near enough to overlap, and their bounds come within the margin.
func (s *space) updatePatch(w *ecs.World, index int32, same, near, within bool) {
	p, now := &s.pairs[index], extend(&s.patches)
	a, b, x, y := s.bodies[p.a], s.bodies[p.b], &s.briefs[p.a], &s.briefs[p.b]
	now.pair, now.first = index, int32(len(s.points))
	var before []point
	if p.patch > 0 {
		old := &s.oldPatches[p.patch-1]
		now.normal, now.grip, now.twist, now.hidden = old.normal, old.grip, old.twist, old.hidden
		before = s.oldPoints[old.first : old.first+old.count]
	} else {
		now.normal, now.grip, now.twist, now.hidden = geom.Vec3{}, geom.Vec3{}, 0, false
	}
	switch {
	case x.quiet && y.quiet && near:
		s.keepPoints(before)
	case !near || x.choosy && (a.stowed || a.ignores(w, b)) || y.choosy && (b.stowed || b.ignores(w, a)):
		p.slack = 0
	case same:
		s.keepPoints(before)
	case within:
		p.slack = s.collide(now, a, b, before, x.travel.Sub(y.travel))
	}
	if now.count = int32(len(s.points)) - now.first; (x.changed || y.changed) && (p.patch > 0 || now.count > 0) {
		a.Wake()
		b.Wake()
		s.briefs[s.islandOf(p.a)].still, s.briefs[s.islandOf(p.b)].still = false, false
	}
	if now.count == 0 {
		s.patches = s.patches[:len(s.patches)-1]
		if len(before) > 0 {
			s.letGo(a, b, before)
		}
		if p.patch = 0; p.touching {
			s.part(w, p)
		}
		return
	}
	p.patch, x.inContact, y.inContact = int32(len(s.patches)), true, true
	if y.dynamic && x.island != y.island {
		s.join(p.a, p.b)
	}
}

func (s *space) pointsOf(p *patch) []point { return s.points[p.first : p.first+p.count] }

func (s *space) keepPoints(points []point) {
	for i := range points {
		old, at := &points[i], extend(&s.points)
		at.onA, at.onB, at.gap, at.impulse = old.onA, old.onB, old.gap, old.impulse
	}
}

// join makes one island of two. The lower slot is its root, so a pile keeps one root and the ways to it stay short.
func (s *space) join(a, b int32) {
	a, b = s.islandOf(a), s.islandOf(b)
	root, joined := &s.briefs[min(a, b)], &s.briefs[max(a, b)]
	joined.island, root.still = root.island, root.still && joined.still
}

func (s *space) islandOf(slot int32) int32 {
	for it := &s.briefs[slot]; it.island != slot; it = &s.briefs[slot] {
		it.island = s.briefs[it.island].island
		slot = it.island
	}
	return slot
}

func (b *Body) ignores(w *ecs.World, other *Body) bool {
	return b.Ignore == other.entity || b.IgnoreTag != "" && w.HasTag(other.entity, b.IgnoreTag)
}

// clears reports whether a body whose middle is at a height passes over another, as over a floor or a kerb.
func (b *Body) clears(other *Body, height float64) bool {
	const belowMiddle = 0.4
	return other.placed.center.Y+other.placed.extent.Y <= height-float64(belowMiddle*b.placed.extent.Y)
}

// collide adds a pair's points. For bodies that are closing fast these are where the two will meet, with the gap that
// is left, so that neither passes through the other nor is stopped by a corner that it would have missed.
func (s *space) collide(p *patch, a, b *Body, before []point, travel geom.Vec3) (slack float64) {
	reach := margin + a.swaying + b.swaying
	first, second, way := &a.placed.hull, &b.placed.hull, 1.0
	floored := a.Level && b.Motion != Dynamic
	if floored && a.clears(b, first.center.Y) {
		return 0
	}
	if a.Level && b.Level { // neither can give way upward, so make that the long way out
		if math.Abs(first.center.Y-second.center.Y) >= a.placed.extent.Y+b.placed.extent.Y {
			return 0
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
		return t.gap - margin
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
		at := extend(&s.points)
		at.onA, at.onB, at.gap, at.impulse = t.points[i].Sub(massA), t.points[i].Sub(massB), t.gaps[i]+float64(closing*share), 0
	}
	normal := t.normal.Scale(way)
	if len(before) > 0 && (normal.Dot(p.normal) < 0.9 || t.count == 0) {
		s.letGo(a, b, before)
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
	if share > 0 {
		return 0
	}
	const stale = 0.002 // the solver keeps the gaps up to date, so points serve until they are this far out
	return stale
}

func (s *space) part(w *ecs.World, p *pair) {
	p.touching = false
	s.report(w, p, false)
}

func (s *space) report(w *ecs.World, p *pair, began bool) *ContactEvent {
	event := extend(&s.events)
	event.EntityID, event.OtherID, event.began = s.bodies[p.a].name(w), s.bodies[p.b].name(w), began
	event.Point, event.Normal, event.Impulse, event.Speed = geom.Vec3{}, geom.Vec3{}, 0, 0
	return &event.ContactEvent
}

func (b *Body) name(w *ecs.World) string {
	if id := w.ID(b.entity); id != "" {
		return id
	}
	return b.id
}
