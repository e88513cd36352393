package flat

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render/internal/view"
)

// guard is how far beyond the picture a triangle may reach before it is cut, in pixels. Cutting is dear, but far
// enough out, 32-bit coordinates bend edges and spoil depth.
const guard = 512

// row is the function row[0]·x + row[1]·y + row[2]·z + row[3] of a point.
type row [4]float64

func (r *row) at(p geom.Vec3) float64 { return r[0]*p.X + r[1]*p.Y + r[2]*p.Z + r[3] }

// lens projects points that are relative to the view's origin: to the pixel (x/w, y/w), at depth w.
type lens struct {
	x, y, w       row
	width, height float64
	near, far     float64
	// The sun's lens is parallel: it divides by nothing, and its w is a height.
	parallel bool
}

func newLens(m *view.Matrix, width, height float64) lens {
	l := lens{width: width, height: height}
	for i := range 4 {
		x, y, w := float64(m[4*i]), float64(m[4*i+1]), float64(m[4*i+3])
		l.x[i], l.y[i], l.w[i] = (w+x)*width/2, (w-y)*height/2, w
	}
	return l
}

// The ways in which a point can be out of the picture.
const (
	tooNear = 1 << iota
	tooFar
	offLeft
	offRight
	offTop
	offBottom
	pastGuard
	noNumber

	unseen  = pastGuard - 1 // a triangle whose corners share one of these is not in the picture
	mustCut = tooNear | tooFar | pastGuard | noNumber
)

// outside classifies a point in front of the lens by its pixel.
func (l *lens) outside(x, y float64) (ways uint32) {
	switch {
	case x < 0:
		ways = offLeft
	case x > l.width:
		ways = offRight
	}
	switch {
	case y < 0:
		ways |= offTop
	case y > l.height:
		ways |= offBottom
	}
	if !(x >= -guard && x <= l.width+guard && y >= -guard && y <= l.height+guard) {
		ways |= pastGuard
	}
	if !(math.Abs(x)+math.Abs(y) < math.MaxFloat64) {
		ways |= noNumber
	}
	return ways
}

// corner is a corner of a polygon that is being cut from a triangle.
type corner struct {
	x, y, w float64 // w is 1 in a parallel lens
	// The shares of the triangle's second and third corners.
	second, third float64
}

// polygon has room for a triangle that each of six planes adds a corner to, and for what rounding may add.
type polygon [16]corner

// planes returns the near and far planes and those of the guard band, as functions of x, y and w.
func (l *lens) planes() [6]row {
	return [...]row{
		{0, 0, 1, -l.near}, {0, 0, -1, l.far},
		{1, 0, guard, 0}, {-1, 0, l.width + guard, 0}, {0, 1, guard, 0}, {0, -1, l.height + guard, 0},
	}
}

// cut leaves of the triangle at the start of p what lies within the planes. It returns the number of corners.
func (l *lens) cut(p, spare *polygon) int {
	planes, n := l.planes(), 3
	for i := range planes { // an even number, so the result ends up in p
		plane, kept := &planes[i], 0
		for j := 0; j < n && kept+2 <= len(spare); j++ {
			a, b := &p[j], &p[(j+1)%n]
			da, db := plane.at(geom.Vec3{X: a.x, Y: a.y, Z: a.w}), plane.at(geom.Vec3{X: b.x, Y: b.y, Z: b.w})
			if da >= 0 {
				spare[kept] = *a
				kept++
			}
			if (da >= 0) == (db >= 0) {
				continue
			}
			if da < 0 { // always from the inside, so that the triangles on both sides of an edge get the same point
				a, b, da, db = b, a, db, da
			}
			t := da / (da - db)
			spare[kept] = corner{
				a.x + t*(b.x-a.x), a.y + t*(b.y-a.y), a.w + t*(b.w-a.w),
				a.second + t*(b.second-a.second), a.third + t*(b.third-a.third),
			}
			kept++
		}
		p, spare, n = spare, p, kept
	}
	return n
}
