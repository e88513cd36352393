// Package meshtest holds what the tests of shapes and edits both assert.
package meshtest

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

// T is what plain tests and property tests have in common.
type T interface {
	Helper()
	Errorf(format string, values ...any)
	Fatalf(format string, values ...any)
}

// Operation starts reading an operation that is written as its name and its fields: `cube "size":[1,1,1]`.
func Operation(t T, text string) (name string, fields *args.Fields) {
	t.Helper()
	name, rest, _ := strings.Cut(text, " ")
	node, err := jsontree.Parse("{" + rest + "}")
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return name, args.Read(node)
}

// WantRefusal checks that "class field: rule" starts with want, in which … stands for any text.
func WantRefusal(t T, err error, want string) {
	t.Helper()
	var refusal *args.Error
	if !errors.As(err, &refusal) {
		t.Errorf("got %v, want %s", err, want)
		return
	}
	got := string(refusal.Class) + " " + refusal.Error()
	start, later, _ := strings.Cut(want, "…")
	if !strings.HasPrefix(got, start) || !strings.Contains(got, later) {
		t.Errorf("got %s, want %s", got, want)
	}
}

// WantValid checks the faces, the numbering and the stored normals.
func WantValid(t T, m *mesh.Mesh) {
	t.Helper()
	if err := m.Check(""); err != nil {
		t.Fatalf("%v", err)
	}
	var vertices, corners []mesh.ID
	for _, vertex := range m.Vertices {
		vertices = append(vertices, vertex.ID)
	}
	for _, face := range m.Faces {
		for _, corner := range face.Corners {
			corners = append(corners, corner.ID)
			if corner.HasNormal() && !(math.Abs(corner.Normal.Len()-1) < 1e-9) {
				t.Fatalf("corner %d has the normal %v", corner.ID, corner.Normal)
			}
		}
	}
	all := slices.Concat(vertices, FaceIDs(m), corners, []mesh.ID{0, m.Next})
	slices.Sort(all)
	if !slices.IsSorted(vertices) || !slices.IsSorted(FaceIDs(m)) || all[len(all)-1] != m.Next || len(slices.Compact(all)) != len(all) {
		t.Fatalf("ids are out of order, repeated or past the counter")
	}
}

// WantSolid checks for a valid, closed manifold of a volume, to within a share of it.
func WantSolid(t T, m *mesh.Mesh, volume, tolerance float64) {
	t.Helper()
	WantValid(t, m)
	if topology := m.Topology(); !topology.ClosedManifold() || topology.LooseVertices > 0 {
		t.Errorf("not a closed manifold: %+v", topology)
	}
	if got := m.Volume(); !(math.Abs(got-volume) <= (tolerance+1e-9)*math.Abs(volume)) {
		t.Errorf("the volume is %g, want %g", got, volume)
	}
}

// WantNear checks a vector.
func WantNear(t T, got geom.Vec3, x, y, z float64) {
	t.Helper()
	if want := (geom.Vec3{X: x, Y: y, Z: z}); !(got.Sub(want).Len() < 1e-9) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// WantFace checks the ids of a face's vertices, and the UVs of as many of its corners as are given.
func WantFace(t T, m *mesh.Mesh, id mesh.ID, vertices []mesh.ID, uvs ...mesh.UV) {
	t.Helper()
	corners := Face(t, m, id).Corners
	var got []mesh.ID
	for _, corner := range corners {
		got = append(got, m.Vertices[corner.Vertex].ID)
	}
	if !slices.Equal(got, vertices) {
		t.Fatalf("face %d has vertices %v, want %v", id, got, vertices)
	}
	for i, uv := range uvs {
		if !(math.Abs(corners[i].UV[0]-uv[0])+math.Abs(corners[i].UV[1]-uv[1]) < 1e-9) {
			t.Errorf("corner %d of face %d has UV %v, want %v", i, id, corners[i].UV, uv)
		}
	}
}

// Face finds a face that must exist.
func Face(t T, m *mesh.Mesh, id mesh.ID) mesh.Face {
	t.Helper()
	index, found := m.FaceIndex(id)
	if !found {
		t.Fatalf("no face %d among %v", id, FaceIDs(m))
	}
	return m.Faces[index]
}

// At returns the position of a vertex that must exist.
func At(t T, m *mesh.Mesh, id mesh.ID) geom.Vec3 {
	t.Helper()
	index, found := m.VertexIndex(id)
	if !found {
		t.Fatalf("no vertex %d", id)
	}
	return m.Vertices[index].Position
}

// FaceIDs lists the faces.
func FaceIDs(m *mesh.Mesh) (ids []mesh.ID) {
	for _, face := range m.Faces {
		ids = append(ids, face.ID)
	}
	return ids
}
