package edits

import (
	"slices"

	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

func bevelEdges(f *args.Fields) Edit {
	pairs := args.List(f.Need("edges"), 0, mesh.MaxFaces, func(v args.Value) []mesh.ID {
		pair := args.List(v, 2, 2, args.Value.ID)
		if pair != nil && pair[0] >= pair[1] {
			v.Fail(args.Invalid, "must be two vertex ids, the lower first")
		}
		return pair
	})
	width := f.Need("width").Positive()
	return func(m *mesh.Mesh, _ []mesh.ID) (Result, error) {
		if err := m.Room("edges", 2*len(pairs), len(pairs), 6*len(pairs)); err != nil {
			return Result{}, err
		}
		b := newBeveller(m, width)
		for i, pair := range pairs {
			if err := b.cutEdge(args.Index("edges", i), pair); err != nil {
				return Result{}, err
			}
		}
		return finish(m, b.rebuild(), "width")
	}
}

// beveller chamfers edges. Each end of one is replaced by two vertices, one on each of its other two edges.
type beveller struct {
	in, out *mesh.Mesh
	width   float64
	edgesAt [][]mesh.Edge
	taken   []bool         // the faces beside an edge that has been cut
	cuts    map[[2]int]cut // by the replaced vertex and the neighbour that the cut lies toward
	strips  []mesh.Face
}

// cut is a new vertex, a share of the way along an old edge.
type cut struct {
	vertex int
	share  float64
}

func newBeveller(m *mesh.Mesh, width float64) *beveller {
	b := &beveller{in: m, out: m.Clone(), width: width, cuts: map[[2]int]cut{}}
	b.edgesAt, b.taken = make([][]mesh.Edge, len(m.Vertices)), make([]bool, len(m.Faces))
	for _, edge := range m.Links().Edges {
		b.edgesAt[edge.A], b.edgesAt[edge.B] = append(b.edgesAt[edge.A], edge), append(b.edgesAt[edge.B], edge)
	}
	return b
}

// findEdge returns the edge between two vertices, if it is of a kind that can be cut.
func (b *beveller) findEdge(field string, pair []mesh.ID) (edge mesh.Edge, err error) {
	m := b.in
	var ends [2]int
	for i, id := range pair {
		var found bool
		if ends[i], found = m.VertexIndex(id); !found {
			return edge, args.Errorf(args.UnknownElement, args.Index(field, i), "the object has no vertex %d", id)
		}
	}
	at := slices.IndexFunc(b.edgesAt[ends[0]], func(e mesh.Edge) bool { return e.B == ends[1] })
	if at < 0 {
		return edge, args.Errorf(args.UnknownElement, field, "no edge joins vertices %d and %d", pair[0], pair[1])
	}
	for i, end := range ends {
		if count := len(b.edgesAt[end]); count != 3 {
			return edge, args.Errorf(args.Invalid, field, "each end must join three edges, and vertex %d joins %d", pair[i], count)
		}
		for _, e := range b.edgesAt[end] {
			if len(e.Uses) != 2 || m.From(e.Uses[0]) == m.From(e.Uses[1]) {
				return edge, edgeError(m, field, e, "must lie between two faces that are wound alike")
			}
		}
	}
	return b.edgesAt[ends[0]][at], nil
}

func (b *beveller) cutEdge(field string, pair []mesh.ID) error {
	m := b.in
	edge, err := b.findEdge(field, pair)
	if err != nil {
		return err
	}
	var strip []int
	for side, use := range edge.Uses {
		face, other := m.Faces[use.Face], m.Faces[edge.Uses[1-side].Face]
		if b.taken[use.Face] {
			return args.Errorf(args.Invalid, field, "shares face %d with an earlier edge in the list", face.ID)
		}
		b.taken[use.Face] = true
		along, normal := mesh.Unit(m.Position(face, use.Corner+1).Sub(m.Position(face, use.Corner))), m.FaceNormal(face)
		if normal.Cross(m.FaceNormal(other)).Dot(along) <= parallel {
			return edgeError(m, field, edge, "must be convex")
		}
		n := len(face.Corners)
		for _, rail := range [][2]int{{use.Corner + 1, use.Corner + 2}, {use.Corner, use.Corner + n - 1}} {
			from, to := face.Corners[rail[0]%n].Vertex, face.Corners[rail[1]%n].Vertex
			start, end := m.Vertices[from].Position, m.Vertices[to].Position
			share := b.width / end.Sub(start).Dot(normal.Cross(along))
			if !(share > 0 && share+b.cuts[[2]int{to, from}].share < 1-parallel) {
				return args.Errorf(args.Invalid, "width", "does not fit on face %d, between vertices %d and %d",
					face.ID, m.Vertices[from].ID, m.Vertices[to].ID)
			}
			vertex := b.out.AddVertexLike(m.Vertices[from], start.Lerp(end, share))
			b.cuts[[2]int{from, to}], strip = cut{vertex, share}, append(strip, vertex)
		}
	}
	b.strips = append(b.strips, mesh.Face{Material: m.Faces[edge.Uses[0].Face].Material, Corners: mesh.Corners(strip...)})
	return nil
}

// rebuild moves the faces' corners to the cuts, adds the strips and removes the replaced vertices.
func (b *beveller) rebuild() *mesh.Mesh {
	out := b.out
	for _, strip := range b.strips {
		out.Unfold(out.Faces[out.AddFace(strip.Material, strip.Corners...)])
	}
	keep := slices.Repeat([]bool{true}, len(out.Vertices))
	for f, face := range b.in.Faces {
		n := len(face.Corners)
		corners := make([]mesh.Corner, 0, n)
		for i, corner := range face.Corners {
			first := len(corners)
			for _, toward := range []mesh.Corner{face.Corners[(i+n-1)%n], face.Corners[(i+1)%n]} {
				c, found := b.cuts[[2]int{corner.Vertex, toward.Vertex}]
				if !found {
					continue
				}
				moved := blend([]mesh.Corner{corner, toward}, 1-c.share, c.share)
				moved.ID, moved.Vertex, keep[corner.Vertex] = corner.ID, c.vertex, false
				if len(corners) > first {
					moved.ID = out.NewID()
				}
				corners = append(corners, moved)
			}
			if len(corners) == first {
				corners = append(corners, corner)
			}
		}
		out.Faces[f].Corners = corners
	}
	out.KeepVertices(keep)
	return out
}
