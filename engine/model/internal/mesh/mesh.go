// Package mesh is the editable polygon mesh of a model's object.
//
// One counter, starting at 1, numbers vertices, faces and corners, and no id is used twice. A mesh is built with
// [New], [Mesh.AddVertex] and [Mesh.AddFace], or by changing a [Mesh.Clone]. Once handed on it is never changed,
// so states share it. Every error is an *args.Error.
package mesh

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/args"
)

// Limits on one mesh.
const (
	MaxVertices    = 100_000
	MaxFaces       = 50_000
	MaxCorners     = 200_000
	MaxFaceCorners = 4096
)

// ID names a vertex, a face or a corner within one mesh.
type ID = uint64

// UV is a texture coordinate.
type UV = [2]float64

// Vertex is a point that faces share.
type Vertex struct {
	ID       ID
	Position geom.Vec3
	Color    [4]float64 // linear RGBA; meaningful only when Painted
	Painted  bool
}

// Tint returns the vertex's colour, which is white until it is painted.
func (v Vertex) Tint() [4]float64 {
	if v.Painted {
		return v.Color
	}
	return [4]float64{1, 1, 1, 1}
}

// Corner is one face's use of a vertex.
type Corner struct {
	ID     ID
	Vertex int // an index into Mesh.Vertices, not an id
	UV     UV
	Normal geom.Vec3 // of length 1, or zero when the corner uses its face's normal
}

// HasNormal reports whether the corner stores a normal.
func (c Corner) HasNormal() bool { return c.Normal != geom.Vec3{} }

// Face is a polygon, anticlockwise from the front.
type Face struct {
	ID       ID
	Material uint32
	Corners  []Corner
}

// Reverse turns the face over, stored normals included. Ids stay with their corners.
func (f Face) Reverse() {
	slices.Reverse(f.Corners)
	for i := range f.Corners {
		f.Corners[i].Normal = geom.Vec3{}.Sub(f.Corners[i].Normal)
	}
}

// Mesh is a set of faces. Vertices and Faces are each in order of id.
type Mesh struct {
	Vertices []Vertex
	Faces    []Face
	Next     ID // the next id to give out

	digest atomic.Pointer[[32]byte]
}

// New returns an empty mesh.
func New() *Mesh { return &Mesh{Next: 1} }

// Clone returns a copy that shares nothing with m, and may be changed.
func (m *Mesh) Clone() *Mesh {
	clone := &Mesh{Vertices: slices.Clone(m.Vertices), Faces: slices.Clone(m.Faces), Next: m.Next}
	corners := make([]Corner, 0, m.CornerCount())
	for i, face := range m.Faces {
		corners = append(corners, face.Corners...)
		clone.Faces[i].Corners = slices.Clip(corners[len(corners)-len(face.Corners):])
	}
	return clone
}

// NewID takes an id from the counter.
func (m *Mesh) NewID() ID {
	m.Next++
	return m.Next - 1
}

// AddVertex adds an unpainted vertex and returns its index.
func (m *Mesh) AddVertex(position geom.Vec3) int { return m.AddVertexLike(Vertex{}, position) }

// AddVertexLike adds a vertex with the colour of another, and returns its index.
func (m *Mesh) AddVertexLike(like Vertex, position geom.Vec3) int {
	like.ID, like.Position = m.NewID(), position
	m.Vertices = append(m.Vertices, like)
	return len(m.Vertices) - 1
}

// AddFace adds a face, numbering it and then its corners, and returns its index. It keeps the slice.
// Nothing is checked until [Mesh.Check].
func (m *Mesh) AddFace(material uint32, corners ...Corner) int {
	m.Faces = append(m.Faces, Face{m.NewID(), material, corners})
	for i := range corners {
		corners[i].ID = m.NewID()
	}
	return len(m.Faces) - 1
}

// CornerCount counts the corners of all faces.
func (m *Mesh) CornerCount() int {
	count := 0
	for _, face := range m.Faces {
		count += len(face.Corners)
	}
	return count
}

// TriangleCount counts the triangles that the faces divide into.
func (m *Mesh) TriangleCount() int { return m.CornerCount() - 2*len(m.Faces) }

// Bounds returns the box around all vertices, and false if there are none.
func (m *Mesh) Bounds() (geom.Box, bool) { return m.BoundsUnder(Identity()) }

// BoundsUnder is [Mesh.Bounds] after a transform.
func (m *Mesh) BoundsUnder(matrix Matrix) (box geom.Box, found bool) {
	for _, vertex := range m.Vertices {
		p := matrix.Point(vertex.Position)
		if !found {
			box, found = geom.Box{Min: p, Max: p}, true
		}
		box = box.Union(geom.Box{Min: p, Max: p})
	}
	return box, found
}

// VertexIndex finds a vertex by id.
func (m *Mesh) VertexIndex(id ID) (int, bool) {
	return slices.BinarySearchFunc(m.Vertices, id, func(v Vertex, id ID) int { return cmp.Compare(v.ID, id) })
}

// FaceIndex finds a face by id.
func (m *Mesh) FaceIndex(id ID) (int, bool) {
	return slices.BinarySearchFunc(m.Faces, id, func(f Face, id ID) int { return cmp.Compare(f.ID, id) })
}

// Repeats says what becomes of an id that a list has twice.
type Repeats bool

// The ways to treat a repeated id.
const (
	RefuseRepeats Repeats = false
	SkipRepeats   Repeats = true
)

// FindVertices turns the ids of a field into indices, in rising order.
func (m *Mesh) FindVertices(field string, ids []ID, repeats Repeats) ([]int, error) {
	return find(field, "vertex", ids, repeats, len(m.Vertices), m.VertexIndex)
}

// FindFaces turns the ids of a field into indices, in rising order.
func (m *Mesh) FindFaces(field string, ids []ID, repeats Repeats) ([]int, error) {
	return find(field, "face", ids, repeats, len(m.Faces), m.FaceIndex)
}

func find(field, kind string, ids []ID, repeats Repeats, total int, index func(ID) (int, bool)) ([]int, error) {
	seen := make([]bool, total)
	indices := make([]int, 0, min(len(ids), total))
	for i, id := range ids {
		at, found := index(id)
		switch {
		case !found:
			return nil, args.Errorf(args.UnknownElement, args.Index(field, i), "the object has no %s %d", kind, id)
		case !seen[at]:
			seen[at], indices = true, append(indices, at)
		case repeats == RefuseRepeats:
			return nil, args.Errorf(args.Invalid, args.Index(field, i), "%s %d is listed twice", kind, id)
		}
	}
	slices.Sort(indices)
	return indices, nil
}

// Marks returns a list of total flags, set at the given indices.
func Marks(total int, indices []int) []bool {
	marks := make([]bool, total)
	for _, i := range indices {
		marks[i] = true
	}
	return marks
}
