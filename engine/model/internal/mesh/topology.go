package mesh

// Use is one face's side of an edge: it runs from the given corner to the next.
type Use struct{ Face, Corner int }

// Edge joins two vertices.
type Edge struct {
	A, B int // indices into Mesh.Vertices; A < B
	Uses []Use
}

// Links is how the faces of a mesh meet.
type Links struct {
	Edges []Edge  // in order of first use
	Of    [][]int // for each face and corner, the edge that leaves it
}

// Links finds the edges.
func (m *Mesh) Links() Links {
	corners := m.CornerCount()
	links := Links{Edges: make([]Edge, 0, corners/2), Of: make([][]int, len(m.Faces))}
	known := make(map[uint64]int, corners/2)
	of, uses := make([]int, corners), make([]Use, 2*corners)
	for f, face := range m.Faces {
		n := len(face.Corners)
		links.Of[f], of = of[:n:n], of[n:]
		for i, corner := range face.Corners {
			next := face.Corners[(i+1)%n].Vertex
			a, b := min(corner.Vertex, next), max(corner.Vertex, next)
			key := uint64(a)<<32 | uint64(b)
			e, found := known[key]
			if !found {
				e = len(links.Edges)
				known[key] = e
				links.Edges = append(links.Edges, Edge{a, b, uses[2*e : 2*e : 2*e+2]})
			}
			links.Edges[e].Uses = append(links.Edges[e].Uses, Use{f, i})
			links.Of[f][i] = e
		}
	}
	return links
}

// From returns the index of the vertex at which a use starts.
func (m *Mesh) From(use Use) int { return m.Faces[use.Face].Corners[use.Corner].Vertex }

// Onward returns the use that follows another round its face.
func (m *Mesh) Onward(use Use) Use {
	return Use{use.Face, (use.Corner + 1) % len(m.Faces[use.Face].Corners)}
}

// Fans groups the corners that reach each other round their vertex, across the two-face edges that joins allows.
// It returns, for each face and corner, a group number that is less than the count of corners.
func (m *Mesh) Fans(links Links, joins func(Edge) bool) [][]int {
	first := make([]int, len(m.Faces)+1)
	for f, face := range m.Faces {
		first[f+1] = first[f] + len(face.Corners)
	}
	groups := NewGroups(first[len(m.Faces)])
	number := func(use Use) int { return first[use.Face] + use.Corner }
	for _, edge := range links.Edges {
		if len(edge.Uses) != 2 || !joins(edge) {
			continue
		}
		a, b, c, d := edge.Uses[0], m.Onward(edge.Uses[0]), edge.Uses[1], m.Onward(edge.Uses[1])
		if m.From(a) != m.From(c) {
			c, d = d, c
		}
		groups.Join(number(a), number(c))
		groups.Join(number(b), number(d))
	}
	for i := range groups {
		groups[i] = groups.Find(i)
	}
	fans := make([][]int, len(m.Faces))
	for f := range fans {
		fans[f] = groups[first[f]:first[f+1]]
	}
	return fans
}

// Topology is what the joins between faces say of a mesh.
type Topology struct {
	Closed   bool // it has faces, and no edge has just one
	Manifold bool // no edge has over two faces, and the faces at each vertex form one fan
	Oriented bool // neighbouring faces agree on which side is the front

	BoundaryEdges, NonManifoldEdges, NonManifoldVertices, MisorientedEdges int

	LooseVertices int // those that no face uses; they spoil nothing
	Components    int // sets of faces joined by edges
}

// ClosedManifold reports whether the mesh bounds a volume, though perhaps inside out.
func (t Topology) ClosedManifold() bool { return t.Closed && t.Manifold && t.Oriented }

// Topology examines how the faces join.
func (m *Mesh) Topology() (t Topology) {
	links, parts := m.Links(), NewGroups(len(m.Faces))
	t.Components = len(m.Faces)
	for _, edge := range links.Edges {
		switch {
		case len(edge.Uses) == 1:
			t.BoundaryEdges++
		case len(edge.Uses) > 2:
			t.NonManifoldEdges++
		case m.From(edge.Uses[0]) == m.From(edge.Uses[1]):
			t.MisorientedEdges++
		}
		for _, use := range edge.Uses[1:] {
			if parts.Join(edge.Uses[0].Face, use.Face) {
				t.Components--
			}
		}
	}
	fansAt, seen := make([]int, len(m.Vertices)), make([]bool, m.CornerCount())
	for f, fans := range m.Fans(links, func(Edge) bool { return true }) {
		for i, fan := range fans {
			if !seen[fan] {
				seen[fan] = true
				fansAt[m.From(Use{f, i})]++
			}
		}
	}
	for _, count := range fansAt {
		if count == 0 {
			t.LooseVertices++
		} else if count > 1 {
			t.NonManifoldVertices++
		}
	}
	t.Closed = len(m.Faces) > 0 && t.BoundaryEdges == 0
	t.Manifold = t.NonManifoldEdges == 0 && t.NonManifoldVertices == 0
	t.Oriented = t.MisorientedEdges == 0
	return t
}

// Groups is a partition of the numbers below its length: a union-find.
type Groups []int

// NewGroups puts each of n numbers in a group of its own.
func NewGroups(n int) Groups {
	groups := make(Groups, n)
	for i := range groups {
		groups[i] = i
	}
	return groups
}

// Find returns the lowest number in i's group.
func (g Groups) Find(i int) int {
	for g[i] != i {
		g[i] = g[g[i]]
		i = g[i]
	}
	return i
}

// Join merges two numbers' groups, and reports whether they were apart.
func (g Groups) Join(a, b int) bool {
	a, b = g.Find(a), g.Find(b)
	g[max(a, b)] = min(a, b)
	return a != b
}
