package physics

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
)

// contact is a patch made ready for the solver, with a row for each point. It holds no pointer, since writing one is
// slow while garbage is being collected.
type contact struct {
	a, b         int32 // slots
	first, count int32 // in solver.rows
	grip         int32 // in solver.grips, plus one, or 0 while it has borne no friction
	patch        int32
	normal       geom.Vec3
	friction     float64
	total        float64 // the impulse of the whole step
}

// meeting is the rest of a contact, which the passes do not need.
type meeting struct {
	middle geom.Vec3 // of its points: from a's centre of mass, and in the world once it is finished
	radius float64   // from the middle to the points
	speed  float64   // at which the two were closing
}

// axis is one direction in which a contact holds. Each lever is along its body's own axes.
type axis struct {
	leverA, leverB geom.Vec3
	impulse        float64
}

// row is the axis along the normal at one point.
type row struct {
	axis
	mass, gap, firstGap float64
}

// grip is a contact's friction, which acts at the middle of its points.
type grip struct {
	along, across geom.Vec3
	x, y          axis    // in those directions
	mass          float64 // one for both, so that friction opposes the slide
	twist         int32   // in solver.twists, if there are several points
}

// twist is the friction about the normal.
type twist struct {
	axis
	mass, radius float64
}

// bounce is a contact with a point that was closing fast enough to rebound.
type bounce struct {
	contact     int32
	restitution float64
	speeds      [4]float64 // at which each point was closing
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

// start sets an axis up from its levers in the world, and applies the impulse with which it ended the last step.
// It returns the speed that an impulse of 1 gives along it.
func (x *axis) start(a, b *state, direction, leverA, leverB geom.Vec3, impulse float64) (give float64) {
	leverA = geom.Vec3{X: a.axes[0].Dot(leverA), Y: a.axes[1].Dot(leverA), Z: a.axes[2].Dot(leverA)} // toLocal is too long to be inlined
	spinA := leverA.Mul(a.turning)
	x.leverA, a.w, give = leverA, a.w.AddScaled(spinA, impulse), leverA.Dot(spinA)
	leverB = geom.Vec3{X: b.axes[0].Dot(leverB), Y: b.axes[1].Dot(leverB), Z: b.axes[2].Dot(leverB)}
	spinB := leverB.Mul(b.turning)
	x.leverB, b.w, give = leverB, b.w.AddScaled(spinB, -impulse), give+leverB.Dot(spinB)
	pushA, pushB := direction.Mul(a.yield), direction.Mul(b.yield)
	x.impulse, a.v, b.v = impulse, a.v.AddScaled(pushA, impulse), b.v.AddScaled(pushB, -impulse)
	return give + direction.Dot(pushA.Add(pushB))
}

func (s *space) addContact(index int32) {
	p, c, m := &s.patches[index], extend(&s.contacts), extend(&s.meetings)
	c.a, c.b = s.pairs[p.pair].a, s.pairs[p.pair].b
	c.first, c.count, c.grip, c.patch, c.normal, c.total = int32(len(s.rows)), p.count, 0, index, p.normal, 0
	a, b, points := &s.states[c.a], &s.states[c.b], s.pointsOf(p)
	c.friction = math.Sqrt(greater(0, a.friction*b.friction))
	m.middle, m.radius, m.speed = points[0].onA, 0, s.addRow(c, a, b, &points[0])
	if len(points) > 1 {
		for i := 1; i < len(points); i++ {
			m.speed = greater(m.speed, s.addRow(c, a, b, &points[i]))
		}
		m.findMiddle(points)
	}
	if m.speed > slowestBounce {
		s.addBounce(c, a, b)
	}
	if c.friction > 0 && (p.grip != geom.Vec3{} || p.twist != 0) {
		s.addGrip(len(s.contacts) - 1)
	}
}

// addRow returns the speed at which the point is closing.
func (s *solver) addRow(c *contact, a, b *state, at *point) float64 {
	r := extend(&s.rows)
	r.gap, r.firstGap = at.gap, at.gap
	r.mass = inverse(r.start(a, b, c.normal, at.onA.Cross(c.normal), at.onB.Cross(c.normal), at.impulse))
	return r.closing(c, a, b)
}

// closing returns the speed at which the point was closing as the step began. The substeps change lastV and lastW.
func (r *row) closing(c *contact, a, b *state) float64 {
	return c.normal.Dot(b.lastV.Sub(a.lastV)) - r.leverA.Dot(a.lastW) + r.leverB.Dot(b.lastW)
}

func (s *solver) addBounce(c *contact, a, b *state) {
	if a.restitution == 0 || b.restitution == 0 && b.motion == Dynamic || a.level && b.motion != Dynamic {
		return
	}
	it := extend(&s.bounces)
	it.contact, it.restitution = int32(len(s.contacts)-1), greater(a.restitution, b.restitution)
	for k := range c.count {
		it.speeds[k] = s.rows[c.first+k].closing(c, a, b)
	}
}

// addGrip is put off until a contact bears a load, which many never do.
func (s *space) addGrip(index int) {
	c, m := &s.contacts[index], &s.meetings[index]
	a, b, p, g, n := &s.states[c.a], &s.states[c.b], &s.patches[c.patch], extend(&s.grips), c.normal
	c.grip = int32(len(s.grips))
	along := geom.Vec3{Y: n.Z, Z: -n.Y}
	if math.Abs(n.X) > 0.6 {
		along = geom.Vec3{X: n.Y, Y: -n.X}
	}
	g.along = along.Scale(1 / along.Len())
	g.across = n.Cross(g.along)
	at := &s.points[p.first]
	onA, onB := m.middle, m.middle.Add(at.onB.Sub(at.onA))
	g.mass = inverse(greater(
		g.x.start(a, b, g.along, onA.Cross(g.along), onB.Cross(g.along), p.grip.Dot(g.along)),
		g.y.start(a, b, g.across, onA.Cross(g.across), onB.Cross(g.across), p.grip.Dot(g.across))))
	if c.count > 1 {
		g.twist = int32(len(s.twists))
		z := extend(&s.twists)
		z.mass, z.radius = inverse(z.start(a, b, geom.Vec3{}, n, n, p.twist)), m.radius
	}
}

// findMiddle lets the points that are still clear count for little.
func (m *meeting) findMiddle(points []point) {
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
	m.middle = middle.Scale(1 / sum)
	for i := range points {
		m.radius += float64(points[i].onA.Sub(m.middle).Len()*weights[i]) / sum
	}
}
