package ebiten

import (
	"image"
	"math/bits"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/batch"
	"github.com/pitlane/pitlane/engine/render/internal/texture"
	"github.com/pitlane/pitlane/engine/render/internal/view"
)

// surfaceUniforms is a surface's variables in kage/paint.kage.
type surfaceUniforms struct {
	baseColor, emission, finish [4]float32
	maps                        [view.MapCount]struct{ place, u, v, style [4]float32 }
}

// surface is a render.Surface, ready to draw with.
type surface struct {
	features features
	uniforms surfaceUniforms
	sheet    *sheet
	used     bool
}

// sheet is a set of maps on the GPU, shared by the surfaces that show it.
type sheet struct {
	set    texture.Set
	image  *ebiten.Image // nil if there are no maps
	places [view.MapCount]image.Rectangle
	users  int
}

// trackSurfaces prepares the store's surfaces, in view or not, and frees those that have gone.
func (r *Renderer) trackSurfaces(store *batch.Store) {
	for _, b := range store.Batches {
		s := view.SurfaceOf(&b.Key)
		if s == nil {
			continue
		}
		c := r.surfaces[s]
		if c == nil {
			c = r.newSurface(s)
			r.surfaces[s] = c
		}
		c.used = true
	}
	for s, c := range r.surfaces {
		if !c.used {
			delete(r.surfaces, s)
			r.release(c.sheet)
		}
		c.used = false
	}
}

func (r *Renderer) newSurface(s *render.Surface) *surface {
	fraction := func(x float64) float32 { return float32(geom.Clamp(x, 0, 1)) }
	withFourth := func(c geom.Color, w float64) [4]float32 { return view.Vec4(geom.Vec3{X: c.R, Y: c.G, Z: c.B}, w) }
	c := &surface{
		features: withSurface | masked.when(s.Mode == render.Mask) | blended.when(s.Mode == render.Blend) | unlit.when(s.Unlit),
		uniforms: surfaceUniforms{
			baseColor: withFourth(s.BaseColor, s.Alpha), emission: withFourth(view.Emission(s), s.Cutoff),
			finish: [4]float32{fraction(s.Metallic), fraction(s.Roughness), float32(s.NormalScale), fraction(s.OcclusionStrength)},
		},
	}
	var set texture.Set
	for i, m := range view.Maps(s) {
		if i == 0 || !s.Unlit {
			set[i] = m.Texture
		}
	}
	c.sheet = r.acquire(set)
	for i, m := range view.Maps(s) {
		at, to := c.sheet.places[i], &c.uniforms.maps[i]
		if at.Empty() {
			continue
		}
		c.features |= baseColorMap << i
		to.place = [4]float32{float32(at.Min.X), float32(at.Min.Y), float32(at.Dx()), float32(at.Dy())}
		to.u, to.v = view.MapRows(m)
		to.u[3], to.v[3] = float32(m.Texture.WrapU), float32(m.Texture.WrapV)
		if m.Texture.Nearest {
			to.style[0] = 1
		}
		to.style[1] = float32(bits.Len(uint(max(at.Dx(), at.Dy()))) - 1)
	}
	if last := view.MapCount - 1; set[last] != nil && c.sheet.places[last].Empty() {
		clear(c.uniforms.emission[:3]) // without its map, all of the surface would glow
	}
	return c
}

func (r *Renderer) acquire(set texture.Set) *sheet {
	s := r.sheets[set]
	if s == nil {
		decoded := texture.NewSheet(set, r.warn)
		s = &sheet{set: set, places: decoded.Places}
		if img := decoded.Image; img != nil {
			s.image = newImage(img.Rect.Size())
			s.image.WritePixels(img.Pix)
		}
		r.sheets[set] = s
	}
	s.users++
	return s
}

func (r *Renderer) release(s *sheet) {
	if s.users--; s.users == 0 {
		free(s.image)
		delete(r.sheets, s.set)
	}
}
