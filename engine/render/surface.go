package render

import (
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render/internal/batch"
)

// Mesh is a list of triangles, anticlockwise when seen from the front.
//
// A Mesh, a [Texture] and a [Surface] are shared by pointer and must not change once shown. Parts with equal pointers
// are drawn together, and renderers keep a copy for each pointer until nothing shows it.
type Mesh struct {
	// Normals, UVs and Colors have one entry for each position, or else are ignored. Without normals, faces are flat.
	Positions, Normals [][3]float32
	// UVs start at the image's top left corner.
	UVs [][2]float32
	// Colors are linear, with alpha, and multiply the base colour.
	Colors [][4]float32
	// Indices has three for each triangle. A triangle with an index out of range is not drawn.
	Indices []uint32
}

// Bounds measures the box around the positions. It is the zero box if there are none.
func (m *Mesh) Bounds() geom.Box {
	var box geom.Box
	for i, position := range m.Positions {
		p := batch.Widen(position)
		if i == 0 {
			box = geom.Box{Min: p, Max: p}
		}
		box = box.Union(geom.Box{Min: p, Max: p})
	}
	return box
}

// Wrap is what a texture shows outside 0..1.
type Wrap uint8

// The ways to wrap.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// Texture is an image and the way to sample it.
type Texture struct {
	// Name says which image is meant when it cannot be decoded.
	Name string
	// Image is an encoded PNG, JPEG or WebP. The renderer decodes it, and draws without it until then or if it cannot.
	Image        []byte
	WrapU, WrapV Wrap
	// Nearest shows magnified texels as sharp squares.
	Nearest bool
}

// Map lays a texture on a surface. The zero value is no map.
type Map struct {
	Texture *Texture
	// Transform is {a, b, c, d, e, f} in u' = a·u + c·v + e and v' = b·u + d·v + f. All zero changes nothing.
	Transform [6]float32
}

// AlphaMode is what a surface's alpha does.
type AlphaMode uint8

// The alpha modes.
const (
	// Opaque ignores alpha.
	Opaque AlphaMode = iota
	// Mask leaves out what has less alpha than the cutoff, in shadows too.
	Mask
	// Blend shows what is behind.
	Blend
)

// Surface is a metallic-roughness material as in glTF. Its colours are linear; see [Linear].
type Surface struct {
	BaseColor                  geom.Color
	Alpha, Metallic, Roughness float64
	// Emissive includes its strength.
	Emissive geom.Color
	// NormalScale and OcclusionStrength weigh their maps: 1 is in full.
	NormalScale, OcclusionStrength float64
	Mode                           AlphaMode
	Cutoff                         float64
	// Unlit shows the base colour as it is.
	DoubleSided, Unlit bool
	// Each map multiplies its factor. Base colour and emission are sRGB images. Roughness is read from green,
	// metalness from blue and occlusion from red. A normal map's green points to the top of the image.
	BaseColorMap, MetallicRoughnessMap, NormalMap, OcclusionMap, EmissiveMap Map
}

// Linear converts a display (sRGB) colour to a linear one.
func Linear(c geom.Color) geom.Color {
	channel := func(x float64) float64 {
		if x <= 0.04045 {
			return x / 12.92
		}
		return geom.Pow((x+0.055)/1.055, 2.4)
	}
	return geom.Color{R: channel(c.R), G: channel(c.G), B: channel(c.B)}
}
