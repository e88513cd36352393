package mesh

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// Bounds returns the box around the fitted model, before the entity's transform. It fails while no model is loaded.
func (m *Mesh) Bounds(w *ecs.World) (box geom.Box, loaded bool) {
	model, _ := engine.ModelOf(w, m.url)
	if model == nil {
		return box, false
	}
	fit := m.Fit.transform(model)
	box = turned(model.Bounds, fit.Rotation)
	return geom.Box{Min: box.Min.Mul(fit.Scale).Add(fit.Position), Max: box.Max.Mul(fit.Scale).Add(fit.Position)}, true
}

// HasLamps reports whether a model is shown that has lights of its own.
func (m *Mesh) HasLamps(w *ecs.World) bool {
	model, _ := engine.ModelOf(w, m.url)
	return m.Visible && model != nil && len(model.Lamps) > 0
}
