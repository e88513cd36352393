// Package render is the draw list: what to draw, in terms that no one renderer owns.
//
// A component's Look describes its entity with an [Appearance], which the engine keeps, so that a still entity costs
// nothing. Its Draw adds to the [List] afresh for each drawn frame: the camera, lights, sprites, labels, sounds,
// [List.Line] and [List.Add].
package render

import "github.com/pitlane/pitlane/engine/geom"

// Material is a Blinn-Phong surface with exponent 64.
type Material struct {
	Diffuse, Specular, Emissive geom.Color
	// Alpha is the opacity: 1 is solid, and 0 is not drawn. A transparent caster's shadow is lighter.
	Alpha float64
}

// Part is one shape of an object.
type Part struct {
	Shape geom.Shape
	// Mesh, if set, is drawn in place of Shape.
	Mesh *Mesh
	// Size scales the shape or mesh, Rotation then turns it and Offset moves it, all in the object's local space.
	// The zero Rotation is none.
	Size, Offset geom.Vec3
	Rotation     geom.Quat
	Material     Material
	// Surface, if set, shades the part in place of Blinn-Phong. Material's Diffuse then tints it, Emissive adds to it
	// and Alpha multiplies its opacity, so a white Material of alpha 1 leaves it as it is.
	Surface *Surface
}

// Appearance is how an object looks.
type Appearance struct {
	Parts                     []Part
	CastShadow, ReceiveShadow bool
}

// Camera is a perspective view with +Y up.
type Camera struct {
	Eye, Target geom.Vec3
	// FOV is the vertical field of view in radians; Near and Far are the clipping distances.
	// Zero means 0.8, 0.1 and 10,000.
	FOV, Near, Far float64
}

// Sun is a directional light. Its colours include its intensity.
type Sun struct {
	// Direction is the way the light travels, at any length.
	Direction         geom.Vec3
	Diffuse, Specular geom.Color
	// ShadowMapSize is the shadow map's side in texels, or 0 for no shadows. Only the first sun with a map casts.
	ShadowMapSize int
	// ShadowDistance limits the radius of the shadowed area, which follows the camera's target and grows with the
	// camera's distance. Zero means 100.
	ShadowDistance float64
}

// Sky is a hemispheric light. Its colours include its intensity.
type Sky struct {
	// Direction points at the sky, at any length. Surfaces that face it get Diffuse; those that face away, Ground.
	Direction                 geom.Vec3
	Diffuse, Ground, Specular geom.Color
}

// Effect is a component's own fragment shader for a [Sprite]. Renderers compile it once for each pointer, so keep
// it in a package variable and do not change it.
type Effect struct {
	Name string
	// GLSL is GLSL ES 3.00 source, without a version or precision line, that defines
	//
	//	vec4 effect(vec2 uv, vec3 color, vec4 params)
	//
	// uv runs from −1 to 1 across the square, x to the right and y up. color and params are the sprite's.
	// The result is a premultiplied colour: vec4(rgb*a, a) covers what is behind, and less alpha than that glows.
	// Source that does not compile makes [List.Supports] false.
	GLSL string
	// Kage is the same function for the Ebitengine renderer, without a package clause or a unit directive:
	//
	//	func effect(uv vec2, color vec3, params vec4) vec4
	Kage string
}

// Sprite is a square that faces the camera and is painted by an effect. Solid things in front of it hide it, and it
// hides nothing by depth: it is blended in order with the transparent objects.
type Sprite struct {
	Effect   *Effect
	Position geom.Vec3
	// Radius is half the square's side, in world units.
	Radius float64
	Color  geom.Color
	// Params reach the effect as 32-bit floats, so wrap an angle or a time before it grows large.
	Params [4]float64
}

// LineStyle is how a line looks.
type LineStyle struct {
	Color geom.Color
	// Width is in CSS pixels, at any distance.
	Width float64
	// StartAlpha and EndAlpha are the opacity at the first and the last point.
	StartAlpha, EndAlpha float64
	Dashed               bool
	// Plain spares the line the [Atmosphere], as befits a guide.
	Plain bool
}
