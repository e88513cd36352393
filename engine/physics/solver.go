package physics

import (
	"math"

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
	contacts []contact
	rows     []row // of all contacts, in their order
	active   []*state
}

// state is what the solver reads and writes of a body.
type state struct {
	v, w         geom.Vec3
	yield        geom.Vec3
	moved, turn  geom.Vec3 // since the step began
	lastV, lastW geom.Vec3 // before the last substep
	inContact    bool
	held         bool // back by a static body, so the gaps of its contacts are not those that the solver worked out
}

// contact is a pair made ready for the solver. Its rows are one for each point and then, if it has friction, which acts
// at the middle of the points, one along, one across and for several points one about the normal.
type contact struct {
	a, b                  *state
	first, points, end    int32 // its rows start at first, and those of friction at points
	patch                 int32
	normal, along, across geom.Vec3
	give                  float64 // 1/mass of the two, along the normal
	friction, bounce      float64
	radius                float64 // from the middle to the points
	total                 float64 // the impulse of the whole step
	middle                geom.Vec3
}

// row is one direction in which a contact holds. An impulse turns the bodies by spinA and −spinB.
type row struct {
	leverA, leverB, spinA, spinB geom.Vec3
	mass, impulse                float64
	gap, firstGap, firstSpeed    float64
}

// addRow also applies the impulse with which the row ended the last step.
func (s *solver) addRow(c *contact, a, b *placed, direction, leverA, leverB geom.Vec3, impulse float64) *row {
	if n := len(s.rows); n < cap(s.rows) {
		s.rows = s.rows[:n+1]
	} else {
		s.rows = append(s.rows, row{})
	}
	r, spinA, spinB := &s.rows[len(s.rows)-1], a.spin(leverA), b.spin(leverB)
	r.leverA, r.leverB, r.spinA, r.spinB = leverA, leverB, spinA, spinB
	pushA, pushB := direction.Mul(a.yield), direction.Mul(b.yield)
	r.mass = inverse(direction.Dot(pushA.Add(pushB)) + leverA.Dot(spinA) + leverB.Dot(spinB))
	r.impulse = impulse
	c.a.v, c.a.w = c.a.v.AddScaled(pushA, impulse), c.a.w.AddScaled(spinA, impulse)
	c.b.v, c.b.w = c.b.v.AddScaled(pushB, -impulse), c.b.w.AddScaled(spinB, -impulse)
	return r
}

func (s *space) addContact(index int32) {
	p := &s.patches[index]
	a, b, points := s.bodies[s.pairs[p.pair].a], s.bodies[s.pairs[p.pair].b], s.points[p.first:p.first+p.count]
	if n := len(s.contacts); n < cap(s.contacts) {
		s.contacts = s.contacts[:n+1]
	} else {
		s.contacts = append(s.contacts, contact{})
	}
	c, n := &s.contacts[len(s.contacts)-1], p.normal
	c.a, c.b, c.patch, c.normal, c.total, c.first = &s.states[a.slot], &s.states[b.slot], index, n, 0, int32(len(s.rows))
	c.give = n.Dot(n.Mul(c.a.yield.Add(c.b.yield)))
	c.friction, c.bounce = math.Sqrt(greater(0, a.Friction*b.Friction)), greater(a.Restitution, b.Restitution)
	if a.Restitution == 0 || b.Restitution == 0 && b.Motion == Dynamic || a.Level && b.Motion != Dynamic {
		c.bounce = 0
	}
	least, speed := math.MaxFloat64, n.Dot(c.a.lastV.Sub(c.b.lastV))
	for i := range points {
		at := &points[i]
		r := s.addRow(c, &a.placed, &b.placed, n, at.onA.Cross(n), at.onB.Cross(n), at.impulse)
		r.gap, r.firstGap, least = at.gap, at.gap, lesser(least, at.gap)
		r.firstSpeed = speed + r.leverA.Dot(c.a.lastW) - r.leverB.Dot(c.b.lastW)
	}
	c.points, c.middle, c.radius = int32(len(s.rows)), points[0].onA, 0
	if len(points) > 1 {
		c.findMiddle(points, least)
	}
	if c.friction > 0 {
		along := geom.Vec3{Y: n.Z, Z: -n.Y}
		if math.Abs(n.X) > 0.6 {
			along = geom.Vec3{X: n.Y, Y: -n.X}
		}
		along = along.Scale(1 / along.Len())
		across, onA, onB := n.Cross(along), c.middle, c.middle.Add(points[0].onB.Sub(points[0].onA))
		c.along, c.across = along, across
		s.addRow(c, &a.placed, &b.placed, along, onA.Cross(along), onB.Cross(along), p.grip.Dot(along))
		s.addRow(c, &a.placed, &b.placed, across, onA.Cross(across), onB.Cross(across), p.grip.Dot(across))
		if len(points) > 1 {
			s.addRow(c, &a.placed, &b.placed, geom.Vec3{}, n, n, p.twist)
		}
	}
	c.end = int32(len(s.rows))
}

