package gravity

import "github.com/pitlane/pitlane/engine/render"

// swirlReach is the sprite's half side in catch radii. The arms end at 1; the rest is for the glow and the flash.
const swirlReach = 1.7

// swirl paints a mouth. Its params are the part of a turn, the brightness, and the flash, which falls from 1 to 0.
// Everything in it repeats after one turn, so the wrap does not show. The two sources say the same.
var swirl = &render.Effect{Name: "wormhole swirl", GLSL: `
const float TAU = 6.2831853, REACH = 1.7, THROAT = 0.42;

float grain(vec2 cell) {
	vec3 p = fract(cell.xyx * vec3(0.1031, 0.1030, 0.0973) + 0.37);
	p += dot(p, p.yzx + 33.33);
	return fract((p.x + p.y) * p.z);
}

// Smooth noise of the given number of cells, which repeats at every whole p.
float gas(vec2 p, vec2 cells) {
	vec2 at = floor(p * cells), f = fract(p * cells);
	f = f * f * (3.0 - 2.0 * f);
	vec2 low = floor(mod(at + 0.5, cells)), high = floor(mod(at + 1.5, cells));
	return mix(mix(grain(low), grain(vec2(high.x, low.y)), f.x), mix(grain(vec2(low.x, high.y)), grain(high), f.x), f.y);
}

float bell(float x, float width) { return exp(-x * x / (width * width)); }

vec4 effect(vec2 uv, vec3 color, vec4 params) {
	float turn = params.x, brightness = params.y, flash = params.z;
	float r = max(length(uv) * REACH, 0.01), depth = log(r / THROAT);

	// x runs across the arms of a logarithmic spiral, and y along them, flowing inward.
	vec2 spiral = vec2(atan(uv.y, uv.x + 1e-6) / TAU - turn + 0.62 * depth, 0.45 * depth + turn);
	float wisps = 0.55 * gas(spiral, vec2(12.0, 3.0)) + 0.3 * gas(spiral, vec2(27.0, 5.0)) + 0.15 * gas(spiral, vec2(58.0, 9.0));
	float arms = 0.5 + 0.5 * cos(3.0 * TAU * spiral.x + 2.0 * wisps);
	float disc = 1.0 - smoothstep(0.5, 1.18, r), heat = exp(-3.2 * max(depth, 0.0));
	float stream = disc * (0.16 + 2.6 * wisps * wisps * (0.2 + arms * arms));

	vec3 deep = color * color * 0.8 + color.gbr * color * 0.2, hot = mix(color, vec3(1.0), 0.7);
	vec3 light = mix(deep, color, clamp(stream, 0.0, 1.0)) * stream * 1.7;
	light += hot * heat * disc * (0.25 + 1.5 * stream);
	light += hot * 2.2 * bell(r - THROAT - 0.015, 0.03);
	light += deep * 0.3 * bell(r - THROAT, 0.65);
	light *= brightness * brightness * (1.0 + 3.0 * flash * flash);

	float front = mix(1.55, THROAT, flash * flash);
	light += hot * flash * (1.6 * bell(r - front, 0.07) + 1.2 * flash * bell(r - THROAT, 0.5));

	// The disc also darkens what is behind it, so that it shows against a pale sky.
	float edge = 1.0 - smoothstep(0.85, 1.0, length(uv));
	vec3 glow = 1.0 - exp(-1.25 * light);
	return vec4(glow, max(0.8 * disc * brightness, max(glow.r, max(glow.g, glow.b)))) * edge;
}
`, Kage: `
const Tau, Reach, Throat = 6.2831853, 1.7, 0.42

func grain(cell vec2) float {
	p := fract(cell.xyx*vec3(0.1031, 0.1030, 0.0973) + 0.37)
	p += dot(p, p.yzx+33.33)
	return fract((p.x + p.y) * p.z)
}

func gas(p, cells vec2) float {
	at, f := floor(p*cells), fract(p*cells)
	f = f * f * (3.0 - 2.0*f)
	low, high := floor(mod(at+0.5, cells)), floor(mod(at+1.5, cells))
	return mix(mix(grain(low), grain(vec2(high.x, low.y)), f.x), mix(grain(vec2(low.x, high.y)), grain(high), f.x), f.y)
}

func bell(x, width float) float { return exp(-x * x / (width * width)) }

func effect(uv vec2, color vec3, params vec4) vec4 {
	turn, brightness, flash := params.x, params.y, params.z
	r := max(length(uv)*Reach, 0.01)
	depth := log(r / Throat)

	spiral := vec2(atan2(uv.y, uv.x+1e-6)/Tau-turn+0.62*depth, 0.45*depth+turn)
	wisps := 0.55*gas(spiral, vec2(12.0, 3.0)) + 0.3*gas(spiral, vec2(27.0, 5.0)) + 0.15*gas(spiral, vec2(58.0, 9.0))
	arms := 0.5 + 0.5*cos(3.0*Tau*spiral.x+2.0*wisps)
	disc, heat := 1.0-smoothstep(0.5, 1.18, r), exp(-3.2*max(depth, 0.0))
	stream := disc * (0.16 + 2.6*wisps*wisps*(0.2+arms*arms))

	deep, hot := color*color*0.8+color.gbr*color*0.2, mix(color, vec3(1.0), 0.7)
	light := mix(deep, color, clamp(stream, 0.0, 1.0)) * stream * 1.7
	light += hot * heat * disc * (0.25 + 1.5*stream)
	light += hot * 2.2 * bell(r-Throat-0.015, 0.03)
	light += deep * 0.3 * bell(r-Throat, 0.65)
	light *= brightness * brightness * (1.0 + 3.0*flash*flash)

	front := mix(1.55, Throat, flash*flash)
	light += hot * flash * (1.6*bell(r-front, 0.07) + 1.2*flash*bell(r-Throat, 0.5))

	edge := 1.0 - smoothstep(0.85, 1.0, length(uv))
	glow := 1.0 - exp(-1.25*light)
	return vec4(glow, max(0.8*disc*brightness, max(glow.r, max(glow.g, glow.b)))) * edge
}
`}
