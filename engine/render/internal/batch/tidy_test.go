package batch

import (
	"math/rand/v2"
	"testing"

	"github.com/pitlane/pitlane/engine/geom"
)

func show(s *Store, key int, shape geom.Shape, x, z float64) {
	s.Show(uint32(key), []Part{{Key: Key{Shape: shape}}}, &geom.Transform{Position: geom.Vec3{X: x, Z: z}})
}

func TestTidyMakesChunksCompactAndDisjoint(t *testing.T) {
	const side = 100
	var s Store
	for key, place := range rand.New(rand.NewPCG(1, 1)).Perm(side * side) {
		show(&s, key, geom.Shape{}, float64(place%side-side/2), float64(place/side-side/2))
	}
	s.Tidy()
	b, area := s.Batches[0], 0.0
	for c := range b.Chunks() {
		box := b.ChunkBox(c)
		size := box.Size()
		if area += size.X * size.Z; max(size.X, size.Z) > 32 {
			t.Errorf("chunk %d spans %v", c, size)
		}
	}
	if area > side*side {
		t.Errorf("the chunks cover %v, which is more than the field", area)
	}
}

func TestEmptyBatchesDoNotPileUp(t *testing.T) {
	var s Store
	for i := range 500 { // as when a slider is dragged
		shape, _ := geom.TorusShape(1, float64(i)/500, 16)
		show(&s, 0, shape, 0, 0)
		s.Tidy()
	}
	if n := len(s.Batches); n != spareBatches+1 || len(s.byKey) != n {
		t.Errorf("%d batches, and %d by key", n, len(s.byKey))
	}
}
