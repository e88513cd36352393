package render

import "github.com/pitlane/pitlane/engine/geom"

// Atmosphere is what changes the whole picture, but for labels and plain lines. Its zero value changes nothing.
type Atmosphere struct {
	Fog    Fog
	Skybox Skybox
	Glow   Glow
	Tone   Tone
}

// FogMode is how visibility falls with the distance d from the camera.
type FogMode uint8

// The kinds of fog.
const (
	NoFog     FogMode = iota
	LinearFog         // from 1 at Start to 0 at End
	ExpFog            // e^(−d·Density)
	Exp2Fog           // e^(−(d·Density)²)
)

// Fog fades things to its colour, and at the last into the background. What it wholly hides is not drawn.
type Fog struct {
	Mode                FogMode
	Color               geom.Color
	Density, Start, End float64
}

// Skybox is a gradient with a sun, endlessly far away. It replaces the background, and is what metal mirrors.
type Skybox struct {
	Shown                        bool
	Zenith, Horizon, Ground, Sun geom.Color
	// SunDirection points at the sun, at any length.
	SunDirection geom.Vec3
	// SunSize is the cosine of the disc's radius, and SunGlow the power of the cosine that makes the halo.
	SunSize, SunGlow float64
	// Stars is how thick the stars are, from 0 to 1. They set at the horizon, unless StarsBelow.
	Stars      float64
	StarsBelow bool
}

// Glow blurs emissive colour over the picture.
type Glow struct {
	Intensity float64
	// Ratio is the size of the blurred image as a share of the picture's. Zero means a quarter.
	Ratio float64
}

// Curve is how a [Tone] bends linear light.
type Curve uint8

// The curves. NoTone also turns off exposure and contrast.
const (
	NoTone Curve = iota
	StraightCurve
	StandardCurve
	ACESCurve
)

// Tone grades colours: Exposure scales linear light, Curve bends it, and Contrast, which is neutral at 1, comes last.
type Tone struct {
	Curve              Curve
	Exposure, Contrast float64
}
