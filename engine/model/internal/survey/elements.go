package survey

import (
	"cmp"
	"slices"

	"github.com/pitlane/pitlane/engine/model/internal/mesh"
	"github.com/pitlane/pitlane/engine/model/internal/state"
)

// meshDomains has the domains that list the elements of one object.
var meshDomains = map[string]func(*mesh.Mesh) rows{
	"vertices": vertexRows, "faces": faceRows, "corners": cornerRows, "edges": edgeRows,
}

func vertexRows(m *mesh.Mesh) rows {
	return rowsOf(m.Vertices, func(w state.Writer, vertex mesh.Vertex) {
		w.Vertex(vertex)
		w.Key("weights").Raw("[]") // no operation sets skin weights
	})
}

// cornerOffsets returns where each face starts in the domain "corners", and then that domain's total.
func cornerOffsets(m *mesh.Mesh) []int {
	offsets := make([]int, len(m.Faces)+1)
	for i, face := range m.Faces {
		offsets[i+1] = offsets[i] + len(face.Corners)
	}
	return offsets
}

func faceRows(m *mesh.Mesh) rows {
	offsets := cornerOffsets(m)
	return rows{len(m.Faces), func(i int) string {
		return state.Row(func(w state.Writer) {
			w.Key("id").ID(m.Faces[i].ID)
			w.Key("material").Uint32(m.Faces[i].Material)
			w.Key("corner_offset").Int(offsets[i])
			w.Key("corner_count").Int(len(m.Faces[i].Corners))
		})
	}}
}

func cornerRows(m *mesh.Mesh) rows {
	offsets := cornerOffsets(m)
	return rows{offsets[len(m.Faces)], func(i int) string {
		after, _ := slices.BinarySearch(offsets, i+1)
		corner := m.Faces[after-1].Corners[i-offsets[after-1]]
		return state.Row(func(w state.Writer) {
			w.Key("id").ID(corner.ID)
			w.Key("vertex").ID(m.Vertices[corner.Vertex].ID)
			w.Key("uv").Floats(corner.UV[:]...)
			if w.Key("normal"); corner.HasNormal() {
				w.Vec3(corner.Normal)
			} else {
				w.Raw("null")
			}
		})
	}}
}

func edgeRows(m *mesh.Mesh) rows {
	edges := m.Links().Edges
	slices.SortFunc(edges, func(a, b mesh.Edge) int { return cmp.Or(a.A-b.A, a.B-b.B) })
	return rowsOf(edges, func(w state.Writer, edge mesh.Edge) {
		w.Key("vertices").IDs([]mesh.ID{m.Vertices[edge.A].ID, m.Vertices[edge.B].ID})
		w.Key("uses").Int(len(edge.Uses))
		// No operation marks seams or creases.
		w.Key("seam").Bool(false)
		w.Key("crease").Int(0)
	})
}
