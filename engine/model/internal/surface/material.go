// Package surface holds a model's materials: their factors, their texture layers and the operations that change them.
//
// A material starts plain, with a colour and perhaps one texture. The first surface operation upgrades it to factors
// and layers. The plain form is kept underneath, for surface_remove_material to return to.
package surface

import (
	"crypto/sha256"
	"strconv"
	"sync"

	"github.com/pitlane/pitlane/engine/internal/gltf"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

// Limits, each applied before the pixels that it guards are allocated.
const (
	maxImageSide     = 4096
	maxLayers        = 32 // in a channel
	maxMaterialBytes = 128 << 20
)

// Material is immutable: an operation returns a new one, which shares the images that it left alone.
type Material struct {
	plain    plain
	upgraded bool
	// A plain material has these too: they are what it exports, and what an upgrade starts from.
	factors  factors
	channels [channelCount]stack

	digest func() [sha256.Size]byte
}

type plain struct {
	color   [3]float64
	texture *raster
	fill    pixel  // the texture before any disc
	discs   []disc // no operation loads a plain texture, so only these can rebuild it
}

type factors struct {
	baseColor           rgba
	metallic, roughness float64
	normalScale         float64
	occlusionStrength   float64
	emissive            [3]float64
	emissiveStrength    float64
	alpha               gltf.AlphaMode
	alphaCutoff         float64
	doubleSided         bool
	fur                 *fur
	shading             *shading
}

var alphaNames = []string{gltf.Opaque: "opaque", gltf.Mask: "mask", gltf.Blend: "blend"}

func defaultFactors() factors {
	return factors{baseColor: rgba{1, 1, 1, 1}, roughness: 1, normalScale: 1, occlusionStrength: 1, emissiveStrength: 1, alphaCutoff: 0.5}
}

type fur struct {
	length, density, scale float64
	seed                   uint32
}

type shading struct{ clearcoat, flake, rim, wind, plate, impostor float64 }

// White returns the material that every document starts with.
func White() *Material { return newPlain(plain{color: [3]float64{1, 1, 1}}) }

func newPlain(p plain) *Material {
	m := Material{plain: p, factors: defaultFactors()}
	copy(m.factors.baseColor[:], p.color[:])
	if p.texture != nil {
		m.channels[baseColor] = newStack(baseColor, []layer{plainLayer(legacyLayer, p.texture)})
	}
	return m.sealed()
}

// legacyLayer is the name that a plain texture takes on an upgrade.
const legacyLayer = "legacy"

// sealed finishes a changed copy.
func (m Material) sealed() *Material {
	m.digest = sync.OnceValue(m.computeDigest)
	return &m
}

func (m Material) withFactors(f factors) *Material {
	m.upgraded, m.factors = true, f
	return m.sealed()
}

func (m Material) withLayers(c channel, layers []layer) *Material {
	m.upgraded, m.channels[c] = true, newStack(c, layers)
	return m.sealed()
}

// Upgraded reports whether a surface operation has been applied.
func (m *Material) Upgraded() bool { return m.upgraded }

// Bytes is the size of the material's images and masks when decoded.
func (m *Material) Bytes() int {
	total := m.plain.texture.size()
	if m.upgraded {
		for _, s := range m.channels {
			for _, l := range s.layers {
				total += l.image.size() + l.mask.size()
			}
		}
	}
	return total
}

// Digest is a SHA-256 of everything in the material.
func (m *Material) Digest() [sha256.Size]byte { return m.digest() }

func (m *Material) computeDigest() [sha256.Size]byte {
	hash := sha256.New()
	hash.Write([]byte(object(func(w *jsontree.Writer) {
		writeFloats(w.Key("color"), m.plain.color[:])
		w.Key("textured").Bool(m.plain.texture != nil)
		w.Key("upgraded").Bool(m.upgraded)
		m.factors.write(w)
	})))
	image := func(r *raster) {
		if r != nil {
			hash.Write(r.digest[:])
		}
	}
	image(m.plain.texture)
	for c, s := range m.channels {
		for i, l := range s.layers {
			hash.Write([]byte(l.row(0, channel(c), i)))
			image(l.image)
			image(l.mask)
		}
	}
	return [sha256.Size]byte(hash.Sum(nil))
}

// GLTF returns the material as it is exported, with its layers flattened.
func (m *Material) GLTF(id uint32) *gltf.Material {
	f := m.factors
	exported := &gltf.Material{
		Name:      "material_" + strconv.FormatUint(uint64(id), 10),
		BaseColor: f.baseColor, Metallic: f.metallic, Roughness: f.roughness,
		NormalScale: f.normalScale, OcclusionStrength: f.occlusionStrength,
		Emissive: f.emissive, EmissiveStrength: f.emissiveStrength,
		Alpha: f.alpha, AlphaCutoff: f.alphaCutoff, DoubleSided: f.doubleSided,

		BaseColorTexture:         m.channels[baseColor].flattened(),
		MetallicRoughnessTexture: m.channels[metallicRoughness].flattened(),
		NormalTexture:            m.channels[normal].flattened(),
		OcclusionTexture:         m.channels[occlusion].flattened(),
		EmissiveTexture:          m.channels[emissive].flattened(),
	}
	if m.upgraded {
		exported.Extras = object(func(w *jsontree.Writer) {
			w.Key("makepadSurface").Bool(true)
			if f.fur != nil {
				f.fur.write(w.Key("makepadFur"))
			}
			if f.shading != nil {
				f.shading.write(w.Key("makepadShading"))
			}
		})
	}
	return exported
}
