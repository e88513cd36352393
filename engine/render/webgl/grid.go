//go:build js && wasm

package webgl

import "github.com/pitlane/pitlane/engine/render/internal/gl"

func (r *Renderer) drawGrid() {
	if !r.list.Grid || !r.use(gridProgram, shadowed.when(r.shadowed)|r.tinting) {
		return
	}
	gl.BindVertexArray(0)
	gl.SetEnabled(gl.PolygonOffsetFill, true)
	gl.PolygonOffset(1, 4)
	r.drawQuads(1)
	gl.SetEnabled(gl.PolygonOffsetFill, false)
}

const gridVertex = `
out vec2 v_corner, v_cells;
#ifdef SHADOWED
out vec3 v_shadow;
#endif

void main() {
	v_corner = quadCorner();
	vec2 xz = v_corner * u_gridRadius;
	v_cells = (xz + u_gridPhase) / u_gridCell;
	vec4 position = vec4(xz.x, u_gridHeight, xz.y, 1.0);
	gl_Position = u_viewProjection * position;
#ifdef SHADOWED
	v_shadow = (u_shadowProjection * position).xyz;
#endif
}
`

const gridFragment = shadowLookup + `
in vec2 v_corner, v_cells;
out vec4 o_color;

// How much of a pixel the lines at whole numbers cover. They fade out before they are dense enough for moiré.
float lines(vec2 p, vec2 perPixel) {
	vec2 cover = max(1.0 - abs(fract(p + 0.5) - 0.5) / perPixel, 0.0) * clamp(1.2 - 5.0 * perPixel, 0.0, 1.0);
	return max(cover.x, cover.y);
}

void main() {
	vec2 dx = dFdx(v_cells), dy = dFdy(v_cells);
	vec2 perPixel = sqrt(dx * dx + dy * dy) * (1.1 * max(u_pixelRatio, 1.0)) + 1e-9;
	vec3 ink = u_gridWeights *
		vec3(lines(v_cells, perPixel), lines(v_cells * 0.1, perPixel * 0.1), lines(v_cells * 0.01, perPixel * 0.01));
	vec4 floorColor = vec4(u_gridInk, 1.0) * (u_gridFill + max(ink.x, max(ink.y, ink.z)));
	float near = max(1.0 - length(v_corner), 0.0);
	o_color = mix(floorColor, vec4(0.0, 0.0, 0.0, 1.0), 0.45 * (1.0 - sunlight())) * (near * near * (3.0 - 2.0 * near));
	o_color = airOnMark(o_color, vec3(v_corner * u_gridRadius, u_gridHeight));
}
`
