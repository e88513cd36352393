//go:build js && wasm

package webgl

import (
	"github.com/pitlane/pitlane/engine/render/internal/gl"
	"github.com/pitlane/pitlane/engine/render/internal/view"
)

// uploadAir sends the atmosphere, in frames that have one.
func (r *Renderer) uploadAir() {
	a := &r.air[0]
	r.tinting = withAir.when(a.Tints())
	if width, _ := a.GlowSize(); width == 0 && r.tinting == 0 && !a.Paints() {
		return
	}
	if r.airBuffer == 0 {
		r.airBuffer = gl.CreateBuffer()
		gl.BindBufferBase(gl.UniformBuffer, airBinding, r.airBuffer)
		gl.BufferData(gl.UniformBuffer, int32(gl.SizeOf[view.Air]()), gl.DynamicDraw)
	}
	gl.BindBuffer(gl.UniformBuffer, r.airBuffer)
	r.stats.UploadedBytes += gl.Write(gl.UniformBuffer, 0, r.air[:])
}

// drawSky paints the background where no solid is.
func (r *Renderer) drawSky() {
	if r.air[0].Paints() && r.use(skyProgram, withAir) {
		gl.BindVertexArray(0)
		r.drawQuads(1)
	}
}

// airFunctions is the arithmetic of the atmosphere, which kage/air.kage repeats. Positions are relative to the camera.
// An effect's source shares a shader with it, so every name starts with "air".
const airFunctions = `
#ifdef AIR
// See view.Air.
layout(std140) uniform Air { vec4 airFog, airFalloff, airTone, airClear, airZenith, airHorizon, airGround, airSun, airToSun, airGlow; };

float airVisibility(vec3 position) {
	float d = length(position), x = d * airFalloff.x;
	if (airFog.w < 1.5) return airFog.w < 0.5 ? 1.0 : clamp((airFalloff.y - d) * airFalloff.x, 0.0, 1.0);
	return exp(airFog.w < 2.5 ? -x : -x * x);
}

// How much of a thing is left as it melts into the background. At 0 it can be culled, and nothing changes.
float airPresence(float seen) { return smoothstep(0.01, 0.2, seen); }

// Permutes whole numbers. Every step is exact in 32 bits, so every GPU shows the same stars.
vec3 airShuffle(vec3 x) { return floor(mod((34.0 * x + 10.0) * x + 0.5, 289.0)); }

// The sky is a cube of cells, of which some hold a star.
vec3 airStars(vec3 ray) {
	vec3 size = abs(ray), p = ray / max(size.x, max(size.y, size.z)) * 28.5, cell = floor(p);
	vec3 dice = airShuffle(airShuffle(airShuffle(cell.xyz + 40.0) + cell.yzx) + cell.zxy);
	dice = (airShuffle(abs(dice - dice.yzx)) + 0.5) / 289.0;
	vec3 star = cell + 0.5 + (dice - 0.5) * 0.7 * step(abs(cell + 0.5), vec3(28.0));
	// Cells crowd together toward the corners, so fewer hold a star there.
	float rank = fract(dot(dice, vec3(17.0, 29.0, 43.0))) * dot(star, star) / (800.0 * airHorizon.w), bright = max(1.0 - rank, 0.0);
	bright *= bright * bright;
	float off = length(normalize(star) - ray) / (airFalloff.z * (0.55 + 0.45 * bright));
	return mix(vec3(0.7, 0.8, 1.0), vec3(1.0, 0.9, 0.75), dice.y) * (step(rank, 1.0) * (0.2 + bright) * exp(-off * off));
}

// The background along a unit ray. sharp is the share of the sun's disc and of the stars that shows.
vec4 airBackground(vec3 ray, float sharp) {
	if (airZenith.w < 0.5) return airClear;
	vec3 color = mix(airHorizon.rgb, ray.y > 0.0 ? airZenith.rgb : airGround.rgb, smoothstep(0.0, 1.0, max(ray.y / 0.6, ray.y / -0.4)));
	float c = clamp(dot(ray, airToSun.xyz), 1e-6, 1.0), haze = c * c * c;
	haze *= haze * (1.0 - smoothstep(0.0, 0.25, abs(ray.y)));
	color += airSun.rgb * (1.6 * sharp * smoothstep(airSun.w, 1.0, c) + 0.55 * (pow(c, airToSun.w) + haze));
	if (airHorizon.w > 0.0) {
		float dark = max(1.0 - dot(color, vec3(0.6, 1.2, 0.2)), 0.0);
		color += airStars(ray) * (sharp * dark * max(airGround.w, smoothstep(0.02, 0.2, ray.y)));
	}
	return vec4(color, 1.0);
}

// Grades a premultiplied colour, which may be brighter than its alpha. ACES is Stephen Hill's fit.
vec4 airGrade(vec4 color) {
	if (airTone.x < 0.5) return color;
	float cover = max(clamp(max(color.r, max(color.g, color.b)), color.a, 1.0), 1e-6);
	vec3 c = pow(max(color.rgb / cover, 1e-6), vec3(2.2)) * airTone.y;
	if (airTone.x > 2.5) {
		c = mat3(0.59719, 0.076, 0.0284, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777) * c;
		c = (c * (c + 0.0245786) - 0.0000905) / (c * (0.983729 * c + 0.432951) + 0.238081);
		c = mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602) * c;
	} else if (airTone.x > 1.5) {
		c = 1.0 - exp2(-1.590579 * c);
	}
	c = pow(clamp(c, 1e-9, 1.0), vec3(1.0 / 2.2));
	c = airTone.z < 1.0 ? mix(vec3(0.5), c, airTone.z) : mix(c, c * c * (3.0 - 2.0 * c), airTone.z - 1.0);
	return vec4(clamp(c, 0.0, 1.0) * cover, color.a);
}

vec4 airFogged(vec4 color, float seen) { return vec4(mix(airFog.rgb * color.a, color.rgb, seen), color.a); }

// A part's premultiplied colour, seen through the air.
vec4 airOnPart(vec4 color, vec3 position) {
	float seen = airVisibility(position), gone = 1.0 - airPresence(seen);
	color = airFogged(color, seen);
	if (gone > 0.0) color = mix(color, airBackground(normalize(position), pow(gone, 16.0)) * color.a, gone);
	return airGrade(color);
}

// The same for a line, a sprite or the grid, which can simply fade.
vec4 airOnMark(vec4 color, vec3 position) {
	float seen = airVisibility(position);
	return airGrade(airFogged(color, seen)) * airPresence(seen);
}
#else
#define airOnPart(color, position) (color)
#define airOnMark(color, position) (color)
#endif
`

const skyVertex = `
out vec3 v_ray;

void main() {
	vec2 corner = quadCorner();
	vec2 aside = corner / vec2((u_viewProjection * vec4(u_right, 0.0)).x, (u_viewProjection * vec4(u_up, 0.0)).y);
	v_ray = cross(u_up, u_right) + u_right * aside.x + u_up * aside.y;
	gl_Position = vec4(corner, 1.0, 1.0);
}
`

const skyFragment = `
in vec3 v_ray;
out vec4 o_color;

void main() { o_color = airGrade(airBackground(normalize(v_ray), 1.0)); }
`
