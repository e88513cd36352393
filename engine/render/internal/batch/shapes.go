package batch

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
)

const (
	// MaxTriangles bounds the different shapes in use together, since a renderer builds a mesh for each. A short scene
	// could otherwise ask for any amount of memory. These take about 300 MB.
	MaxTriangles = 8_000_000
	// leastTriangles is what the simplest shape counts for: it has buffers and a draw call all the same.
	leastTriangles = 500
)

// shapeBudget adds up the different shapes that have instances.
type shapeBudget struct {
	batches   map[geom.Shape]int // how many of each shape's are not empty
	triangles int
	exceeded  bool
}

// take counts a batch that gets its first instance. It refuses a new shape that does not fit, unless that is coarse.
func (b *shapeBudget) take(shape geom.Shape) bool {
	if b.batches[shape] == 0 {
		if b.triangles+weight(shape) > MaxTriangles && shape != coarse(shape) {
			b.exceeded = true
			return false
		}
		b.triangles += weight(shape)
	}
	b.batches[shape]++
	return true
}

// release counts a batch that has lost its last instance. The shape stays listed, so that its return allocates nothing.
func (b *shapeBudget) release(shape geom.Shape) {
	if b.batches[shape]--; b.batches[shape] == 0 {
		b.triangles -= weight(shape)
	}
}

func (b *shapeBudget) forgetUnused(shape geom.Shape) {
	if b.batches[shape] == 0 {
		delete(b.batches, shape)
	}
}

// weight is at least the triangles in a shape's mesh.
func weight(shape geom.Shape) int {
	n := min(max(shape.Segments, 0), geom.MaxSegments)
	triangles := 0
	switch shape.Kind {
	case geom.KindSphere:
		triangles = 4 * (n + 2) * (n + 2)
	case geom.KindTorus, geom.KindGround:
		triangles = 2 * n * n
	case geom.KindCapsule:
		triangles = n * (n + 2)
	case geom.KindCylinder, geom.KindDisc, geom.KindTube:
		triangles = 4 * n
	case geom.KindBox, geom.KindPlane:
	}
	return max(triangles, leastTriangles)
}

// coarse returns a like shape from a set so small that all of it may be built.
func coarse(shape geom.Shape) geom.Shape {
	const segments, ratios = 12, 32
	shape.Segments, shape.Ratio = min(shape.Segments, segments), math.Ceil(shape.Ratio*ratios)/ratios
	return shape
}

// Coarsened reports whether a shape has been replaced by a coarse one since the last call, for want of room.
func (s *Store) Coarsened() bool {
	was := s.shapes.exceeded
	s.shapes.exceeded = false
	return was
}
