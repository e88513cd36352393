package combat

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

var (
	white     = geom.Color{R: 1, G: 1, B: 1}
	flame     = geom.Color{R: 1, G: 0.6, B: 0.2}
	tracer    = geom.Color{R: 1, G: 0.85, B: 0.4}
	soot      = geom.Color{R: 0.2, G: 0.19, B: 0.19}
	paleSmoke = geom.Color{R: 0.86, G: 0.87, B: 0.9}
)

// billow paints smoke, fire and flashes alike, so that however they are sorted they take one draw call. Its params are
// the opacity, the heat, a seed, and how starry a flash is, which is 0 for smoke and fire. The two sources say the same.
var billow = &render.Effect{Name: "smoke and fire", GLSL: `
vec4 effect(vec2 uv, vec3 color, vec4 p) {
	float r = length(uv), seed = p.z * 40.0;
	if (p.w > 0.0) {
		float rays = abs(sin(2.5 * atan(uv.y, uv.x + 1e-6) + seed));
		float light = max(0.0, 1.0 - r * (1.0 + 1.2 * p.w * rays));
		return vec4(color * light * 2.2 + light * light * light, light * 0.6);
	}
	vec2 q = uv * 3.5 + seed;
	q += 0.7 * sin(q.yx * 1.6 + seed);
	float lumps = 0.3 * (sin(q.x) + sin(q.y)) + 0.2 * sin(2.3 * q.x) * sin(2.7 * q.y);
	float body = 1.0 - smoothstep(0.35, 0.82, r + 0.2 * lumps), heat = p.y * (1.5 - r - 0.45 * lumps);
	vec3 fire = clamp(vec3(2.6, 1.45, 1.2) * heat - vec3(0.0, 0.35, 0.95), 0.0, 1.0);
	vec3 smoke = color * (0.85 + 0.2 * uv.y - 0.1 * lumps);
	return vec4(mix(smoke, fire, fire.r), 1.0) * body * max(p.x, fire.r);
}
`, Kage: `
func effect(uv vec2, color vec3, p vec4) vec4 {
	r, seed := length(uv), p.z*40.0
	if p.w > 0.0 {
		rays := abs(sin(2.5*atan2(uv.y, uv.x+1e-6) + seed))
		light := max(0.0, 1.0-r*(1.0+1.2*p.w*rays))
		return vec4(color*light*2.2+light*light*light, light*0.6)
	}
	q := uv*3.5 + seed
	q += 0.7 * sin(q.yx*1.6+seed)
	lumps := 0.3*(sin(q.x)+sin(q.y)) + 0.2*sin(2.3*q.x)*sin(2.7*q.y)
	body, heat := 1.0-smoothstep(0.35, 0.82, r+0.2*lumps), p.y*(1.5-r-0.45*lumps)
	fire := clamp(vec3(2.6, 1.45, 1.2)*heat-vec3(0.0, 0.35, 0.95), 0.0, 1.0)
	smoke := color * (0.85 + 0.2*uv.y - 0.1*lumps)
	return vec4(mix(smoke, fire, fire.r), 1.0) * body * max(p.x, fire.r)
}
`}

// puff draws a ball of smoke, which burns while its heat is above 0.
func puff(f *engine.Frame, at geom.Vec3, radius float64, color geom.Color, alpha, heat, seed float64) {
	f.List.Sprites = append(f.List.Sprites, render.Sprite{
		Effect: billow, Position: at, Radius: radius, Color: color, Params: [4]float64{alpha, max(0, heat), seed},
	})
}

// glow draws a flash, whose rays grow as starry goes from just over 0 to 1.
func glow(f *engine.Frame, at geom.Vec3, radius, starry, seed float64) {
	f.List.Sprites = append(f.List.Sprites, render.Sprite{
		Effect: billow, Position: at, Radius: radius, Color: flame, Params: [4]float64{2: seed, 3: starry},
	})
}

func streak(f *engine.Frame, tail, head geom.Vec3, width, alpha float64) {
	f.List.Line([]geom.Vec3{tail, head}, render.LineStyle{Color: tracer, Width: width, StartAlpha: 0.1 * alpha, EndAlpha: alpha})
}
