package edits

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

// Selection is a set of vertices and a set of faces, each in order of id.
type Selection struct{ Vertices, Faces []mesh.ID }

// Select runs a query on a mesh, which world places in the model.
// Call it only if [args.Fields.Done] found no fault.
type Select = func(m *mesh.Mesh, world mesh.Matrix) (Selection, error)

// ReadSelect reads the fields "element", "min", "max" and "query".
func ReadSelect(f *args.Fields) Select {
	element := f.Need("element").OneOf("vertices", "faces")
	least, most := int(f.Need("min").Uint32()), int(f.Need("max").Uint32())
	if least > most {
		f.Refuse("min", "must not be above max")
	}
	query := readQuery(f.Need("query").Object())
	return func(m *mesh.Mesh, world mesh.Matrix) (Selection, error) {
		found, err := query(m, world)
		if err != nil {
			return Selection{}, err
		}
		count := len(found.Faces)
		if element == "vertices" {
			count = len(found.Vertices)
		}
		if count < least || count > most {
			return Selection{}, args.Errorf(args.Invalid, "query", "found %d %s, and min and max ask for %d to %d", count, element, least, most)
		}
		return found, nil
	}
}

func readQuery(f *args.Fields) Select {
	kind := f.Need("kind")
	if name := kind.Node().Text(); name == "loop" || name == "ring" {
		kind.Fail(args.Unsupported, "the query %q is not supported", name)
	}
	switch kind.OneOf("all", "material", "bounds", "ray", "connected") {
	case "material":
		material := f.Need("material").Uint32()
		return func(m *mesh.Mesh, _ mesh.Matrix) (Selection, error) {
			return byFace(m, func(i int) bool { return m.Faces[i].Material == material }), nil
		}
	case "bounds":
		return boundsQuery(f)
	case "ray":
		return rayQuery(f)
	case "connected":
		return connectedQuery(f)
	}
	return func(m *mesh.Mesh, _ mesh.Matrix) (Selection, error) {
		return byVertex(m, func(geom.Vec3) bool { return true }), nil
	}
}

// byFace selects some faces and their vertices.
func byFace(m *mesh.Mesh, wanted func(index int) bool) (s Selection) {
	used := make([]bool, len(m.Vertices))
	for i, face := range m.Faces {
		if wanted(i) {
			s.Faces = append(s.Faces, face.ID)
			for _, corner := range face.Corners {
				used[corner.Vertex] = true
			}
		}
	}
	for i, vertex := range m.Vertices {
		if used[i] {
			s.Vertices = append(s.Vertices, vertex.ID)
		}
	}
	return s
}

// byVertex selects some vertices, and the faces that have no others.
func byVertex(m *mesh.Mesh, wanted func(geom.Vec3) bool) (s Selection) {
	marks := make([]bool, len(m.Vertices))
	for i, vertex := range m.Vertices {
		if marks[i] = wanted(vertex.Position); marks[i] {
			s.Vertices = append(s.Vertices, vertex.ID)
		}
	}
	for _, face := range m.Faces {
		if countMarked(face, marks) == len(face.Corners) {
			s.Faces = append(s.Faces, face.ID)
		}
	}
	return s
}

// readSpace returns what takes a local position into the query's space.
func readSpace(f *args.Fields) func(world mesh.Matrix, p geom.Vec3) geom.Vec3 {
	if f.Need("space").OneOf("local", "world") == "world" {
		return mesh.Matrix.Point
	}
	return func(_ mesh.Matrix, p geom.Vec3) geom.Vec3 { return p }
}

func boundsQuery(f *args.Fields) Select {
	low, high, place := f.Need("min").Vec3(), f.Need("max").Vec3(), readSpace(f)
	ordered := func(a, b geom.Vec3) bool { return a.X <= b.X && a.Y <= b.Y && a.Z <= b.Z }
	if !ordered(low, high) {
		f.Refuse("min", "must not be above max on any axis")
	}
	return func(m *mesh.Mesh, world mesh.Matrix) (Selection, error) {
		return byVertex(m, func(p geom.Vec3) bool {
			p = place(world, p)
			return ordered(low, p) && ordered(p, high)
		}), nil
	}
}

func rayQuery(f *args.Fields) Select {
	origin, direction, place := f.Need("origin").Vec3(), mesh.Unit(f.Need("direction").Vec3()), readSpace(f)
	if direction == (geom.Vec3{}) {
		f.Refuse("direction", "must not be zero")
	}
	return func(m *mesh.Mesh, world mesh.Matrix) (Selection, error) {
		nearest, reach := -1, math.Inf(1)
		for _, t := range m.Triangles() {
			at := func(i int) geom.Vec3 { return place(world, m.Vertices[t.Vertices[i]].Position) }
			if distance, hit := rayHit(origin, direction, at(0), at(1), at(2)); hit && distance < reach {
				nearest, reach = t.Face, distance
			}
		}
		return byFace(m, func(i int) bool { return i == nearest }), nil
	}
}

// rayHit meets a triangle from either side. Its edges count, so that no ray slips between two triangles.
func rayHit(origin, direction, a, b, c geom.Vec3) (distance float64, hit bool) {
	ab, ac, from := b.Sub(a), c.Sub(a), origin.Sub(a)
	normal := ab.Cross(ac)
	facing := -direction.Dot(normal)
	if math.Abs(facing) <= parallel*normal.Len() {
		return 0, false
	}
	swept := from.Cross(direction)
	u, v, distance := ac.Dot(swept)/facing, -ab.Dot(swept)/facing, from.Dot(normal)/facing
	const margin = 1e-9
	return distance, u >= -margin && v >= -margin && u+v <= 1+margin && distance >= 0
}

func connectedQuery(f *args.Fields) Select {
	id := f.Need("face").ID()
	f.Need("stop_seams").Bool() // no supported operation marks a seam, so there is none to stop at
	return func(m *mesh.Mesh, _ mesh.Matrix) (Selection, error) {
		start, err := oneFace(m, "query.face", []mesh.ID{id})
		if err != nil {
			return Selection{}, err
		}
		parts := mesh.NewGroups(len(m.Faces))
		for _, edge := range m.Links().Edges {
			for _, use := range edge.Uses[1:] {
				parts.Join(edge.Uses[0].Face, use.Face)
			}
		}
		return byFace(m, func(i int) bool { return parts.Find(i) == parts.Find(start) }), nil
	}
}
