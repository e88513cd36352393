package physics

import (
	"math"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

const (
	stillSpeed   = 0.06 // m/s
	stillSeconds = 0.5  // for which a whole island is that slow before it sleeps
	fastest      = 1e4  // m/s
	fastestSpin  = 200  // rad/s
	mostSteps    = 16   // in a tick, even if a save asks for more
)

// Step moves the bodies on by one tick, and then emits their contact events.
func Step(w *ecs.World) {
	s := spaceOf(w)
	if len(s.bodies) == 0 {
		return
	}
	if s.unsorted || s.revision != w.Revision() {
		s.survey(w)
	}
	busy, carried, jolted := len(s.edited) > 0, false, s.felt != s.settings.Gravity
	s.felt = s.settings.Gravity
	for _, b := range s.movers {
		if s.notice(w, b); jolted || b.asleep && (b.Velocity != geom.Vec3{} || b.AngularVelocity != geom.Vec3{}) {
			b.Wake()
		}
		b.impact, carried = Impact{}, carried || b.pace > 0
		busy = busy || b.changed || b.Motion == Dynamic && !b.asleep
	}
	steps := min(s.settings.Steps, mostSteps)
	for left := steps; left > 0 && busy && !s.settings.Paused; left-- {
		s.step(w, ecs.Dt/float64(steps), 1/float64(left))
	}
	for _, b := range s.movers {
		if carried && b.Motion == Kinematic {
			b.follow(w)
			b.position, b.rotation = b.placed.position, b.placed.rotation
		}
	}
	events := s.events
	s.events = events[:0]
	for i := range events {
		if events[i].began {
			ContactBegan.Emit(w, events[i].ContactEvent)
		} else {
			ContactEnded.Emit(w, events[i].ContactEvent)
		}
	}
}

// survey looks at every body, the static ones too. It lets go of those that have left, and wakes what they held up.
func (s *space) survey(w *ecs.World) {
	for _, b := range s.bodies {
		if b.use == attached && !w.Active(b.entity) {
			b.use = detached
		}
	}
	kept := s.pairs[:0]
	for i := range s.pairs {
		p := &s.pairs[i]
		if a, b := s.bodies[p.a], s.bodies[p.b]; a.use == attached && b.use == attached && !a.reborn && !b.reborn {
			kept = append(kept, *p)
		} else if p.patch > 0 {
			s.letGo(a, b, s.pointsOf(&s.patches[p.patch-1]))
			a.Wake()
			if b.Wake(); p.touching {
				s.part(w, p)
			}
		}
	}
	s.pairs, s.movers, s.edited = kept, s.movers[:0], s.edited[:0]
	s.unloadFreed()
	for len(s.briefs) < len(s.bodies) {
		s.briefs, s.states = append(s.briefs, brief{}), append(s.states, state{})
	}
	for _, b := range s.bodies {
		switch b.reborn = false; {
		case b.use == detached:
			s.treeOf(b).fresh = false
			*b, s.free = Body{slot: b.slot}, append(s.free, b.slot)
		case b.use == vacant:
		case b.Motion != Static:
			s.movers = append(s.movers, b)
		default:
			if s.notice(w, b); b.changed {
				s.edited = append(s.edited, b)
			}
			s.summarize(b, 0)
		}
	}
	s.unsorted, s.revision = false, w.Revision()
}

// notice takes in what others have done to b's entity.
func (s *space) notice(w *ecs.World, b *Body) {
	if _, stowed := w.StowedIn(b.entity); b.stowed != (stowed || !w.Placed(b.entity)) {
		b.stowed, b.changed = !b.stowed, true
		b.Wake()
	}
	if b.Motion != Dynamic {
		b.Velocity, b.AngularVelocity = geom.Vec3{}, geom.Vec3{}
	}
	b.follow(w)
	p, lastPace := &b.placed, b.pace
	if b.pace = 0; p.position == b.position && p.rotation == b.rotation {
		return
	}
	b.changed = true
	b.Wake()
	if b.Motion == Kinematic && !s.settings.Paused { // take it back, to make the move during the step
		to, turn := p.mass, p.rotation.Mul(geom.Quat{X: -b.rotation.X, Y: -b.rotation.Y, Z: -b.rotation.Z, W: b.rotation.W})
		b.place(b.position, b.rotation)
		velocity := to.Sub(p.mass).Scale(1 / ecs.Dt)
		spin := geom.Vec3{X: turn.X, Y: turn.Y, Z: turn.Z}.Scale(math.Copysign(2/ecs.Dt, turn.W))
		const suddenPace = 6 // m/s; a sharper start is a teleport, which flings nothing
		if b.pace = velocity.Len() + spin.Len(); b.pace <= lastPace+lastPace+suddenPace {
			b.Velocity, b.AngularVelocity = velocity, spin
			return
		}
		b.follow(w)
	}
	b.position, b.rotation = p.position, p.rotation
	s.makeRoom(b, 0)
}

// step runs a part of a tick, which takes a share of the impulses that are still to be spread.
func (s *space) step(w *ecs.World, seconds, share float64) {
	for _, b := range s.movers {
		if !b.asleep {
			b.Velocity, b.AngularVelocity = limit(b.Velocity, fastest), limit(b.AngularVelocity, fastestSpin)
			s.makeRoom(b, seconds)
		}
		if s.summarize(b, seconds); s.briefs[b.slot].roomed {
			s.restless = append(s.restless, b)
		}
	}
	for _, b := range s.edited {
		if !sameRoom(&b.room, &b.pairedRoom) {
			s.restless = append(s.restless, b)
		}
	}
	s.findPairs()
	s.updatePairs(w)
	s.prepare(seconds, share)
	for _, b := range s.edited {
		b.changed = false
		s.summarize(b, 0)
	}
	s.edited = s.edited[:0]
	s.solve(seconds)
	for i := range s.contacts {
		s.finishContact(w, int32(i))
	}
	for _, b := range s.movers {
		if b.changed = b.changed && b.pace > 0 && share < 1; !b.asleep {
			s.finishBody(w, b, seconds, share)
		}
	}
}

// limit also turns what is not a number into nothing.
func limit(v geom.Vec3, most float64) geom.Vec3 {
	if size := v.LenSq(); size <= most*most {
		return v
	} else if size <= math.MaxFloat64 {
		return v.Scale(most / math.Sqrt(size))
	}
	return geom.Vec3{}
}

// prepare puts still islands to sleep, wakes the whole of any other, and fills the solver.
// A body in contact with nothing takes its whole step here.
func (s *space) prepare(seconds, share float64) {
	s.active, s.contacts, s.rows, s.grips, s.twists = s.active[:0], s.contacts[:0], s.rows[:0], s.grips[:0], s.twists[:0]
	s.meetings, s.bounces = s.meetings[:0], s.bounces[:0]
	for _, b := range s.movers { // in the order of their slots, so each comes after the body that it is joined to
		it := &s.briefs[b.slot]
		it.still = s.briefs[it.island].still
		s.prepareBody(b, seconds, share)
	}
	s.found = s.found[:0]
	for i := range s.patches {
		if p := &s.pairs[s.patches[i].pair]; s.sleeps(p.a) {
			continue
		} else if s.briefs[p.b].dynamic {
			s.queue(int32(i))
		} else {
			if b, it := s.bodies[p.b], &s.briefs[p.b]; it.inContact && (b.Motion == Static || b.asleep) {
				s.states[p.b], it.inContact = state{}, false // once for all its patches
				s.states[p.b].describe(b)
			}
			*extend(&s.found) = int32(i)
		}
	}
	s.flush()
	s.addFixedContacts(s.found) // what cannot give way has the last word
	s.flush()
}

func (s *space) sleeps(slot int32) bool { return s.briefs[slot].still }

func (s *space) prepareBody(b *Body, seconds, share float64) {
	if b.asleep = s.sleeps(b.slot); b.asleep {
		b.Velocity, b.AngularVelocity, b.swaying, b.drift = geom.Vec3{}, geom.Vec3{}, 0, 0
		return
	}
	st, fall := &s.states[b.slot], s.settings.Gravity.Scale(seconds)
	if b.Motion != Dynamic || b.Propped {
		fall = geom.Vec3{}
	}
	if b.Motion == Dynamic && (b.Level || b.stowed) {
		fall, b.Velocity.Y, b.push.Y, b.twist.X, b.twist.Z = geom.Vec3{}, 0, 0, 0, 0
	}
	if b.Motion == Dynamic && (b.Level || b.stowed || b.Upright) {
		b.AngularVelocity.X, b.AngularVelocity.Z = 0, 0
	}
	b.push, b.twist = limit(b.push, fastest), limit(b.twist, fastestSpin)
	st.lastV, st.lastW = b.Velocity.Sub(b.push), b.AngularVelocity.Sub(b.twist)
	gain, spin := fall.AddScaled(b.push, share), b.twist.Scale(share)
	if st.inContact, st.held = s.briefs[b.slot].inContact, false; st.inContact {
		st.describe(b)
		st.v, st.w = st.lastV.AddScaled(gain, 1.0/substeps), st.toLocal(st.lastW.AddScaled(spin, 1.0/substeps))
		st.lastW, st.moved, st.turn = st.toLocal(st.lastW), geom.Vec3{}, geom.Vec3{}
		*extend(&s.active) = b.slot
	} else {
		st.v, st.w = st.lastV.Add(gain), st.lastW.Add(spin)
		st.moved, st.turn = st.v.Scale(seconds), st.w.Scale(seconds)
	}
}

// finishContact keeps the impulses for the next step, and notes what the two bodies felt.
func (s *space) finishContact(w *ecs.World, index int32) {
	c, m := &s.contacts[index], &s.meetings[index]
	p, a, b, gap := &s.patches[c.patch], &s.states[c.a], &s.states[c.b], math.MaxFloat64
	for k := range c.count {
		r, at := &s.rows[c.first+k], &s.points[p.first+k]
		at.impulse, at.gap, gap = r.impulse, r.gap, lesser(gap, r.gap)
	}
	p.grip, p.twist = geom.Vec3{}, 0
	if c.grip > 0 {
		g := &s.grips[c.grip-1]
		if p.grip = g.along.Scale(g.x.impulse).AddScaled(g.across, g.y.impulse); c.count > 1 {
			p.twist = s.twists[g.twist].impulse
		}
	}
	if b.motion == Static {
		c.hold(a, s.rowsOf(c))
	}
	m.middle = a.center.Add(a.moved).Add(m.middle)
	if c.total > a.impact {
		a.impact, a.hardest = c.total, index+1
	}
	if c.total > b.impact {
		b.impact, b.hardest = c.total, index+1
	}
	pair := &s.pairs[p.pair]
	if met := c.total > 0 || gap <= 0; met && !pair.touching {
		pair.touching = true
		event := s.report(w, pair, true)
		event.Point, event.Normal, event.Impulse, event.Speed = m.middle, c.normal, c.total, greater(0, m.speed)
	} else if !met && pair.touching && gap > margin {
		s.part(w, pair)
	}
}

// noteImpact makes a finished contact the hardest push on b.
func (s *space) noteImpact(b *Body, index int32) {
	c, m, hit := &s.contacts[index], &s.meetings[index], &b.impact
	hit.Point, hit.Impulse, hit.Speed = m.middle, c.total, greater(0, m.speed)
	if c.a == b.slot {
		hit.Other, hit.Normal = s.states[c.b].entity, c.normal
	} else {
		hit.Other, hit.Normal = s.states[c.a].entity, c.normal.Scale(-1)
	}
}

func (s *space) finishBody(w *ecs.World, b *Body, seconds, share float64) {
	st, p := &s.states[b.slot], &b.placed
	if st.inContact {
		if st.w, st.turn = st.toWorld(st.w), st.toWorld(st.turn); st.hardest > 0 {
			s.noteImpact(b, st.hardest-1)
		}
	}
	moved := limit(st.moved, fastest)
	if b.Motion == Dynamic {
		b.push, b.twist = b.push.Scale(1-share), b.twist.Scale(1-share)
		b.Velocity, b.AngularVelocity = limit(st.v.Add(b.push), fastest), limit(st.w.Add(b.twist), fastestSpin)
		if !p.box && st.inContact && b.Friction > 0 { // or a ball would roll for ever
			const rollingResistance = 0.02
			loss := float64(rollingResistance * p.radius * b.impact.Impulse * p.turning.Y)
			b.AngularVelocity = limit(b.AngularVelocity, greater(0, b.AngularVelocity.Len()-loss))
		}
		pace := b.Velocity.Len() + float64(b.AngularVelocity.Len()*(p.swing+p.radius))
		if b.idle += seconds; pace > stillSpeed || pace > 0 && !st.inContact {
			b.idle = 0
		}
		if distance := moved.Len(); (distance > p.inner/2 || st.held) && distance > 0 && !b.stowed { // a blow during the step may have sent it at a wall
			if hit, found := s.cast(w, p.center, moved, b, false); found {
				moved = moved.Scale(greater(0, hit.Distance-p.inner/2/distance))
				st.held = true
			}
		}
	}
	b.position, b.drift = b.position.Add(moved), moved.Len()+float64(st.turn.Len()*p.swing)
	if st.held {
		b.drift += margin
	}
	if turn := limit(st.turn, fastestSpin); turn != (geom.Vec3{}) {
		half := turn.Scale(0.5 + turn.LenSq()/24) // nearly the tangent of half the angle
		lever := b.Offset.Add(b.CenterOfMass)
		b.rotation = geom.Quat{X: half.X, Y: half.Y, Z: half.Z, W: 1}.Mul(b.rotation).Normalize()
		if lever != (geom.Vec3{}) {
			b.position = p.mass.Add(moved).Sub(b.rotation.Rotate(lever))
		}
	} else if moved == (geom.Vec3{}) {
		return
	}
	if b.place(b.position, b.rotation); b.Motion == Dynamic {
		w.Move(b.entity, b.position)
		w.SetRotation(b.entity, b.rotation)
	}
}
