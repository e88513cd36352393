package mesh

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

var white = geom.Color{R: 1, G: 1, B: 1}

// surfaces is the working memory of drawing.
type surfaces struct {
	shared map[render.Surface]*render.Surface
	look   render.Appearance
}

// shared returns one pointer for all equal surfaces, since only parts with the same pointer are instanced together.
func shared(w *ecs.World, surface *render.Surface) *render.Surface {
	const mostKept = 4096 // a slider makes a new one at every step
	all := ecs.Scratch[surfaces](w)
	known := all.shared[*surface]
	if known == nil {
		if all.shared == nil || len(all.shared) >= mostKept {
			all.shared = map[render.Surface]*render.Surface{}
		}
		known = new(*surface)
		all.shared[*surface] = known
	}
	return known
}

// textureOf returns nil for an image that is loading or has failed, of which the engine warns.
func textureOf(w *ecs.World, src string) *render.Texture {
	texture, _ := engine.TextureOf(w, src)
	return texture
}

// textured returns the metallic-roughness surface of a material that names an image, or else nil.
func (m *Material) textured(w *ecs.World, doubleSided bool) *render.Surface {
	if m.AlbedoTexture == "" && m.NormalTexture == "" && m.RoughnessTexture == "" && m.AmbientTexture == "" {
		return nil
	}
	laid := func(src string) render.Map {
		return render.Map{Texture: textureOf(w, src), Transform: [6]float32{0: float32(m.UScale), 3: float32(m.VScale)}}
	}
	return shared(w, &render.Surface{
		BaseColor: white, Alpha: 1, Metallic: m.Metallic, Roughness: m.Roughness.Or(1), NormalScale: 1, OcclusionStrength: 1,
		DoubleSided:  doubleSided,
		BaseColorMap: laid(m.AlbedoTexture), NormalMap: laid(m.NormalTexture),
		MetallicRoughnessMap: laid(m.RoughnessTexture), OcclusionMap: laid(m.AmbientTexture),
	})
}
