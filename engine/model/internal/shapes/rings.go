package shapes

import (
	"slices"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

// skin is a run of rings of vertices, and the faces stretched over them. Rings that run anticlockwise about the
// direction of the run face outward.
type skin struct {
	*mesh.Mesh
	material uint32
	rings    [][]int // vertex indices; a ring of one is a pole
}

// look gives the UV and normal at a point of a ring. A pole is asked for at the middle of each column.
type look func(ring int, column float64) (mesh.UV, geom.Vec3)

func newSkin(material uint32) *skin { return &skin{Mesh: mesh.New(), material: material} }

func (s *skin) addRing(count int, point func(j int) geom.Vec3) {
	ring := make([]int, count)
	for j := range ring {
		ring[j] = s.AddVertex(point(j))
	}
	s.rings = append(s.rings, ring)
}

// addCircle adds a ring of a surface of revolution, or a pole where the radius is 0.
func (s *skin) addCircle(radius float64, segments int, place func(sin, cos float64) geom.Vec3) {
	if radius == 0 {
		segments = 1
	}
	s.addRing(segments, func(j int) geom.Vec3 {
		sin, cos := turn(float64(j), segments)
		return place(float64(radius*sin), float64(radius*cos))
	})
}

// addCell adds the face with the given {ring, column} corners. Two neighbours on a pole become one corner.
func (s *skin) addCell(at look, points ...[2]int) {
	corners := make([]mesh.Corner, 0, len(points))
	for i, point := range points {
		ring, column := s.rings[point[0]], float64(point[1])
		if len(ring) == 1 {
			next := points[(i+1)%len(points)]
			if next[0] != point[0] {
				continue
			}
			column = float64(point[1]+next[1]) / 2
		}
		uv, normal := at(point[0], column)
		corners = append(corners, mesh.Corner{Vertex: ring[point[1]%len(ring)], UV: uv, Normal: normal})
	}
	s.AddFace(s.material, corners...)
}

// addSides joins each ring to the next.
func (s *skin) addSides(columns int, at look) {
	for r := range len(s.rings) - 1 {
		s.addBand(r, columns, at)
	}
}

// addBand joins ring r to the next.
func (s *skin) addBand(r, columns int, at look) {
	for j := range columns {
		s.addCell(at, [2]int{r, j}, [2]int{r, j + 1}, [2]int{r + 1, j + 1}, [2]int{r + 1, j})
	}
}

// addCaps closes the first ring and then the last, unless they are poles.
func (s *skin) addCaps() {
	first := slices.Clone(s.rings[0])
	slices.Reverse(first)
	for _, ring := range [][]int{first, s.rings[len(s.rings)-1]} {
		if len(ring) > 1 {
			s.Unfold(s.Faces[s.AddFace(s.material, mesh.Corners(ring...)...)])
		}
	}
}

// stretched is the flat look whose UVs run from 0 to 1, round and along.
func (s *skin) stretched(columns int) look {
	return func(ring int, column float64) (mesh.UV, geom.Vec3) {
		return mesh.UV{column / float64(columns), share(ring, len(s.rings)-1)}, geom.Vec3{}
	}
}
