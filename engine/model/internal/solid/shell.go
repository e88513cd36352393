package solid

import (
	"math"
	"math/rand/v2"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

// A shell is a mesh's triangles on a grid.
type shell struct {
	mesh      *mesh.Mesh
	triangles []mesh.Triangle
	normals   []geom.Vec3 // by face
	cells     []cell      // by vertex
	outward   []int       // by triangle: 1 if its front is the outside, −1 if its back is
	grown     bool        // the cells have left the mesh's positions
}

// reach returns the largest coordinate of any face.
func reach(m *mesh.Mesh) (largest float64) {
	for _, face := range m.Faces {
		for i := range face.Corners {
			p := m.Position(face, i)
			largest = max(largest, math.Abs(p.X), math.Abs(p.Y), math.Abs(p.Z))
		}
	}
	return largest
}

func newShell(m *mesh.Mesh, g grid) *shell {
	s := &shell{mesh: m, triangles: m.Triangles(), cells: make([]cell, len(m.Vertices))}
	for _, face := range m.Faces {
		s.normals = append(s.normals, m.FaceNormal(face))
	}
	for i, used := range m.UsedVertices() {
		if used {
			s.cells[i] = g.snap(m.Vertices[i].Position)
		}
	}
	rest := s.triangles
	for _, face := range m.Faces {
		s.rebalance(face, rest[:len(face.Corners)-2])
		rest = rest[len(face.Corners)-2:]
	}
	return s
}

// rebalance divides a cap by joining every other corner, round after round, if that leaves its shape and look the
// same. Two fans cross each other n² times, and two of these about n log n.
func (s *shell) rebalance(face mesh.Face, triangles []mesh.Triangle) {
	const fewest = 8
	if len(face.Corners) < fewest {
		return
	}
	balanced, ring := make([]mesh.Triangle, 0, len(triangles)), make([]int, len(face.Corners))
	for i := range ring {
		ring[i] = i
	}
	for ; len(ring) >= 3; ring = append(ring[2:], ring[0]) {
		t := mesh.Triangle{Face: triangles[0].Face, Corners: [3]int(ring)}
		for k, c := range t.Corners {
			t.Vertices[k] = face.Corners[c].Vertex
		}
		balanced = append(balanced, t)
	}
	last := balanced[len(balanced)-1]
	plane := s.facet(last)
	for _, t := range balanced {
		f := s.facet(t)
		if _, height := f.longest(); height < sliverCells || f.normal[plane.axis].sign() != plane.facing {
			return
		}
	}
	first := face.Corners[0]
	for _, corner := range face.Corners {
		var uv mesh.UV
		for k, weight := range plane.weights(s.cells[corner.Vertex]) {
			from := face.Corners[last.Corners[k]].UV
			uv = mesh.UV{uv[0] + float64(weight*from[0]), uv[1] + float64(weight*from[1])}
		}
		if plane.distance(s.cells[corner.Vertex]) > flatCells || !(look{uv: uv}).like(look{uv: corner.UV}) ||
			corner.Normal != first.Normal || s.mesh.Vertices[corner.Vertex].Tint() != s.mesh.Vertices[first.Vertex].Tint() {
			return
		}
	}
	copy(triangles, balanced)
}

func (s *shell) facet(t mesh.Triangle) facet {
	return newFacet(s.cells[t.Vertices[0]], s.cells[t.Vertices[1]], s.cells[t.Vertices[2]])
}

// index returns every triangle's facet, and a tree of them.
func (s *shell) index() ([]facet, *tree) {
	facets, boxes := make([]facet, len(s.triangles)), make([]geom.Box, len(s.triangles))
	for i, t := range s.triangles {
		facets[i] = s.facet(t)
		boxes[i] = facets[i].box()
	}
	return facets, newTree(boxes)
}

// findOutside tells the components that are inside out from the walls of cavities, which lie wholly in another.
func (s *shell) findOutside(work *budget) {
	b := newBulk(s.mesh, work)
	volumes := b.volumes()
	free, around := make([]bool, len(volumes)), make([]int, len(volumes))
	for i, c := range b.component {
		if !free[c] && !work.spent() {
			around[c] = b.winding(b.triangles[i].centre(), c)
			free[c] = around[c] == 0
		}
	}
	s.outward = make([]int, len(s.triangles))
	for i, c := range b.component {
		s.outward[i] = 1
		if free[c] && volumes[c] < 0 || !free[c] && around[c] < 0 {
			s.outward[i] = -1
		}
	}
}

// grow returns the shell with every face moved outward by at least about the given number of cells, and
// every vertex then moved by up to shake on each axis.
func (s *shell) grow(by, shake float64) *shell {
	if by == 0 {
		return s
	}
	const rounds, longest = 24, 8
	normals := make([]geom.Vec3, len(s.triangles))
	for i, t := range s.triangles {
		f := s.facet(t)
		normals[i] = f.vector().Normalize().Scale(float64(s.outward[i]))
	}
	// Each face in turn pushes its vertices as far as they still fall short. A saddle may never satisfy them all.
	moves := make([]geom.Vec3, len(s.cells))
	for range rounds {
		for i, t := range s.triangles {
			for _, v := range t.Vertices {
				moves[v] = moves[v].AddScaled(normals[i], max(0, 1-moves[v].Dot(normals[i])))
			}
		}
	}
	grown := &shell{mesh: s.mesh, triangles: s.triangles, normals: s.normals, outward: s.outward, cells: make([]cell, len(s.cells)), grown: true}
	random := rand.NewPCG(1, uint64(len(s.cells)))
	jolt := func() float64 { return float64(int32(random.Uint64())) / (1 << 31) }
	for v, move := range moves {
		move = move.Scale(by*min(1, longest/move.Len())).AddScaled(geom.Vec3{X: jolt(), Y: jolt(), Z: jolt()}, shake)
		grown.cells[v] = s.cells[v].add(nearestCell(move))
	}
	return grown
}

// nearlyFlush returns the widest gap, in cells, between faces of two shells that were meant to lie on each other and
// miss by rounding. It is 0 if there are none.
func nearlyFlush(a, b *shell, work *budget) (widest float64) {
	const parallel = 1e-4 // the sine of the angle between them
	facets, index := a.index()
	var nearby []int32
	for _, t := range b.triangles {
		g := b.facet(t)
		normal := g.vector().Normalize()
		nearby = index.touching(padded(g.box(), flushCells), nearby[:0])
		if !work.spend(pairCost * len(nearby)) {
			break
		}
		for _, i := range nearby {
			large, small := &facets[i], &g
			if large.facing == 0 || small.facing == 0 || large.vector().Normalize().Cross(normal).Len() > parallel {
				continue
			}
			if large.vector().LenSq() < small.vector().LenSq() {
				large, small = small, large
			}
			gap := max(large.distance(small.at[0]), large.distance(small.at[1]), large.distance(small.at[2]))
			if gap > widest && gap <= flushCells && large.overlaps(small) {
				widest = gap
			}
		}
	}
	return widest
}
