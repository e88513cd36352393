//go:build js && wasm

package webgl

import (
	"github.com/pitlane/pitlane/engine/render/internal/gl"
	"github.com/pitlane/pitlane/engine/render/internal/view"
)

// glowUnit is the texture unit of the image that is being blurred. web/runtime/gl-images.js has the next.
const glowUnit = labelUnit + 1

// glow is the images that halos are made in: the emission, at twice the size, and then one for each way of blurring.
type glow struct {
	width, height int
	images        [3]gl.Texture
	targets       [3]gl.Framebuffer
	depth         gl.Texture
}

func (g *glow) free() {
	for i := range g.images {
		gl.DeleteFramebuffer(g.targets[i])
		gl.DeleteTexture(g.images[i])
	}
	gl.DeleteTexture(g.depth)
	*g = glow{}
}

// bind makes image i the target of drawing, and makes the image if it is missing.
func (g *glow) bind(i int) {
	width, height := int32(g.width), int32(g.height)
	if i == 0 {
		width, height = 2*width, 2*height
	}
	fresh := g.targets[i] == 0
	if fresh {
		g.targets[i] = gl.CreateFramebuffer()
	}
	gl.BindFramebuffer(g.targets[i], width, height)
	if fresh {
		g.images[i] = attach(gl.ColorAttachment, gl.RGBA8, width, height)
	}
	if fresh && i == 0 {
		g.depth = attach(gl.DepthAttachment, gl.DepthComponent24, width, height)
	}
}

// attach gives the bound framebuffer a new texture, which it leaves bound to unit 0.
func attach(as, format gl.Enum, width, height int32) gl.Texture {
	t := gl.CreateTexture()
	gl.BindTexture(t)
	gl.TexStorage(format, width, height)
	gl.TexParameter(gl.TextureMinFilter, gl.Linear)
	gl.TexParameter(gl.TextureMagFilter, gl.Linear)
	gl.TexParameter(gl.TextureWrapS, gl.ClampToEdge)
	gl.TexParameter(gl.TextureWrapT, gl.ClampToEdge)
	gl.FramebufferTexture(as, t)
	return t
}

// blurEmission draws the parts small, in their emissive colours alone, and blurs that. It leaves the state as it was.
func (r *Renderer) blurEmission(blended []view.Item) {
	g := &r.glow
	if width, height := r.air[0].GlowSize(); width != g.width || height != g.height {
		g.free()
		g.width, g.height = width, height
	}
	if g.width == 0 {
		return
	}
	g.bind(0)
	gl.ClearColor(0, 0, 0, 0)
	gl.Clear(gl.ColorBufferBit | gl.DepthBufferBit)
	r.emitting = true
	r.drawSolids()
	gl.DepthMask(false)
	gl.SetEnabled(gl.Blend, true)
	r.drawBlended(blended)
	r.emitting = false
	gl.SetEnabled(gl.Blend, false)
	for i := range 2 {
		g.bind(i + 1)
		r.spread(i, blurProgram, turned.when(i == 1))
	}
	gl.DepthMask(true)
	gl.BindTexture(r.shadowMap.texture) // a new image takes its unit
}

// drawGlow screens the halos over the picture, so that what is bright already keeps its colour.
func (r *Renderer) drawGlow() {
	if r.glow.width > 0 {
		gl.BlendFunc(gl.One, gl.OneMinusSrcColor)
		r.spread(2, haloProgram, 0)
		gl.BlendFunc(gl.One, gl.OneMinusSrcAlpha)
	}
}

// spread covers the target with a program that reads one of the glow's images.
func (r *Renderer) spread(image int, kind programKind, f features) {
	if r.use(kind, f|withAir) {
		gl.BindTextureAt(glowUnit, r.glow.images[image])
		gl.BindVertexArray(0)
		r.drawQuads(1)
	}
}

// emissionOnly is a part's shading for the glow. What does not emit is black, and so hides what does.
const emissionOnly = `
vec3 highlight(vec3 toward, float facing, vec3 color, vec3 glint) { return vec3(0.0); }

void main() {
	vec3 color = v_emissive;
	float alpha = v_diffuse.a;
#ifdef SURFACE
	alpha *= baseColor().a;
#ifndef UNLIT
	vec3 emission = u_emission;
#ifdef EMISSIVE_MAP
	emission *= texture(u_map4, mapped(EMISSIVE_MAP)).rgb;
#endif
	color += display(emission);
#endif
#endif
#ifdef MASKED
	if (masked) discard;
#endif
	color /= max(brightest(color), 1.0);
#ifdef AIR
	float seen = airVisibility(v_position);
	color *= seen * airPresence(seen);
#endif
	o_color = vec4(color, 1.0) * alpha;
}
`

const coverVertex = `
out vec2 v_at;

void main() {
	v_at = quadCorner() * 0.5 + 0.5;
	gl_Position = vec4(quadCorner(), -1.0, 1.0);
}
`

const glowHeader = `
uniform mediump sampler2D u_glow;
in vec2 v_at;
out vec4 o_color;
`

// blurFragment blurs one way: a tight bell within a wide one. kage/glow.kage has the same.
const blurFragment = glowHeader + `
void main() {
#ifdef TURNED
	vec2 texel = vec2(0.0, 1.0 / airGlow.y);
#else
	vec2 texel = vec2(1.0 / airGlow.x, 0.0);
#endif
	vec4 sum = vec4(0.0);
	for (float i = -floor(airGlow.z); i <= airGlow.z; i++) {
		float x = i / airGlow.z;
		sum += vec4(textureLod(u_glow, v_at + texel * i, 0.0).rgb, 1.0) * (exp(-4.5 * x * x) + exp(-30.0 * x * x));
	}
	o_color = sum / sum.a;
}
`

// A halo has as much alpha as it needs to show over a transparent background.
const haloFragment = glowHeader + `
void main() {
	vec3 halo = 1.0 - exp(-texture(u_glow, v_at).rgb * airGlow.w);
	o_color = vec4(halo, max(halo.r, max(halo.g, halo.b)));
}
`
