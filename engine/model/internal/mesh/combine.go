package mesh

import "slices"

// Transformed returns a copy with the same ids, moved by a matrix. Stored normals follow, and a reflection reverses
// the winding so that the outside stays outside. The result is not checked.
func (m *Mesh) Transformed(matrix Matrix) *Mesh {
	moved := m.Clone()
	for i := range moved.Vertices {
		moved.Vertices[i].Position = matrix.Point(moved.Vertices[i].Position)
	}
	for _, face := range moved.Faces {
		face.Follow(matrix, true)
	}
	return moved
}

// Follow carries the face's stored normals through a matrix. With rewind, a reflection also reverses its winding.
func (f Face) Follow(matrix Matrix, rewind bool) {
	for i, corner := range f.Corners {
		if corner.HasNormal() {
			f.Corners[i].Normal = matrix.Normal(corner.Normal)
		}
	}
	if rewind && matrix.Determinant() < 0 {
		slices.Reverse(f.Corners)
	}
}

// Append adds a transformed copy of another mesh under new ids: all its vertices, then all its faces.
// Ask [Mesh.Room] first, and [Mesh.Check] afterwards.
func (m *Mesh) Append(other *Mesh, matrix Matrix) {
	first := len(m.Vertices)
	for _, vertex := range other.Vertices {
		m.AddVertexLike(vertex, matrix.Point(vertex.Position))
	}
	for _, face := range other.Faces {
		face.Corners = slices.Clone(face.Corners)
		for i := range face.Corners {
			face.Corners[i].Vertex += first
		}
		face.Follow(matrix, true)
		m.AddFace(face.Material, face.Corners...)
	}
}

// Split parts a mesh by face indices. Both parts keep their ids and the counter. The taken part has just the
// vertices that it uses, and the rest keeps every vertex, as when faces are deleted.
func (m *Mesh) Split(faces []int) (taken, rest *Mesh) {
	marked := Marks(len(m.Faces), faces)
	rest = m.Clone()
	taken = &Mesh{Vertices: slices.Clone(m.Vertices), Next: m.Next}
	all := rest.Faces
	rest.Faces = nil
	for i, face := range all {
		if marked[i] {
			taken.Faces = append(taken.Faces, face)
		} else {
			rest.Faces = append(rest.Faces, face)
		}
	}
	taken.KeepVertices(taken.UsedVertices())
	return taken, rest
}

// UsedVertices marks the vertices that some face uses.
func (m *Mesh) UsedVertices() []bool {
	used := make([]bool, len(m.Vertices))
	for _, face := range m.Faces {
		for _, corner := range face.Corners {
			used[corner.Vertex] = true
		}
	}
	return used
}

// KeepVertices removes the unmarked vertices, which no face may use.
func (m *Mesh) KeepVertices(keep []bool) {
	moved := make([]int, len(m.Vertices))
	var kept []Vertex
	for i, vertex := range m.Vertices {
		if moved[i] = len(kept); keep[i] {
			kept = append(kept, vertex)
		}
	}
	m.Vertices = kept
	for _, face := range m.Faces {
		for i, corner := range face.Corners {
			face.Corners[i].Vertex = moved[corner.Vertex]
		}
	}
}
