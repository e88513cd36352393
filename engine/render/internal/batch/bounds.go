package batch

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
)

// chunk caches bounds. Each is worked out when it is asked for, if its stale flag is set.
type chunk struct {
	previous, current geom.Box // around the positions alone
	reach             float64  // the largest of any instance
	narrowest, widest float64  // of the instances' radii
	exact             geom.Box // around the shapes at their current poses
}

// Reach returns how far instance i extends from its position, at any rotation.
func (b *Batch) Reach(i int) float64 { return float64(b.sources[i].reach) }

// Radius returns that of the widest circle in instance i's shape.
func (b *Batch) Radius(i int) float64 {
	size := &b.Looks[i].Size
	width := size[0]
	if size[2] > width {
		width = size[2]
	}
	if kind := b.Shape.Kind; size[1] > width && kind != geom.KindCylinder && kind != geom.KindTube {
		width = size[1]
	}
	return float64(width) / 2
}

// ChunkRadii returns the least and the greatest [Batch.Radius] in a chunk.
func (b *Batch) ChunkRadii(c int) (narrowest, widest float64) {
	k := &b.chunks[c]
	if b.changes[c]&staleRadii != 0 {
		b.changes[c] &^= staleRadii
		k.narrowest, k.widest = math.MaxFloat64, 0
		for i, end := b.Span(c); i < end; i++ {
			radius := b.Radius(i)
			if radius < k.narrowest {
				k.narrowest = radius
			}
			if radius > k.widest {
				k.widest = radius
			}
		}
	}
	return k.narrowest, k.widest
}

// ChunkBox returns a box that holds a chunk's instances all the way from their previous poses to their current
// ones.
func (b *Batch) ChunkBox(c int) geom.Box {
	k, change := &b.chunks[c], b.changes[c]
	first, end := b.Span(c)
	if change&staleReach != 0 {
		var longest float32
		for i := first; i < end; i++ {
			if r := b.sources[i].reach; r > longest {
				longest = r
			}
		}
		k.reach = float64(longest)
	}
	if change&staleCurrentBox != 0 {
		k.current = positionBox(b.Current[first:end])
	}
	if change&stalePreviousBox != 0 && b.Moving {
		k.previous = positionBox(b.Previous[first:end])
	}
	b.changes[c] &^= staleReach | staleCurrentBox | stalePreviousBox
	if b.Moving {
		return grow(k.current.Union(k.previous), k.reach)
	}
	return grow(k.current, k.reach)
}

func grow(b geom.Box, by float64) geom.Box {
	margin := geom.Vec3{X: by, Y: by, Z: by}
	return geom.Box{Min: b.Min.Sub(margin), Max: b.Max.Add(margin)}
}

// positionBox may run over every moving instance in every frame. It compares by hand because that passes over NaN, and
// because min and max are calls in wasm.
func positionBox(poses []Pose) geom.Box {
	const far = float32(math.MaxFloat32)
	x0, y0, z0, x1, y1, z1 := far, far, far, -far, -far, -far
	for i := range poses {
		p := &poses[i].Position
		x, y, z := p[0], p[1], p[2]
		if x < x0 {
			x0 = x
		}
		if x > x1 {
			x1 = x
		}
		if y < y0 {
			y0 = y
		}
		if y > y1 {
			y1 = y
		}
		if z < z0 {
			z0 = z
		}
		if z > z1 {
			z1 = z
		}
	}
	return geom.Box{Min: Widen([3]float32{x0, y0, z0}), Max: Widen([3]float32{x1, y1, z1})}
}

// nowhere is the box that changes nothing in a union.
var nowhere = grow(geom.Box{}, -math.MaxFloat64)

func (b *Batch) exactBox(c int) geom.Box {
	k := &b.chunks[c]
	if b.changes[c]&staleExactBox != 0 {
		b.changes[c] &^= staleExactBox
		k.exact = nowhere
		for i, end := b.Span(c); i < end; i++ {
			box := worldBox(b.unit, &b.Looks[i], &b.Current[i])
			if finite := box.Size().LenSq() <= math.MaxFloat64; finite {
				k.exact = k.exact.Union(box)
			}
		}
	}
	return k.exact
}

// Bounds returns the box around every drawn instance at its current pose, or false when there is none.
func (s *Store) Bounds() (geom.Box, bool) {
	box := nowhere
	for _, b := range s.Batches {
		for c := 0; c < b.Chunks() && !b.Hidden; c++ {
			box = box.Union(b.exactBox(c))
		}
	}
	if box == nowhere {
		return geom.Box{}, false
	}
	return box, true
}
