package view

import (
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

const mostOfEach = 8

// MaxBeams is the most beams that [Lights] holds: one for each sun, and one for each sky's highlight.
const MaxBeams = 2 * mostOfEach

// Beam is light from one direction.
type Beam struct {
	// Toward points at the light, and has length 1.
	Toward            geom.Vec3
	Diffuse, Specular geom.Color
}

// Lights is a frame's lighting in the form that is cheapest to shade with.
type Lights struct {
	// Beams starts with Caster's, if there is one.
	Beams []Beam
	// Caster is the sun that casts shadows, or nil.
	Caster *render.Sun
	// Ambient is all the skies together. A sky's light is linear in the normal n, so their sum is too:
	// Ambient[0]·n.X + Ambient[1]·n.Y + Ambient[2]·n.Z + Ambient[3], with red, green and blue in X, Y and Z.
	Ambient [4]geom.Vec3
}

// Gather replaces l with the lights of a list.
func (l *Lights) Gather(list *render.List) {
	*l = Lights{Beams: l.Beams[:0]}
	for i := range min(len(list.Suns), mostOfEach) {
		sun := &list.Suns[i]
		l.Beams = append(l.Beams, Beam{towardSun(sun), sun.Diffuse, sun.Specular})
		if l.Caster == nil && sun.ShadowMapSize > 0 {
			l.Caster = sun
			l.Beams[0], l.Beams[i] = l.Beams[i], l.Beams[0]
		}
	}
	for _, sky := range list.Skies[:min(len(list.Skies), mostOfEach)] {
		up := directionOrUp(sky.Direction)
		above, below := channels(sky.Diffuse), channels(sky.Ground)
		for axis, share := range [3]float64{up.X, up.Y, up.Z} {
			l.Ambient[axis] = l.Ambient[axis].AddScaled(above.Sub(below), share/2)
		}
		l.Ambient[3] = l.Ambient[3].AddScaled(above.Add(below), 0.5)
		if sky.Specular != (geom.Color{}) {
			l.Beams = append(l.Beams, Beam{Toward: up, Specular: sky.Specular})
		}
	}
}

func channels(c geom.Color) geom.Vec3 { return geom.Vec3{X: c.R, Y: c.G, Z: c.B} }

func towardSun(sun *render.Sun) geom.Vec3 { return directionOrUp(sun.Direction.Scale(-1)) }

func directionOrUp(v geom.Vec3) geom.Vec3 {
	if v = finite(v).Normalize(); v == (geom.Vec3{}) {
		v.Y = 1
	}
	return v
}
