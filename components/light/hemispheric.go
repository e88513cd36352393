package light

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// HemisphericLight is soft light from all round: one colour from the sky, and another from the ground.
type HemisphericLight struct {
	Direction   geom.Vec3  `default:"[0,1,0]" slider:"-1..1" help:"The way to the sky, at any length. Zero is straight up."`
	Intensity   float64    `default:"0.3" range:"0.." slider:"0..2" help:"Its brightness."`
	Diffuse     geom.Color `default:"[1,1,1]" alias:"color" help:"The colour from the sky."`
	GroundColor geom.Color `default:"[0.2,0.2,0.2]" help:"The colour from the ground."`
	Specular    geom.Color `help:"The colour of its highlights."`

	toldIntensity told
}

var (
	skyCreated   = ecs.NewEvent[intensityEvent]("hemisphericlight.created", "A sky light came on.")
	skyIntensity = ecs.NewEvent[intensityEvent]("hemisphericlight.intensity.changed", "A sky light's intensity changed by more than 0.001.")
)

func defineHemispheric(r *engine.Registry) {
	engine.Define(r, engine.Component[HemisphericLight]{
		Name:  "HemisphericLight",
		Help:  "Soft light from the sky and the ground, which fills in what a sun leaves dark. It throws no shadows.",
		Emits: []ecs.AnyEvent{skyCreated, skyIntensity},
		Added: func(w *ecs.World, e ecs.Entity, l *HemisphericLight) {
			l.toldIntensity = number(l.Intensity)
			skyCreated.Emit(w, intensityEvent{w.ID(e), l.Intensity})
		},
		Changed: func(w *ecs.World, e ecs.Entity, l *HemisphericLight, _ func(prop string) bool) {
			if l.toldIntensity.isNews(w, number(l.Intensity)) {
				skyIntensity.Emit(w, intensityEvent{w.ID(e), l.Intensity})
			}
		},
		Draw:   drawSkies,
		Guides: func(f *engine.Frame, e ecs.Entity, l *HemisphericLight) { guideArrow(f, f.Position(e), l.up()) },
	})
}

func (l *HemisphericLight) up() geom.Vec3 { return unit(l.Direction, geom.Vec3{Y: 1}) }

func drawSkies(f *engine.Frame) {
	for _, l := range ecs.Each[HemisphericLight](f.World) {
		f.List.Skies = append(f.List.Skies, render.Sky{
			Direction: l.up(),
			Diffuse:   l.Diffuse.Scale(l.Intensity), Ground: l.GroundColor.Scale(l.Intensity), Specular: l.Specular.Scale(l.Intensity),
		})
	}
}
