package gravity

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// GravityMass pulls every [GravityBody], and has a surface for them to hit.
type GravityMass struct {
	Mass    float64 `default:"400" range:"0..1e12" slider:"0..3000" unit:"m³/s²" help:"Its strength: the pull at distance d is mass / d²."`
	Radius  float64 `default:"1" range:"0..1e9" slider:"0.1..10" unit:"m" help:"The radius of its surface."`
	Absorbs bool    `help:"Whether a body that touches it is swallowed, as by a black hole. If not, the body crashes."`
}

func defineMass(r *engine.Registry) {
	engine.Define(r, engine.Component[GravityMass]{
		Name:     "GravityMass",
		Help:     "A planet or a black hole: it pulls every GravityBody, and stops those that touch it.",
		Requires: []string{engine.Place},
		Guides:   func(f *engine.Frame, e ecs.Entity, m *GravityMass) { guideSphere(f, e, m.Radius) },
	})
}

func guideSphere(f *engine.Frame, e ecs.Entity, radius float64) {
	if f.World.Placed(e) {
		f.GuideSphere(f.Position(e), radius)
	}
}

// attractor is a mass as a step sees it. It has the id too, since the entity may go before the step is over.
type attractor struct {
	entity       ecs.Entity
	id           string
	position     geom.Vec3
	mass, radius float64
	absorbs      bool
}

func surveyMasses(w *ecs.World) []attractor {
	masses := ecs.Scratch[[]attractor](w)
	*masses = (*masses)[:0]
	for e, m := range ecs.Each[GravityMass](w) {
		if w.Placed(e) {
			*masses = append(*masses, attractor{e, w.ID(e), w.Position(e), m.Mass, m.Radius, m.Absorbs})
		}
	}
	for e, h := range ecs.Each[BlackHole](w) {
		if w.Placed(e) {
			*masses = append(*masses, attractor{e, w.ID(e), w.Position(e), h.Mass, h.horizon(), true})
		}
	}
	return *masses
}

func (m *attractor) touches(f *flight) bool {
	// Most masses are far off along X or Z, which is cheaper to see. An aim line asks each one at every step.
	reach := m.radius + f.radius
	x, z := m.position.X-f.position.X, m.position.Z-f.position.Z
	return x <= reach && -x <= reach && z <= reach && -z <= reach && m.position.Sub(f.position).Len() <= reach
}
