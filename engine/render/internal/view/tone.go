package view

import (
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// Display converts a channel of a linear colour to a display (sRGB) one.
func Display(x float64) float64 {
	if x = geom.Clamp(x, 0, 1e6); x <= 0.0031308 {
		return x * 12.92
	}
	return 1.055*geom.Pow(x, 1/2.4) - 0.055
}

// Squared converts a linear colour to the square of its display colour, which is the space that surfaces are shaded
// in. It is nearly linear, and a product in it is exactly a product of display colours, as Blinn-Phong's are.
func Squared(c geom.Color) geom.Color {
	channel := func(x float64) float64 {
		x = Display(x)
		return x * x
	}
	return geom.Color{R: channel(c.R), G: channel(c.G), B: channel(c.B)}
}

// Emission returns a surface's linear emission as it is shown. A picture has no room for a lamp to outshine daylight,
// so weak emission is raised: 0.1 becomes 0.4, and from 1 up nothing changes. The hue is kept.
func Emission(s *render.Surface) geom.Color {
	const lift = 5
	return s.Emissive.Scale((1 + lift) / (1 + lift*geom.Clamp(brightest(s.Emissive), 0, 1)))
}

// Surroundings is what suns, skies and background add up to, beyond the light that they give.
type Surroundings struct {
	// Zenith, Horizon and Ground are the display colours that a mirror shows upward, level and downward.
	Zenith, Horizon, Ground geom.Color
	// Exposure is the squared display light that one lux of a lamp gives. As an eye does, it opens up in the dark:
	// about 0.15 by day and 3 at night.
	Exposure float64
}

// Surroundings imagines a sky that would give these lights, tinted by a list's background, unless it has a sky.
func (l *Lights) Surroundings(list *render.List) Surroundings {
	var sun, sunOnGround geom.Vec3
	for _, beam := range l.Beams {
		sun = sun.Add(channels(beam.Diffuse))
		sunOnGround = sunOnGround.AddScaled(channels(beam.Diffuse), max(beam.Toward.Y, 0))
	}
	above, below := l.Ambient[3].Add(l.Ambient[1]), l.Ambient[3].Sub(l.Ambient[1])
	daylight := above.Add(sunOnGround)
	level := geom.Clamp(daylight.Dot(geom.Vec3{X: 0.3, Y: 0.6, Z: 0.1}), 0, 10)
	background, tint := channels(list.Clear), geom.Clamp(list.ClearAlpha, 0, 1)
	around := Surroundings{
		Zenith:   neverBlack(above.AddScaled(sun, 0.4).Lerp(background, 0.4*tint), 0.08),
		Horizon:  neverBlack(above.AddScaled(sun, 0.8).Lerp(background, 0.25*tint).Scale(1.15), 0.12),
		Ground:   neverBlack(below.Scale(0.5).AddScaled(daylight, 0.25), 0.06),
		Exposure: 1 / (0.2 + 7*level*level),
	}
	if s := &list.Atmosphere.Skybox; s.Shown {
		around.Zenith, around.Horizon = neverBlack(channels(s.Zenith), 0.08), neverBlack(channels(s.Horizon), 0.12)
		around.Ground = neverBlack(channels(s.Ground), 0.06)
	}
	return around
}

func neverBlack(c geom.Vec3, least float64) geom.Color {
	const most = 4
	return geom.Color{R: geom.Clamp(c.X, least, most), G: geom.Clamp(c.Y, least, most), B: geom.Clamp(c.Z, least, most)}
}
