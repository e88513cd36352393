package mesh

import "github.com/pitlane/pitlane/engine/geom"

// Position returns where a face's corner is. The count wraps round the face, and is not negative.
func (m *Mesh) Position(face Face, corner int) geom.Vec3 {
	return m.Vertices[face.Corners[corner%len(face.Corners)].Vertex].Position
}

// AreaVector returns the face's normal, as long as its area.
func (m *Mesh) AreaVector(face Face) (sum geom.Vec3) {
	origin := m.Position(face, 0)
	for i := 2; i < len(face.Corners); i++ {
		sum = sum.Add(m.Position(face, i-1).Sub(origin).Cross(m.Position(face, i).Sub(origin)))
	}
	return sum.Scale(0.5)
}

// FaceNormal returns the face's normal, of length 1.
func (m *Mesh) FaceNormal(face Face) geom.Vec3 { return Unit(m.AreaVector(face)) }

// outline appends the face as seen along its dominant normal axis, from the front.
func (m *Mesh) outline(face Face, points []UV) []UV {
	normal := m.AreaVector(face)
	for i := range face.Corners {
		points = append(points, BoxUV(m.Position(face, i), normal))
	}
	return points
}

// Triangulate appends the n−2 triangles of a valid face, as indices into its corners, wound as the face is.
func (m *Mesh) Triangulate(face Face, triangles [][3]int) [][3]int {
	count := len(face.Corners)
	if count == 3 {
		return append(triangles, [3]int{0, 1, 2})
	}
	// Starting at the oldest vertex makes a bent convex face fold the same way when it is flipped or mirrored.
	first := 0
	for i, corner := range face.Corners {
		if corner.Vertex < face.Corners[first].Vertex {
			first = i
		}
	}
	var room [8]UV
	points := m.outline(face, room[:0])
	if !turnsLeft(points) {
		return clipEars(points, first, triangles)
	}
	for i := 2; i < count; i++ {
		triangles = append(triangles, [3]int{first, (first + i - 1) % count, (first + i) % count})
	}
	return triangles
}

// Triangle is a part of a face.
type Triangle struct {
	Face     int    // an index into Mesh.Faces
	Corners  [3]int // indices into that face's corners
	Vertices [3]int // indices into Mesh.Vertices
}

// Triangles divides every face, in order.
func (m *Mesh) Triangles() []Triangle {
	triangles := make([]Triangle, 0, m.TriangleCount())
	var parts [][3]int
	for i, face := range m.Faces {
		parts = m.Triangulate(face, parts[:0])
		for _, p := range parts {
			c := face.Corners
			triangles = append(triangles, Triangle{i, p, [3]int{c[p[0]].Vertex, c[p[1]].Vertex, c[p[2]].Vertex}})
		}
	}
	return triangles
}

// Volume returns the signed volume of a closed mesh, which is negative when it is inside out.
func (m *Mesh) Volume() float64 {
	if len(m.Faces) == 0 {
		return 0
	}
	origin, sum := m.Position(m.Faces[0], 0), 0.0
	for _, t := range m.Triangles() {
		at := func(i int) geom.Vec3 { return m.Vertices[t.Vertices[i]].Position.Sub(origin) }
		sum += at(0).Dot(at(1).Cross(at(2)))
	}
	return sum / 6
}

// Unfold gives a face UVs in metres within its own plane: from its first corner, with U along its first edge.
func (m *Mesh) Unfold(face Face) {
	origin, normal := m.Position(face, 0), m.FaceNormal(face)
	up := Unit(normal.Cross(m.Position(face, 1).Sub(origin)))
	along := up.Cross(normal)
	for i := range face.Corners {
		p := m.Position(face, i).Sub(origin)
		face.Corners[i].UV = UV{p.Dot(along), p.Dot(up)}
	}
}

// BoxUV projects a point along the dominant axis of a normal, so that it reads the right way round from the front.
func BoxUV(p, normal geom.Vec3) UV {
	axis := DominantAxis(normal)
	uv := Across(p, axis)
	if Along(normal, axis) < 0 {
		uv[0] = -uv[0]
	}
	return uv
}

// Corners returns bare corners at the given vertex indices, for [Mesh.AddFace].
func Corners(vertices ...int) []Corner {
	corners := make([]Corner, len(vertices))
	for i, vertex := range vertices {
		corners[i].Vertex = vertex
	}
	return corners
}
