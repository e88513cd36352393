package physics

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
)

// contact is a patch made ready for the solver, with a row for each point. It holds no pointer, since writing one is
// slow while garbage is being collected.
type contact struct {
	a, b             int32 // slots
	first, count     int32 // in solver.rows
	grip             int32 // in solver.grips, plus one, or 0 while it has borne no friction
	patch            int32
	normal           geom.Vec3
	give             float64 // 1/mass of the two, along the normal
	total            float64 // the impulse of the whole step
	friction, bounce float64
	radius           float64   // from the middle to the points
	middle           geom.Vec3 // from a's centre of mass, and in the world once it is finished
	speed            float64   // at which the two were closing, once it is finished
}

// axis is one direction in which a contact holds. An impulse turns the bodies by spinA and −spinB.
type axis struct {
	leverA, leverB, spinA, spinB geom.Vec3
	mass, impulse                float64
}

// row is the axis along the normal at one point.
type row struct {
	axis
	gap, firstGap, firstSpeed float64
}

// grip is a contact's friction, which acts at the middle of its points.
type grip struct {
	along, across geom.Vec3
	x, y          axis  // in those directions
	twist         int32 // in solver.twists, the axis about the normal, if there are several points
}

// extend adds an item to a list and returns it, holding whatever was there before. In WebAssembly, clearing or copying
// a struct of this package's sizes is a call out of the module.
func extend[T any](list *[]T) *T {
	n := len(*list)
	if n == cap(*list) {
		var item T
		*list = append(*list, item)
	}
	*list = (*list)[:n+1]
	return &(*list)[n]
}

// start completes an axis that has its levers, and applies the impulse with which it ended the last step.
func (x *axis) start(a, b *state, direction geom.Vec3, impulse float64) {
	x.spinA = geom.Vec3{X: a.inertia[0].Dot(x.leverA), Y: a.inertia[1].Dot(x.leverA), Z: a.inertia[2].Dot(x.leverA)}
	x.spinB = geom.Vec3{X: b.inertia[0].Dot(x.leverB), Y: b.inertia[1].Dot(x.leverB), Z: b.inertia[2].Dot(x.leverB)}
	pushA, pushB := direction.Mul(a.yield), direction.Mul(b.yield)
	x.mass = inverse(direction.Dot(pushA.Add(pushB)) + x.leverA.Dot(x.spinA) + x.leverB.Dot(x.spinB))
	if x.impulse = impulse; impulse != 0 {
		a.v = a.v.AddScaled(pushA, impulse)
		b.v = b.v.AddScaled(pushB, -impulse)
		a.w = a.w.AddScaled(x.spinA, impulse)
		b.w = b.w.AddScaled(x.spinB, -impulse)
	}
}

func (s *space) addContact(index int32) {
	p, c := &s.patches[index], extend(&s.contacts)
	c.a, c.b = s.pairs[p.pair].a, s.pairs[p.pair].b
	c.first, c.count, c.grip, c.patch, c.normal, c.total = int32(len(s.rows)), p.count, 0, index, p.normal, 0
	a, b, points := &s.states[c.a], &s.states[c.b], s.points[p.first:p.first+p.count]
	c.give = c.normal.Dot(c.normal.Mul(a.yield.Add(b.yield)))
	c.friction, c.bounce = math.Sqrt(greater(0, a.friction*b.friction)), greater(a.restitution, b.restitution)
	if a.restitution == 0 || b.restitution == 0 && b.motion == Dynamic || a.level && b.motion != Dynamic {
		c.bounce = 0
	}
	c.middle, c.radius = points[0].onA, 0
	s.addRow(c, a, b, &points[0])
	if len(points) > 1 {
		for i := 1; i < len(points); i++ {
			s.addRow(c, a, b, &points[i])
		}
		c.findMiddle(points)
	}
	if c.friction > 0 && (p.grip != geom.Vec3{} || p.twist != 0) {
		s.addGrip(c, a, b)
	}
}

func (s *solver) addRow(c *contact, a, b *state, at *point) {
	r := extend(&s.rows)
	r.leverA, r.leverB = at.onA.Cross(c.normal), at.onB.Cross(c.normal)
	r.gap, r.firstGap = at.gap, at.gap
	r.firstSpeed = c.normal.Dot(a.lastV.Sub(b.lastV)) + r.leverA.Dot(a.lastW) - r.leverB.Dot(b.lastW)
	r.start(a, b, c.normal, at.impulse)
}

// addGrip is put off until a contact bears a load, which many never do.
func (s *space) addGrip(c *contact, a, b *state) {
	p, g, n := &s.patches[c.patch], extend(&s.grips), c.normal
	c.grip = int32(len(s.grips))
	along := geom.Vec3{Y: n.Z, Z: -n.Y}
	if math.Abs(n.X) > 0.6 {
		along = geom.Vec3{X: n.Y, Y: -n.X}
	}
	g.along = along.Scale(1 / along.Len())
	g.across = n.Cross(g.along)
	at := &s.points[p.first]
	onA, onB := c.middle, c.middle.Add(at.onB.Sub(at.onA))
	g.x.leverA, g.x.leverB = onA.Cross(g.along), onB.Cross(g.along)
	g.y.leverA, g.y.leverB = onA.Cross(g.across), onB.Cross(g.across)
	g.x.start(a, b, g.along, p.grip.Dot(g.along))
	g.y.start(a, b, g.across, p.grip.Dot(g.across))
	if c.count > 1 {
		g.twist = int32(len(s.twists))
		z := extend(&s.twists)
		z.leverA, z.leverB = c.normal, c.normal
		z.start(a, b, geom.Vec3{}, p.twist)
	}
}

// findMiddle lets the points that are still clear count for little.
func (c *contact) findMiddle(points []point) {
	leastGap := math.MaxFloat64
	for i := range points {
		leastGap = lesser(leastGap, points[i].gap)
	}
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
