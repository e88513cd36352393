package view

import (
	"math"
	"slices"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/batch"
)

// SpriteItem is the Batch of an [Item] that is a sprite.
const SpriteItem = -1

// Item is a transparent instance or a sprite.
type Item struct {
	// Batch indexes the store's batches and Index that batch's instances, or else the list's sprites.
	Batch, Index int32
	nearness     uint32
}

// Order sorts the things that must be blended. Keep one from frame to frame, for its buffers.
type Order struct {
	items, spare []Item
	runs         []Run
}

// FarToNear returns the transparent instances and sprites in view, sorted by the distance of their centres.
// At equal distance a sprite comes after an instance. The result is valid until the next call.
func (o *Order) FarToNear(v *View, list *render.List, blend float64) []Item {
	o.items = o.items[:0]
	for index, b := range batch.Of(list).Batches {
		if !b.Transparent {
			continue
		}
		unit := b.Unit()
		centered := unit.Center() == geom.Vec3{}
		o.runs = v.Frustum.Cull(o.runs[:0], b, blend)
		for _, run := range o.runs {
			for i := run.First; i < run.End; i++ {
				center, look := b.Position(i, blend), &b.Looks[i]
				if !v.Frustum.SeesSphere(center, b.Reach(i)) {
					continue
				}
				if look.Offset != [3]float32{} || !centered {
					center = center.Add(b.Current[i].Quat().Rotate(look.Center(unit)))
				}
				o.add(index, i, center.Sub(v.Eye))
			}
		}
	}
	for i := range list.Sprites {
		s := &list.Sprites[i]
		if s.Effect != nil && s.Radius > 0 && v.Frustum.SeesSphere(s.Position, s.Radius*math.Sqrt2) {
			o.add(SpriteItem, i, batch.Widen(batch.Vec(s.Position)).Sub(v.Eye)) // rounded as an instance's is
		}
	}
	o.sort()
	return o.items
}

func (o *Order) add(batch, index int, fromEye geom.Vec3) {
	// The bits of positive floats sort as the floats do.
	o.items = append(o.items, Item{int32(batch), int32(index), ^math.Float32bits(float32(fromEye.LenSq()))})
}

// sort is a radix sort: stable, so that ties do not flicker, and free of the calls that make comparing dear in wasm.
func (o *Order) sort() {
	if len(o.items) < 2 {
		return
	}
	from, to := o.items, slices.Grow(o.spare[:0], len(o.items))[:len(o.items)]
	o.spare = to
	for shift := uint(0); shift < 32; shift += 8 {
		var starts [257]int32
		for i := range from {
			starts[from[i].nearness>>shift&255+1]++
		}
		for digit := range 256 {
			starts[digit+1] += starts[digit]
		}
		for i := range from {
			at := &starts[from[i].nearness>>shift&255]
			to[*at] = from[i]
			*at++
		}
		from, to = to, from
	}
}
