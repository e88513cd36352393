package surface

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
)

// pattern mixes two colours by a function of place.
type pattern struct {
	kind           patternKind
	colorA, colorB rgba
	scale          [2]float64
	seed           uint64
}

type patternKind uint8

const (
	checker patternKind = iota
	stripes
	gradient
	noise
	perlin
	fbm
	yarn
)

var patternNames = []string{"checker", "stripes", "gradient", "noise", "perlin", "fbm", "yarn"}

func (p *pattern) draw(width, height int, e *encoding) *raster {
	return drawRaster(width, height, func(x, y int) pixel {
		t := p.at(float64(centre(x, width)*p.scale[0]), float64(centre(y, height)*p.scale[1]))
		var color rgba
		for i := range color {
			color[i] = mix(p.colorA[i], p.colorB[i], t)
		}
		return e.encode(color)
	})
}

// at returns the share of the second colour at (u, v), which run from 0 to the scale.
func (p *pattern) at(u, v float64) float64 {
	// Cells repeat with this period, so a pattern of whole scale meets itself at the edges.
	period := [2]uint64{uint64(math.Ceil(p.scale[0])), uint64(math.Ceil(p.scale[1]))}
	switch p.kind {
	case checker:
		return float64((uint64(u) + uint64(v)) % 2)
	case stripes:
		return float64(uint64(u) % 2)
	case gradient:
		return u - math.Floor(u)
	case noise:
		return cellValue(p.seed, uint64(u), uint64(v))
	case perlin:
		return geom.Clamp(0.5+gradientNoise(p.seed, u, v, period), 0, 1)
	case fbm:
		return geom.Clamp(0.5+fractalNoise(p.seed, u, v, period), 0, 1)
	}
	return geom.Clamp(weave(p.seed, u, v, period), 0, 1)
}

// cellHash is the output mix of SplitMix64, applied to a cell.
func cellHash(seed, x, y uint64) uint64 {
	z := seed ^ x*0x9E3779B97F4A7C15 ^ y*0xBF58476D1CE4E5B9
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

func cellValue(seed, x, y uint64) float64 {
	return float64(float64(cellHash(seed, x, y)>>11) / (1 << 53))
}

const diagonal = math.Sqrt2 / 2

var gradients = [8][2]float64{
	{1, 0}, {diagonal, diagonal}, {0, 1}, {-diagonal, diagonal},
	{-1, 0}, {-diagonal, -diagonal}, {0, -1}, {diagonal, -diagonal},
}

// gradientNoise is Perlin noise, within ±0.71.
func gradientNoise(seed uint64, u, v float64, period [2]uint64) float64 {
	x, y := uint64(u), uint64(v)
	du, dv := u-math.Floor(u), v-math.Floor(v)
	corner := func(i, j uint64) float64 {
		g := gradients[cellHash(seed, (x+i)%period[0], (y+j)%period[1])>>61]
		return float64(g[0]*(du-float64(i))) + float64(g[1]*(dv-float64(j)))
	}
	s, t := fade(du), fade(dv)
	return mix(mix(corner(0, 0), corner(1, 0), s), mix(corner(0, 1), corner(1, 1), s), t)
}

// fade rises from 0 to 1 with no slope or curvature at either end.
func fade(t float64) float64 { return float64(t * t * t * (float64(t*(float64(t*6)-15)) + 10)) }

// fractalNoise adds four octaves, each twice as fine and half as strong as the last.
func fractalNoise(seed uint64, u, v float64, period [2]uint64) (sum float64) {
	weight := 2.0 / 3
	for octave := range uint64(4) {
		sum += float64(weight * gradientNoise(cellHash(seed, octave+1, 0), u, v, period))
		u, v, weight = float64(u*2), float64(v*2), float64(weight/2)
		period = [2]uint64{2 * period[0], 2 * period[1]}
	}
	return sum
}

// weave is the height of a plain weave. A cell holds two strands each way, so over and under agree across every edge.
func weave(seed uint64, u, v float64, period [2]uint64) float64 {
	u, v = float64(u*2), float64(v*2)
	strand := func(across, along float64, count, direction uint64) float64 {
		index, side := uint64(across), across-math.Floor(across)
		roundness := math.Sqrt(max(0, float64(4*side*(1-side))))
		rise := geom.Sin(float64(math.Pi * (along + float64((index+direction)%2))))
		twist := geom.Sin(float64(2 * math.Pi * (float64(3*along) + float64(2*side))))
		shade := cellValue(seed, index%count, direction+1)
		return float64(roundness * (0.55 + float64(0.3*rise) + float64(0.06*twist) + float64(0.12*shade)))
	}
	return max(strand(u, v, 2*period[0], 0), strand(v, u, 2*period[1], 1))
}
