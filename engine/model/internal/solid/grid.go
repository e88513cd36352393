package solid

import (
	"math"
	"math/bits"

	"github.com/pitlane/pitlane/engine/geom"
)

// gridReach bounds a snapped coordinate. It leaves room below 2⁴⁰, past which side would overflow, to grow a solid.
const gridReach = 1e12

// A grid is a number of cells to the metre, always a power of ten.
type grid float64

// A cell is a place on the grid, or the difference of two.
type cell [3]int64

// gridFor returns the finest grid that holds coordinates up to reach metres.
func gridFor(reach float64) grid {
	exponent := 22 // the last power of ten that a float64 holds exactly
	for exponent > -300 && reach*math.Pow10(exponent) > gridReach {
		exponent--
	}
	return grid(math.Pow10(exponent))
}

func (g grid) snap(p geom.Vec3) cell { return nearestCell(p.Scale(float64(g))) }

func (g grid) metres(c cell) geom.Vec3 {
	return geom.Vec3{X: float64(c[0]) / float64(g), Y: float64(c[1]) / float64(g), Z: float64(c[2]) / float64(g)}
}

func nearestCell(p geom.Vec3) cell {
	return cell{int64(math.Round(p.X)), int64(math.Round(p.Y)), int64(math.Round(p.Z))}
}

func (a cell) add(b cell) cell { return cell{a[0] + b[0], a[1] + b[1], a[2] + b[2]} }
func (a cell) sub(b cell) cell { return cell{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }
func (a cell) vec() geom.Vec3  { return geom.Vec3{X: float64(a[0]), Y: float64(a[1]), Z: float64(a[2])} }

// wide is a signed 128-bit integer.
type wide struct{ hi, lo uint64 }

func widen(x int64) wide { return wide{uint64(x >> 63), uint64(x)} }

func (a wide) times(x int64) wide {
	hi, lo := bits.Mul64(a.lo, uint64(x))
	return wide{hi + a.hi*uint64(x) + a.lo*uint64(x>>63), lo}
}

func (a wide) plus(b wide) wide {
	lo, carry := bits.Add64(a.lo, b.lo, 0)
	return wide{a.hi + b.hi + carry, lo}
}

func (a wide) sign() int {
	switch {
	case int64(a.hi) < 0:
		return -1
	case a == wide{}:
		return 0
	}
	return 1
}

// magnitude returns the absolute value.
func (a wide) magnitude() wide {
	if a.sign() < 0 {
		return a.times(-1)
	}
	return a
}

func (a wide) float() float64 {
	m := a.magnitude()
	return float64(float64(a.sign()) * (float64(float64(m.hi)*0x1p64) + float64(m.lo)))
}

// across returns the two axes that are left when looking down the given one, in right-handed order.
func across(axis int) (u, v int) { return (axis + 1) % 3, (axis + 2) % 3 }

// area returns twice the signed area of the triangle as seen from the positive end of the axis.
func area(a, b, c cell, axis int) wide {
	u, v := across(axis)
	return widen(b[u] - a[u]).times(c[v] - a[v]).plus(widen(b[v] - a[v]).times(a[u] - c[u]))
}

// A facet is a triangle on the grid with its exact plane.
type facet struct {
	at     [3]cell
	normal [3]wide
	axis   int // the one that the normal is nearest to
	facing int // the sign of the normal on that axis: 0 for a triangle with no area
}

func newFacet(a, b, c cell) facet {
	f := facet{at: [3]cell{a, b, c}}
	largest := 0.0
	for axis := range 3 {
		f.normal[axis] = area(a, b, c, axis)
		if size := math.Abs(f.normal[axis].float()); size > largest {
			largest, f.axis, f.facing = size, axis, f.normal[axis].sign()
		}
	}
	return f
}

// side is positive in front of the plane and zero on it, in proportion to the distance.
func (f *facet) side(p cell) wide {
	d := p.sub(f.at[0])
	return f.normal[0].times(d[0]).plus(f.normal[1].times(d[1])).plus(f.normal[2].times(d[2]))
}

// vector returns the normal, twice as long as the area is large.
func (f *facet) vector() geom.Vec3 {
	return geom.Vec3{X: f.normal[0].float(), Y: f.normal[1].float(), Z: f.normal[2].float()}
}

// distance returns how many cells p lies from the plane, on either side.
func (f *facet) distance(p cell) float64 { return math.Abs(f.side(p).float()) / f.vector().Len() }

// weights returns the barycentric coordinates of a point in the plane. At a corner they are exactly 0 and 1.
func (f *facet) weights(p cell) (w [3]float64) {
	for k := range w {
		w[k] = area(p, f.at[(k+1)%3], f.at[(k+2)%3], f.axis).float() / f.normal[f.axis].float()
	}
	return w
}

// longest returns the corner at which the longest edge starts, and the triangle's height over that edge.
func (f *facet) longest() (corner int, height float64) {
	length := 0.0
	for i := range 3 {
		if l := f.at[(i+1)%3].sub(f.at[i]).vec().Len(); l > length {
			corner, length = i, l
		}
	}
	return corner, f.vector().Len() / max(length, 1)
}

func (f *facet) box() geom.Box { return boxOf(f.at[0].vec(), f.at[1].vec(), f.at[2].vec()) }
