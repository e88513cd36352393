package surface

import (
	"sync"

	"github.com/pitlane/pitlane/engine/geom"
)

// rgba is a colour in linear light, with straight alpha.
type rgba [4]float64

// pixel is a colour as an image stores it.
type pixel [4]byte

func mix(a, b, t float64) float64 { return float64(a*(1-t)) + float64(b*t) }

func toByte(x float64) byte { return byte(float64(geom.Clamp(x, 0, 1)*255) + 0.5) }

// encoding converts between linear light and the bytes of a channel. Alpha is always linear.
type encoding struct {
	linear [256]float64
	// limits holds the least value that rounds to the byte after each. Searching it rounds exactly, with no power to
	// take for each pixel.
	limits [256]float64
	// starts holds the byte at each 1/encodingSteps, from where that search is a step or two.
	starts [encodingSteps + 1]byte
}

const encodingSteps = 4096

var (
	linearEncoding = sync.OnceValue(func() *encoding { return newEncoding(func(x float64) float64 { return x }) })
	srgbEncoding   = sync.OnceValue(func() *encoding { return newEncoding(srgbToLinear) })
)

func srgbToLinear(x float64) float64 {
	if x <= 0.04045 {
		return x / 12.92
	}
	return geom.Pow((x+0.055)/1.055, 2.4)
}

func newEncoding(toLinear func(float64) float64) *encoding {
	e := &encoding{}
	for i := range 255 {
		e.linear[i] = toLinear(float64(i) / 255)
		e.limits[i] = toLinear((float64(i) + 0.5) / 255)
	}
	e.linear[255], e.limits[255] = 1, 2
	var b byte
	for step := range e.starts {
		b = e.search(b, float64(step)/encodingSteps)
		e.starts[step] = b
	}
	return e
}

func (e *encoding) search(from byte, x float64) byte {
	for x >= e.limits[from] {
		from++
	}
	return from
}

func (e *encoding) encode(c rgba) (p pixel) {
	for i := range 3 {
		x := geom.Clamp(c[i], 0, 1)
		p[i] = e.search(e.starts[int(x*encodingSteps)], x)
	}
	p[3] = toByte(c[3])
	return p
}

func (e *encoding) decode(p pixel) rgba {
	return rgba{e.linear[p[0]], e.linear[p[1]], e.linear[p[2]], float64(p[3]) / 255}
}

type blend uint8

const (
	blendOver blend = iota
	blendMultiply
	blendAdd
	blendSubtract
)

var blendNames = []string{"over", "multiply", "add", "subtract"}

// composite lays top on under, with top's alpha as its coverage. Where under is transparent there is nothing to blend
// with, so top shows as it is.
func (b blend) composite(under, top rgba) rgba {
	coverage := top[3]
	if coverage == 0 {
		return under
	}
	through := float64(under[3] * (1 - coverage))
	result := rgba{3: coverage + through}
	for i := range 3 {
		color := top[i]
		switch b {
		case blendMultiply:
			color = mix(color, float64(under[i]*color), under[3])
		case blendAdd:
			color = mix(color, min(under[i]+color, 1), under[3])
		case blendSubtract:
			color = mix(color, max(under[i]-color, 0), under[3])
		}
		result[i] = (float64(color*coverage) + float64(under[i]*through)) / result[3]
	}
	return result
}
