package surface

import (
	"encoding/hex"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

// Operations returns operations, as JSON, that build a material with the same digest in a document that lacks it.
// A painted layer is written as a PNG, so their size does not grow with the strokes behind it.
func (m *Material) Operations(id uint32) []string {
	r := recipe{material: id}
	r.add("material", func(w *jsontree.Writer) { writeFloats(w.Key("color"), m.plain.color[:]) })
	if m.plain.texture != nil {
		r.add("texture_solid", func(w *jsontree.Writer) {
			m.plain.texture.writeSize(w)
			writeBytes(w.Key("color"), m.plain.fill)
		})
	}
	for _, d := range m.plain.discs {
		r.add("paint_texture", func(w *jsontree.Writer) {
			writeFloats(w.Key("center"), d.center[:])
			w.Key("radius").Float(d.radius)
			writeBytes(w.Key("color"), d.color)
		})
	}
	if !m.upgraded {
		return r.operations
	}
	// Upgrading by this operation never holds the plain texture twice, which the working memory may not have room for.
	if m.plain.texture != nil {
		r.addForLayer("surface_remove_layer", baseColor, legacyLayer, func(*jsontree.Writer) {})
	}
	r.add("surface_material", m.factors.write)
	for c, s := range m.channels {
		for _, l := range s.layers {
			r.addLayer(channel(c), l)
		}
	}
	return r.operations
}

// TextBound is at least the size of [Material.Operations], with their indentation. It encodes no image.
func (m *Material) TextBound() int {
	const perDisc, perRecipe = 256, 4 << 10 // a layer's operations or the material's own, without any hex
	size := perRecipe + perDisc*len(m.plain.discs)
	for _, s := range m.channels {
		for _, l := range s.layers {
			if size += perRecipe + 2*l.mask.size(); l.pattern == nil {
				size += 2 * l.image.pngBound()
			}
		}
	}
	return size
}

type recipe struct {
	material   uint32
	operations []string
}

func (r *recipe) add(op string, fill func(w *jsontree.Writer)) {
	r.operations = append(r.operations, object(func(w *jsontree.Writer) {
		w.Key("op").Text(op)
		w.Key("material").Int(int(r.material))
		fill(w)
	}))
}

func (r *recipe) addForLayer(op string, c channel, name string, fill func(w *jsontree.Writer)) {
	r.add(op, func(w *jsontree.Writer) {
		w.Key("channel").Text(channelNames[c])
		w.Key("layer").Text(name)
		fill(w)
	})
}

func (r *recipe) addLayer(c channel, l layer) {
	r.addForLayer("surface_layer", c, l.name, func(w *jsontree.Writer) {
		l.writeSettings(w)
		if l.pattern != nil {
			l.image.writeSize(w)
		} else if fill, uniform := l.image.uniform(); uniform {
			l.image.writeSize(w)
			color := c.encoding().decode(fill)
			writeFloats(w.Key("color"), color[:])
		} else {
			w.Key("png_hex").Text(hex.EncodeToString(l.image.png()))
		}
		if l.mask != nil {
			digits := make([]byte, 0, 2*l.mask.size())
			for _, row := range l.mask.rows {
				digits = hex.AppendEncode(digits, row.bytes)
			}
			w.Key("mask_hex").Text(string(digits))
		}
	})
	if l.pattern != nil {
		r.addForLayer("surface_pattern", c, l.name, func(w *jsontree.Writer) { l.pattern.write(w.Key("pattern")) })
	}
	if l.mips {
		r.addForLayer("surface_mips", c, l.name, func(*jsontree.Writer) {})
	}
}

func writeBytes(w *jsontree.Writer, color pixel) {
	w.Array(func() {
		for _, b := range color[:3] {
			w.Int(int(b))
		}
	})
}
