package surface

import (
	"maps"
	"slices"

	"github.com/pitlane/pitlane/engine/internal/gltf"
	"github.com/pitlane/pitlane/engine/model/internal/args"
)

// Edit is an operation that has been read. It takes the material as it is, or nil if there is none, and returns it as
// it will be. Every error is an *args.Error.
type Edit func(*Material) (*Material, error)

var readers = map[string]func(*args.Fields) Edit{
	"material":                readMaterial,
	"texture_solid":           readTextureSolid,
	"paint_texture":           readPaintTexture,
	"surface_material":        readSurfaceMaterial,
	"surface_remove_material": readRemoveMaterial,
	"surface_layer":           readLayer,
	"surface_remove_layer":    readRemoveLayer,
	"surface_move_layer":      readMoveLayer,
	"surface_mask":            readMask,
	"surface_mips":            readMips,
	"surface_pattern":         readPattern,
	"surface_stroke":          readStroke,
}

// Has reports whether op is one of this package's.
func Has(op string) bool { return readers[op] != nil }

// Names returns the operations, sorted.
func Names() []string { return slices.Sorted(maps.Keys(readers)) }

// Read reads every field but "op". The edit may be run once f.Done has passed.
func Read(op string, f *args.Fields) (id uint32, edit Edit) {
	id = f.Need("material").Uint32()
	run := readers[op](f)
	return id, func(m *Material) (*Material, error) {
		if m == nil && op != "material" {
			return nil, args.Errorf(args.Invalid, "material", `material %d does not exist; the operation "material" creates it`, id)
		}
		return run(m)
	}
}

// plainEdit is an edit that is refused once the material is upgraded.
func plainEdit(change func(plain) (plain, error)) Edit {
	return func(m *Material) (*Material, error) {
		var before plain
		if m != nil {
			if m.upgraded {
				return nil, args.Errorf(args.Invalid, "material",
					"has been upgraded by a surface operation; use surface_material and surface_layer, or surface_remove_material first")
			}
			before = m.plain
		}
		after, err := change(before)
		if err != nil {
			return nil, err
		}
		return newPlain(after), nil
	}
}

func readMaterial(f *args.Fields) Edit {
	color := f.Need("color").RGB()
	return plainEdit(func(plain) (plain, error) { return plain{color: color}, nil })
}

func readTextureSolid(f *args.Fields) Edit {
	width, height := readSize(f)
	fill := readColorBytes(f.Need("color"))
	return plainEdit(func(p plain) (plain, error) {
		return plain{color: p.color, texture: filledRaster(width, height, fill[:]...), fill: fill}, nil
	})
}

type disc struct {
	center [2]float64
	radius float64
	color  pixel
}

func readPaintTexture(f *args.Fields) Edit {
	d := disc{readUV(f.Need("center")), f.Need("radius").Positive(), readColorBytes(f.Need("color"))}
	return plainEdit(func(p plain) (plain, error) {
		if p.texture == nil {
			return p, args.Errorf(args.Invalid, "material", "has no texture to paint on; texture_solid gives it one")
		}
		b := brush{points: [][2]float64{d.center}, radius: d.radius, hardness: 1}
		p.texture = b.paint(p.texture, func(value []byte, _ float64) { copy(value, d.color[:]) })
		p.discs = append(slices.Clip(p.discs), d)
		return p, nil
	})
}

func readSurfaceMaterial(f *args.Fields) Edit {
	set := factors{
		baseColor:         f.Or("base_color", "[1,1,1,1]").RGBA(),
		metallic:          f.Or("metallic", "0").Unit(),
		roughness:         f.Or("roughness", "1").Unit(),
		normalScale:       f.Or("normal_scale", "1").Range(0, 16),
		occlusionStrength: f.Or("occlusion_strength", "1").Unit(),
		emissive:          f.Or("emissive", "[0,0,0]").RGB(),
		emissiveStrength:  f.Or("emissive_strength", "1").Range(0, 100_000),
		alpha:             readChoice[gltf.AlphaMode](f.Or("alpha", `"opaque"`), alphaNames),
		alphaCutoff:       f.Or("alpha_cutoff", "0.5").Unit(),
		doubleSided:       f.Or("double_sided", "false").Bool(),
	}
	if value := f.Or("fur", "null"); !value.Null() {
		f := value.Object()
		set.fur = &fur{
			length:  f.Or("length", "0.015").NonNegative(),
			density: f.Or("density", "0.65").Unit(),
			scale:   f.Or("scale", "180").Positive(),
			seed:    f.Or("seed", "0").Uint32(),
		}
	}
	if value := f.Or("shading", "null"); !value.Null() {
		f := value.Object()
		set.shading = &shading{
			clearcoat: f.Or("clearcoat", "0").Unit(),
			flake:     f.Or("flake", "0").Unit(),
			rim:       f.Or("rim", "0").Unit(),
			wind:      f.Or("wind", "0").Unit(),
			plate:     f.Or("plate", "0").Unit(),
			impostor:  f.Or("impostor", "0").NonNegative(),
		}
	}
	return func(m *Material) (*Material, error) { return m.withFactors(set), nil }
}

func readRemoveMaterial(*args.Fields) Edit {
	return func(m *Material) (*Material, error) { return newPlain(m.plain), nil }
}
