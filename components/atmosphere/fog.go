package atmosphere

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// Fog fades things with their distance from the camera.
type Fog struct {
	Mode    string     `default:"exp2" options:"linear,exp,exp2" help:"How visibility falls at distance d: evenly from start to end, as e^(−d·density), or as e^(−(d·density)²)."`
	Color   geom.Color `help:"What things fade to. It looks best near the colour of the horizon."`
	Density float64    `default:"0.05" range:"0.." slider:"0..0.2" when:"mode=exp,exp2" help:"How thick it is. About a third shows at a distance of one over this."`
	Start   float64    `default:"10" slider:"0..200" unit:"m" when:"mode=linear" help:"Where it begins."`
	End     float64    `default:"100" range:"0.." slider:"1..500" unit:"m" when:"mode=linear" help:"Where it hides everything."`
	Enabled bool       `default:"true" help:"If false, the air is clear."`

	applied bool
}

type fogEvent struct {
	EntityID string  `ref:"entity" help:"The fog."`
	Mode     string  `help:"Its mode."`
	Density  float64 `help:"Its density."`
}

var (
	fogApplied = ecs.NewEvent[fogEvent]("fog.applied", "A fog came on, or was changed.")
	fogCleared = ecs.NewEvent[ecs.EntityEvent]("fog.cleared", "A fog was turned off or removed.")
)

func defineFog(r *engine.Registry) {
	engine.Define(r, engine.Component[Fog]{
		Name:    "Fog",
		Help:    "Fades things with distance, and at the last into the background. What it wholly hides is not drawn.",
		Emits:   []ecs.AnyEvent{fogApplied, fogCleared},
		Added:   applyFog,
		Changed: func(w *ecs.World, e ecs.Entity, f *Fog, _ func(prop string) bool) { applyFog(w, e, f) },
		Removed: clearFog,
		Draw:    drawFog,
	})
}

func applyFog(w *ecs.World, e ecs.Entity, f *Fog) {
	if !f.Enabled {
		clearFog(w, e, f)
		return
	}
	f.applied = true
	fogApplied.Emit(w, fogEvent{w.ID(e), f.Mode, f.Density})
}

func clearFog(w *ecs.World, e ecs.Entity, f *Fog) { turnOff(w, e, &f.applied, fogCleared) }

func drawFog(f *engine.Frame) {
	for _, fog := range ecs.Each[Fog](f.World) {
		if !fog.Enabled {
			continue
		}
		mode := render.Exp2Fog
		switch fog.Mode {
		case "linear":
			mode = render.LinearFog
		case "exp":
			mode = render.ExpFog
		}
		f.List.Atmosphere.Fog = render.Fog{Mode: mode, Color: fog.Color, Density: fog.Density, Start: fog.Start, End: fog.End}
		return
	}
}
