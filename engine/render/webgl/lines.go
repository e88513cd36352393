//go:build js && wasm

package webgl

import (
	"github.com/pitlane/pitlane/engine/render/internal/batch"
	"github.com/pitlane/pitlane/engine/render/internal/gl"
)

// A segment's quad also reads the ends of its neighbours in the buffer, to mitre the joints.
var (
	segmentLayout = layout{0, []int32{4, 4, 4, 3}}
	beforeLayout  = layout{4, []int32{4, 4}}
	afterLayout   = layout{6, []int32{4, 4}}
)

// noSegment is the neighbour of the first and the last segment.
var noSegment = make([]batch.Segment, 1)

// drawLines draws all of the frame's lines in one call.
func (r *Renderer) drawLines(segments []batch.Segment) {
	if len(segments) == 0 || !r.use(lineProgram, r.tinting) {
		return
	}
	stride := gl.SizeOf[batch.Segment]()
	r.lineBuffer.reserve((len(segments) + 2) * stride) // the first place is never written, and so stays zero
	r.stats.UploadedBytes += gl.Write(gl.ArrayBuffer, 1, segments) + gl.Write(gl.ArrayBuffer, len(segments)+1, noSegment)
	if r.lineArray == 0 {
		r.lineArray = gl.CreateVertexArray()
		gl.BindVertexArray(r.lineArray)
		for i, l := range [...]*layout{&beforeLayout, &segmentLayout, &afterLayout} {
			l.enable(1)
			l.point(stride, i*stride)
		}
	}
	gl.BindVertexArray(r.lineArray)
	r.drawQuads(len(segments))
}

const lineVertex = `
layout(location = 0) in vec4 a_from; // each end's w is its opacity
layout(location = 1) in vec4 a_to;
layout(location = 2) in vec4 a_style; // colour and width
layout(location = 3) in vec3 a_dash; // and 1 on a plain line
layout(location = 4) in vec4 a_beforeFrom;
layout(location = 5) in vec4 a_beforeTo;
layout(location = 6) in vec4 a_afterFrom;
layout(location = 7) in vec4 a_afterTo;
out vec2 v_across; // pixels from the middle, and 1; both times w, to undo the perspective division
out float v_alpha, v_dash;
flat out vec4 v_style; // colour and half the width in pixels
flat out float v_dashed, v_plain;
out vec3 v_position;

vec4 clip(vec4 end) { return u_viewProjection * vec4(end.xyz - u_origin, 1.0); }
float pastNear(vec4 p) { return p.z + p.w; }

vec2 direction(vec4 from, vec4 to) {
	vec2 d = (to.xy / to.w - from.xy / from.w) * u_viewport;
	return dot(d, d) > 1e-12 ? normalize(d) : vec2(1.0, 0.0);
}

void main() {
	vec4 from = clip(a_from), to = clip(a_to);
	float f = pastNear(from), t = pastNear(to);
	// Cut off what is behind the near plane, where a point has no place on the screen.
	vec2 kept = vec2(f < 0.0 ? f / (f - t) : 0.0, t < 0.0 ? f / (f - t) : 1.0);
	vec4 start = f < 0.0 ? mix(from, to, kept.x) : from, end = t < 0.0 ? mix(from, to, kept.y) : to;
	vec2 corner = quadCorner(), along = direction(start, end);
	bool atEnd = corner.x > 0.0;
	vec4 here = atEnd ? end : start;

	vec4 beyond = clip(atEnd ? a_afterTo : a_beforeFrom);
	bool joined = atEnd ? a_afterFrom == a_to && a_afterTo != a_to : a_beforeTo == a_from && a_beforeFrom != a_from;
	if (joined && min(min(f, t), pastNear(beyond)) > 0.0) {
		vec2 other = atEnd ? direction(here, beyond) : direction(beyond, here);
		float turn = dot(along, other);
		if (turn > -0.5) along = (along + other) / (1.0 + turn); // a sharper mitre would be a spike
	}

	// A line thinner than a pixel is drawn a pixel wide, and fainter. The extra pixel is room for the soft edge.
	float width = a_style.w * u_pixelRatio, halfWidth = 0.5 * max(width, 1.0);
	float across = corner.y * (halfWidth + 1.0), share = atEnd ? kept.y : kept.x;
	v_across = vec2(across, 1.0) * here.w;
	v_alpha = mix(a_from.w, a_to.w, share) * min(width, 1.0);
	v_dash = mix(a_dash.x, a_dash.y, share) / u_dashPeriod;
	v_dashed = a_dash.y > 0.0 ? 1.0 : 0.0;
	v_plain = a_dash.z;
	v_position = mix(a_from.xyz, a_to.xyz, share) - u_origin;
	v_style = vec4(clamp(a_style.rgb, 0.0, 1.0), halfWidth);
	here.xy += vec2(-along.y, along.x) * (across * 2.0 * here.w) / u_viewport;
	// Pull the depth toward the camera by 1% of the distance, so that a line which lies on a surface shows.
	here.z = max(here.z - 0.01 * (here.w - here.z), -here.w);
	gl_Position = max(f, t) > 0.0 ? here : vec4(0.0, 0.0, 2.0, 1.0);
}
`

const lineFragment = `
in vec2 v_across;
in float v_alpha, v_dash;
flat in vec4 v_style;
flat in float v_dashed, v_plain;
in vec3 v_position;
out vec4 o_color;

void main() {
	float cover = clamp(v_style.w + 0.5 - abs(v_across.x / v_across.y), 0.0, 1.0);
	// A dash is the first 60% of each period.
	float dash = clamp((0.3 - abs(fract(v_dash + 0.2) - 0.5)) / max(fwidth(v_dash), 1e-6) + 0.5, 0.0, 1.0);
	o_color = vec4(v_style.rgb, 1.0) * (clamp(v_alpha, 0.0, 1.0) * cover * mix(1.0, dash, v_dashed));
	if (v_plain < 0.5) o_color = airOnMark(o_color, v_position);
}
`
