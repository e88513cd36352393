package view

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/batch"
)

// leastSeen is the visibility at which fog has wholly hidden a thing. The shaders have the same number.
const leastSeen = 0.01

// Air is a list's atmosphere as shaders read it, in vectors of four.
type Air struct {
	Fog     [4]float32 // the colour and the mode
	Falloff [4]float32 // the density, or one over a linear fog's depth; its end; a star's radius in radians
	Tone    [4]float32 // the curve, the exposure and the contrast
	Clear   [4]float32 // premultiplied
	Zenith  [4]float32 // and 1 if there is a sky
	Horizon [4]float32 // and how thick the stars are
	Ground  [4]float32 // and 1 for stars below the horizon
	Sun     [4]float32 // the colour, and the cosine of the disc's radius
	ToSun   [4]float32 // and the halo's power
	Glow    [4]float32 // the blurred image's size, the blur's reach in its texels, and the gain
}

// Tints reports whether there is fog or grading, which every shader must then apply.
func (a *Air) Tints() bool { return a.Fog[3] > 0 || a.Tone[0] > 0 }

// Paints reports whether the background is other than the list's Clear.
func (a *Air) Paints() bool { return a.Zenith[3] > 0 || a.Tone[0] > 0 }

// GlowSize returns the size of the blurred image, which is 0 without glow.
func (a *Air) GlowSize() (width, height int) { return int(a.Glow[0]), int(a.Glow[1]) }

// Set works out the air for a picture of a size in pixels, and has the view cull what the fog wholly hides.
func (a *Air) Set(list *render.List, v *View, width, height int, pixelRatio float64) {
	from := &list.Atmosphere
	with := func(c geom.Color, w float64) [4]float32 { return Vec4(finite(channels(c)), w) }
	alpha := geom.Clamp(list.ClearAlpha, 0, 1)
	*a = Air{}
	for i, x := range batch.RGB(list.Clear) {
		a.Clear[i] = float32(geom.Clamp(float64(x), 0, 1) * alpha)
	}
	a.Clear[3] = float32(alpha)
	if fog := &from.Fog; fog.Mode == render.LinearFog || fog.Mode != render.NoFog && fog.Density > 0 {
		rate, reach := geom.Clamp(fog.Density, 1e-12, 1e6), geom.Clamp(fog.End, 0, 1e12)
		switch fog.Mode {
		case render.LinearFog:
			rate = 1 / geom.Clamp(reach-fog.Start, 1e-3, 1e12)
		case render.ExpFog:
			reach = -geom.Log(leastSeen) / rate
		default:
			reach = math.Sqrt(-geom.Log(leastSeen)) / rate
		}
		a.Fog, a.Falloff = with(fog.Color, float64(fog.Mode)), [4]float32{float32(rate), float32(reach)}
		v.Sight = min(reach, v.Far)
		v.Frustum[farPlane] = along(v.Forward, v.Eye.AddScaled(v.Forward, v.Sight), -1)
	}
	if t := &from.Tone; t.Curve != render.NoTone {
		a.Tone = [4]float32{float32(t.Curve), float32(geom.Clamp(t.Exposure, 0, 1e4)), float32(geom.Clamp(t.Contrast, 0, 100))}
	}
	if s := &from.Skybox; s.Shown {
		a.Zenith, a.Horizon, a.Ground = with(s.Zenith, 1), with(s.Horizon, geom.Clamp(s.Stars, 0, 1)), with(s.Ground, 0)
		if s.StarsBelow {
			a.Ground[3] = 1
		}
		a.Sun = with(s.Sun, geom.Clamp(s.SunSize, 0, 0.999999))
		a.ToSun = Vec4(directionOrUp(s.SunDirection), geom.Clamp(s.SunGlow, 1e-3, 1e6))
		a.Falloff[2] = float32(v.Span / v.Distance / float64(height) * max(positive(pixelRatio, 1), 1))
	}
	if g := &from.Glow; g.Intensity > 0 {
		// A halo is a share of the picture's height, so that the ratio changes its cost and not its look.
		const reach, mostRows, gain = 0.09, 400, 2.5
		ratio := min(positive(g.Ratio, 0.25), 1, mostRows/float64(height))
		rows := math.Ceil(float64(height) * ratio)
		a.Glow = [4]float32{
			float32(math.Ceil(float64(width) * ratio)), float32(rows), float32(max(rows*reach, 1)), float32(min(g.Intensity, 1e4) * gain),
		}
	}
}
