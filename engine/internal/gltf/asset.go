// Package gltf writes glTF 2.0 assets as self-contained GLB files.
//
// An [Asset] is the file with its indices resolved: a node points at its mesh, and a primitive at its material. What
// two owners point at is written once. Colours are linear, and everything else follows the glTF specification.
package gltf

import "github.com/pitlane/pitlane/engine/geom"

// Asset is one scene.
type Asset struct {
	Nodes []Node
	// Materials come first in the file, in this order, used or not. Those that only primitives name follow.
	Materials []*Material
	Skins     []Skin
}

// Node is a place in the hierarchy, and what stands there.
type Node struct {
	Name      string
	Parent    int // the index of an earlier node, or -1 at the top
	Transform geom.Transform
	Mesh      *Mesh
	Light     *Light
	Extras    string // JSON, or empty
}

// Mesh is geometry with one primitive for each material.
type Mesh struct {
	Name       string
	Primitives []Primitive
}

// Primitive is a list of triangles. Each attribute is empty or as long as Positions.
type Primitive struct {
	Positions [][3]float32
	Normals   [][3]float32
	Tangents  [][4]float32
	UVs       [][2]float32 // V is 0 at the top row of an image
	Colors    [][4]float32
	Indices   []uint32
	Material  *Material
}

// Material is a metallic-roughness material. Each factor multiplies its texture, which may be nil. No field has a
// default: a zero means zero.
type Material struct {
	Name                string
	BaseColor           [4]float64
	Metallic, Roughness float64
	NormalScale         float64
	OcclusionStrength   float64
	Emissive            [3]float64
	EmissiveStrength    float64
	Alpha               AlphaMode
	AlphaCutoff         float64 // for Mask
	DoubleSided         bool
	Extras              string // JSON, or empty

	BaseColorTexture, MetallicRoughnessTexture, NormalTexture, OcclusionTexture, EmissiveTexture *Texture
}

// AlphaMode says what the alpha of the base colour does.
type AlphaMode uint8

// The alpha modes.
const (
	Opaque AlphaMode = iota
	Mask
	Blend
)

// Texture is an image that repeats and is filtered trilinearly.
type Texture struct {
	Image []byte // a PNG file
}

// Light is a point light, or a spot that shines along its node's −Z.
type Light struct {
	Name         string
	Color        [3]float64
	Intensity    float64 // candela
	Range        float64 // metres; 0 is unlimited
	Spot         bool
	Inner, Outer float64 // a spot's half-angles
}

// Skin is a skeleton.
type Skin struct {
	Joints       []int         // indices of nodes
	InverseBinds [][16]float32 // one for each joint, column by column
}
