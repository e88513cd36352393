//go:build js && wasm

package webgl

import (
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/batch"
	"github.com/pitlane/pitlane/engine/render/internal/gl"
	"github.com/pitlane/pitlane/engine/render/internal/view"
)

// mapCount is how many maps a surface has. Map i is u_map<i> in the shaders, on texture unit i + 1.
const mapCount = view.MapCount

// surfaceUniforms is the block in surfaceHeader, in the std140 layout.
type surfaceUniforms struct {
	baseColor                                           [4]float32
	emission                                            [3]float32
	cutoff                                              float32
	metallic, roughness, normalScale, occlusionStrength float32
	transforms                                          [2 * mapCount][4]float32
}

// surfaceHeader starts the fragment stages that read a surface. A map's macro is defined as its number.
const surfaceHeader = `
#ifdef COLORED
in vec4 v_color;
#endif
#ifdef SURFACE
layout(std140) uniform Surface {
	vec4 u_baseColor;
	vec3 u_emission; float u_cutoff;
	float u_metallic, u_roughness, u_normalScale, u_occlusionStrength;
	vec4 u_transforms[10];
};
uniform mediump sampler2D u_map0, u_map1, u_map2, u_map3, u_map4;
in vec2 v_uv;

vec2 mapped(int map) { return vec3(v_uv, 1.0) * mat2x3(u_transforms[2 * map].xyz, u_transforms[2 * map + 1].xyz); }

// Whether the pixel is cut away. That waits until every map is read, or its neighbours would pick the wrong mipmaps.
bool masked;

// The linear base colour, and the opacity that the alpha mode makes of its alpha.
vec4 baseColor() {
	vec4 color = u_baseColor;
#ifdef COLORED
	color *= v_color;
#endif
#ifdef BASE_COLOR_MAP
	color *= texture(u_map0, mapped(BASE_COLOR_MAP));
#endif
	masked = color.a < u_cutoff;
#ifndef BLENDED
	color.a = 1.0;
#endif
	return clamp(color, 0.0, 1.0);
}
#endif
`

// image is a texture in one use. The use settles how it is stored, and what shows until it is decoded.
type image struct {
	*render.Texture
	format gl.Enum
	blank  uint32 // 0xRRGGBBAA
}

// texture is an image on the GPU, shared by the surfaces that show it.
type texture struct {
	image
	id    gl.Texture
	users int
}

// surface is a render.Surface on the GPU, shared by the batches that show it.
type surface struct {
	source   *render.Surface
	features features
	uniforms gl.Buffer
	textures [mapCount]*texture
	users    int
}

// acquireSurface returns the copy of s. Making one starts the decoding of its images.
func (r *Renderer) acquireSurface(s *render.Surface) *surface {
	c := r.surfaces[s]
	if c == nil {
		c = r.newSurface(s)
		r.surfaces[s] = c
	}
	c.users++
	return c
}

func (r *Renderer) newSurface(s *render.Surface) *surface {
	c := &surface{source: s, features: withSurface}
	switch s.Mode {
	case render.Mask:
		c.features |= masked
	case render.Blend:
		c.features |= blended
	case render.Opaque:
	}
	if s.Unlit {
		c.features |= unlit
	}
	fraction := func(x float64) float32 { return float32(geom.Clamp(x, 0, 1)) }
	u := surfaceUniforms{
		baseColor: vec4(s.BaseColor.R, s.BaseColor.G, s.BaseColor.B, s.Alpha),
		emission:  batch.RGB(view.Emission(s)), cutoff: float32(s.Cutoff),
		metallic: fraction(s.Metallic), roughness: fraction(s.Roughness),
		normalScale: float32(s.NormalScale), occlusionStrength: fraction(s.OcclusionStrength),
	}
	const white, black, flat = 0xffffffff, 0x000000ff, 0x8080ffff
	for i, use := range [mapCount]struct {
		*render.Map
		format gl.Enum
		blank  uint32
	}{
		{&s.BaseColorMap, gl.SRGB8Alpha8, white}, {&s.MetallicRoughnessMap, gl.RGBA8, white},
		{&s.NormalMap, gl.RGBA8, flat}, {&s.OcclusionMap, gl.RGBA8, white}, {&s.EmissiveMap, gl.SRGB8Alpha8, black},
	} {
		if use.Texture == nil || s.Unlit && i > 0 {
			continue
		}
		c.features |= baseColorMap << i
		c.textures[i] = r.acquireTexture(image{use.Texture, use.format, use.blank})
		u.transforms[2*i], u.transforms[2*i+1] = view.MapRows(use.Map)
	}
	c.uniforms = staticBuffer(r, gl.UniformBuffer, []surfaceUniforms{u})
	return c
}

func (r *Renderer) acquireTexture(key image) *texture {
	t := r.textures[key]
	if t == nil {
		t = &texture{image: key, id: gl.CreateTexture()}
		r.textures[key] = t
		gl.LoadImage(t.id, key.Image, key.Name, key.format, key.blank)
		gl.SetSampling(t.id, wrapMode(key.WrapU), wrapMode(key.WrapV), key.Nearest)
	}
	t.users++
	return t
}

func wrapMode(w render.Wrap) gl.Enum {
	switch w {
	case render.Clamp:
		return gl.ClampToEdge
	case render.Mirror:
		return gl.MirroredRepeat
	default:
		return gl.Repeat
	}
}

func (r *Renderer) releaseSurface(s *surface) {
	if s.users--; s.users > 0 {
		return
	}
	if r.boundSurface == s {
		r.boundSurface = nil
	}
	gl.DeleteBuffer(s.uniforms)
	delete(r.surfaces, s.source)
	for _, t := range s.textures {
		if t == nil {
			continue
		}
		if t.users--; t.users == 0 {
			gl.DeleteTexture(t.id)
			delete(r.textures, t.image)
		}
	}
}

func (r *Renderer) bindSurface(s *surface) {
	if s == r.boundSurface {
		return
	}
	r.boundSurface = s
	gl.BindBufferBase(gl.UniformBuffer, surfaceBinding, s.uniforms)
	for i, t := range s.textures {
		if t != nil {
			gl.BindTextureAt(int32(i+1), t.id)
		}
	}
}
