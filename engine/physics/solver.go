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
	stiffness, damping = 2 * math.Pi / 4, 5
	softRate           = stiffness / (2*damping + stiffness) // the share of an overlap that a substep closes
	softness           = 1 / (1 + stiffness*(2*damping+stiffness))
	fastestPush        = 4   // m/s
	slowestBounce      = 1.2 // m/s
)

type solver struct {
	states   []state // by slot
	contacts []contact
	active   []*state
}

// state is what the solver reads and writes of a body.
type state struct {
	v, w         geom.Vec3
	yield        geom.Vec3
	moved, turn  geom.Vec3 // since the step began
	lastV, lastW geom.Vec3 // before the last substep
	inContact    bool
}

// contact is a pair made ready for the solver. Friction acts at the middle of its points.
type contact struct {
	a, b            *state
	pair            *pair
	normal          geom.Vec3
	give            float64 // 1/mass of the two, along the normal
	count           int
	friction, total float64
	radius          float64 // from the middle to the points
	along, across   geom.Vec3
	grip            [3]row // along, across, and about the normal
	rows            [4]row
	middle          geom.Vec3
	bounce          float64
}

// row is one direction in which a contact holds. An impulse turns the bodies by spinA and −spinB.
type row struct {
	leverA, leverB, spinA, spinB geom.Vec3
	mass, impulse                float64
	gap, firstGap, firstSpeed    float64
}

func (c *contact) setRow(r *row, a, b *placed, direction, leverA, leverB geom.Vec3, impulse float64) {
	r.leverA, r.leverB, r.spinA, r.spinB = leverA, leverB, geom.Vec3{}, geom.Vec3{}
	r.spinA = geom.Vec3{X: a.inertia[0].Dot(leverA), Y: a.inertia[1].Dot(leverA), Z: a.inertia[2].Dot(leverA)}
	if b.yield.X != 0 {
		r.spinB = geom.Vec3{X: b.inertia[0].Dot(leverB), Y: b.inertia[1].Dot(leverB), Z: b.inertia[2].Dot(leverB)}
	}
	r.mass = inverse(direction.Dot(direction.Mul(a.yield.Add(b.yield))) + leverA.Dot(r.spinA) + leverB.Dot(r.spinB))
	r.firstSpeed = direction.Dot(c.a.lastV.Sub(c.b.lastV)) + leverA.Dot(c.a.lastW) - leverB.Dot(c.b.lastW)
	if r.impulse = impulse; impulse != 0 {
		c.push(r, direction, impulse)
	}
}

func (c *contact) push(r *row, direction geom.Vec3, impulse float64) {
	a, b := c.a, c.b
	a.v, a.w = a.v.AddScaled(direction.Mul(a.yield), impulse), a.w.AddScaled(r.spinA, impulse)
	b.v, b.w = b.v.AddScaled(direction.Mul(b.yield), -impulse), b.w.AddScaled(r.spinB, -impulse)
}

// prepare also applies the impulses with which the last step ended.
func (c *contact) prepare(p *pair, a, b *Body, points []point) {
	n := p.normal
	c.pair, c.normal, c.count, c.total = p, n, len(points), 0
	c.give = n.Dot(n.Mul(a.placed.yield.Add(b.placed.yield)))
	c.friction, c.bounce = math.Sqrt(greater(0, a.Friction*b.Friction)), greater(a.Restitution, b.Restitution)
	if a.Restitution == 0 || b.Restitution == 0 && b.Motion == Dynamic || a.Level && b.Motion != Dynamic {
		c.bounce = 0
	}
	least := math.MaxFloat64
	for i := range points {
		at, r := &points[i], &c.rows[i]
		c.setRow(r, &a.placed, &b.placed, n, at.onA.Cross(n), at.onB.Cross(n), at.impulse)
		r.gap, r.firstGap, least = at.gap, at.gap, lesser(least, at.gap)
	}
	var onA geom.Vec3
	var weights [4]float64
	sum := 0.0
	for i := range points { // points that are still clear count for little
		clearance := float64((points[i].gap - least) * (2 / margin))
		weights[i] = 1 / (1 + float64(clearance*clearance*clearance))
		onA, sum = onA.AddScaled(points[i].onA, weights[i]), sum+weights[i]
	}
	onA, c.radius = onA.Scale(1/sum), 0
	if c.middle = onA; c.friction == 0 {
		c.grip[0].impulse, c.grip[1].impulse, c.grip[2].impulse = 0, 0, 0
		return
	}
	for i := range points {
		c.radius += float64(points[i].onA.Sub(onA).Len()*weights[i]) / sum
	}
	along := geom.Vec3{Y: n.Z, Z: -n.Y}
	if math.Abs(n.X) > 0.6 {
		along = geom.Vec3{X: n.Y, Y: -n.X}
	}
	along = along.Scale(1 / along.Len())
	across, onB := n.Cross(along), onA.Add(points[0].onB.Sub(points[0].onA))
	c.along, c.across = along, across
	c.setRow(&c.grip[0], &a.placed, &b.placed, along, onA.Cross(along), onB.Cross(along), p.grip.Dot(along))
	c.setRow(&c.grip[1], &a.placed, &b.placed, across, onA.Cross(across), onB.Cross(across), p.grip.Dot(across))
	c.setRow(&c.grip[2], &a.placed, &b.placed, geom.Vec3{}, n, n, p.twist)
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
			c.rebound()
		}
	}
}

