package solid

import (
	"math"
	"math/big"
)

// nearError bounds, with room to spare, how far a difference of two points' near values is from the truth, in cells.
const nearError = 1e-3

// A fraction is the point (x, y, z) / w, with w positive.
type fraction [4]big.Int

// A point is a vertex of an input or a place where faces cross.
type point struct {
	cell  cell       // the nearest one
	near  [3]float64 // for the decisions that are not close
	whole bool       // it lies on its cell
	exact *fraction  // made on demand for a whole point
}

func wholePoint(c cell) *point { return &point{cell: c, near: array(c.vec()), whole: true} }

func fractionPoint(f *fraction) *point {
	const extraBits = 16
	p := &point{exact: f, whole: true}
	var quotient, rest big.Int
	for k := range 3 {
		quotient.DivMod(quotient.Lsh(&f[k], extraBits), &f[3], &rest)
		fine := quotient.Int64()
		p.cell[k] = (fine + 1<<(extraBits-1)) >> extraBits
		p.near[k] = float64(fine) / (1 << extraBits)
		p.whole = p.whole && rest.Sign() == 0 && fine == p.cell[k]<<extraBits
	}
	if p.whole {
		p.exact = nil // the short form is quicker to reckon with
	}
	return p
}

func (p *point) fraction() *fraction {
	if p.exact == nil {
		p.exact = new(fraction)
		for k, c := range p.cell {
			p.exact[k].SetInt64(c)
		}
		p.exact[3].SetInt64(1)
	}
	return p.exact
}

func (a wide) big() *big.Int {
	m := a.magnitude()
	z := new(big.Int).SetUint64(m.hi)
	z.Lsh(z, 64).Or(z, new(big.Int).SetUint64(m.lo))
	if a.sign() < 0 {
		z.Neg(z)
	}
	return z
}

// between returns the point of pq at which a linear function is zero, given its values there times their w.
func between(p, q *point, atP, atQ *big.Int) *point {
	var f fraction
	var term big.Int
	if atP.Sign() < 0 {
		p, q, atP, atQ = q, p, atQ, atP
	}
	for k := range f {
		f[k].Sub(f[k].Mul(atP, &q.fraction()[k]), term.Mul(atQ, &p.fraction()[k]))
	}
	return fractionPoint(&f)
}

func centroid(a, b, c *point) *point {
	var f fraction
	var term big.Int
	f[3].SetInt64(1)
	for _, p := range []*fraction{a.fraction(), b.fraction(), c.fraction()} {
		for k := range 3 {
			f[k].Add(f[k].Mul(&f[k], &p[3]), term.Mul(&p[k], &f[3]))
		}
		f[3].Mul(&f[3], &p[3])
	}
	f[3].Mul(&f[3], big.NewInt(3))
	return fractionPoint(&f)
}

// A reckoner makes exact decisions about points, and counts the work.
type reckoner struct {
	work    *budget
	scratch [4]big.Int
}

// compare orders two points along an axis.
func (r *reckoner) compare(p, q *point, axis int) int {
	switch d := p.near[axis] - q.near[axis]; {
	case d > nearError:
		return 1
	case d < -nearError:
		return -1
	case p == q || p.whole && q.whole:
		return 0
	}
	a, b := p.fraction(), q.fraction()
	return r.scratch[0].Mul(&a[axis], &b[3]).Cmp(r.scratch[1].Mul(&b[axis], &a[3]))
}

// order sorts points by x, y and z, which puts the points of any line in their order along it.
func (r *reckoner) order(p, q *point) int {
	for axis := range 3 {
		if c := r.compare(p, q, axis); c != 0 {
			return c
		}
	}
	return 0
}

// turn is positive where c lies left of the line from a to b, seen from the positive end of the axis.
func (r *reckoner) turn(a, b, c *point, axis int) int {
	r.work.spend(1)
	if a.whole && b.whole && c.whole {
		return area(a.cell, b.cell, c.cell, axis).sign()
	}
	u, v := across(axis)
	bu, bv, cu, cv := b.near[u]-a.near[u], b.near[v]-a.near[v], c.near[u]-a.near[u], c.near[v]-a.near[v]
	left, right := float64(bu*cv), float64(bv*cu)
	doubt := float64(nearError*(math.Abs(bu)+math.Abs(bv)+math.Abs(cu)+math.Abs(cv)+1)) +
		float64(1e-15*(math.Abs(left)+math.Abs(right)))
	switch {
	case left-right > doubt:
		return 1
	case right-left > doubt:
		return -1
	case a == b || b == c || c == a:
		return 0
	}
	return r.area(a, b, c, axis).Sign()
}

// area returns twice the signed area times the three points' w. The next exact decision overwrites it.
func (r *reckoner) area(a, b, c *point, axis int) *big.Int {
	r.work.spend(exactCost)
	u, v := across(axis)
	rows := [3]*fraction{a.fraction(), b.fraction(), c.fraction()}
	sum, minor, term, product := r.scratch[0].SetInt64(0), &r.scratch[1], &r.scratch[2], &r.scratch[3]
	for i := range rows {
		p, q := rows[(i+1)%3], rows[(i+2)%3]
		minor.Sub(minor.Mul(&p[u], &q[v]), term.Mul(&p[v], &q[u]))
		sum.Add(sum, product.Mul(minor, &rows[i][3]))
	}
	return sum
}

// crosses reports whether the segments pq and ab cross at a point that ends neither.
func (r *reckoner) crosses(p, q, a, b *point, axis int) bool {
	return r.turn(a, b, p, axis)*r.turn(a, b, q, axis) < 0 && r.turn(p, q, a, axis)*r.turn(p, q, b, axis) < 0
}

// crossing returns the point at which two segments cross.
func (r *reckoner) crossing(p, q, a, b *point, axis int) *point {
	atP := new(big.Int).Set(r.area(a, b, p, axis))
	return between(p, q, atP, r.area(a, b, q, axis))
}

// within reports whether m lies on the segment pq, short of its ends. All three are in a plane that faces the axis.
func (r *reckoner) within(p, q, m *point, axis int) bool {
	return r.order(p, m)*r.order(m, q) > 0 && r.turn(p, q, m, axis) == 0
}

// side returns the side of f's plane that p is on.
func (r *reckoner) side(f *facet, p *point) int {
	if p.whole {
		return f.side(p.cell).sign()
	}
	r.work.spend(exactCost)
	sum, offset := r.scratch[0].SetInt64(0), &r.scratch[1]
	for k := range 3 {
		offset.Sub(&p.exact[k], offset.Mul(big.NewInt(f.at[0][k]), &p.exact[3]))
		sum.Add(sum, offset.Mul(offset, f.normal[k].big()))
	}
	return sum.Sign()
}

// A pointSet numbers points, giving one number to one place however it was arrived at.
type pointSet struct {
	reckoner
	points []*point
	byCell map[cell][]int32
}

func (s *pointSet) number(p *point) int32 {
	if !p.whole {
		s.work.spend(pointCost)
	}
	for _, i := range s.byCell[p.cell] {
		if s.order(p, s.points[i]) == 0 {
			return i
		}
	}
	if len(s.points) >= maxPoints {
		s.work.spend(maxWork)
	}
	i := int32(len(s.points))
	s.points = append(s.points, p)
	s.byCell[p.cell] = append(s.byCell[p.cell], i)
	return i
}
