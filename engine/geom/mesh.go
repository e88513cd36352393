package geom

import "math"

// Vertex is a corner of a mesh, laid out as a GPU reads it.
type Vertex struct {
	Position [3]float32
	Normal   [3]float32 // of length 1
	UV       [2]float32 // 0..1; seen from the front, u grows to the right and v upward
}

// Mesh is a list of triangles: three indices each, anticlockwise when seen from the front.
type Mesh struct {
	Vertices []Vertex
	Indices  []uint32
}

// Mesh builds the shape at unit size. The caller owns the result.
func (s Shape) Mesh() *Mesh {
	m, n := &Mesh{}, s.segments()
	x, y, z := Vec3{X: 1}, Vec3{Y: 1}, Vec3{Z: 1}
	switch s.Kind {
	case KindBox:
		for _, side := range [...]float64{1, -1} {
			m.addSquare(z.Scale(side), y, 0.5, 1)
			m.addSquare(x.Scale(side), y, 0.5, 1)
			m.addSquare(y.Scale(side), z.Scale(-side), 0.5, 1)
		}
	case KindPlane:
		m.addSquare(z, y, 0, 1)
	case KindGround:
		m.addSquare(y, z.Scale(-1), 0, n)
	case KindSphere:
		m.addLathe(arc(0, 0, 0.5, -0.25, 0.25, n+2), 2*(n+2))
	case KindCylinder:
		top, bottom := float64(0.5*min(1, 1-s.Ratio)), float64(0.5*min(1, 1+s.Ratio))
		normal := Vec3{X: 1, Y: bottom - top}.Normalize()
		m.addLathe([]ring{{bottom, -0.5, normal}, {top, 0.5, normal}}, n)
		m.addCap(top, 0.5, 1, n)
		m.addCap(bottom, -0.5, -1, n)
	case KindCapsule:
		radius, steps := float64(0.5*s.Ratio), max(2, n/4)
		lower, upper := arc(0, radius-0.5, radius, -0.25, 0, steps), arc(0, 0.5-radius, radius, 0, 0.25, steps)
		m.addLathe(append(lower, upper...), n)
	case KindTorus:
		radius := float64(0.5 * s.Ratio)
		m.addLathe(arc(0.5-radius, 0, radius, -0.5, 0.5, n), n)
	case KindDisc:
		m.addCap(0.5, 0, 1, n)
	case KindTube:
		m.addLathe([]ring{{0.5, 0, x}, {0.5, 1, x}}, n)
	}
	return m
}

// ring is a point of a profile that is spun about Y. Its normal has X pointing away from the axis.
type ring struct {
	radius, y float64
	normal    Vec3
}

// turn returns the sine and cosine of a fraction of a full turn. Quarter turns are exact, so seams and poles close.
func turn(turns float64) (sin, cos float64) {
	sin, cos = SinCos(float64(turns * (2 * math.Pi)))
	if quarters := float64(4 * turns); quarters == math.Trunc(quarters) {
		return math.Round(sin), math.Round(cos)
	}
	return sin, cos
}

// arc returns a circular profile about (x, y), between two angles given in turns above the horizontal.
func arc(x, y, radius, from, to float64, steps int) []ring {
	rings := make([]ring, steps+1)
	for i := range rings {
		sin, cos := turn(mulAdd(to-from, float64(i)/float64(steps), from))
		rings[i] = ring{mulAdd(radius, cos, x), mulAdd(radius, sin, y), Vec3{X: cos, Y: sin}}
	}
	return rings
}

func (m *Mesh) addLathe(profile []ring, around int) {
	m.addGrid(around, len(profile)-1, func(column, row int) Vertex {
		r, u := profile[row], float64(column)/float64(around)
		sin, cos := turn(u)
		spin := Vec3{sin, 1, cos}
		return vertex(Vec3{r.radius, r.y, r.radius}.Mul(spin), Vec3{r.normal.X, r.normal.Y, r.normal.X}.Mul(spin),
			u, float64(row)/float64(len(profile)-1))
	})
}

// addCap adds a flat disc at height y that faces up (facing 1) or down (−1).
func (m *Mesh) addCap(radius, y, facing float64, around int) {
	if radius == 0 {
		return
	}
	normal, first := Vec3{Y: facing}, len(m.Vertices)
	profile := []ring{{radius, y, normal}, {0, y, normal}}
	if facing < 0 {
		profile[0], profile[1] = profile[1], profile[0]
	}
	m.addLathe(profile, around)
	for i := first; i < len(m.Vertices); i++ {
		v := &m.Vertices[i]
		u, w := float64(v.Position[0])/radius, float64(v.Position[2])/radius
		v.UV = [2]float32{float32(Clamp(mulAdd(u, 0.5, 0.5), 0, 1)), float32(Clamp(mulAdd(w, -0.5*facing, 0.5), 0, 1))}
	}
}

// addSquare adds a unit square that lies distance along its normal.
func (m *Mesh) addSquare(normal, up Vec3, distance float64, cells int) {
	right := up.Cross(normal)
	m.addGrid(cells, cells, func(column, row int) Vertex {
		u, v := float64(column)/float64(cells), float64(row)/float64(cells)
		return vertex(normal.Scale(distance).AddScaled(right, u-0.5).AddScaled(up, v-0.5), normal, u, v)
	})
}

// addGrid adds a sheet of cells. Seen from the front, columns run to the right and rows upward.
func (m *Mesh) addGrid(columns, rows int, at func(column, row int) Vertex) {
	first, stride := len(m.Vertices), columns+1
	for row := range rows + 1 {
		for column := range stride {
			m.Vertices = append(m.Vertices, at(column, row))
		}
	}
	for row := range rows {
		for column := range columns {
			corner := first + row*stride + column
			m.addTriangle(corner, corner+1, corner+stride+1)
			m.addTriangle(corner, corner+stride+1, corner+stride)
		}
	}
}

// addTriangle leaves out the triangles that collapse at a pole or a tip.
func (m *Mesh) addTriangle(a, b, c int) {
	pa, pb, pc := m.Vertices[a].Position, m.Vertices[b].Position, m.Vertices[c].Position
	if pa != pb && pb != pc && pc != pa {
		m.Indices = append(m.Indices, uint32(a), uint32(b), uint32(c))
	}
}

func vertex(p, n Vec3, u, v float64) Vertex {
	return Vertex{
		Position: [3]float32{float32(p.X), float32(p.Y), float32(p.Z)},
		Normal:   [3]float32{float32(n.X), float32(n.Y), float32(n.Z)},
		UV:       [2]float32{float32(u), float32(v)},
	}
}
