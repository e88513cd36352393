package ebiten

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render/internal/flat"
)

// screen brightens without ever passing white.
var screen = ebiten.Blend{
	BlendFactorSourceRGB: ebiten.BlendFactorOne, BlendFactorSourceAlpha: ebiten.BlendFactorOne,
	BlendFactorDestinationRGB: ebiten.BlendFactorOneMinusSourceColor, BlendFactorDestinationAlpha: ebiten.BlendFactorOneMinusSourceAlpha,
}

// drawGlow adds the halos. The scene's image is free by now, and takes the emission; the depth hides what is behind.
func (r *Renderer) drawGlow(dst *ebiten.Image) {
	size := image.Pt(r.frame.Air.GlowSize())
	if size.X == 0 || !anyEmits(&r.frame.Solids) && !anyEmits(&r.frame.Blended) {
		return
	}
	r.fill(r.scene, r.scene.Bounds(), [4]float32{})
	r.drawEmission(&r.frame.Solids, false)
	r.drawEmission(&r.frame.Blended, true)
	resize(&r.halos[0], size)
	resize(&r.halos[1], size)
	for i, step := range [...][2]*ebiten.Image{
		{r.scene, r.halos[0]}, {r.halos[0], r.halos[1]}, {r.halos[1], r.halos[0]}, {r.halos[0], dst},
	} {
		how, blend := [...][4]float32{{2: 1}, {0: 1}, {1: 1}, {3: 1}}[i], ebiten.BlendCopy // see kage/glow.kage
		if step[1] == dst {
			blend = screen
		}
		r.draw(step[1], r.coverWith(image.Rectangle{Max: step[1].Bounds().Size()}, how), r.shader(glowProgram, 0), images{step[0]}, blend)
	}
}

// drawEmission draws the calls that emit. Transparent ones that do not are drawn too, since they dim what is behind.
func (r *Renderer) drawEmission(pass *flat.Pass, transparent bool) {
	from := r.sceneImages()
	for i := range pass.Calls {
		if call := &pass.Calls[i]; call.Effect == nil && (transparent || emits(call)) {
			f := r.prepare(call, &from) | r.tinting
			r.draw(r.scene, pass.Mesh(i), r.shader(emissionProgram, f), from, ebiten.BlendSourceOver)
		}
	}
}

func anyEmits(pass *flat.Pass) bool {
	for i := range pass.Calls {
		if emits(&pass.Calls[i]) {
			return true
		}
	}
	return false
}

func emits(call *flat.Call) bool {
	for i := range call.Looks {
		if call.Looks[i].Emissive != [3]float32{} {
			return true
		}
	}
	return call.Surface != nil && call.Surface.Emissive != geom.Color{}
}
