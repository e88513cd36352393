//go:build js && wasm

package webgl

// This file is all the arithmetic of light. What is the same for a whole frame comes from package view.
//
// Suns, skies and even lamps are measured in display colours, and a matt thing shows its colour times their sum.
// Whatever must add up as real light does (lamps in candela, reflections, emission) is summed in squared display
// colours. That space is nearly linear, and its square root is the picture. Since (colour · light)² is
// colour² · light², a matt Surface and a Material of the same colour look the same under the same lights.

// lighting is what both kinds of shading share. Each supplies highlight().
const lighting = `
const float SUN_IN_SHADOW = 0.4;
// The most squared light that lamps can give. It keeps what is right before a headlight from burning out.
const float MOST_LAMPLIGHT = 4.0;

vec3 display(vec3 linear) {
	return mix(linear * 12.92, 1.055 * pow(max(linear, 1e-9), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear));
}
vec3 square(vec3 x) { return x * x; }
float brightest(vec3 c) { return max(c.r, max(c.g, c.b)); }

// Adds as much as it is given while that is little, and never reaches white.
vec3 addSoftly(vec3 color, vec3 more) {
	vec3 room = max(1.0 - color, 1e-4);
	return color + room * (1.0 - exp(-more / room));
}

// What is known of the point being shaded.
vec3 normal, toEye;
// The light on it. The first two are display colours; the lamps' in candela are squared ones.
vec3 diffuse, specular, lampDiffuse, lampSpecular;

// The share of a light that is mirrored to the eye. color is the light's own, and glint that of its highlights.
vec3 highlight(vec3 toward, float facing, vec3 color, vec3 glint);

void gatherSuns() {
	float lit = sunlight();
	for (int i = 0; i < u_beamCount; i++) {
		vec3 toward = u_beams[i].toward.xyz, color = u_beams[i].diffuse.rgb;
		float facing = max(dot(normal, toward), 0.0);
		diffuse += color * (facing * mix(SUN_IN_SHADOW, 1.0, lit));
		specular += highlight(toward, facing, color, u_beams[i].specular.rgb) * lit;
		lit = 1.0; // only the first beam casts
	}
}

#ifdef LAMPS
void gatherLamps() {
	for (int i = 0; i < u_lampCount; i++) {
		vec3 toward = u_lamps[i].place.xyz - v_position;
		float distance2 = max(dot(toward, toward), 1e-4), far = sqrt(distance2) * u_lamps[i].place.w;
		if (far >= 1.0) continue;
		toward *= inversesqrt(distance2);
		vec4 cone = u_lamps[i].cone;
		float facing = dot(normal, toward), aim = -dot(toward, u_lamps[i].axis.xyz);
		float share = clamp(aim * cone.x + cone.y, 0.0, 1.0);
		if (facing <= 0.0 || share <= 0.0) continue;
		share *= share;
		if (cone.z > 0.0) share *= pow(max(aim, 1e-6), cone.z);
		if (cone.w > 0.0) {
			share *= 1.0 - far;
			vec3 color = u_lamps[i].color.rgb * share;
			diffuse += color * facing;
			specular += highlight(toward, facing, color, u_lamps[i].specular.rgb * share);
		} else {
			// The inverse square, in a window that closes smoothly at the range.
			float window = 1.0 - far * far * far * far;
			vec3 color = u_lamps[i].color.rgb * (share * window * window / distance2);
			// Rough ground throws back more of a low beam than the cosine says, and that carries a headlight down the road.
			lampDiffuse += color * (facing / mix(0.35, 1.0, facing));
			lampSpecular += highlight(toward, facing, color, color);
		}
	}
	lampDiffuse /= 1.0 + brightest(lampDiffuse) / MOST_LAMPLIGHT;
	lampSpecular /= 1.0 + brightest(lampSpecular) / MOST_LAMPLIGHT;
}
#endif

// occlusion is the share of the skies' light that arrives.
void gatherLight(float occlusion) {
	toEye = -normalize(v_position);
	diffuse = (u_ambient * vec4(normal, 1.0)).rgb * occlusion;
	specular = lampDiffuse = lampSpecular = vec3(0.0);
	gatherSuns();
#ifdef LAMPS
	gatherLamps();
#endif
}
`

// blinnPhong shades a render.Material.
const blinnPhong = `
float power64(float x) {
	x *= x; x *= x; x *= x; x *= x; x *= x;
	return x * x;
}

vec3 highlight(vec3 toward, float facing, vec3 color, vec3 glint) {
	return glint * (power64(clamp(dot(normal, normalize(toward + toEye)), 0.0, 1.0)) * min(facing * 8.0, 1.0));
}

void main() {
	vec3 base = v_diffuse.rgb;
#ifdef COLORED
	base *= display(v_color.rgb);
#endif
	normal = normalize(gl_FrontFacing ? v_normal : -v_normal);
	gatherLight(1.0);
	vec3 color = clamp(diffuse * base + v_emissive, 0.0, 1.0);
#ifdef LAMPS
	// Only the lamps' own share is rolled off, so what they do not reach looks the same with them and without.
	diffuse = max(diffuse, 0.0);
	color = addSoftly(color, (sqrt(square(diffuse) + lampDiffuse) - diffuse) * base + lampSpecular * v_specular * 0.4);
#endif
	// The highlight is added after the clamp, so that on a transparent surface it brightens rather than greys.
	o_color = airOnPart(vec4((color + specular * v_specular) * v_diffuse.a, v_diffuse.a), v_position);
}
`