// findMiddle lets the points that are still clear count for little.
func (c *contact) findMiddle(points []point, leastGap float64) {
	var weights [4]float64
	middle, sum := geom.Vec3{}, 0.0
	for i := range points {
		clearance := float64((points[i].gap - leastGap) * (2 / margin))
		weights[i] = 1 / (1 + float64(clearance*clearance*clearance))
		middle, sum = middle.AddScaled(points[i].onA, weights[i]), sum+weights[i]
	}
	c.middle = middle.Scale(1 / sum)
	for i := range points {
		c.radius += float64(points[i].onA.Sub(c.middle).Len()*weights[i]) / sum
	}
}

// solve runs the substeps. The states hold the velocities after the first one's gravity and starting impulses.
func (s *solver) solve(seconds float64) {
	h := seconds / substeps
	for substep := range substeps {
		for _, b := range s.active {
			if substep > 0 { // starting from the last substep's impulses is the same as repeating its change of velocity
				b.v, b.lastV = b.v.Add(b.v.Sub(b.lastV)), b.v
				b.w, b.lastW = b.w.Add(b.w.Sub(b.lastW)), b.w
			}
		}
		s.pass(1/h, false)
		for _, b := range s.active {
			b.moved, b.turn = b.moved.AddScaled(b.v, h), b.turn.AddScaled(b.w, h)
		}
		s.pass(1/h, true)
	}
	for i := range s.contacts {
		if c := &s.contacts[i]; c.bounce > 0 && c.total > 0 {
			c.rebound(s.rows[c.first:c.points])
		}
	}
}

