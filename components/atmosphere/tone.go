package atmosphere

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/render"
)

// ToneMapping grades the picture as film would.
type ToneMapping struct {
	Mode     string  `default:"aces" options:"aces,standard,none" help:"The curve: aces is deep and filmic, standard is bright and soft, and none keeps only exposure and contrast."`
	Exposure float64 `default:"1.05" range:"0.." slider:"0..4" help:"Multiplies the light, before the curve."`
	Contrast float64 `default:"1.05" range:"0.." slider:"0..2" help:"Above 1 it parts light from dark, and below 1 it greys them."`
}

func defineTone(r *engine.Registry) {
	engine.Define(r, engine.Component[ToneMapping]{
		Name: "ToneMapping",
		Help: "Grades the scene's colours and its background. The HUD and the editor's marks keep theirs.",
		Draw: drawTone,
	})
}

func drawTone(f *engine.Frame) {
	for _, t := range ecs.Each[ToneMapping](f.World) {
		curve := render.ACESCurve
		switch t.Mode {
		case "standard":
			curve = render.StandardCurve
		case "none":
			curve = render.StraightCurve
		}
		f.List.Atmosphere.Tone = render.Tone{Curve: curve, Exposure: t.Exposure, Contrast: t.Contrast}
		return
	}
}
