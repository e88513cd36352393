// Package edits holds the operations that change one mesh, and the queries that select its elements.
//
// An edit never changes the mesh that it is given. Every error is an *args.Error.
package edits

import (
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

// Edit makes a valid mesh from m, working on the elements with the given ids.
// Call it only if [args.Fields.Done] found no fault.
type Edit = func(m *mesh.Mesh, ids []mesh.ID) (Result, error)

// Result is an edited mesh, and the elements that an author would work on next: those made, or else those changed.
type Result struct {
	Mesh            *mesh.Mesh
	Vertices, Faces []mesh.ID
}

// Op is one operation.
type Op struct {
	// Element is the field that lists what to work on: "vertices", "faces", "face", or "" if there is none.
	// A saved selection can stand in for it.
	Element string
	// Read reads every field but "op", "object" and Element.
	Read func(*args.Fields) Edit
}

// ReadElements reads the Element field.
func (op Op) ReadElements(f *args.Fields) []mesh.ID {
	switch op.Element {
	case "":
		return nil
	case "face":
		return []mesh.ID{f.Need("face").ID()}
	}
	return f.Need(op.Element).IDs()
}

// Ops holds the operations by name.
var Ops = map[string]Op{
	"transform":       {"vertices", transform},
	"mirror":          {"", mirror},
	"array":           {"", array},
	"weld":            {"vertices", weld},
	"extrude":         {"face", extrude},
	"inset":           {"face", inset},
	"extrude_region":  {"faces", extrudeRegion},
	"solidify":        {"", solidify},
	"bevel_edges":     {"", bevelEdges},
	"subdivide":       {"", subdivide},
	"normals":         {"", normals},
	"flip_faces":      {"faces", flipFaces},
	"delete_faces":    {"faces", deleteFaces},
	"assign_material": {"faces", assignMaterial},
	"uv":              {"", setUV},
	"corner_normal":   {"", cornerNormal},
	"project_uv":      {"faces", projectUV},
	"uv_box":          {"faces", uvBox},
	"uv_cylindrical":  {"faces", uvCylindrical},
}

// finish checks an edited mesh, blaming a fault on the given field. It reports the given faces and all new elements.
func finish(before, after *mesh.Mesh, field string, faces ...mesh.ID) (Result, error) {
	if err := after.Check(field); err != nil {
		return Result{}, err
	}
	result := Result{Mesh: after, Faces: faces}
	firstVertex, _ := after.VertexIndex(before.Next)
	for _, vertex := range after.Vertices[firstVertex:] {
		result.Vertices = append(result.Vertices, vertex.ID)
	}
	firstFace, _ := after.FaceIndex(before.Next)
	for _, face := range after.Faces[firstFace:] {
		result.Faces = append(result.Faces, face.ID)
	}
	return result, nil
}

func vertexIDs(m *mesh.Mesh, indices []int) []mesh.ID {
	ids := make([]mesh.ID, len(indices))
	for i, index := range indices {
		ids[i] = m.Vertices[index].ID
	}
	return ids
}

func faceIDs(m *mesh.Mesh, indices []int) []mesh.ID {
	ids := make([]mesh.ID, len(indices))
	for i, index := range indices {
		ids[i] = m.Faces[index].ID
	}
	return ids
}

func oneFace(m *mesh.Mesh, field string, ids []mesh.ID) (int, error) {
	if len(ids) != 1 {
		return 0, args.Errorf(args.Invalid, field, "must be exactly one face, not %d", len(ids))
	}
	index, found := m.FaceIndex(ids[0])
	if !found {
		return 0, args.Errorf(args.UnknownElement, field, "the object has no face %d", ids[0])
	}
	return index, nil
}

// needManifold refuses a mesh on which "the faces round a vertex" has no one meaning.
func needManifold(t mesh.Topology) error {
	if t.Manifold {
		return nil
	}
	return args.Errorf(args.Invalid, "object", "must be manifold, but %d edges have over two faces and %d vertices join separate fans",
		t.NonManifoldEdges, t.NonManifoldVertices)
}

// addWall adds a flat face with UVs in metres.
func addWall(m *mesh.Mesh, material uint32, vertices ...int) {
	m.Unfold(m.Faces[m.AddFace(material, mesh.Corners(vertices...)...)])
}

// mixUV returns a + b·weight.
func mixUV(a, b mesh.UV, weight float64) mesh.UV {
	return mesh.UV{a[0] + float64(b[0]*weight), a[1] + float64(b[1]*weight)}
}

// blend returns a corner with the weighted mean of some corners' UVs, and of their normals if all store one.
func blend(corners []mesh.Corner, weights ...float64) (mean mesh.Corner) {
	smooth := true
	for i, corner := range corners {
		mean.UV, mean.Normal = mixUV(mean.UV, corner.UV, weights[i]), mean.Normal.AddScaled(corner.Normal, weights[i])
		smooth = smooth && corner.HasNormal()
	}
	if !smooth {
		return mesh.Corner{UV: mean.UV}
	}
	mean.Normal = mesh.Unit(mean.Normal)
	return mean
}
