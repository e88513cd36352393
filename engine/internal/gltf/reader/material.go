package reader

import (
	"strings"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// The values of a sampler.
const (
	nearest        = 9728
	clampToEdge    = 33071
	mirroredRepeat = 33648
)

// material is a surface and the meshes that wear it.
type material struct {
	surface *render.Surface
	set     int // of texture coordinates: a mesh carries one, which is that of the first map
	mapped  bool
	wearers []wearer
}

type wearer struct {
	group *Group
	mesh  *render.Mesh
}

// meshIn returns the mesh of the material within a group, adding a part for it the first time.
func (m *material) meshIn(group *Group) *render.Mesh {
	for _, w := range m.wearers {
		if w.group == group {
			return w.mesh
		}
	}
	mesh := new(render.Mesh)
	m.wearers = append(m.wearers, wearer{group, mesh})
	group.Parts = append(group.Parts, render.Part{
		Mesh: mesh, Surface: m.surface, Size: geom.Vec3{X: 1, Y: 1, Z: 1},
		Material: render.Material{Diffuse: geom.Color{R: 1, G: 1, B: 1}, Alpha: 1},
	})
	return mesh
}

func (f *file) material(primitive node) *material {
	if f.get(primitive, "material").Given() {
		return f.once(&f.materials, primitive, "material", readMaterial).(*material)
	}
	if f.plain == nil {
		f.plain = readMaterial(f, node{}).(*material)
	}
	return f.plain
}

func readMaterial(f *file, entry node) any {
	s := new(render.Surface)
	m := &material{surface: s}
	pbr, baseFactor, baseTexture := f.get(entry, "pbrMetallicRoughness"), "baseColorFactor", "baseColorTexture"
	s.Metallic, s.Roughness = f.factor(pbr, "metallicFactor", 1), f.factor(pbr, "roughnessFactor", 1)
	if older := f.extension(entry, "KHR_materials_pbrSpecularGlossiness"); older.Given() && !f.get(pbr, baseTexture).Given() {
		pbr, baseFactor, baseTexture = older, "diffuseFactor", "diffuseTexture"
		s.Metallic, s.Roughness = 0, 1-float64(f.factor(older, "glossinessFactor", 1)*0.7)
	}
	base := f.numbers(pbr, baseFactor, 1, 1, 1, 1)
	s.BaseColor, s.Alpha = color(base, 1), geom.Clamp(base[3], 0, 1)
	strength := f.number(f.extension(entry, "KHR_materials_emissive_strength"), "emissiveStrength", 1, 0, 1e8)
	s.Emissive = color(f.numbers(entry, "emissiveFactor", 0, 0, 0), strength)
	s.DoubleSided, s.Unlit = f.get(entry, "doubleSided").Bool(), f.extension(entry, "KHR_materials_unlit").Given()
	s.Cutoff = f.number(entry, "alphaCutoff", 0.5, 0, largest)
	switch mode := f.get(entry, "alphaMode"); mode.Text() {
	case "", "OPAQUE":
		s.Alpha = 1
	case "MASK":
		s.Mode = render.Mask
	case "BLEND":
		s.Mode = render.Blend
	default:
		f.fail(entry, "alphaMode", "expected OPAQUE, MASK or BLEND, found %s", mode.Describe())
	}
	// Nothing refracts here, but glass should not be a wall.
	if clear := f.factor(f.extension(entry, "KHR_materials_transmission"), "transmissionFactor", 0); clear > 0 {
		s.Mode, s.Alpha = render.Blend, s.Alpha*(1-float64(clear*0.7))
	}
	normals, occlusion := f.get(entry, "normalTexture"), f.get(entry, "occlusionTexture")
	s.NormalScale, s.OcclusionStrength = f.number(normals, "scale", 1, -largest, largest), f.factor(occlusion, "strength", 1)
	f.setMap(m, &s.BaseColorMap, f.get(pbr, baseTexture))
	f.setMap(m, &s.EmissiveMap, f.get(entry, "emissiveTexture"))
	f.setMap(m, &s.NormalMap, normals)
	f.setMap(m, &s.MetallicRoughnessMap, f.get(pbr, "metallicRoughnessTexture"))
	f.setMap(m, &s.OcclusionMap, occlusion)
	for key, value := range f.get(entry, "extras").Members() {
		if raw := value.Raw(); value.Given() && raw != "false" && raw != "0" && raw != "0.0" && raw != `""` {
			f.scene.Flags[s] = append(f.scene.Flags[s], strings.Clone(key.Text()))
		}
	}
	return m
}

// setMap reads a material's use of a texture, unless that needs a second set of texture coordinates.
func (f *file) setMap(m *material, into *render.Map, use node) {
	if !use.Given() {
		return
	}
	transform := f.extension(use, "KHR_texture_transform")
	set := f.whole(transform, "texCoord", f.whole(use, "texCoord", 0))
	if m.mapped && set != m.set {
		return
	}
	m.mapped, m.set = true, set
	into.Texture = f.once(&f.textures, use, "index", readTexture).(*render.Texture)
	offset, scale := f.numbers(transform, "offset", 0, 0), f.numbers(transform, "scale", 1, 1)
	sin, cos := geom.SinCos(f.number(transform, "rotation", 0, -largest, largest))
	for i, value := range [...]float64{cos * scale[0], -sin * scale[0], sin * scale[1], cos * scale[1], offset[0], offset[1]} {
		into.Transform[i] = float32(geom.Clamp(value, -largest, largest))
	}
	if into.Transform == [6]float32{0: 1, 3: 1} {
		into.Transform = [6]float32{}
	}
}

func readTexture(f *file, entry node) any {
	owner := entry
	if !f.get(entry, "source").Given() {
		if f.extension(entry, "KHR_texture_basisu").Given() {
			f.fail(entry, "", "KTX2 textures are not supported; export PNG, JPEG or WebP")
		}
		if owner = f.extension(entry, "EXT_texture_webp"); !owner.Given() {
			return (*render.Texture)(nil) // exporters write this for an image that they could not find
		}
	}
	var sampler node
	if f.get(entry, "sampler").Given() {
		sampler, _ = f.refer(&f.samplers, entry, "sampler")
	}
	texture := render.Texture{WrapU: f.wrap(sampler, "wrapS"), WrapV: f.wrap(sampler, "wrapT"), Nearest: f.whole(sampler, "magFilter", 0) == nearest}
	texture.Name = "images[" + itoa(f.whole(owner, "source", required)) + "]"
	return f.once(&f.images, owner, "source", readImage).(*image).sampled(f, texture)
}

func (f *file) wrap(sampler node, key string) render.Wrap {
	switch f.whole(sampler, key, 0) {
	case clampToEdge:
		return render.Clamp
	case mirroredRepeat:
		return render.Mirror
	}
	return render.Repeat
}
