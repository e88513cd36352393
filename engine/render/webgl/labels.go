//go:build js && wasm

package webgl

import (
	"github.com/pitlane/pitlane/engine/render/internal/gl"
	"github.com/pitlane/pitlane/engine/render/internal/overlay"
)

// labelUnit is the texture unit of text. The shadow map and the surfaces' maps have the lower ones.
const labelUnit = 6

var quadLayout = layout{0, []int32{4, 4, 4}} // overlay.Quad

// labels is the overlay, and its part of one context.
type labels struct {
	overlay.Overlay
	buffer stream
	array  gl.VertexArray
}

func (r *Renderer) drawLabels(width, height int, pixelRatio float64) {
	l := &r.labels
	l.Lay(r.list, width, height, pixelRatio)
	l.Release(false, freeLine)
	if len(l.Quads) == 0 || !r.use(labelProgram, 0) {
		return
	}
	r.stats.UploadedBytes += fill(&l.buffer, l.Quads)
	if l.array == 0 {
		l.array = gl.CreateVertexArray()
		gl.BindVertexArray(l.array)
		quadLayout.enable(1)
		gl.BindSampler(r.using, "u_text", labelUnit)
	}
	gl.BindVertexArray(l.array)
	gl.SetEnabled(gl.DepthTest, false)
	stride := gl.SizeOf[overlay.Quad]()
	for i, line := range l.Lines {
		if line != nil && line.Texture == nil {
			line.Texture = gl.NewPixelTexture(labelUnit, line.Width, line.Height, line.Pixels())
			r.stats.UploadedBytes += 4 * line.Width * line.Height
		} else if line != nil {
			gl.BindTextureAt(labelUnit, line.Texture.(gl.Texture))
		}
		quadLayout.point(stride, i*stride)
		r.drawQuads(1)
	}
	gl.SetEnabled(gl.DepthTest, true)
}

func freeLine(texture any) { gl.DeleteTexture(texture.(gl.Texture)) }

func (l *labels) free() {
	l.Release(true, freeLine)
	gl.DeleteBuffer(l.buffer.id)
	gl.DeleteVertexArray(l.array)
}

const labelVertex = `
layout(location = 0) in vec4 a_box;
layout(location = 1) in vec4 a_color;
layout(location = 2) in vec4 a_style;
out vec2 v_at;
flat out vec2 v_size;
flat out vec4 v_color, v_style;

void main() {
	v_size = a_box.zw;
	v_at = (quadCorner() * 0.5 + 0.5) * v_size;
	v_color = a_color;
	v_style = a_style;
	gl_Position = vec4(((a_box.xy + v_at) / u_viewport * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
`

// Only a plate has a rim's width. kage/label.kage is the same shader.
const labelFragment = `
uniform sampler2D u_text;
in vec2 v_at;
flat in vec2 v_size;
flat in vec4 v_color, v_style;
out vec4 o_color;

void main() {
	vec3 color = clamp(v_color.rgb, 0.0, 1.0);
	if (v_style.z == 0.0) {
		vec4 t = texelFetch(u_text, ivec2(v_at), 0);
		float ink = max(t.r, max(t.g, t.b)), outline = (t.a - ink) * step(0.0, v_style.w);
		o_color = vec4(t.rgb * color + outline * v_style.w, ink + outline) * v_color.a;
		return;
	}
	vec2 q = abs(v_at - v_size * 0.5) - v_size * 0.5 + v_style.x;
	float inside = v_style.x - length(max(q, 0.0)) - min(max(q.x, q.y), 0.0);
	float rim = v_style.y * clamp(v_style.z + 0.5 - inside, 0.0, 1.0);
	o_color = vec4(mix(color, vec3(1.0), rim), 1.0) * v_color.a * clamp(inside + 0.5, 0.0, 1.0);
}
`
