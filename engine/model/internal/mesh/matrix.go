package mesh

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
)

// Matrix is an affine transform: the top three rows of a 4×4 matrix, with the translation in the last column.
type Matrix [3][4]float64

// Identity returns the transform that moves nothing.
func Identity() Matrix { return Translation(geom.Vec3{}) }

// Translation returns the transform that adds offset.
func Translation(offset geom.Vec3) Matrix {
	return Matrix{{1, 0, 0, offset.X}, {0, 1, 0, offset.Y}, {0, 0, 1, offset.Z}}
}

// FromTRS returns T·R·S.
func FromTRS(pose geom.Transform) Matrix {
	x := pose.Rotation.Rotate(geom.Vec3{X: pose.Scale.X})
	y := pose.Rotation.Rotate(geom.Vec3{Y: pose.Scale.Y})
	z := pose.Rotation.Rotate(geom.Vec3{Z: pose.Scale.Z})
	t := pose.Position
	return Matrix{{x.X, y.X, z.X, t.X}, {x.Y, y.Y, z.Y, t.Y}, {x.Z, y.Z, z.Z, t.Z}}
}

func (m Matrix) row(i int) geom.Vec3 { return geom.Vec3{X: m[i][0], Y: m[i][1], Z: m[i][2]} }

// Column returns the image of an axis, or for 3 the translation.
func (m Matrix) Column(j int) geom.Vec3 { return geom.Vec3{X: m[0][j], Y: m[1][j], Z: m[2][j]} }

// Mul returns the transform that applies n first and then m.
func (m Matrix) Mul(n Matrix) (product Matrix) {
	for i := range 3 {
		for j := range 4 {
			product[i][j] = m.row(i).Dot(n.Column(j))
		}
		product[i][3] += m[i][3]
	}
	return product
}

// Point transforms a position.
func (m Matrix) Point(p geom.Vec3) geom.Vec3 { return m.Direction(p).Add(m.Column(3)) }

// Direction transforms a vector, without the translation.
func (m Matrix) Direction(d geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: m.row(0).Dot(d), Y: m.row(1).Dot(d), Z: m.row(2).Dot(d)}
}

// Normal transforms a normal by the inverse transpose, to length 1. Zero stays zero.
func (m Matrix) Normal(n geom.Vec3) geom.Vec3 {
	x, y, z := m.row(0), m.row(1), m.row(2)
	turned := geom.Vec3{X: y.Cross(z).Dot(n), Y: z.Cross(x).Dot(n), Z: x.Cross(y).Dot(n)}
	if m.Determinant() < 0 {
		turned = geom.Vec3{}.Sub(turned)
	}
	return Unit(turned)
}

// Determinant is the factor by which volumes grow. It is negative for a reflection.
func (m Matrix) Determinant() float64 { return m.row(0).Dot(m.row(1).Cross(m.row(2))) }

// Unit returns v at length 1, even where its squared length would overflow. What has no direction gives zero.
func Unit(v geom.Vec3) geom.Vec3 {
	size := max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z))
	if !(size > 0 && size <= math.MaxFloat64) {
		return geom.Vec3{}
	}
	return geom.Vec3{X: v.X / size, Y: v.Y / size, Z: v.Z / size}.Normalize()
}

// Along returns a vector's part on an axis, counted modulo 3.
func Along(v geom.Vec3, axis int) float64 { return [3]float64{v.X, v.Y, v.Z}[axis%3] }

// OnAxes returns the vector with the given parts on an axis and on the two that follow it.
func OnAxes(axis int, first, second, third float64) geom.Vec3 {
	var v [3]float64
	v[axis%3], v[(axis+1)%3], v[(axis+2)%3] = first, second, third
	return geom.Vec3{X: v[0], Y: v[1], Z: v[2]}
}

// Across drops an axis, leaving YZ, ZX or XY.
func Across(v geom.Vec3, axis int) UV { return UV{Along(v, axis+1), Along(v, axis+2)} }

// DominantAxis returns the axis on which v is largest in size, the first on a tie. Rounding does not break a
// tie, or a bent face at 45° could be seen along one axis and, once flipped or moved, along another.
func DominantAxis(v geom.Vec3) int {
	const clearly = 1 + 1e-9
	best := 0
	for axis := 1; axis < 3; axis++ {
		if math.Abs(Along(v, axis)) > clearly*math.Abs(Along(v, best)) {
			best = axis
		}
	}
	return best
}
