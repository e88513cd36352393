package reader

import "github.com/pitlane/pitlane/engine/geom"

// matrix is an affine transform by its columns: where the three axes go, then the translation. Bounds reach the
// simulation, so the arithmetic is geom's, which is the same everywhere.
type matrix [4]geom.Vec3

var identity = matrix{{X: 1}, {Y: 1}, {Z: 1}}

func fromColumns(v []float64) (m matrix) {
	for i := range m {
		m[i] = vec(v[4*i:])
	}
	return m
}

func (m *matrix) direction(v geom.Vec3) geom.Vec3 {
	return m[0].Scale(v.X).AddScaled(m[1], v.Y).AddScaled(m[2], v.Z)
}

func (m *matrix) point(p geom.Vec3) geom.Vec3 { return m.direction(p).Add(m[3]) }

// after returns the transform that applies n and then m.
func (m *matrix) after(n *matrix) matrix {
	return matrix{m.direction(n[0]), m.direction(n[1]), m.direction(n[2]), m.point(n[3])}
}

// forNormals returns the inverse transpose up to a positive factor, and whether m mirrors.
func (m *matrix) forNormals() (normals matrix, mirrors bool) {
	for i := range 3 {
		normals[i] = m[(i+1)%3].Cross(m[(i+2)%3])
	}
	if mirrors = normals[0].Dot(m[0]) < 0; mirrors {
		for i := range normals {
			normals[i] = normals[i].Scale(-1)
		}
	}
	return normals, mirrors
}

// local returns a node's transform within its parent.
func (f *file) local(entry node) matrix {
	if f.get(entry, "matrix").Given() {
		return fromColumns(f.numbers(entry, "matrix", make([]float64, 16)...))
	}
	q := f.numbers(entry, "rotation", 0, 0, 0, 1)
	rotation := geom.Quat{X: q[0], Y: q[1], Z: q[2], W: q[3]}.Normalize()
	m := identity
	for i, scale := range f.numbers(entry, "scale", 1, 1, 1) {
		m[i] = rotation.Rotate(m[i]).Scale(scale)
	}
	m[3] = vec(f.numbers(entry, "translation", 0, 0, 0))
	return m
}
