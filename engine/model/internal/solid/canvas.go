package solid

import (
	"slices"

	"github.com/pitlane/pitlane/engine/geom"
)

// An edge runs from one numbered point to another.
type edge [2]int32

func (e edge) reversed() edge { return edge{e[1], e[0]} }
func (e edge) sorted() edge   { return edge{min(e[0], e[1]), max(e[0], e[1])} }

func edgesOf(t [3]int32) [3]edge { return [3]edge{{t[0], t[1]}, {t[1], t[2]}, {t[2], t[0]}} }

// apex returns the corner of a triangle that is not on the edge.
func apex(t [3]int32, e edge) int32 { return t[0] + t[1] + t[2] - e[0] - e[1] }

// A canvas is a constrained Delaunay triangulation of one sheet.
type canvas struct {
	*pointSet
	axis, facing int
	triangles    [][3]int32
	left         map[edge]int // the triangle on the left of each edge
	drawn        map[edge]bool
}

func newCanvas(points *pointSet, s *sheet) *canvas {
	c := &canvas{pointSet: points, axis: s.axis, facing: s.facing, left: map[edge]int{}, drawn: map[edge]bool{}}
	c.put(0, s.corners)
	return c
}

// put replaces triangle i, or adds it if it is the next.
func (c *canvas) put(i int, t [3]int32) {
	c.work.spend(editCost)
	if i == len(c.triangles) {
		c.triangles = append(c.triangles, t)
	}
	c.triangles[i] = t
	for _, e := range edgesOf(t) {
		c.left[e] = i
	}
}

func (c *canvas) sideOf(e edge, p int32) int {
	return c.facing * c.turn(c.points[e[0]], c.points[e[1]], c.points[p], c.axis)
}

// insert makes a corner of a point that lies in the sheet.
func (c *canvas) insert(p int32) {
	for i := len(c.triangles) - 1; i >= 0 && !c.work.spent(); i-- { // the newest are likely the nearest
		edges := edgesOf(c.triangles[i])
		if slices.ContainsFunc(edges[:], func(e edge) bool { return c.sideOf(e, p) < 0 }) {
			continue
		}
		rim, free := edges[:], []int{i}
		if k := slices.IndexFunc(rim, func(e edge) bool { return c.sideOf(e, p) == 0 }); k >= 0 {
			e := rim[k]
			rim = slices.Delete(rim, k, k+1)
			if j, ok := c.left[e.reversed()]; ok {
				far := apex(c.triangles[j], e)
				rim, free = append(rim, edge{e[0], far}, edge{far, e[1]}), append(free, j)
			}
			delete(c.left, e)
			delete(c.left, e.reversed())
		}
		for k, e := range rim {
			slot := len(c.triangles)
			if k < len(free) {
				slot = free[k]
			}
			c.put(slot, [3]int32{e[0], e[1], p})
		}
		c.relax(rim)
		return
	}
}

// diagonal returns the edge that could replace e: from the corner on its right to the one on its left.
func (c *canvas) diagonal(e edge) (other edge, ok bool) {
	i, hasLeft := c.left[e]
	j, hasRight := c.left[e.reversed()]
	return edge{apex(c.triangles[j], e), apex(c.triangles[i], e)}, hasLeft && hasRight
}

// flip replaces e by the other diagonal, if the four corners are convex.
func (c *canvas) flip(e, other edge) bool {
	if c.sideOf(other, e[0]) <= 0 || c.sideOf(other, e[1]) >= 0 {
		return false
	}
	c.put(c.left[e], [3]int32{other[0], other[1], e[0]})
	c.put(c.left[e.reversed()], [3]int32{other[1], other[0], e[1]})
	delete(c.left, e)
	delete(c.left, e.reversed())
	return true
}

// draw makes an edge of a segment that passes through no corner, by flipping the edges that cross it.
func (c *canvas) draw(from, to int32) {
	line := edge{from, to}
	c.drawn[line.sorted()] = true
	_, forward := c.left[line]
	if _, backward := c.left[line.reversed()]; forward || backward {
		return
	}
	inTheWay := func(e edge) bool {
		return c.crosses(c.points[e[0]], c.points[e[1]], c.points[from], c.points[to], c.axis)
	}
	var queue []edge
	for _, t := range c.triangles {
		for _, e := range edgesOf(t) {
			if e[0] < e[1] && inTheWay(e) {
				queue = append(queue, e)
			}
		}
	}
	for ; len(queue) > 0 && !c.work.spent(); queue = queue[1:] {
		e := queue[0]
		if other, _ := c.diagonal(e); !c.flip(e, other) {
			queue = append(queue, e)
		} else if inTheWay(other) {
			queue = append(queue, other)
		}
	}
}

// relax flips edges, starting from the given ones, until the triangles are as plump as the drawn edges allow.
func (c *canvas) relax(stack []edge) {
	at := func(p int32) geom.Vec3 { return vector(c.points[p].near) }
	for len(stack) > 0 && !c.work.spent() {
		e := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		other, ok := c.diagonal(e)
		if ok && !c.drawn[e.sorted()] && plumper(at(e[0]), at(e[1]), at(other[0]), at(other[1])) && c.flip(e, other) {
			stack = append(stack, edge{e[0], other[0]}, edge{other[0], e[1]}, edge{e[1], other[1]}, edge{other[1], e[0]})
		}
	}
}

func (c *canvas) relaxAll() {
	var all []edge
	for _, t := range c.triangles {
		edges := edgesOf(t)
		all = append(all, edges[:]...)
	}
	c.relax(all)
}

// plumper reports whether the diagonal cd makes better triangles than ab. The worse triangle must clearly improve,
// so flipping ends whatever the rounding.
func plumper(a, b, c, d geom.Vec3) bool {
	return min(plumpness(c, d, a), plumpness(c, d, b)) > float64(1.001*min(plumpness(a, b, c), plumpness(a, b, d)))+1e-14
}

// plumpness is the sine of a triangle's smallest angle.
func plumpness(a, b, c geom.Vec3) float64 {
	ab, bc, ca := b.Sub(a), c.Sub(b), a.Sub(c)
	x, y, z := ab.Len(), bc.Len(), ca.Len()
	return ab.Cross(bc).Len() / max(x*y, y*z, z*x, 1e-30)
}
