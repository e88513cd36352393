package view

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/batch"
)

const (
	// The shadowed area's radius is this many times the picture's height at the camera's target, or at least leastRadius.
	radiusPerSpan = 2
	leastRadius   = 8
	// lead moves the area's centre beyond the target by this much of its radius, since little behind is in view.
	lead = 0.4
	// depthPerRadius is how far the map reaches toward the sun and away from it. Tall things cast from far off.
	depthPerRadius = 20
)

// Shadow is the sun's view of the area around a camera's target. Keep one from frame to frame.
type Shadow struct {
	Projection
	// Texel is the side of one texel in world units.
	Texel float64

	radius Notch
}

// Fit aims a map of size × size texels. Its scale changes in steps and it slides by whole texels, so a still caster
// covers the same texels in every frame and its shadow's edge does not shimmer.
func (s *Shadow) Fit(v *View, sun *render.Sun, size int) {
	radius := s.radius.Follow(max(radiusPerSpan*v.Span, leastRadius), math.Sqrt2)
	radius = min(radius, positive(sun.ShadowDistance, 100))
	s.Texel = 2 * radius / float64(size)

	forward := towardSun(sun).Scale(-1)
	right, up := axes(forward)
	center := v.Target.AddScaled(geom.Vec3{X: v.Forward.X, Z: v.Forward.Z}, lead*radius)
	step := 2 * s.Texel // transparent casters leave a pattern that repeats every two texels
	snapped := func(axis geom.Vec3, reach float64) Plane {
		return Plane{axis.Scale(1 / reach), -math.Round(axis.Dot(center)/step) * step / reach}
	}
	s.Projection = project([4]Plane{
		snapped(right, radius), snapped(up, radius), snapped(forward, depthPerRadius*radius), {Offset: 1},
	}, v.Origin)
}

// Receives reports whether anything in a list shows shadows.
func Receives(list *render.List) bool {
	for _, b := range batch.Of(list).Batches {
		if b.Receive && b.Len() > 0 {
			return true
		}
	}
	return list.Grid || list.ShadowAll
}
