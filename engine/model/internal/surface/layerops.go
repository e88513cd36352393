package surface

import (
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"github.com/pitlane/pitlane/engine/model/internal/args"
)

const maxStrokePoints = 256

// target is the layer that an operation names.
type target struct {
	channel channel
	name    string
}

func readTarget(f *args.Fields) target {
	return target{readChoice[channel](f.Need("channel"), channelNames), f.Need("layer").Name()}
}

// editStack runs change on a copy of the channel's layers, with the index of the target, which must exist.
func (t target) editStack(change func(m *Material, layers []layer, index int) ([]layer, error)) Edit {
	return func(m *Material) (*Material, error) {
		s := m.channels[t.channel]
		index := s.index(t.name)
		if index < 0 {
			return nil, t.missingFrom(s)
		}
		layers, err := change(m, slices.Clone(s.layers), index)
		if err != nil {
			return nil, err
		}
		return m.withLayers(t.channel, layers), nil
	}
}

// editLayer runs change on a copy of the target.
func (t target) editLayer(change func(m *Material, l *layer) error) Edit {
	return t.editStack(func(m *Material, layers []layer, index int) ([]layer, error) {
		return layers, change(m, &layers[index])
	})
}

func (t target) missingFrom(s stack) error {
	hint := "surface_layer adds one"
	if len(s.layers) > 0 {
		names := make([]string, len(s.layers))
		for i, l := range s.layers {
			names[i] = strconv.Quote(l.name)
		}
		hint = "it has " + strings.Join(names, ", ")
	}
	return args.Errorf(args.Invalid, "layer", "channel %s has no layer %q; %s", channelNames[t.channel], t.name, hint)
}

// checkGrowth refuses more bytes of layers than the material has room for.
func (m *Material) checkGrowth(field string, bytes int) error {
	if total := m.withFactors(m.factors).Bytes() + bytes; total > maxMaterialBytes {
		return args.Errorf(args.OverBudget, field, "would bring the material's images to %d bytes decoded, over the limit of %d MiB", total, maxMaterialBytes>>20)
	}
	return nil
}

// source is an image whose size is known, and whose pixels are not yet allocated.
type source struct {
	width, height int
	load          func() (*raster, error)
}

func readSource(f *args.Fields, c channel) source {
	if value, given := f.Maybe("png_hex"); given {
		for _, key := range []string{"width", "height", "color", "rgba_hex"} {
			if f.Has(key) {
				f.Refuse(key, "cannot be given with png_hex, which has its own size and pixels")
			}
		}
		return readPNG(value)
	}
	width, height := readSize(f)
	color, colored := f.Maybe("color")
	if value, given := f.Maybe("rgba_hex"); given {
		if colored {
			f.Refuse("color", "cannot be given with rgba_hex")
		}
		digits := readHex(value)
		return source{width, height, func() (*raster, error) {
			if err := digits.checkLength("rgba_hex", width, height, 4); err != nil {
				return nil, err
			}
			return rasterOfBytes(width, height, digits.bytes()), nil
		}}
	}
	fill := defaultFill[c]
	if colored {
		if fill = c.encoding().encode(color.RGBA()); fill == defaultFill[c] {
			color.MarkDefault()
		}
	}
	return source{width, height, func() (*raster, error) { return filledRaster(width, height, fill[:]...), nil }}
}

func readPNG(value args.Value) source {
	digits := string(readHex(value))
	width, height, err := pngSize(hex.NewDecoder(strings.NewReader(digits)))
	if err != nil {
		value.Fail(args.Invalid, "%v", err)
	} else if max(width, height) > maxImageSide {
		value.Fail(args.OverBudget, "is %d×%d, over the image limit of %d pixels a side", width, height, maxImageSide)
	}
	return source{width, height, func() (*raster, error) {
		image, err := decodePNG(hex.NewDecoder(strings.NewReader(digits)))
		if err != nil {
			return nil, args.Errorf(args.Invalid, "png_hex", "%v", err)
		}
		return image, nil
	}}
}

// readMaskHex returns nil for null.
func readMaskHex(value args.Value) *hexText {
	if value.Null() {
		return nil
	}
	return new(readHex(value))
}

func (l *layer) setMask(digits *hexText) error {
	if digits == nil {
		l.mask = nil
		return nil
	}
	if err := digits.checkLength("mask_hex", l.image.width, l.image.height(), 1); err != nil {
		return err
	}
	l.mask = rasterOfBytes(l.image.width, l.image.height(), digits.bytes())
	return nil
}

