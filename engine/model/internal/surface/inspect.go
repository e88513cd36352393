package surface

import (
	"math/bits"
	"strconv"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

// Row returns the material's row in the inspect domain "materials", as JSON.
func (m *Material) Row(id uint32) string {
	return object(func(w *jsontree.Writer) {
		w.Key("id").Int(int(id))
		writeFloats(w.Key("color"), m.plain.color[:])
		w.Key("texture_bytes").Int(m.plain.texture.size())
	})
}

// SurfaceRow returns the row of an upgraded material in "surface_materials".
func (m *Material) SurfaceRow(id uint32) string {
	return object(func(w *jsontree.Writer) {
		w.Key("material").Int(int(id))
		m.factors.write(w)
		count := 0
		for _, s := range m.channels {
			count += len(s.layers)
		}
		w.Key("layers").Int(count)
	})
}

// LayerRows returns the material's rows in "surface_layers": channel by channel, bottom first.
func (m *Material) LayerRows(id uint32) (rows []string) {
	if !m.upgraded {
		return nil
	}
	for c, s := range m.channels {
		for i, l := range s.layers {
			rows = append(rows, l.row(id, channel(c), i))
		}
	}
	return rows
}

func (l *layer) row(id uint32, c channel, index int) string {
	return object(func(w *jsontree.Writer) {
		w.Key("material").Int(int(id))
		w.Key("channel").Text(channelNames[c])
		w.Key("layer").Text(l.name)
		w.Key("index").Int(index)
		l.image.writeSize(w)
		l.writeSettings(w)
		w.Key("has_mask").Bool(l.mask != nil)
		w.Key("mip_levels").Int(l.mipLevels())
		l.pattern.write(w.Key("pattern"))
	})
}

// mipLevels counts the halvings down to one pixel. They are never drawn: a renderer makes its own.
func (l *layer) mipLevels() int {
	if !l.mips {
		return 0
	}
	return bits.Len(uint(max(l.image.width, l.image.height()))) - 1
}

// What follows is written in the spelling of the operations.

func (r *raster) writeSize(w *jsontree.Writer) {
	w.Key("width").Int(r.width)
	w.Key("height").Int(r.height())
}

func (l *layer) writeSettings(w *jsontree.Writer) {
	w.Key("opacity").Float(l.opacity)
	w.Key("visible").Bool(l.visible)
	w.Key("blend").Text(blendNames[l.blend])
}

func (f *factors) write(w *jsontree.Writer) {
	writeFloats(w.Key("base_color"), f.baseColor[:])
	w.Key("metallic").Float(f.metallic)
	w.Key("roughness").Float(f.roughness)
	w.Key("normal_scale").Float(f.normalScale)
	w.Key("occlusion_strength").Float(f.occlusionStrength)
	writeFloats(w.Key("emissive"), f.emissive[:])
	w.Key("emissive_strength").Float(f.emissiveStrength)
	w.Key("alpha").Text(alphaNames[f.alpha])
	w.Key("alpha_cutoff").Float(f.alphaCutoff)
	w.Key("double_sided").Bool(f.doubleSided)
	f.fur.write(w.Key("fur"))
	if f.shading != nil {
		f.shading.write(w.Key("shading"))
	}
}

func (f *fur) write(w *jsontree.Writer) {
	if f == nil {
		w.Raw("null")
		return
	}
	w.Object(func() {
		w.Key("length").Float(f.length)
		w.Key("density").Float(f.density)
		w.Key("scale").Float(f.scale)
		w.Key("seed").Int(int(f.seed))
	})
}

func (s *shading) write(w *jsontree.Writer) {
	w.Object(func() {
		w.Key("clearcoat").Float(s.clearcoat)
		w.Key("flake").Float(s.flake)
		w.Key("rim").Float(s.rim)
		w.Key("wind").Float(s.wind)
		w.Key("plate").Float(s.plate)
		w.Key("impostor").Float(s.impostor)
	})
}

func (p *pattern) write(w *jsontree.Writer) {
	if p == nil {
		w.Raw("null")
		return
	}
	w.Object(func() {
		w.Key("kind").Text(patternNames[p.kind])
		writeFloats(w.Key("color_a"), p.colorA[:])
		writeFloats(w.Key("color_b"), p.colorB[:])
		writeFloats(w.Key("scale"), p.scale[:])
		w.Key("seed").Text(strconv.FormatUint(p.seed, 10))
	})
}

func object(fill func(w *jsontree.Writer)) string {
	var w jsontree.Writer
	w.Object(func() { fill(&w) })
	return string(w.Bytes)
}

func writeFloats(w *jsontree.Writer, values []float64) {
	w.Array(func() {
		for _, value := range values {
			w.Float(value)
		}
	})
}
