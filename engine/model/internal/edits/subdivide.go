package edits

import (
	"slices"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

func subdivide(f *args.Fields) Edit {
	levels := f.Need("levels").Int(1, 3)
	return func(m *mesh.Mesh, _ []mesh.ID) (Result, error) {
		topology := m.Topology()
		if err := needManifold(topology); err != nil {
			return Result{}, err
		}
		vertices, faces, corners := len(m.Vertices), len(m.Faces), m.CornerCount()
		edges := (corners + topology.BoundaryEdges) / 2
		for range levels {
			vertices, edges, faces, corners = vertices+edges+faces, 2*edges+corners, corners, 4*corners
		}
		if err := mesh.Fits("levels", vertices, faces, corners); err != nil {
			return Result{}, err
		}
		out := m
		for range levels {
			out = catmullClark(out)
		}
		return finish(m, out, "levels")
	}
}

// catmullClark replaces each face with a quad for each corner. Old vertices move and keep their ids; then come one
// for each edge and one for each face. UVs and colours are interpolated linearly, and stored normals are dropped.
func catmullClark(m *mesh.Mesh) *mesh.Mesh {
	links := m.Links()
	centres := make([]mesh.Vertex, len(m.Faces))
	for f, face := range m.Faces {
		vertices := make([]int, len(face.Corners))
		for i, corner := range face.Corners {
			vertices[i] = corner.Vertex
		}
		centres[f] = meanVertex(m, vertices...)
	}
	out := &mesh.Mesh{Vertices: relaxed(m, links, centres), Next: m.Next}
	firstEdge, firstCentre := len(m.Vertices), len(m.Vertices)+len(links.Edges)
	for _, edge := range links.Edges {
		middle := meanVertex(m, edge.A, edge.B)
		if len(edge.Uses) == 2 {
			between := centres[edge.Uses[0].Face].Position.Add(centres[edge.Uses[1].Face].Position).Scale(0.5)
			middle.Position = middle.Position.Add(between).Scale(0.5)
		}
		out.AddVertexLike(middle, middle.Position)
	}
	for _, centre := range centres {
		out.AddVertexLike(centre, centre.Position)
	}
	for f, face := range m.Faces {
		n := len(face.Corners)
		centre := mesh.Corner{Vertex: firstCentre + f}
		for _, corner := range face.Corners {
			centre.UV = mixUV(centre.UV, corner.UV, 1/float64(n))
		}
		middle := func(i int) mesh.Corner {
			uv := mixUV(mixUV(mesh.UV{}, face.Corners[i].UV, 0.5), face.Corners[(i+1)%n].UV, 0.5)
			return mesh.Corner{Vertex: firstEdge + links.Of[f][i], UV: uv}
		}
		for i, corner := range face.Corners {
			out.AddFace(face.Material, mesh.Corner{Vertex: corner.Vertex, UV: corner.UV}, middle(i), centre, middle((i+n-1)%n))
		}
	}
	return out
}

// relaxed moves the old vertices. One on the boundary heeds only its two neighbours there, so that sheets which
// meet along a boundary still meet.
func relaxed(m *mesh.Mesh, links mesh.Links, centres []mesh.Vertex) []mesh.Vertex {
	type surroundings struct {
		all, boundary geom.Vec3 // sums: of neighbours and face centres, and of neighbours along the boundary
		edges         float64
		open          bool
	}
	around := make([]surroundings, len(m.Vertices))
	for _, edge := range links.Edges {
		for _, ends := range [][2]int{{edge.A, edge.B}, {edge.B, edge.A}} {
			s, neighbour := &around[ends[0]], m.Vertices[ends[1]].Position
			s.all, s.edges = s.all.Add(neighbour), s.edges+1
			if len(edge.Uses) == 1 {
				s.boundary, s.open = s.boundary.Add(neighbour), true
			}
		}
	}
	for f, face := range m.Faces {
		for _, corner := range face.Corners {
			around[corner.Vertex].all = around[corner.Vertex].all.Add(centres[f].Position)
		}
	}
	vertices := slices.Clone(m.Vertices)
	for i, s := range around {
		if p := &vertices[i].Position; s.open {
			*p = p.Scale(0.75).AddScaled(s.boundary, 0.125)
		} else if s.edges > 0 {
			*p = p.Scale((s.edges-2)/s.edges).AddScaled(s.all, 1/(s.edges*s.edges))
		}
	}
	return vertices
}

// meanVertex averages the positions and colours of some vertices.
func meanVertex(m *mesh.Mesh, indices ...int) (mean mesh.Vertex) {
	var sum [4]float64
	for _, i := range indices {
		vertex := m.Vertices[i]
		mean.Position, mean.Painted = mean.Position.Add(vertex.Position), mean.Painted || vertex.Painted
		for channel, value := range vertex.Tint() {
			sum[channel] += value
		}
	}
	count := float64(len(indices))
	mean.Position = mean.Position.Scale(1 / count)
	if mean.Painted {
		mean.Color = [4]float64{sum[0] / count, sum[1] / count, sum[2] / count, sum[3] / count}
	}
	return mean
}
