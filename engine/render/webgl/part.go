//go:build js && wasm

package webgl

// instanceVertex places a mesh's vertex for an instance, between its previous and current poses.
const instanceVertex = `
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec3 a_place;
layout(location = 3) in vec4 a_rotation;
layout(location = 4) in vec3 a_previousPlace;
layout(location = 5) in vec4 a_previousRotation;
layout(location = 6) in vec3 a_size;
layout(location = 7) in vec3 a_offset;
layout(location = 8) in vec4 a_diffuse;
layout(location = 9) in vec3 a_specular;
layout(location = 10) in vec3 a_emissive;
#ifdef TURNED
layout(location = 11) in vec4 a_turn;
#endif
#ifdef SURFACE
layout(location = 12) in vec2 a_uv;
out vec2 v_uv;
#endif
#ifdef COLORED
layout(location = 13) in vec4 a_color;
out vec4 v_color;
#endif

vec3 rotate(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

vec3 turn(vec3 v) {
#ifdef TURNED
	v = rotate(a_turn, v);
#endif
	return v;
}

void passPaint() {
#ifdef SURFACE
	v_uv = a_uv;
#endif
#ifdef COLORED
	v_color = a_color;
#endif
}

vec4 blendedRotation() {
	// q and -q are the same rotation; the nearer of the two turns the short way.
	vec4 from = dot(a_previousRotation, a_rotation) < 0.0 ? -a_previousRotation : a_previousRotation;
	return normalize(mix(from, a_rotation, u_blend));
}

vec3 placedPosition(vec4 rotation) {
	vec3 place = (a_place - u_origin) + (a_previousPlace - a_place) * (1.0 - u_blend);
	return place + rotate(rotation, turn(a_position * a_size) + a_offset);
}
`

const casterVertex = instanceVertex + `
flat out float v_alpha;

void main() {
	v_alpha = a_diffuse.a;
	passPaint();
	gl_Position = u_shadowProjection * vec4(placedPosition(blendedRotation()), 1.0);
}
`

// casterFragment leaves out what a mask cuts away. What is transparent fills up to four texels of each 2×2 block,
// which the filter evens into a lighter shadow.
const casterFragment = surfaceHeader + `
flat in float v_alpha;

void main() {
	float alpha = v_alpha;
#ifdef SURFACE
	alpha *= baseColor().a;
#endif
#ifdef MASKED
	if (masked) discard;
#endif
#ifdef TRANSPARENT
	ivec2 texel = ivec2(gl_FragCoord.xy) & 1;
	if (alpha * 4.0 < float((texel.x ^ texel.y) * 2 + texel.y) + 0.5) discard;
#endif
}
`

// shadowLookup gives the share of the sun that reaches a point of the sun's clip space.
const shadowLookup = `
#ifdef SHADOWED
uniform highp sampler2DShadow u_shadowMap;
in vec3 v_shadow;

float sunlight() {
	vec3 p = v_shadow * 0.5 + 0.5;
	float edge = max(dot(v_shadow.xy, v_shadow.xy), p.z);
	if (edge >= 1.0) return 1.0;
	// Four bilinear comparisons make a tent three texels wide.
	vec3 d = vec3(0.5, -0.5, 0.0) / u_shadowSize;
	float lit = textureLod(u_shadowMap, p + d.xxz, 0.0) + textureLod(u_shadowMap, p + d.xyz, 0.0) +
		textureLod(u_shadowMap, p + d.yxz, 0.0) + textureLod(u_shadowMap, p + d.yyz, 0.0);
	return mix(lit * 0.25, 1.0, clamp(edge * 4.0 - 3.0, 0.0, 1.0));
}
#else
float sunlight() { return 1.0; }
#endif
`

const partVertex = instanceVertex + `
out vec3 v_position, v_normal;
flat out vec4 v_diffuse;
flat out vec3 v_specular, v_emissive;
#ifdef SHADOWED
out vec3 v_shadow;
#endif

void main() {
	vec4 rotation = blendedRotation();
	v_position = placedPosition(rotation);
	// Dividing by the size keeps normals square to a stretched surface. A flattened axis must not divide by zero.
	v_normal = rotate(rotation, turn(normalize(a_normal / mix(a_size, vec3(1e-9), lessThan(abs(a_size), vec3(1e-9))))));
	passPaint();
	v_diffuse = a_diffuse;
	v_specular = a_specular;
	v_emissive = a_emissive;
	gl_Position = u_viewProjection * vec4(v_position, 1.0);
#ifdef SHADOWED
	// Look the shadow up from just off the surface, on its sunny side.
	float side = dot(v_normal, u_beams[0].toward.xyz) < 0.0 ? -1.0 : 1.0;
	v_shadow = (u_shadowProjection * vec4(v_position + v_normal * (side * 1.2 * u_shadowTexel), 1.0)).xyz;
#endif
}
`

const partFragment = shadowLookup + lampBlock + surfaceHeader + `
in vec3 v_position, v_normal;
flat in vec4 v_diffuse;
flat in vec3 v_specular, v_emissive;
out vec4 o_color;
` + lighting + "#ifdef EMITTING" + emissionOnly + "#elif defined(SURFACE)" + metallicRoughness + "#else" + blinnPhong + "#endif\n"
