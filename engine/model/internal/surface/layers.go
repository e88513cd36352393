package surface

import (
	"slices"
	"sync"

	"github.com/pitlane/pitlane/engine/internal/gltf"
)

type channel uint8

const (
	baseColor channel = iota
	metallicRoughness
	normal
	occlusion
	emissive
	channelCount
)

var channelNames = []string{"base_color", "metallic_roughness", "normal", "occlusion", "emissive"}

// defaultFill is the colour of a new layer.
var defaultFill = [channelCount]pixel{
	baseColor:         {255, 255, 255, 255},
	metallicRoughness: {255, 255, 255, 255},
	normal:            {128, 128, 255, 255},
	occlusion:         {255, 255, 255, 255},
	emissive:          {0, 0, 0, 255},
}

func (c channel) encoding() *encoding {
	if c == baseColor || c == emissive {
		return srgbEncoding()
	}
	return linearEncoding()
}

type layer struct {
	name    string
	image   *raster
	mask    *raster // nil lets everything through
	opacity float64
	blend   blend
	visible bool
	mips    bool
	pattern *pattern // what drew the image, until it is painted over
}

func plainLayer(name string, image *raster) layer {
	return layer{name: name, image: image, opacity: 1, visible: true}
}

// stack is the layers of one channel, bottom first. The zero stack has none.
type stack struct {
	layers []layer
	// texture flattens on first use. Changing the factors or another channel keeps the result.
	texture func() *gltf.Texture
}

func newStack(c channel, layers []layer) stack {
	return stack{layers, sync.OnceValue(func() *gltf.Texture { return flatten(c, layers) })}
}

func (s stack) index(name string) int {
	return slices.IndexFunc(s.layers, func(l layer) bool { return l.name == name })
}

// flattened returns nil when no layer is visible.
func (s stack) flattened() *gltf.Texture {
	if len(s.layers) == 0 {
		return nil
	}
	return s.texture()
}

func flatten(c channel, layers []layer) *gltf.Texture {
	layers = slices.DeleteFunc(slices.Clone(layers), func(l layer) bool { return !l.visible })
	if len(layers) == 0 {
		return nil
	}
	var width, height int
	for _, l := range layers {
		width, height = max(width, l.image.width), max(height, l.image.height())
	}
	// glTF reads alpha in the base colour alone. In the others, black would make an uncovered pixel a mirror or a hole.
	var uncovered pixel
	if c != baseColor {
		copy(uncovered[:3], defaultFill[c][:])
	}
	e, colors := c.encoding(), make([]rgba, width)
	return &gltf.Texture{Image: encodePNG(width, height, func(y int, row []byte) {
		clear(colors)
		for _, l := range layers {
			l.compositeRow(colors, nearest(y, height, l.image.height()), e)
		}
		for x, color := range colors {
			p := uncovered
			if color[3] > 0 {
				p = e.encode(color)
			}
			*(*pixel)(row[4*x:]) = p
		}
	})}
}

// compositeRow lays the layer's row y, stretched to fit, on colors.
func (l *layer) compositeRow(colors []rgba, y int, e *encoding) {
	row := l.image.rows[y]
	for i := range colors {
		x := i
		if l.image.width != len(colors) {
			x = nearest(i, len(colors), l.image.width)
		}
		top := e.decode(row.pixel(x))
		top[3] = float64(top[3] * l.opacity)
		if l.mask != nil {
			top[3] = top[3] * float64(l.mask.rows[y].bytes[x]) / 255
		}
		colors[i] = l.blend.composite(colors[i], top)
	}
}
