package ebitengame

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/pitlane/pitlane/engine/ebitengame/internal/controls"
)

const discShader = `//kage:unit pixels
package main

var Radius, Rim float
var Fill, Edge vec4

func Fragment(_ vec4, at vec2) vec4 {
	inside := Radius - length(at-Radius)
	return mix(Edge, Fill, clamp(inside-Rim+0.5, 0, 1)) * clamp(inside, 0, 1)
}
`

// Draw lays the on-screen stick over the picture of the scene, if the scene is steered and the screen has been touched.
func (in *Input) Draw(dst *ebiten.Image) {
	base, knob, shown := in.controls.Stick(&in.state)
	if !shown || in.state.Size.X <= 0 {
		return
	}
	if in.disc == nil {
		var err error
		if in.disc, err = ebiten.NewShader([]byte(discShader)); err != nil {
			panic(err) // the source is a constant
		}
	}
	pale := [4]float32{0.95, 0.96, 0.97, 1}
	in.drawDisc(dst, base, [4]float32{0.03, 0.03, 0.04, 0.4}, [4]float32{0.35, 0.35, 0.35, 0.6})
	in.drawDisc(dst, knob, pale, pale)
}

func (in *Input) drawDisc(dst *ebiten.Image, disc controls.Disc, fill, edge [4]float32) {
	bounds := dst.Bounds()
	scale := float64(bounds.Dx()) / in.state.Size.X
	radius := float64(disc.Radius * scale)
	options := &ebiten.DrawRectShaderOptions{Uniforms: map[string]any{"Radius": radius, "Rim": 2 * scale, "Fill": fill, "Edge": edge}}
	options.GeoM.Translate(float64((disc.Center.X-disc.Radius)*scale), float64((disc.Center.Y-disc.Radius)*scale))
	options.GeoM.Translate(float64(bounds.Min.X), float64(bounds.Min.Y))
	side := int(2*radius) + 1
	dst.DrawRectShader(side, side, in.disc, options)
}
