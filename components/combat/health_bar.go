package combat

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// HealthBar floats over an entity with [Health], and faces the camera.
type HealthBar struct {
	Width           float64    `default:"1.2" range:"0.." slider:"0.2..6" unit:"m" help:"Its width."`
	Height          float64    `default:"0.14" range:"0.." slider:"0.02..1" unit:"m" help:"Its height."`
	OffsetY         float64    `default:"1" slider:"-2..6" unit:"m" help:"How far above the entity it is."`
	Color           geom.Color `default:"[0.35,0.95,0.45]" help:"The colour of what is left."`
	BackgroundColor geom.Color `default:"[0.12,0.06,0.08]" help:"The colour of what is lost."`
	HideAtFullHP    bool       `name:"hideAtFullHp" default:"true" help:"Whether it shows only once the entity is hurt."`
	FillFromLeft    bool       `default:"true" help:"Whether what is left keeps to the picture's left, or to its right."`
}

func defineHealthBar(r *engine.Registry) {
	engine.Define(r, engine.Component[HealthBar]{
		Name:     "HealthBar",
		Help:     "A bar over the entity that shows its Health.",
		Requires: []string{"Health", engine.Place},
		Draw:     drawHealthBars,
	})
}

// bar paints a strip. Its params are its half width and half height, and where across it the colour starts and ends.
var bar = &render.Effect{Name: "health bar", GLSL: `
vec4 effect(vec2 uv, vec3 color, vec4 p) {
	float x = 0.5 + 0.5 * uv.x / p.x;
	return vec4(color, 1.0) * step(abs(uv.y), p.y) * step(p.z, x) * step(x, p.w);
}
`, Kage: `
func effect(uv vec2, color vec3, p vec4) vec4 {
	x := 0.5 + 0.5*uv.x/p.x
	return vec4(color, 1.0) * step(abs(uv.y), p.y) * step(p.z, x) * step(x, p.w)
}
`}

func drawHealthBars(f *engine.Frame) {
	for e, b := range ecs.Each[HealthBar](f.World) {
		h := ecs.Get[Health](f.World, e)
		if h == nil || h.MaxHP == 0 || b.Width == 0 || b.HideAtFullHP && h.HP >= h.MaxHP || !tangible(f.World, e) {
			continue
		}
		at, side := f.Position(e).AddScaled(up, b.OffsetY), max(b.Width, b.Height)
		// The strips do not overlap, so the order in which they are blended does not matter.
		strip := func(color geom.Color, from, to float64) {
			if !b.FillFromLeft {
				from, to = 1-to, 1-from
			}
			if from < to {
				f.List.Sprites = append(f.List.Sprites, render.Sprite{
					Effect: bar, Position: at, Radius: side / 2, Color: color, Params: [4]float64{b.Width / side, b.Height / side, from, to},
				})
			}
		}
		left := min(1, h.HP/h.MaxHP)
		justLost := geom.Clamp(h.shownHP/h.MaxHP, left, 1)
		strip(b.Color, 0, left)
		strip(white, left, justLost)
		strip(b.BackgroundColor, justLost, 1)
	}
}
