// Package light lights a scene.
package light

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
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

// told is a number, a vector or a colour as its last change event gave it.
type told struct{ value geom.Vec3 }

func number(x float64) told { return told{geom.Vec3{X: x}} }

func color(c geom.Color) told { return told{geom.Vec3{X: c.R, Y: c.G, Z: c.B}} }

// isNews reports whether a value has moved far enough to be worth another event, and if so takes it.
// Before the first tick it takes any, since an edit then equals a load.
func (t *told) isNews(w *ecs.World, now told) bool {
	const least = 0.001
	news := now.value.Sub(t.value).Len() > least
	if news || w.Tick() == 0 {
		*t = now
	}
	return news
}
