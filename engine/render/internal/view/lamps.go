package view

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// MaxLamps is the most lamps that light one frame.
const MaxLamps = 16

// Lamp is a [render.Lamp] in the form that is cheapest to shade with.
type Lamp struct {
	Position, Axis geom.Vec3
	// Color includes the intensity. It is a display colour if the lamp is Even, and otherwise a squared one, exposed.
	Color, Specular geom.Color
	// PerRange is one over the range, or 0 for no limit.
	PerRange float64
	// At the cosine c from the axis, the cone passes clamp(c·ConeScale + ConeOffset, 0, 1)² · c^Exponent.
	ConeScale, ConeOffset, Exponent float64
	Even                            bool

	weight float64
}

// Lamps is the lamps that light a frame, the most telling first.
type Lamps struct {
	Chosen [MaxLamps]Lamp
	Count  int
}

// Choose replaces l with those of the lamps that reach into the view and are brightest at the eye or its target.
// Equals keep their order, so that a tie does not flicker.
func (l *Lamps) Choose(lamps []render.Lamp, v *View, exposure float64) {
	l.Count = 0
	for i := range lamps {
		lamp := &lamps[i]
		weight := weigh(lamp, v, exposure)
		if !(weight > 0) || l.Count == MaxLamps && weight <= l.Chosen[MaxLamps-1].weight {
			continue
		}
		l.Count = min(l.Count+1, MaxLamps)
		at := l.Count - 1
		for ; at > 0 && l.Chosen[at-1].weight < weight; at-- {
			l.Chosen[at] = l.Chosen[at-1]
		}
		l.Chosen[at] = resolve(lamp, exposure)
		l.Chosen[at].weight = weight
	}
}

// weigh says how much a lamp matters. One that can light nothing in view, or has a number that is none, gets 0 or NaN.
func weigh(lamp *render.Lamp, v *View, exposure float64) float64 {
	if lamp.Range > 0 {
		center, radius := lamp.Position, lamp.Range
		if axis := lamp.Direction.Normalize(); axis.LenSq() > 0 && lamp.Outer < 1 {
			radius /= 2 * geom.Cos(lamp.Outer) // the sphere through the cone's tip and rim
			center = center.AddScaled(axis, radius)
		}
		if !v.Frustum.SeesSphere(center, radius) {
			return 0
		}
	}
	power := brightest(lamp.Color) * lamp.Intensity * exposure
	if lamp.Even { // about the candela that give as much light at half the range
		level := max(brightest(lamp.Color), brightest(lamp.Specular)) * lamp.Intensity * positive(lamp.Range, v.Far) / 4
		power = level * math.Abs(level)
	}
	return power / (1 + min(lamp.Position.Sub(v.Eye).LenSq(), lamp.Position.Sub(v.Target).LenSq()))
}

func resolve(lamp *render.Lamp, exposure float64) Lamp {
	const most = 1e12 // its products stay within a 32-bit float
	out := Lamp{Position: lamp.Position, Axis: finite(lamp.Direction).Normalize(), ConeOffset: 1, Even: lamp.Even}
	if intensity := min(lamp.Intensity, most); lamp.Even {
		out.Color, out.Specular = lamp.Color.Scale(intensity), lamp.Specular.Scale(intensity)
	} else {
		out.Color = Squared(lamp.Color).Scale(intensity * exposure)
	}
	if lamp.Range > 0 {
		out.PerRange = min(1/lamp.Range, most)
	}
	if out.Axis.LenSq() > 0 {
		outer := geom.Clamp(lamp.Outer, 0, math.Pi)
		edge := geom.Cos(outer)
		out.ConeScale = 1 / max(geom.Cos(geom.Clamp(lamp.Inner, 0, outer))-edge, 1e-4)
		out.ConeOffset, out.Exponent = -edge*out.ConeScale, geom.Clamp(lamp.Exponent, 0, most)
	}
	return out
}

func brightest(c geom.Color) float64 { return max(c.R, c.G, c.B) }
