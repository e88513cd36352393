package physics

import (
	"math"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// A step is solved in substeps. Each has one soft pass, which pushes overlapping bodies apart, and after the bodies
// have moved one rigid pass, which takes that push back out of their velocities and adds friction.
const (
	substeps = 4
	// The soft pass is a spring of a quarter of the substep rate, with this damping ratio.
	stiffness, damping  = 2 * math.Pi / 4, 5
	softRate            = stiffness / (2*damping + stiffness) // the share of an overlap that a substep closes
	softness            = 1 / (1 + stiffness*(2*damping+stiffness))
	fastestPush         = 4       // m/s
	settled, mostRounds = 0.05, 7 // m/s of change in a round that needs no other
	slowestBounce       = 1.2     // m/s
)

type solver struct {
	states   []state // by slot
	active   []int32 // the slots of the moving bodies that are in contact
	queues   queues
	contacts []contact
	rows     []row // of all contacts, in their order
	grips    []grip
	twists   []twist
	meetings []meeting // by contact
	bounces  []bounce
}

// state is what the solver reads and writes of a body, so that a pile's contacts need not visit the far larger Body.
// While the body is in contact, w, turn and lastW are along its own axes. Its inertia is then three numbers, and a
// contact need not keep the spin that each of its levers gives.
type state struct {
	v, w           geom.Vec3
	yield, turning geom.Vec3
	moved, turn    geom.Vec3 // since the step began
	lastV, lastW   geom.Vec3 // before the last substep
	frame
	friction, restitution float64
	center                geom.Vec3 // of mass
	entity                ecs.Entity
	impact                float64 // the impulse of the hardest push in this tick
	hardest               int32   // the contact that gave it, plus one, or 0 if that was in an earlier step
	motion                Motion
	level                 bool
	inContact             bool
	held                  bool // back by a static body, so the gaps of its contacts are not those that the solver worked out
}

// describe copies what contacts ask of a body. An upright one takes the world's axes for its own.
func (st *state) describe(b *Body) {
	p := &b.placed
	if st.yield = p.yield; b.Upright {
		st.axes[0], st.axes[1], st.axes[2], st.turning = geom.Vec3{X: 1}, geom.Vec3{Y: 1}, geom.Vec3{Z: 1}, geom.Vec3{Y: p.yawing()}
	} else {
		st.axes[0], st.axes[1], st.axes[2], st.turning = p.axes[0], p.axes[1], p.axes[2], p.turning
	}
	st.friction, st.restitution, st.motion, st.level = b.Friction, b.Restitution, b.Motion, b.Level
	st.center, st.entity, st.impact, st.hardest = p.mass, b.entity, b.impact.Impulse, 0
}

// solve runs the substeps. The states hold the velocities after the first one's gravity and starting impulses.
func (s *space) solve(seconds float64) {
	h := seconds / substeps
	for substep := range substeps {
		if substep > 0 {
			s.repeat()
		}
		s.softPass(1 / h)
		s.advance(h)
		s.rigidPass(1 / h)
	}
	for i := range s.bounces {
		if c := &s.contacts[s.bounces[i].contact]; c.total > 0 {
			c.rebound(&s.states[c.a], &s.states[c.b], s.rowsOf(c), &s.bounces[i])
		}
	}
}

func (s *solver) rowsOf(c *contact) []row { return s.rows[c.first : c.first+c.count] }

// repeat starts a substep from the last one's impulses, which is the same as repeating its change of velocity.
func (s *solver) repeat() {
	for _, slot := range s.active {
		b := &s.states[slot]
		b.v, b.lastV = b.v.Add(b.v.Sub(b.lastV)), b.v
		b.w, b.lastW = b.w.Add(b.w.Sub(b.lastW)), b.w
	}
}

func (s *solver) advance(seconds float64) {
	for _, slot := range s.active {
		b := &s.states[slot]
		b.moved, b.turn = b.moved.AddScaled(b.v, seconds), b.turn.AddScaled(b.w, seconds)
	}
}

// soft returns the impulse that the soft pass wants of a point whose two sides part at a speed. It may be negative.
func (r *row) soft(parting, rate float64) float64 {
	closing := float64(r.gap * rate)
	if r.gap > 0 {
		return r.impulse - float64(r.mass*(parting+closing))
	}
	return float64((1 - softness) * (r.impulse - float64(r.mass*(parting+greater(float64(closing*softRate), -fastestPush)))))
}

// rigid is the same for the rigid pass.
func (r *row) rigid(parting, rate float64) float64 {
	if r.gap > 0 {
		if r.impulse == 0 || r.gap > margin { // they have not met yet
			return 0
		}
		parting += float64(r.gap * rate)
	}
	return r.impulse - float64(r.mass*parting)
}

// The two passes are the inner loops. Most of a pile's contacts have one point, and those take no call and no further
// loop: in WebAssembly, each turn of a Go loop goes through the function's jump table.
func (s *solver) softPass(rate float64) {
	for i := range s.contacts {
		c := &s.contacts[i]
		a, b, pushed := &s.states[c.a], &s.states[c.b], 0.0
		if c.count > 1 {
			pushed, _ = c.shareOut(a, b, s.rowsOf(c), rate, false)
		} else {
			r := &s.rows[c.first]
			impulse := greater(0, r.soft(c.normal.Dot(a.v.Sub(b.v))+r.leverA.Dot(a.w)-r.leverB.Dot(b.w), rate))
			if pushed = impulse - r.impulse; pushed == 0 {
				continue
			}
			r.impulse = impulse
			a.w = a.w.AddScaled(r.leverA.Mul(a.turning), pushed)
			b.w = b.w.AddScaled(r.leverB.Mul(b.turning), -pushed)
		}
		push := c.normal.Scale(pushed)
		a.v = a.v.Add(push.Mul(a.yield))
		b.v = b.v.Sub(push.Mul(b.yield))
	}
}

func (s *space) rigidPass(rate float64) {
	for i := range s.contacts {
		c := &s.contacts[i]
		a, b := &s.states[c.a], &s.states[c.b]
		var pushed, load float64
		if c.count > 1 {
			pushed, load = c.shareOut(a, b, s.rowsOf(c), rate, true)
		} else {
			r := &s.rows[c.first]
			r.gap = r.firstGap + c.normal.Dot(a.moved.Sub(b.moved)) + r.leverA.Dot(a.turn) - r.leverB.Dot(b.turn)
			load = greater(0, r.rigid(c.normal.Dot(a.v.Sub(b.v))+r.leverA.Dot(a.w)-r.leverB.Dot(b.w), rate))
			if pushed = load - r.impulse; pushed != 0 {
				r.impulse = load
				a.w = a.w.AddScaled(r.leverA.Mul(a.turning), pushed)
				b.w = b.w.AddScaled(r.leverB.Mul(b.turning), -pushed)
			} else if load == 0 && c.grip == 0 {
				continue
			}
		}
		if c.grip == 0 && load > 0 && c.friction > 0 {
			s.addGrip(i)
		}
		c.total += load
		push := c.normal.Scale(pushed)
		if c.grip > 0 {
			g, most := &s.grips[c.grip-1], float64(c.friction*load)
			if c.count > 1 {
				z := &s.twists[g.twist]
				most := float64(most * z.radius)
				twist := geom.Clamp(z.impulse-float64(z.mass*(z.leverA.Dot(a.w)-z.leverB.Dot(b.w))), -most, most)
				a.w = a.w.AddScaled(z.leverA.Mul(a.turning), twist-z.impulse)
				b.w = b.w.AddScaled(z.leverB.Mul(b.turning), z.impulse-twist)
				z.impulse = twist
			}
			if x, y := &g.x, &g.y; load > 0 || x.impulse != 0 || y.impulse != 0 {
				v, mass := a.v.Sub(b.v), g.mass
				along := x.impulse - float64(mass*(g.along.Dot(v)+x.leverA.Dot(a.w)-x.leverB.Dot(b.w)))
				across := y.impulse - float64(mass*(g.across.Dot(v)+y.leverA.Dot(a.w)-y.leverB.Dot(b.w)))
				if size := float64(along*along) + float64(across*across); size > most*most {
					scale := most / math.Sqrt(size)
					along, across = float64(along*scale), float64(across*scale)
				}
				dx, dy := along-x.impulse, across-y.impulse
				x.impulse, y.impulse = along, across
				a.w = a.w.Add(x.leverA.Scale(dx).AddScaled(y.leverA, dy).Mul(a.turning))
				b.w = b.w.Sub(x.leverB.Scale(dx).AddScaled(y.leverB, dy).Mul(b.turning))
				push = push.AddScaled(g.along, dx).AddScaled(g.across, dy)
			}
		}
		a.v = a.v.Add(push.Mul(a.yield))
		b.v = b.v.Sub(push.Mul(b.yield))
	}
}

// shareOut is either pass for several points, on which a blow takes some rounds to share out evenly. It turns the
// bodies, and returns the impulse that is still to push them and the load on all the points.
func (c *contact) shareOut(a, b *state, rows []row, rate float64, rigid bool) (pushed, load float64) {
	if rigid {
		moved := c.normal.Dot(a.moved.Sub(b.moved))
		for k := range rows {
			r := &rows[k]
			r.gap = r.firstGap + moved + r.leverA.Dot(a.turn) - r.leverB.Dot(b.turn)
		}
	}
	speed, give := c.normal.Dot(a.v.Sub(b.v)), c.normal.Dot(c.normal.Mul(a.yield.Add(b.yield)))
	for round := 0; ; round++ {
		stirred := 0.0
		load = 0
		for k := range rows {
			r := &rows[k]
			var impulse float64
			if parting := speed + r.leverA.Dot(a.w) - r.leverB.Dot(b.w); rigid {
				impulse = r.rigid(parting, rate)
			} else {
				impulse = r.soft(parting, rate)
			}
			if impulse = greater(0, impulse); impulse == 0 && r.impulse == 0 {
				continue
			}
			change := impulse - r.impulse
			r.impulse, load, pushed, speed = impulse, load+impulse, pushed+change, speed+float64(change*give)
			a.w = a.w.AddScaled(r.leverA.Mul(a.turning), change)
			b.w = b.w.AddScaled(r.leverB.Mul(b.turning), -change)
			stirred += math.Abs(change)
		}
		if stirred*give < settled || round == mostRounds {
			return pushed, load
		}
	}
}

// hold keeps a body that a far heavier one is crushing from sinking into a static one, and in the end through it.
func (c *contact) hold(a *state, rows []row) {
	const deepest = 0.01
	sunk := 0.0
	for k := range rows {
		r := &rows[k]
		gap := r.firstGap + c.normal.Dot(a.moved) + r.leverA.Dot(a.turn)
		sunk = greater(sunk, lesser(r.firstGap, -deepest)-gap)
	}
	if sunk > 0 {
		out := c.normal.Mul(a.yield)
		out = out.Scale(inverse(c.normal.Dot(out)))
		a.moved, a.v, a.held = a.moved.AddScaled(out, sunk), a.v.AddScaled(out, greater(0, -c.normal.Dot(a.v))), true
	}
}

// rebound gives the points that met fast a share of that speed back.
func (c *contact) rebound(a, b *state, rows []row, it *bounce) {
	var given [4]float64
	for round, hit := 0, 2; round <= mostRounds && hit > 1; round++ {
		hit = 0
		for k := range rows {
			if r := &rows[k]; it.speeds[k] > slowestBounce && r.gap <= margin {
				parting := c.normal.Dot(a.v.Sub(b.v)) + r.leverA.Dot(a.w) - r.leverB.Dot(b.w)
				change := greater(float64(-r.mass*(parting-float64(it.restitution*it.speeds[k]))), -given[k])
				a.v, a.w = a.v.AddScaled(c.normal.Mul(a.yield), change), a.w.AddScaled(r.leverA.Mul(a.turning), change)
				b.v, b.w = b.v.AddScaled(c.normal.Mul(b.yield), -change), b.w.AddScaled(r.leverB.Mul(b.turning), -change)
				given[k], c.total, hit = given[k]+change, c.total+change, hit+1
			}
		}
	}
}