// pass is the inner loop. It makes no calls, and keeps the velocities in variables.
func (s *solver) pass(rate float64, rigid bool) {
	contacts, all := s.contacts, s.rows
	for i := range contacts {
		c := &contacts[i]
		a, b, n, rows := c.a, c.b, c.normal, all[c.first:c.points]
		if rigid {
			moved := n.Dot(a.moved.Sub(b.moved))
			for k := range rows {
				r := &rows[k]
				r.gap = r.firstGap + moved + r.leverA.Dot(a.turn) - r.leverB.Dot(b.turn)
			}
		}
		wa, wb, speed := a.w, b.w, n.Dot(a.v.Sub(b.v))
		pushed, load := 0.0, 0.0
		for round := 0; ; round++ { // a blow on several points takes some rounds to share out evenly
			stirred := 0.0
			load = 0
			for k := range rows {
				r := &rows[k]
				gap, old := r.gap, r.impulse
				parting := speed + r.leverA.Dot(wa) - r.leverB.Dot(wb)
				var impulse float64
				switch {
				case rigid && gap > 0 && (old == 0 || gap > margin): // they have not met yet
				case gap > 0:
					impulse = old - float64(r.mass*(parting+float64(gap*rate)))
				case rigid:
					impulse = old - float64(r.mass*parting)
				default:
					impulse = float64((1 - softness) * (old - float64(r.mass*(parting+greater(float64(gap*rate*softRate), -fastestPush)))))
				}
				if impulse <= 0 {
					if impulse = 0; old == 0 {
						continue
					}
				}
				change := impulse - old
				r.impulse, load, pushed, speed = impulse, load+impulse, pushed+change, speed+float64(change*c.give)
				wa, wb, stirred = wa.AddScaled(r.spinA, change), wb.AddScaled(r.spinB, -change), stirred+math.Abs(change)
			}
			if len(rows) == 1 || stirred*c.give < settled || round == mostRounds {
				break
			}
		}
		push := n.Scale(pushed)
		if rigid && c.points < c.end {
			grip, most := all[c.points:c.end], float64(c.friction*load)
			if len(grip) > 2 {
				z, most := &grip[2], float64(most*c.radius)
				twist := geom.Clamp(z.impulse-float64(z.mass*n.Dot(wa.Sub(wb))), -most, most)
				wa, wb = wa.AddScaled(z.spinA, twist-z.impulse), wb.AddScaled(z.spinB, z.impulse-twist)
				z.impulse = twist
			}
			if x, y := &grip[0], &grip[1]; load > 0 || x.impulse != 0 || y.impulse != 0 {
				v, mass := a.v.Sub(b.v), lesser(x.mass, y.mass) // one mass for both, so that friction opposes the slide
				along := x.impulse - float64(mass*(c.along.Dot(v)+x.leverA.Dot(wa)-x.leverB.Dot(wb)))
				across := y.impulse - float64(mass*(c.across.Dot(v)+y.leverA.Dot(wa)-y.leverB.Dot(wb)))
				if size := float64(along*along) + float64(across*across); size > most*most {
					scale := most / math.Sqrt(size)
					along, across = float64(along*scale), float64(across*scale)
				}
				dx, dy := along-x.impulse, across-y.impulse
				x.impulse, y.impulse = along, across
				push = push.AddScaled(c.along, dx).AddScaled(c.across, dy)
				wa, wb = wa.AddScaled(x.spinA, dx).AddScaled(y.spinA, dy), wb.AddScaled(x.spinB, -dx).AddScaled(y.spinB, -dy)
			}
		}
		if rigid {
			c.total += load
		}
		a.v, a.w = a.v.Add(push.Mul(a.yield)), wa
		b.v, b.w = b.v.Sub(push.Mul(b.yield)), wb
	}
}

// hold keeps a body that a far heavier one is crushing from sinking into a static one, and in the end through it.
func (c *contact) hold(rows []row) {
	const deepest = 0.01
	a, sunk := c.a, 0.0
	for k := range rows {
		r := &rows[k]
		gap := r.firstGap + c.normal.Dot(a.moved) + r.leverA.Dot(a.turn)
		sunk = greater(sunk, lesser(r.firstGap, -deepest)-gap)
	}
	if out := c.normal.Mul(a.yield).Scale(inverse(c.give)); sunk > 0 {
		a.moved, a.v, a.held = a.moved.AddScaled(out, sunk), a.v.AddScaled(out, greater(0, -c.normal.Dot(a.v))), true
	}
}

// rebound gives the points that met fast a share of that speed back.
func (c *contact) rebound(rows []row) {
	var given [4]float64
	a, b := c.a, c.b
	for round, hit := 0, 2; round <= mostRounds && hit > 1; round++ {
		hit = 0
		for k := range rows {
			if r := &rows[k]; r.firstSpeed < -slowestBounce && r.gap <= margin {
				parting := c.normal.Dot(a.v.Sub(b.v)) + r.leverA.Dot(a.w) - r.leverB.Dot(b.w)
				change := greater(float64(-r.mass*(parting+float64(c.bounce*r.firstSpeed))), -given[k])
				a.v, a.w = a.v.AddScaled(c.normal.Mul(a.yield), change), a.w.AddScaled(r.spinA, change)
				b.v, b.w = b.v.AddScaled(c.normal.Mul(b.yield), -change), b.w.AddScaled(r.spinB, -change)
				given[k], c.total, hit = given[k]+change, c.total+change, hit+1
			}
		}
	}
}
