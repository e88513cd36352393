package mesh

import (
	"cmp"
	"math"
	"slices"
)

// flat is the relative size under which an area is put down to rounding.
const flat = 1e-12

// Side returns 1 if c is left of the line from a to b, −1 if it is right, and 0 if it is on it to within rounding.
func Side(a, b, c UV) int {
	ux, uy, vx, vy := b[0]-a[0], b[1]-a[1], c[0]-a[0], c[1]-a[1]
	area := float64(ux*vy) - float64(uy*vx)
	margin := float64(flat * (math.Abs(ux) + math.Abs(uy)) * (math.Abs(vx) + math.Abs(vy)))
	switch {
	case area > margin:
		return 1
	case area < -margin:
		return -1
	}
	return 0
}

// turnsLeft reports whether a polygon turns left at every point. One that does not cross itself is then convex.
func turnsLeft(points []UV) bool {
	n := len(points)
	for i, p := range points {
		if Side(p, points[(i+1)%n], points[(i+n-1)%n]) <= 0 {
			return false
		}
	}
	return true
}

// Crosses reports whether two edges of a polygon that are not neighbours cross or touch.
func Crosses(points []UV) bool {
	n := len(points)
	if n == 4 && turnsLeft(points) {
		return false
	}
	type span struct {
		edge                     int
		left, right, bottom, top float64
	}
	spans := make([]span, n)
	for i, a := range points {
		b := points[(i+1)%n]
		spans[i] = span{i, min(a[0], b[0]), max(a[0], b[0]), min(a[1], b[1]), max(a[1], b[1])}
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.left, b.left) })
	for i, s := range spans {
		for _, t := range spans[i+1:] {
			if t.left > s.right {
				break
			}
			if t.bottom > s.top || s.bottom > t.top || (s.edge+1)%n == t.edge || (t.edge+1)%n == s.edge {
				continue
			}
			a, b, c, d := points[s.edge], points[(s.edge+1)%n], points[t.edge], points[(t.edge+1)%n]
			if Side(a, b, c)*Side(a, b, d) <= 0 && Side(c, d, a)*Side(c, d, b) <= 0 {
				return true
			}
		}
	}
	return false
}

// clipper cuts ears off an anticlockwise polygon. A cut changes only its two neighbours, so each point's verdict is
// kept, and the whole takes quadratic time at worst.
type clipper struct {
	points        []UV
	before, after []int
	ear           []bool
	dents         []int // the points that are not convex: only they can lie in an ear
}

func clipEars(points []UV, first int, triangles [][3]int) [][3]int {
	n := len(points)
	c := clipper{points: slices.Clone(points), before: make([]int, n), after: make([]int, n), ear: make([]bool, n)}
	for i := range n {
		c.before[i], c.after[i] = (i+n-1)%n, (i+1)%n
		if c.bend(i) <= 0 {
			c.dents = append(c.dents, i)
		}
	}
	for i := range n {
		c.ear[i] = c.isEar(i)
	}
	at := c.after[first]
	for left := n; left > 3; left-- {
		at = c.nextEar(at, left)
		a, b := c.before[at], c.after[at]
		triangles = append(triangles, [3]int{a, at, b})
		c.after[a], c.before[b] = b, a
		c.dents = slices.DeleteFunc(c.dents, func(i int) bool { return i == at || ((i == a || i == b) && c.bend(i) > 0) })
		c.ear[a], c.ear[b] = c.isEar(a), c.isEar(b)
		at = c.after[b] // skipping a point gives fatter triangles than a fan
	}
	return append(triangles, [3]int{c.before[at], at, c.after[at]})
}

func (c *clipper) bend(i int) int {
	return Side(c.points[i], c.points[c.after[i]], c.points[c.before[i]])
}

func (c *clipper) isEar(i int) bool {
	if c.bend(i) <= 0 {
		return false
	}
	a, b, d := c.points[c.before[i]], c.points[i], c.points[c.after[i]]
	for _, dent := range c.dents {
		p := c.points[dent]
		if Side(d, a, p) >= 0 && Side(a, b, p) >= 0 && Side(b, d, p) >= 0 && dent != c.before[i] && dent != c.after[i] {
			return false
		}
	}
	return true
}

// nextEar finds an ear among the points that are left. Rounding can hide them all in a sliver, and then the
// straightest or else any convex point will do.
func (c *clipper) nextEar(at, left int) int {
	fallback := at
	for range left {
		if c.ear[at] {
			return at
		}
		at = c.after[at]
	}
	for range left {
		bend := c.bend(at)
		if bend == 0 {
			return at
		}
		if bend > 0 {
			fallback = at
		}
		at = c.after[at]
	}
	return fallback
}
