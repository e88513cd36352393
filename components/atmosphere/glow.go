package atmosphere

import (
	"github.com/pitlane/pitlane/components/mesh"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/render"
)

// GlowLayer gives emissive things a halo.
type GlowLayer struct {
	Intensity       float64 `default:"0.45" range:"0.." slider:"0..3" help:"How bright the halos are."`
	TextureRatio    float64 `default:"0.25" range:"0.01..1" slider:"0.1..1" help:"The size of the blurred image, as a share of the picture's. Larger is steadier and slower."`
	Enabled         bool    `default:"true" help:"If false, nothing glows."`
	IncludeEmissive bool    `default:"true" help:"Whether it takes in every shape and model. If false, nothing glows."`

	Samples ecs.Optional[float64] `unused:"true" help:"Has no effect: emission is always sampled more finely than it is blurred."`

	applied, enrolled bool
}

type glowEvent struct {
	EntityID  string  `ref:"entity" help:"The layer."`
	Intensity float64 `help:"Its brightness."`
}

type enrolledEvent struct {
	EntityID     string `ref:"entity" help:"The layer."`
	MeshEntityID string `ref:"entity" help:"The shape or model."`
}

var (
	glowApplied  = ecs.NewEvent[glowEvent]("glowlayer.applied", "A glow came on, or was changed.")
	meshEnrolled = ecs.NewEvent[enrolledEvent]("glowlayer.mesh.enrolled", "One for each shape and model, in a glow's first tick. Later ones glow unannounced.")
	glowCleared  = ecs.NewEvent[ecs.EntityEvent]("glowlayer.cleared", "A glow was turned off or removed.")
)

func defineGlow(r *engine.Registry) {
	engine.Define(r, engine.Component[GlowLayer]{
		Name:    "GlowLayer",
		Help:    "Blurs emissive colour over the picture. What is merely bright does not glow.",
		Emits:   []ecs.AnyEvent{glowApplied, meshEnrolled, glowCleared},
		Added:   applyGlow,
		Changed: func(w *ecs.World, e ecs.Entity, g *GlowLayer, _ func(prop string) bool) { applyGlow(w, e, g) },
		Removed: clearGlow,
		Update:  enrolMeshes,
		Draw:    drawGlow,
	})
}

func (g *GlowLayer) glows() bool { return g.Enabled && g.IncludeEmissive }

func applyGlow(w *ecs.World, e ecs.Entity, g *GlowLayer) {
	if !g.Enabled {
		clearGlow(w, e, g)
		return
	}
	g.applied = true
	glowApplied.Emit(w, glowEvent{w.ID(e), g.Intensity})
}

func clearGlow(w *ecs.World, e ecs.Entity, g *GlowLayer) { turnOff(w, e, &g.applied, glowCleared) }

func enrolMeshes(w *ecs.World) {
	for e, g := range ecs.Each[GlowLayer](w) {
		was := g.enrolled
		if g.enrolled = g.glows(); was || !g.enrolled {
			continue
		}
		id := w.ID(e)
		for shape := range ecs.Each[mesh.MeshPrimitive](w) {
			meshEnrolled.Emit(w, enrolledEvent{id, w.ID(shape)})
		}
		for model := range ecs.Each[mesh.Mesh](w) {
			if !ecs.Has[mesh.MeshPrimitive](w, model) {
				meshEnrolled.Emit(w, enrolledEvent{id, w.ID(model)})
			}
		}
	}
}

func drawGlow(f *engine.Frame) {
	for _, g := range ecs.Each[GlowLayer](f.World) {
		if g.glows() {
			f.List.Atmosphere.Glow = render.Glow{Intensity: g.Intensity, Ratio: g.TextureRatio}
			return
		}
	}
}
