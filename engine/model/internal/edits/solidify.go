package edits

import (
	"slices"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

// solidify adds a shell in front of the surface. The old faces turn over, since they become the solid's back.
func solidify(f *args.Fields) Edit {
	thickness := f.Need("thickness").Positive()
	return func(m *mesh.Mesh, _ []mesh.ID) (Result, error) {
		topology := m.Topology()
		if err := needManifold(topology); err != nil {
			return Result{}, err
		}
		if !topology.Oriented {
			return Result{}, args.Errorf(args.Invalid, "object",
				"must be wound consistently, but the faces at %d edges disagree", topology.MisorientedEdges)
		}
		walls := topology.BoundaryEdges
		if err := m.Room("object", len(m.Vertices)-topology.LooseVertices, len(m.Faces)+walls, m.CornerCount()+4*walls); err != nil {
			return Result{}, err
		}
		out, front := m.Clone(), make([]int, len(m.Vertices))
		sums, used := normalSums(m), m.UsedVertices()
		for i, vertex := range m.Vertices {
			if !used[i] {
				continue
			}
			if sums[i].Len() <= parallel {
				return Result{}, args.Errorf(args.Invalid, "object", "the normals of the faces at vertex %d cancel out", vertex.ID)
			}
			front[i] = out.AddVertexLike(vertex, vertex.Position.AddScaled(mesh.Unit(sums[i]), thickness))
		}
		for i, face := range m.Faces {
			corners := slices.Clone(face.Corners)
			for j := range corners {
				corners[j].Vertex = front[corners[j].Vertex]
			}
			out.AddFace(face.Material, corners...)
			out.Faces[i].Reverse()
		}
		for _, edge := range m.Links().Edges {
			if use := edge.Uses[0]; len(edge.Uses) == 1 {
				a, b := m.From(use), m.From(m.Onward(use))
				addWall(out, m.Faces[use.Face].Material, a, b, front[b], front[a])
			}
		}
		return finish(m, out, "thickness")
	}
}

// normalSums adds up, for each vertex, the normals of its faces.
func normalSums(m *mesh.Mesh) []geom.Vec3 {
	sums := make([]geom.Vec3, len(m.Vertices))
	for _, face := range m.Faces {
		normal := m.FaceNormal(face)
		for _, corner := range face.Corners {
			sums[corner.Vertex] = sums[corner.Vertex].Add(normal)
		}
	}
	return sums
}
