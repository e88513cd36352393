package batch

import "slices"

const (
	// spareBatches is how many empty batches are kept, so that things which come and go allocate nothing.
	spareBatches = 32
	// One counts as another for each spareTriangles in its shape, whose mesh a renderer keeps with it.
	spareTriangles = 1 << 16
	// An empty batch with room for more than largeBatch instances is dropped after tidyFrames all the same.
	largeBatch = 4096
	// tidyFrames is also the least time between sorts of a batch that has not doubled.
	tidyFrames = 600
	// assetFrames is how long an empty batch holds on to a mesh or a surface.
	assetFrames = 120
)

// Tidy drops unused batches and sorts jumbled ones. A renderer calls it once a frame, before it reads any batch.
func (s *Store) Tidy() {
	s.frame++
	spare := 0
	for i := len(s.Batches) - 1; i >= 0; i-- {
		b := s.Batches[i]
		if n := b.Len(); n == 0 {
			idle, holds := s.frame-b.emptySince, b.Mesh != nil || b.Surface != nil
			if spare += 1 + weight(b.Shape)/spareTriangles; spare > spareBatches || cap(b.Current) > largeBatch && idle > tidyFrames || holds && idle > assetFrames {
				delete(s.byKey, b.Key)
				s.shapes.forgetUnused(b.Shape)
				*b = Batch{Dropped: true}
			}
		} else if n > ChunkSize && !b.Fleeting && b.added >= n/2 && (n >= 2*b.sortedLen || s.frame-b.sortedAt > tidyFrames) {
			s.sort(b)
		}
	}
	s.Batches = slices.DeleteFunc(s.Batches, func(b *Batch) bool { return b.Dropped })
}

// sort rearranges a batch so that each chunk covers a compact region, and culling by chunks works.
func (s *Store) sort(b *Batch) {
	s.order = s.order[:0]
	for i := range b.Current {
		s.order = append(s.order, uint64(i))
	}
	cluster(s.order, b.Current)

	// Follow each cycle of the permutation. An entry that names its own place is done.
	for start := range s.order {
		at := start
		for from := int(uint32(s.order[at])); from != start; from = int(uint32(s.order[at])) {
			b.swap(at, from)
			s.order[at], at = uint64(at), from
		}
		s.order[at] = uint64(at)
	}
	for i := range b.sources {
		s.slot(b.sources[i].owner).index = uint32(i)
	}
	for c := range b.changes {
		b.changes[c] = everything
	}
	b.added, b.sortedLen, b.sortedAt = 0, b.Len(), s.frame
}

func (b *Batch) swap(i, j int) {
	b.Current[i], b.Current[j] = b.Current[j], b.Current[i]
	b.Looks[i], b.Looks[j] = b.Looks[j], b.Looks[i]
	b.sources[i], b.sources[j] = b.sources[j], b.sources[i]
	if b.Moving {
		b.Previous[i], b.Previous[j] = b.Previous[j], b.Previous[i]
	}
}
