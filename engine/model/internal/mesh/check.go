package mesh

import (
	"fmt"
	"math"
	"slices"

	"github.com/pitlane/pitlane/engine/model/internal/args"
)

// Fits refuses, in the name of a field, counts that are over the limits of one mesh.
func Fits(field string, vertices, faces, corners int) error {
	for _, limit := range []struct {
		what        string
		count, most int
	}{{"vertices", vertices, MaxVertices}, {"faces", faces, MaxFaces}, {"corners", corners, MaxCorners}} {
		if limit.count > limit.most {
			return args.Errorf(args.OverBudget, field, "the mesh would have %d %s, and the limit is %d", limit.count, limit.what, limit.most)
		}
	}
	return nil
}

// Room refuses additions that would take the mesh over its limits.
func (m *Mesh) Room(field string, vertices, faces, corners int) error {
	return Fits(field, len(m.Vertices)+vertices, len(m.Faces)+faces, m.CornerCount()+corners)
}

// Check refuses, in the name of a field, a mesh that is over the limits, has a number that cannot be exported, or
// has an invalid face. Open, non-manifold and inside-out meshes pass.
func (m *Mesh) Check(field string) error {
	if err := m.Room(field, 0, 0, 0); err != nil {
		return err
	}
	for _, vertex := range m.Vertices {
		if p := vertex.Position; !Exportable(p.X, p.Y, p.Z) {
			return args.Errorf(args.Invalid, field, "vertex %d would lie outside the range of a 32-bit float", vertex.ID)
		}
	}
	for _, face := range m.Faces {
		if fault := m.FaceFault(face); fault != "" {
			return args.Errorf(args.InvalidFace, field, "face %d %s", face.ID, fault)
		}
	}
	return nil
}

// Exportable reports whether numbers stay finite as 32-bit floats.
func Exportable(values ...float64) bool {
	for _, value := range values {
		if !(math.Abs(value) <= math.MaxFloat32) {
			return false
		}
	}
	return true
}

// FaceFault says what is wrong with a face, such as "has no area", or returns "".
// The face need not have been added yet.
func (m *Mesh) FaceFault(face Face) string {
	count := len(face.Corners)
	if count < 3 {
		return "has fewer than 3 corners"
	}
	if count > MaxFaceCorners {
		return fmt.Sprintf("has %d corners, and the limit is %d", count, MaxFaceCorners)
	}
	var few [8]int
	used := few[:0]
	for _, corner := range face.Corners {
		used = append(used, corner.Vertex)
	}
	if slices.Sort(used); len(slices.Compact(used)) < count {
		return "uses a vertex twice"
	}
	for i, corner := range face.Corners {
		if m.Position(face, i+1) == m.Position(face, i) {
			return "has an edge of zero length"
		}
		if !Exportable(corner.UV[0], corner.UV[1]) {
			return "has a UV outside the range of a 32-bit float"
		}
	}
	if m.Collapsed(face) {
		return "has no area"
	}
	var room [8]UV
	if count > 3 && Crosses(m.outline(face, room[:0])) {
		return "crosses itself"
	}
	return ""
}

// Collapsed reports whether a face's area is nothing beside the length of its edges.
func (m *Mesh) Collapsed(face Face) bool {
	longest := 0.0
	for i := range face.Corners {
		longest = max(longest, m.Position(face, i+1).Sub(m.Position(face, i)).LenSq())
	}
	return !(m.AreaVector(face).Len() > flat*longest)
}
