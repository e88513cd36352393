package batch

import (
	"testing"

	"github.com/pitlane/pitlane/engine/geom"
)

func fineTorus(i int) geom.Shape {
	shape, _ := geom.TorusShape(1, float64(i+1)/1000, geom.MaxSegments)
	return shape
}

// held adds up the shapes that a renderer keeps a mesh for.
func held(s *Store) (triangles int) {
	seen := map[geom.Shape]bool{}
	for _, b := range s.Batches {
		if !seen[b.Shape] {
			seen[b.Shape], triangles = true, triangles+weight(b.Shape)
		}
	}
	return triangles
}

func TestWeightCoversTheMesh(t *testing.T) {
	for kind := range geom.KindTube + 1 {
		for _, segments := range []int{0, 3, 24, 130} {
			shape := geom.Shape{Kind: kind, Segments: segments, Ratio: 0.25}
			if built := len(shape.Mesh().Indices) / 3; weight(shape) < built || weight(shape) > max(leastTriangles, 4*built) {
				t.Errorf("%v has %d triangles and weighs %d", shape, built, weight(shape))
			}
		}
	}
}

func TestShapesPastTheLimitAreCoarse(t *testing.T) {
	var s Store
	fits := MaxTriangles / weight(fineTorus(0))
	for i := range 1000 {
		if show(&s, i, fineTorus(i), 0, 0); s.Coarsened() != (i >= fits) {
			t.Fatalf("torus %d is on the wrong side of the limit", i)
		}
		s.Move(uint32(i), &geom.Transform{Position: geom.Vec3{X: 1}}, false)
		s.Add([]Part{{Key: Key{Shape: fineTorus(i)}}}, &geom.Transform{})
		s.Coarsened()
	}
	if triangles := held(&s); triangles > MaxTriangles+100*leastTriangles {
		t.Errorf("the batches hold %d triangles", triangles)
	}
	if show(&s, 1000, fineTorus(0), 0, 0); s.Coarsened() {
		t.Error("one more of a known shape needed room")
	}
	for i := range 1001 {
		s.Hide(uint32(i))
	}
	if s.BeginFrame(); s.shapes.triangles != 0 {
		t.Errorf("%d triangles are counted with nothing to draw", s.shapes.triangles)
	}
}

func TestDraggingAFineShapeKeepsToTheLimit(t *testing.T) {
	var s Store
	for i := range 100 {
		show(&s, 0, fineTorus(i), 0, 0)
		if s.Tidy(); s.Coarsened() || held(&s) > MaxTriangles/2 || len(s.shapes.batches) > len(s.Batches) {
			t.Fatalf("step %d holds %d triangles, and lists %d shapes", i, held(&s), len(s.shapes.batches))
		}
	}
}
