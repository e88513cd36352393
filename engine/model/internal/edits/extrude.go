package edits

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

// parallel is the sine under which two directions are taken to be the same.
const parallel = 1e-9

func extrude(f *args.Fields) Edit {
	offset := f.Need("offset").Vec3()
	return func(m *mesh.Mesh, ids []mesh.ID) (Result, error) {
		index, err := oneFace(m, "face", ids)
		if err != nil {
			return Result{}, err
		}
		base := m.Faces[index]
		if math.Abs(mesh.Unit(offset).Dot(m.FaceNormal(base))) <= parallel {
			return Result{}, args.Errorf(args.Invalid, "offset", "must lead out of the plane of face %d", base.ID)
		}
		n := len(base.Corners)
		if err := m.Room("face", n, n, 4*n); err != nil {
			return Result{}, err
		}
		out := m.Clone()
		top := out.Faces[index].Corners
		for i, corner := range base.Corners {
			top[i].Vertex = out.AddVertexLike(m.Vertices[corner.Vertex], m.Position(base, i).Add(offset))
		}
		for i := range n {
			next := (i + 1) % n
			addWall(out, base.Material, base.Corners[i].Vertex, base.Corners[next].Vertex, top[next].Vertex, top[i].Vertex)
		}
		return finish(m, out, "offset", base.ID)
	}
}

func extrudeRegion(f *args.Fields) Edit {
	offset := f.Need("offset").Vec3()
	if offset == (geom.Vec3{}) {
		f.Refuse("offset", "must not be zero")
	}
	return func(m *mesh.Mesh, ids []mesh.ID) (Result, error) {
		faces, err := m.FindFaces("faces", ids, mesh.SkipRepeats)
		if err != nil || len(faces) == 0 {
			return Result{Mesh: m}, err
		}
		links, chosen := m.Links(), mesh.Marks(len(m.Faces), faces)
		rim, err := rimOf(m, links, chosen)
		if err != nil {
			return Result{}, err
		}
		if err := m.Room("faces", len(rim), len(rim), 4*len(rim)); err != nil {
			return Result{}, err
		}
		out := lift(m, links, chosen, rim, offset)
		for _, use := range rim {
			next := m.Onward(use)
			addWall(out, m.Faces[use.Face].Material, m.From(use), m.From(next), out.From(next), out.From(use))
		}
		return finish(m, out, "offset", faceIDs(m, faces)...)
	}
}

// rimOf returns the sides of the chosen faces that no other chosen face shares.
func rimOf(m *mesh.Mesh, links mesh.Links, chosen []bool) (rim []mesh.Use, err error) {
	for f, edges := range links.Of {
		if !chosen[f] {
			continue
		}
		for i, e := range edges {
			edge := links.Edges[e]
			switch uses := edge.Uses; {
			case len(uses) > 2:
				return nil, edgeError(m, "faces", edge, "has over two faces")
			case len(uses) == 1 || !chosen[uses[0].Face] || !chosen[uses[1].Face]:
				rim = append(rim, mesh.Use{Face: f, Corner: i})
			case m.From(uses[0]) == m.From(uses[1]):
				return nil, edgeError(m, "faces", edge, "joins faces that are wound against each other")
			}
		}
	}
	if rim == nil {
		return nil, args.Errorf(args.Invalid, "faces", "must have a boundary to raise walls from; use transform to move a closed surface")
	}
	return rim, nil
}

func edgeError(m *mesh.Mesh, field string, edge mesh.Edge, fault string) error {
	return args.Errorf(args.Invalid, field, "the edge from vertex %d to %d %s", m.Vertices[edge.A].ID, m.Vertices[edge.B].ID, fault)
}

// lift moves the chosen faces of a copy of m. A vertex inside the patch moves with it. Any other stays, and each fan
// of chosen faces round it gets a vertex of its own, so that patches which touch at a point stay manifold.
func lift(m *mesh.Mesh, links mesh.Links, chosen []bool, rim []mesh.Use, offset geom.Vec3) *mesh.Mesh {
	stays := make([]bool, len(m.Vertices))
	for _, use := range rim {
		stays[m.From(use)] = true
	}
	for f, face := range m.Faces {
		for _, corner := range face.Corners {
			stays[corner.Vertex] = stays[corner.Vertex] || !chosen[f]
		}
	}
	fans := m.Fans(links, func(e mesh.Edge) bool { return chosen[e.Uses[0].Face] && chosen[e.Uses[1].Face] })
	out, copies := m.Clone(), map[int]int{}
	for f, face := range m.Faces {
		if !chosen[f] {
			continue
		}
		for i, corner := range face.Corners {
			vertex := m.Vertices[corner.Vertex]
			if !stays[corner.Vertex] {
				out.Vertices[corner.Vertex].Position = vertex.Position.Add(offset)
				continue
			}
			if _, made := copies[fans[f][i]]; !made {
				copies[fans[f][i]] = out.AddVertexLike(vertex, vertex.Position.Add(offset))
			}
			out.Faces[f].Corners[i].Vertex = copies[fans[f][i]]
		}
	}
	return out
}
