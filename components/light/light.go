// Package light lights a scene.
package light

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/geom"
)

// Register defines the package's components.
func Register(r *engine.Registry) {
	defineDirectional(r)
	defineHemispheric(r)
	definePoint(r)
	defineSpot(r)
}

type intensityEvent struct {
	EntityID  string  `ref:"entity" help:"The light."`
	Intensity float64 `help:"Its brightness."`
}

// unit returns direction at length 1, or fallback if it has none.
func unit(direction, fallback geom.Vec3) geom.Vec3 {
	if direction = direction.Normalize(); direction.LenSq() > 0 {
		return direction
	}
	return fallback
}

// guideArrow draws an arrow along a unit direction.
func guideArrow(f *engine.Frame, from, direction geom.Vec3) {
	const length, head = 4, 0.6
	tip := from.AddScaled(direction, length)
	neck := tip.AddScaled(direction, -head)
	side := unit(direction.Cross(geom.Vec3{Y: 1}), geom.Vec3{X: 1})
	f.Guide(from, tip)
	for _, barb := range [...]geom.Vec3{side, direction.Cross(side)} {
		f.Guide(neck.AddScaled(barb, head/2), tip, neck.AddScaled(barb, -head/2))
	}
}
