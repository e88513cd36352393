package view

import (
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render/internal/batch"
)

// fewInstances is the size up to which a batch is culled one instance at a time. A larger one goes by chunks.
const fewInstances = 64

// Frustum is six planes in world space, with unit normals that point inward.
type Frustum [6]Plane

const farPlane = 4

// SeesBox reports whether a box may be in view.
func (f *Frustum) SeesBox(b *geom.Box) bool {
	for i := range f {
		n := &f[i].Normal
		x, y, z := b.Min.X, b.Min.Y, b.Min.Z // the corner farthest inside
		if n.X > 0 {
			x = b.Max.X
		}
		if n.Y > 0 {
			y = b.Max.Y
		}
		if n.Z > 0 {
			z = b.Max.Z
		}
		if n.X*x+n.Y*y+n.Z*z+f[i].Offset < 0 {
			return false
		}
	}
	return true
}

// SeesSphere reports whether a sphere may be in view. One at NaN is not.
func (f *Frustum) SeesSphere(center geom.Vec3, radius float64) bool {
	for i := range f {
		n := &f[i].Normal
		if !(n.X*center.X+n.Y*center.Y+n.Z*center.Z+f[i].Offset >= -radius) {
			return false
		}
	}
	return true
}

// Run is a range of instances: First up to, but not including, End.
type Run struct{ First, End int }

// Cull appends the runs of b that may be in view at the given blend, in order.
func (f *Frustum) Cull(runs []Run, b *batch.Batch, blend float64) []Run {
	for c := range b.Chunks() {
		// One instance in view settles it, and saves measuring a chunk that has moved.
		first, end := b.Span(c)
		if !f.SeesSphere(batch.Widen(b.Current[first].Position), 0) {
			if box := b.ChunkBox(c); !f.SeesBox(&box) {
				continue
			}
		}
		if b.Len() > fewInstances {
			runs = extend(runs, first, end)
			continue
		}
		for i := first; i < end; i++ {
			if f.SeesSphere(b.Position(i, blend), b.Reach(i)) {
				runs = extend(runs, i, i+1)
			}
		}
	}
	return runs
}

func extend(runs []Run, first, end int) []Run {
	if n := len(runs); n > 0 && runs[n-1].End == first {
		runs[n-1].End = end
		return runs
	}
	return append(runs, Run{first, end})
}

// Join merges, in place, the runs that are at most gap instances apart.
func Join(runs []Run, gap int) []Run {
	joined := runs[:0]
	for _, run := range runs {
		if n := len(joined); n > 0 && run.First-joined[n-1].End <= gap {
			joined[n-1].End = run.End
		} else {
			joined = append(joined, run)
		}
	}
	return joined
}
