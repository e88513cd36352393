package view

import "github.com/pitlane/pitlane/engine/geom"

// PackedLights is [Lights] and [Surroundings] as shaders read them, in vectors of four.
type PackedLights struct {
	Ambient                 [4][4]float32
	Zenith, Horizon, Ground [4]float32
	BeamCount               int32
	_                       [3]int32
	Beams                   [MaxBeams]struct{ Toward, Diffuse, Specular [4]float32 }
}

// Pack writes the lights to p.
func (l *Lights) Pack(p *PackedLights, around *Surroundings) {
	for i, column := range l.Ambient {
		p.Ambient[i] = Vec4(column, 0)
	}
	p.Zenith, p.Horizon, p.Ground = rgb0(around.Zenith), rgb0(around.Horizon), rgb0(around.Ground)
	p.BeamCount = int32(len(l.Beams))
	for i, beam := range l.Beams {
		b := &p.Beams[i]
		b.Toward, b.Diffuse, b.Specular = Vec4(beam.Toward, 0), rgb0(beam.Diffuse), rgb0(beam.Specular)
	}
}

// PackedLamp is a [Lamp] as shaders read it. Place ends with one over the range. Cone is the scale, the offset and the
// exponent, then 1 for an even lamp.
type PackedLamp struct{ Place, Axis, Cone, Color, Specular [4]float32 }

// Pack writes the chosen lamps to p, relative to origin.
func (l *Lamps) Pack(p *[MaxLamps]PackedLamp, origin geom.Vec3) {
	for i := range l.Count {
		from, to := &l.Chosen[i], &p[i]
		to.Place, to.Axis = Vec4(from.Position.Sub(origin), from.PerRange), Vec4(from.Axis, 0)
		to.Cone = [4]float32{float32(from.ConeScale), float32(from.ConeOffset), float32(from.Exponent)}
		if from.Even {
			to.Cone[3] = 1
		}
		to.Color, to.Specular = rgb0(from.Color), rgb0(from.Specular)
	}
}

// Vec4 narrows a vector and a fourth number.
func Vec4(v geom.Vec3, w float64) [4]float32 {
	return [4]float32{float32(v.X), float32(v.Y), float32(v.Z), float32(w)}
}

func rgb0(c geom.Color) [4]float32 { return Vec4(channels(c), 0) }