// metallicRoughness shades a render.Surface.
const metallicRoughness = `
// A sun has no size, so a perfect mirror's highlight would fall between the pixels.
const float LEAST_ROUGHNESS = 0.12;
// Display colours above this are rolled off.
const float KNEE = 0.85;

// What the surface mirrors when seen head on, and its roughness squared.
vec3 reflectance;
float spread;

// GGX with Schlick's Fresnel term and Hammon's visibility, times pi, since the diffuse term is not divided by it.
vec3 highlight(vec3 toward, float facing, vec3 color, vec3 glint) {
	vec3 middle = normalize(toward + toEye);
	float aligned = max(dot(normal, middle), 0.0), seen = max(dot(normal, toEye), 1e-3);
	float lobe = spread / (aligned * aligned * (spread * spread - 1.0) + 1.0);
	float visible = 0.5 / mix(2.0 * facing * seen, facing + seen, spread);
	vec3 fresnel = mix(reflectance, vec3(1.0), pow(clamp(1.0 - dot(toEye, middle), 1e-6, 1.0), 5.0));
	return color * fresnel * (lobe * lobe * visible * facing);
}

// The squared colour of the surroundings in a mirror. Roughness blurs the horizon, and at last leaves the plain light.
vec3 surroundings(vec3 light, float roughness) {
	float up = reflect(-toEye, normal).y, blur = 0.02 + spread * 1.5, low = 1.0 - clamp(up, 0.0, 1.0);
	vec3 sky = mix(u_zenith.rgb, u_horizon.rgb, low * low * low);
	vec3 ground = mix(u_ground.rgb * 0.7, u_ground.rgb * 1.2, clamp(-up * 1.5, 0.0, 1.0));
	vec3 mirrored = square(mix(ground, sky, smoothstep(-blur, blur, up)));
	return mix(mirrored, light, 0.85 * roughness);
}

// The share of the surroundings that is mirrored: more at a glancing angle, unless the surface is rough.
vec3 mirroredShare(float roughness) {
	float glancing = pow(clamp(1.0 - dot(normal, toEye), 1e-6, 1.0), 5.0), gloss = 1.0 - roughness;
	return mix(reflectance, max(reflectance, gloss * gloss), glancing) * (1.0 - mix(0.8, 0.35, brightest(reflectance)) * spread);
}

#ifdef NORMAL_MAP
// Bends a normal by the map. The directions of u and v come from how they change between neighbouring pixels.
vec3 bend(vec3 n) {
	vec2 uv = mapped(NORMAL_MAP), ux = dFdx(uv), uy = dFdy(uv);
	vec3 texel = texture(u_map2, uv).xyz * 2.0 - 1.0, px = dFdx(v_position), py = dFdy(v_position);
	float handed = sign(ux.x * uy.y - ux.y * uy.x);
	vec3 right = (px * uy.y - py * ux.y) * handed, up = (px * uy.x - py * ux.x) * handed;
	right -= n * dot(n, right);
	up -= n * dot(n, up);
	right *= inversesqrt(max(dot(right, right), 1e-30));
	up *= inversesqrt(max(dot(up, up), 1e-30));
	return normalize((right * texel.x + up * texel.y) * u_normalScale + n * max(texel.z, 1e-3));
}
#endif

void main() {
	vec4 paint = baseColor();
	vec3 base = display(paint.rgb) * v_diffuse.rgb;
	float alpha = paint.a * v_diffuse.a;
#ifdef UNLIT
	vec3 color = clamp(base + v_emissive, 0.0, 1.0);
#else
	float metallic = u_metallic, roughness = u_roughness, occlusion = 1.0;
	vec3 emission = u_emission;
	normal = normalize(v_normal);
#ifdef METALLIC_ROUGHNESS_MAP
	vec3 finish = texture(u_map1, mapped(METALLIC_ROUGHNESS_MAP)).rgb;
	roughness *= finish.g;
	metallic *= finish.b;
#endif
#ifdef NORMAL_MAP
	normal = bend(normal);
#endif
#ifdef OCCLUSION_MAP
	// The map is a share of linear light, and this one is a share of display light.
	occlusion = sqrt(mix(1.0, texture(u_map3, mapped(OCCLUSION_MAP)).r, u_occlusionStrength));
#endif
#ifdef EMISSIVE_MAP
	emission *= texture(u_map4, mapped(EMISSIVE_MAP)).rgb;
#endif
	if (!gl_FrontFacing) normal = -normal;
	roughness = max(roughness, LEAST_ROUGHNESS);
	spread = roughness * roughness;
	reflectance = mix(vec3(0.04), square(base), metallic);
	gatherLight(occlusion);

	// Here specular counts as squared light: in daylight the two are about the same.
	vec3 light = square(diffuse), share = mirroredShare(roughness);
	vec3 mirrored = surroundings(light, roughness) * share * (occlusion * occlusion) + specular + lampSpecular;
	// Glass mirrors as much as a solid does, so its reflections are spared most of the fading by alpha.
	mirrored /= max(paint.a, 0.3);
	// With a tint above 1, the share may pass 1.
	vec3 matt = square(base) * (light + lampDiffuse) * max(1.0 - share, 0.0) * (1.0 - metallic);
	vec3 color = sqrt(matt + mirrored + square(display(emission))) + v_emissive;
	// What is too bright in one channel spills into the others, as it does on film.
	color += max(brightest(color) - 1.2, 0.0) * 0.15;
	color = addSoftly(min(color, KNEE), max(color - KNEE, 0.0));
#endif
#ifdef MASKED
	if (masked) discard;
#endif
	o_color = airOnPart(vec4(color * alpha, alpha), v_position);
}
`
