package view

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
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