func readLayer(f *args.Fields) Edit {
	t := readTarget(f)
	image := readSource(f, t.channel)
	mask := readMaskHex(f.Or("mask_hex", "null"))
	settings := layer{
		name:    t.name,
		opacity: f.Or("opacity", "1").Unit(),
		blend:   readChoice[blend](f.Or("blend", `"over"`), blendNames),
		visible: f.Or("visible", "true").Bool(),
	}
	return func(m *Material) (_ *Material, err error) {
		s := m.channels[t.channel]
		layers, index := slices.Clone(s.layers), s.index(t.name)
		if index < 0 {
			if len(layers) == maxLayers {
				return nil, args.Errorf(args.OverBudget, "layer", "channel %s is at the limit of %d layers", channelNames[t.channel], maxLayers)
			}
			layers, index = append(layers, layer{}), len(layers)
		}
		l := &layers[index]
		growth := 4*image.width*image.height - l.image.size() - l.mask.size()
		if mask != nil {
			growth += image.width * image.height
		}
		if err := m.checkGrowth("layer", growth); err != nil {
			return nil, err
		}
		*l = settings
		if l.image, err = image.load(); err != nil {
			return nil, err
		}
		if err := l.setMask(mask); err != nil {
			return nil, err
		}
		return m.withLayers(t.channel, layers), nil
	}
}

func readRemoveLayer(f *args.Fields) Edit {
	return readTarget(f).editStack(func(_ *Material, layers []layer, index int) ([]layer, error) {
		return slices.Delete(layers, index, index+1), nil
	})
}

func readMoveLayer(f *args.Fields) Edit {
	t, to := readTarget(f), int(f.Need("index").Uint32())
	return t.editStack(func(_ *Material, layers []layer, from int) ([]layer, error) {
		if to >= len(layers) {
			return nil, args.Errorf(args.Invalid, "index", "must be from 0, the bottom, to %d, the top, not %d", len(layers)-1, to)
		}
		moved := layers[from]
		return slices.Insert(slices.Delete(layers, from, from+1), to, moved), nil
	})
}

func (m *Material) checkRoomForMask(field string, l *layer) error {
	return m.checkGrowth(field, l.image.size()/4-l.mask.size())
}

func readMask(f *args.Fields) Edit {
	t, mask := readTarget(f), readMaskHex(f.Need("mask_hex"))
	return t.editLayer(func(m *Material, l *layer) error {
		if err := m.checkRoomForMask("mask_hex", l); err != nil && mask != nil {
			return err
		}
		return l.setMask(mask)
	})
}

func readMips(f *args.Fields) Edit {
	return readTarget(f).editLayer(func(_ *Material, l *layer) error {
		l.mips = max(l.image.width, l.image.height()) > 1
		return nil
	})
}

func readPattern(f *args.Fields) Edit {
	t, fields := readTarget(f), f.Need("pattern").Object()
	p := &pattern{
		kind:   readChoice[patternKind](fields.Need("kind"), patternNames),
		colorA: fields.Need("color_a").RGBA(),
		colorB: fields.Need("color_b").RGBA(),
		seed:   fields.Or("seed", `"0"`).ID(),
	}
	fields.Or("scale", "[8,8]").Fill(p.scale[:], func(v args.Value) float64 { return v.PositiveUpTo(4096) })
	return t.editLayer(func(_ *Material, l *layer) error {
		l.image, l.pattern = p.draw(l.image.width, l.image.height(), t.channel.encoding()), p
		return nil
	})
}

func readStroke(f *args.Fields) Edit {
	t := readTarget(f)
	b := brush{
		points:   args.List(f.Need("points"), 1, maxStrokePoints, readUV),
		radius:   f.Need("radius").Positive(),
		hardness: f.Or("hardness", "0.5").Unit(),
	}
	color, opacity := rgba(f.Need("color").RGBA()), f.Or("opacity", "1").Unit()
	if f.Or("mask", "false").Bool() {
		return t.editLayer(func(m *Material, l *layer) error {
			if err := m.checkRoomForMask("mask", l); err != nil {
				return err
			}
			if l.mask == nil {
				l.mask = filledRaster(l.image.width, l.image.height(), 255)
			}
			l.mask = b.paint(l.mask, func(value []byte, strength float64) {
				value[0] = toByte(mix(float64(value[0])/255, color[0], float64(strength*opacity)))
			})
			return nil
		})
	}
	return t.editLayer(func(_ *Material, l *layer) error {
		e := t.channel.encoding()
		l.pattern = nil
		l.image = b.paint(l.image, func(value []byte, strength float64) {
			top := color
			top[3] = float64(color[3] * opacity * strength)
			*(*pixel)(value) = e.encode(blendOver.composite(e.decode(pixel(value)), top))
		})
		return nil
	})
}
