//go:build js && wasm

package webgl

import (
	"github.com/pitlane/pitlane/engine/render/internal/gl"
	"github.com/pitlane/pitlane/engine/render/internal/view"
)

const leastMapSize = 16

// shadowMap is a square depth texture that compares as it is sampled. It stays bound to texture unit 0.
type shadowMap struct {
	texture gl.Texture
	target  gl.Framebuffer
	size    int
}

// bind makes the map the target of drawing, at the given size.
func (m *shadowMap) bind(size int) {
	side := int32(size)
	if size == m.size {
		gl.BindFramebuffer(m.target, side, side)
		return
	}
	m.free()
	m.target, m.size = gl.CreateFramebuffer(), size
	gl.BindFramebuffer(m.target, side, side)
	m.texture = attach(gl.DepthAttachment, gl.DepthComponent24, side, side)
	gl.TexParameter(gl.TextureCompareMode, gl.CompareRefToTexture)
}

func (m *shadowMap) free() {
	gl.DeleteFramebuffer(m.target)
	gl.DeleteTexture(m.texture)
}

// fitShadow aims the sun's view. It returns the map's size, or 0 when no sun casts or nothing receives.
func (r *Renderer) fitShadow() int {
	sun := r.lights.Caster
	if sun == nil || !view.Receives(r.list) {
		return 0
	}
	size := max(min(sun.ShadowMapSize, r.maxTextureSize), leastMapSize)
	r.shadow.Fit(&r.view, sun, size)
	return size
}

// drawShadowMap draws the casters that the sun sees, and sets r.shadowed if there are any.
func (r *Renderer) drawShadowMap(size int) {
	r.shadowed = false
	if size == 0 {
		return
	}
	for _, c := range r.batches {
		if casts := c.Cast || r.list.ShadowAll; !casts || !r.cull(c, &r.shadow.Frustum) || !r.useFor(c, casterProgram, c.casting()) {
			continue
		}
		if !r.shadowed {
			r.shadowed = true
			r.shadowMap.bind(size)
			gl.Clear(gl.DepthBufferBit)
			// With the receiver's step along its normal, this keeps a surface from shadowing itself.
			gl.SetEnabled(gl.PolygonOffsetFill, true)
			gl.PolygonOffset(1, 16)
		}
		r.drawRuns(c)
	}
	gl.SetEnabled(gl.PolygonOffsetFill, false)
}
