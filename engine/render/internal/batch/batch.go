package batch

import "github.com/pitlane/pitlane/engine/geom"

// ChunkSize is the number of neighbouring instances that share bounds and change flags.
const ChunkSize = 256

// Change is a set of things that have gone out of date in a chunk.
type Change uint16

// The arrays that a renderer may keep copies of; see [Batch.NextChanged].
const (
	CurrentChanged Change = 1 << iota
	PreviousChanged
	LooksChanged

	unsettled    // some previous pose differs from its current one
	previousSent // the previous poses are the current ones that NextChanged last returned
	staleCurrentBox
	stalePreviousBox
	staleReach
	staleRadii
	staleExactBox

	poseWritten = CurrentChanged | unsettled | staleCurrentBox | staleExactBox
	lookWritten = LooksChanged | staleReach | staleRadii | staleExactBox
	everything  = poseWritten | lookWritten | PreviousChanged | stalePreviousBox
)

// Batch is the instances that share a key, in parallel arrays and in no lasting order. Renderers only read them.
type Batch struct {
	Key
	Current []Pose
	// Previous is empty unless the batch is Moving.
	Previous []Pose
	Looks    []Look
	// Dropped is set once the store has let go of the batch, and emptied it.
	Dropped bool

	sources []source
	changes []Change // one for each chunk
	chunks  []chunk
	unit    geom.Box // the bounds of the shape or mesh

	emptySince, sortedAt int // in frames
	added, sortedLen     int // since and at the last sort
}

// source is what the store alone needs to know about an instance.
type source struct {
	owner        slotRef
	size, offset [3]float32 // before the object's scale
	reach        float32
}

// Len returns the number of instances.
func (b *Batch) Len() int { return len(b.Current) }

// Unit returns the bounds of the batch's shape or mesh.
func (b *Batch) Unit() geom.Box { return b.unit }

// Chunks returns the number of chunks.
func (b *Batch) Chunks() int { return len(b.changes) }

// Span returns the instances of a chunk: first up to, but not including, end.
func (b *Batch) Span(chunk int) (first, end int) {
	return chunk * ChunkSize, min((chunk+1)*ChunkSize, len(b.Current))
}

// Before returns the previous poses, which for a still batch are the current ones.
func (b *Batch) Before() []Pose {
	if b.Moving {
		return b.Previous
	}
	return b.Current
}

// NextChanged returns the next range of instances, at or after from, in which the given array has changed since it
// was last returned. There is none when first == end. Pass 0 at first, and then the last end.
func (b *Batch) NextChanged(array Change, from int) (first, end int) {
	c := (from + ChunkSize - 1) / ChunkSize
	for c < len(b.changes) && b.changes[c]&array == 0 {
		c++
	}
	start, taken := c, array
	if array == CurrentChanged {
		taken |= previousSent
	}
	for ; c < len(b.changes) && b.changes[c]&array != 0; c++ {
		b.changes[c] &^= taken
	}
	return min(start*ChunkSize, b.Len()), min(c*ChunkSize, b.Len())
}

// HandDown reports whether a renderer should swap its copies of Current and Previous before it asks what has changed.
// When everything moves on every tick, that saves it sending each pose twice.
func (b *Batch) HandDown() bool {
	sent := 0
	for _, change := range b.changes {
		if change&CurrentChanged == 0 {
			return false
		}
		if change&previousSent != 0 {
			sent++
		}
	}
	if 2*sent <= len(b.changes) {
		return false
	}
	for c, change := range b.changes {
		if b.changes[c] = change&^previousSent | PreviousChanged; change&previousSent != 0 {
			b.changes[c] &^= PreviousChanged
		}
	}
	return true
}

// add appends an instance whose look is yet to be set.
func (b *Batch) add(owner slotRef, previous, current Pose) uint32 {
	i := len(b.Current)
	b.Current = append(roomy(b.Current), current)
	if b.Moving {
		b.Previous = append(roomy(b.Previous), previous)
	}
	b.Looks = append(roomy(b.Looks), Look{})
	b.sources = append(roomy(b.sources), source{owner: owner})
	if i%ChunkSize == 0 {
		b.changes, b.chunks = append(b.changes, 0), append(b.chunks, chunk{})
	}
	b.changes[i/ChunkSize] = everything
	b.added++
	return uint32(i)
}

// roomy doubles a full array. Append alone grows a long one by a quarter, so a load would leave four times its size
// as garbage, in a wasm memory that never shrinks.
func roomy[T any](items []T) []T {
	if len(items) < cap(items) {
		return items
	}
	return append(make([]T, 0, 2*len(items)), items...)
}

// remove fills the gap with the last instance, and returns that one's owner.
func (b *Batch) remove(i uint32) slotRef {
	last := len(b.Current) - 1
	owner := b.sources[last].owner
	b.Current[i], b.Looks[i], b.sources[i] = b.Current[last], b.Looks[last], b.sources[last]
	b.Current, b.Looks, b.sources = b.Current[:last], b.Looks[:last], b.sources[:last]
	if b.Moving {
		b.Previous[i] = b.Previous[last]
		b.Previous = b.Previous[:last]
	}
	b.changes[i/ChunkSize], b.changes[last/ChunkSize] = everything, everything
	if last%ChunkSize == 0 {
		b.changes, b.chunks = b.changes[:last/ChunkSize], b.chunks[:last/ChunkSize]
	}
	return owner
}

func (b *Batch) setLook(i uint32, look Look, scale [3]float32) {
	s := &b.sources[i]
	s.size, s.offset = look.Size, look.Offset
	look.scale(b, scale)
	b.Looks[i] = look
	s.reach = float32(look.Center(b.unit).Len() + look.half(b.unit).Len())
	b.changes[i/ChunkSize] |= lookWritten
}

// unscaledLook is the reverse of setLook.
func (b *Batch) unscaledLook(i uint32, scale [3]float32) Look {
	look := b.Looks[i]
	if b.Turned {
		look.reflectTurn(scale)
	}
	look.Size, look.Offset = b.sources[i].size, b.sources[i].offset
	return look
}

// settle makes the current poses the previous ones, in the chunks where they differ.
func (b *Batch) settle() {
	for c, change := range b.changes {
		if change&unsettled == 0 {
			continue
		}
		first, end := b.Span(c)
		copy(b.Previous[first:end], b.Current[first:end])
		b.chunks[c].previous = b.chunks[c].current
		change = change&^(unsettled|stalePreviousBox|previousSent) | PreviousChanged
		if change&CurrentChanged == 0 {
			change |= previousSent
		}
		if change&staleCurrentBox != 0 {
			change |= stalePreviousBox
		}
		b.changes[c] = change
	}
}
