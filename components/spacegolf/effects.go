package spacegolf

import "github.com/pitlane/pitlane/components/internal/shader"

// planet is a banded globe at 1/1.35 of the sprite, lit from the top left. Its params are a seed and the part of a turn.
var planet = shader.Effect("planet", `
vec2 p = uv * 1.35;
float d = r * 1.35;
vec3 n = vec3(p, sqrt(max(1.0 - d * d, 0.0001)));
float latitude = 0.94 * p.y + 0.34 * p.x + 0.22 * n.z;
float longitude = atan(p.x, n.z) + 6.2831853 * params.y;
float wave = latitude + 0.035 * sin(5.0 * longitude + 9.0 * latitude) + 0.015 * sin(11.0 * longitude - 17.0 * latitude);
float bands = 0.5 + 0.3 * sin(11.0 * wave + params.x) + 0.2 * sin(27.0 * wave + 2.0 * params.x);
float sun = dot(n, vec3(-0.55, 0.55, 0.63));
vec3 ground = mix(color * color * 0.8, mix(color, vec3(1.0), 0.35), bands) * (0.1 + smoothstep(-0.25, 0.95, sun));
float solid = 1.0 - smoothstep(0.98, 1.02, d);
float air = bell(d - 1.0, 0.14) * (0.3 + 0.28 * dot(uv, vec2(-0.7, 0.7)) / max(r, 0.01));
return vec4(ground * solid + color * air, solid);
`)

// boulder is a lumpy stone at 1/1.35 of the sprite. Its param is a seed.
var boulder = shader.Effect("boulder", `
float a = atan(uv.y, uv.x + 1e-6);
float edge = 0.76 + 0.06 * sin(2.0 * a + params.x) + 0.06 * sin(3.0 * a + 2.3 * params.x) + 0.035 * sin(5.0 * a + 3.7 * params.x);
vec2 p = uv / edge;
vec2 dents = sin(5.0 * p.yx + params.x * vec2(1.0, 1.7)) * cos(4.0 * p + params.x);
float sun = dot(vec3(p + 0.3 * dents, sqrt(max(1.0 - dot(p, p), 0.0))), vec3(-0.55, 0.55, 0.63));
float solid = 1.0 - smoothstep(0.93, 1.03, r / edge);
return vec4(color * (vec3(0.16, 0.18, 0.28) + (0.75 + 0.15 * sin(params.x)) * max(sun, 0.0)) * solid, solid);
`)

// target is the plant, whose zone is 1/1.8 of the sprite: ripples that run inward, and a lamp for each rock of the
// quota. Its params are the ripples' phase, the share that is delivered, and the quota.
var target = shader.Effect("plant", `
float d = r * 1.8;
float around = fract(atan(uv.x, uv.y + 1e-6) / 6.2831853);
float ripples = bell(fract(2.0 * (d + params.x)) - 0.5, 0.16) * d * (1.0 - smoothstep(0.85, 1.0, d));
float lamps = (1.0 - smoothstep(0.06, 0.1, abs(d - 1.32))) * smoothstep(0.0, 0.02, (0.5 - abs(fract(around * params.z) - 0.5)) / params.z - 0.012);
float lit = 1.0 - step(params.y, around);
float light = 0.8 * ripples + 1.6 * bell(d, 0.2) + 0.4 * bell(d - 0.8, 0.5) + lamps * (0.3 + 2.6 * lit);
return vec4(1.0 - exp(-light * color * (1.0 - smoothstep(0.85, 1.0, r))), 0.0);
`)

// nebula is the haze behind the field. Its param is a seed.
var nebula = shader.Effect("nebula", `
vec2 p = 3.0 * uv + 2.4 * params.x;
p += 0.55 * sin(1.3 * p.yx + 1.0);
p += 0.22 * sin(3.1 * p.yx + 2.0);
p += 0.08 * sin(7.3 * p.yx);
float gas = 0.5 + 0.5 * sin(p.x + 0.7 * p.y) * cos(1.1 * p.y - 0.4 * p.x);
vec3 light = mix(color, vec3(0.02, 0.13, 0.2), 0.5 + 0.5 * sin(0.8 * p.x - p.y));
return vec4(light * (0.12 + gas * gas) * (1.0 - smoothstep(0.3, 1.0, r)), 0.0);
`)

// halo is a soft light. Its param is the brightness.
var halo = shader.Effect("halo", `
return vec4(color * params.x * bell(r, 0.42) * (1.0 - smoothstep(0.7, 1.0, r)), 0.0);
`)

// blast is a ring of sparks that spreads and fades. Its param runs from 0 to 1.
var blast = shader.Effect("blast", `
float left = 1.0 - params.x;
float a = atan(uv.y, uv.x + 1e-6);
float sparks = 0.7 + 0.6 * sin(13.0 * a) * sin(5.0 * a + 1.0);
float light = 2.2 * sparks * bell(r - 0.85 * (1.0 - left * left), 0.06) + 3.0 * left * left * bell(r, 0.3);
return vec4(1.0 - exp(-light * left * color), 0.0);
`)