// pass is the inner loop. It makes no calls, and keeps the velocities in variables.
func (s *solver) pass(rate float64, rigid bool) {
	contacts := s.contacts
	for i := range contacts {
		c := &contacts[i]
		a, b, n := c.a, c.b, c.normal
		wa, wb := a.w, b.w
		speed, moved := n.Dot(a.v.Sub(b.v)), 0.0
		if rigid {
			moved = n.Dot(a.moved.Sub(b.moved))
		}
		pushed, load := 0.0, 0.0
		for k := 0; k < c.count; k++ {
			r := &c.rows[k&3]
			gap, old := r.gap, r.impulse
			if rigid {
				gap = r.firstGap + moved + r.leverA.Dot(a.turn) - r.leverB.Dot(b.turn)
				r.gap = gap
			}
			parting := speed + r.leverA.Dot(wa) - r.leverB.Dot(wb)
			var impulse float64
			switch {
			case rigid && gap > margin: // they have not met yet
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
			wa, wb = wa.AddScaled(r.spinA, change), wb.AddScaled(r.spinB, -change)
		}
		push := n.Scale(pushed)
		if rigid {
			c.total += load
			if x, y, z := &c.grip[0], &c.grip[1], &c.grip[2]; c.friction > 0 && (load > 0 || x.impulse != 0 || y.impulse != 0 || z.impulse != 0) {
				limit := float64(c.friction * load)
				most := float64(limit * c.radius)
				twist := geom.Clamp(z.impulse-float64(z.mass*n.Dot(wa.Sub(wb))), -most, most)
				wa, wb = wa.AddScaled(z.spinA, twist-z.impulse), wb.AddScaled(z.spinB, z.impulse-twist)
				z.impulse = twist

				v, mass := a.v.Sub(b.v), lesser(x.mass, y.mass) // one mass for both, so that friction opposes the slide
				along := x.impulse - float64(mass*(c.along.Dot(v)+x.leverA.Dot(wa)-x.leverB.Dot(wb)))
				across := y.impulse - float64(mass*(c.across.Dot(v)+y.leverA.Dot(wa)-y.leverB.Dot(wb)))
				if size := float64(along*along) + float64(across*across); size > limit*limit {
					scale := limit / math.Sqrt(size)
					along, across = float64(along*scale), float64(across*scale)
				}
				dx, dy := along-x.impulse, across-y.impulse
				x.impulse, y.impulse = along, across
				push = push.AddScaled(c.along, dx).AddScaled(c.across, dy)
				wa, wb = wa.AddScaled(x.spinA, dx).AddScaled(y.spinA, dy), wb.AddScaled(x.spinB, -dx).AddScaled(y.spinB, -dy)
			}
		}
		a.v, a.w = a.v.Add(push.Mul(a.yield)), wa
		b.v, b.w = b.v.Sub(push.Mul(b.yield)), wb
	}
}

// rebound gives the points that met fast a share of that speed back.
func (c *contact) rebound() {
	const rounds = 6
	var given [4]float64
	for round, hit := 0, 2; round < rounds && hit > 1; round++ {
		hit = 0
		for k := range c.count {
			if r := &c.rows[k]; r.firstSpeed < -slowestBounce && r.gap <= margin {
				parting := c.normal.Dot(c.a.v.Sub(c.b.v)) + r.leverA.Dot(c.a.w) - r.leverB.Dot(c.b.w)
				change := greater(float64(-r.mass*(parting+float64(c.bounce*r.firstSpeed))), -given[k])
				c.push(r, c.normal, change)
				given[k], c.total, hit = given[k]+change, c.total+change, hit+1
			}
		}
	}
}
