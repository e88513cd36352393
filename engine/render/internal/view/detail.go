package view

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render/internal/batch"
)

// sides is how many straight pieces make a circle at each level of detail.
var sides = [...]int{8, 12, 16, 24, 32, 48, 64, 96, 128, 256, 4 * geom.MaxSegments}

// Details is the number of levels of detail.
const Details = len(sides)

// Detail returns the lowest level at which a circle of the given radius in pixels is true to a quarter of a pixel.
func Detail(radius float64) int {
	const stray = 0.25 // with n sides, a circle strays by about radius · π² / 2n²
	squared := radius * (math.Pi * math.Pi / (2 * stray))
	for level, n := range &sides {
		if float64(n*n) >= squared {
			return level
		}
	}
	return Details - 1
}

// Simplified returns a shape at a level of detail. It never has more segments than it was given.
func Simplified(s geom.Shape, level int) geom.Shape {
	switch s.Kind {
	case geom.KindBox, geom.KindPlane:
	case geom.KindGround:
		s.Segments = min(s.Segments, 1)
	case geom.KindSphere:
		s.Segments = min(s.Segments, sides[level]/2-2)
	case geom.KindCylinder, geom.KindCapsule, geom.KindTorus, geom.KindDisc, geom.KindTube:
		s.Segments = min(s.Segments, sides[level])
	}
	return s
}

// Round reports whether a shape differs between levels of detail.
func Round(s geom.Shape) bool { return Simplified(s, 0) != Simplified(s, Details-1) }

// Gauge picks levels of detail by size in the picture. The camera's serves for shadows too, or a coarse shape would lie
// in the shade of its finer self.
type Gauge struct {
	eye  geom.Vec3
	near float64
	// Focal is the size in pixels of one unit, one unit away.
	Focal float64
}

// Gauge returns the gauge of a picture that is height pixels high.
func (v *View) Gauge(height int) Gauge {
	return Gauge{v.Eye, v.Near, float64(height) * v.Distance / v.Span}
}

// Level returns the level of detail for instance i, which is drawn at a position.
func (g *Gauge) Level(b *batch.Batch, i int, at geom.Vec3) int {
	return g.level(b.Radius(i), at.Sub(g.eye).Len()-b.Reach(i))
}

// chunkLevels returns about the least level that an instance of a chunk needs, and one that is enough for them all.
func (g *Gauge) chunkLevels(b *batch.Batch, chunk int) (least, most int) {
	box := b.ChunkBox(chunk)
	narrowest, widest := b.ChunkRadii(chunk)
	nearest := geom.Vec3{
		X: geom.Clamp(g.eye.X, box.Min.X, box.Max.X),
		Y: geom.Clamp(g.eye.Y, box.Min.Y, box.Max.Y),
		Z: geom.Clamp(g.eye.Z, box.Min.Z, box.Max.Z),
	}
	farthest := box.Center().Sub(g.eye).Len() + box.Size().Len()/2
	return g.level(narrowest, farthest), g.level(widest, nearest.Sub(g.eye).Len())
}

func (g *Gauge) level(radius, distance float64) int {
	if !(distance > g.near) {
		distance = g.near
	}
	return Detail(radius * g.Focal / distance)
}
