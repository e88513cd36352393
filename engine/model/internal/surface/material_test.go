package surface

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/pitlane/pitlane/engine/model/internal/args"
)

const (
	red      = `material "color":[1,0,0]`
	textured = `texture_solid "width":4,"height":2,"color":[10,20,30]`
	layerA   = `surface_layer "layer":"a","width":2,"height":2`
)

func TestOnlyMaterialCreatesAMaterial(t *testing.T) {
	wantText(t, White().Row(0), `{"id":0,"color":[1,1,1],"texture_bytes":0}`)
	wantText(t, apply(t, nil, red).Row(1), `{"id":1,"color":[1,0,0],"texture_bytes":0}`)
	for _, line := range []string{textured, "surface_material", "surface_remove_material", layerA, `surface_mips "layer":"a"`} {
		wantRefusal(t, nil, line, args.Invalid, "material", "material 1 does not exist")
	}
}

func TestMaterialReplacesColourAndTexture(t *testing.T) {
	m := build(t, red, textured)
	wantText(t, m.Row(1), `{"id":1,"color":[1,0,0],"texture_bytes":32}`)
	if got := m.GLTF(1); got.BaseColor != [4]float64{1, 0, 0, 1} || got.BaseColorTexture == nil || got.Extras != "" || m.Upgraded() || m.LayerRows(1) != nil {
		t.Errorf("a plain texture should be multiplied by the colour, and upgrade nothing: %+v", got)
	}
	wantPixel(t, "bytes are kept", m, baseColor, pixel{10, 20, 30, 255})
	if apply(t, m, `material "color":[1,1,1]`).Digest() != White().Digest() {
		t.Error("the texture survived")
	}
}

func TestPaintTexturePaintsADisc(t *testing.T) {
	const paint = `paint_texture "center":[0.375,0.375],"radius":0.25,"color":[9,0,0]`
	wantRefusal(t, White(), paint, args.Invalid, "material", "no texture")
	m := build(t, `texture_solid "width":4,"height":4,"color":[0,0,0]`, paint)
	wantBytes(t, "disc", part(flat(t, m, baseColor), 0), 0, 9, 0, 0, 9, 9, 9, 0, 0, 9, 0, 0, 0, 0, 0, 0)
}

func TestPlainOperationsAreRefusedUntilTheSurfaceIsRemoved(t *testing.T) {
	before := build(t, red, textured)
	for _, upgrade := range []string{"surface_material", layerA, `surface_mips "layer":"legacy"`} {
		m := apply(t, before, upgrade)
		for _, line := range []string{red, textured, `paint_texture "center":[0,0],"radius":1,"color":[0,0,0]`} {
			wantRefusal(t, m, line, args.Invalid, "material", "upgraded")
		}
		if apply(t, m, "surface_remove_material").Digest() != before.Digest() {
			t.Errorf("after %s, removal did not bring back the plain material", upgrade)
		}
	}
}

func TestSurfaceMaterialSetsEveryFactor(t *testing.T) {
	const every = `"base_color":[0.1,0.2,0.3,0.4],"metallic":0.5,"roughness":0.6,"normal_scale":16,"occlusion_strength":0.7,` +
		`"emissive":[1,0.5,0],"emissive_strength":100000,"alpha":"mask","alpha_cutoff":0.25,"double_sided":true,` +
		`"fur":{"length":0.02,"density":0.5,"scale":90,"seed":7},` +
		`"shading":{"clearcoat":0.1,"flake":0.2,"rim":0.3,"wind":0.4,"plate":0.5,"impostor":60}`
	m := build(t, red, layerA, "surface_material "+every)
	wantText(t, m.SurfaceRow(1), `{"material":1,`+every+`,"layers":1}`)
	wantText(t, apply(t, m, "surface_material").SurfaceRow(1), `{"material":1,"base_color":[1,1,1,1],"metallic":0,"roughness":1,`+
		`"normal_scale":1,"occlusion_strength":1,"emissive":[0,0,0],"emissive_strength":1,"alpha":"opaque","alpha_cutoff":0.5,`+
		`"double_sided":false,"fur":null,"layers":1}`)
}

func TestFurAndShadingHaveDefaultsAndAreExported(t *testing.T) {
	wantText(t, build(t, `surface_material "fur":null`).GLTF(1).Extras, `{"makepadSurface":true}`)
	wantText(t, build(t, `surface_material "fur":{},"shading":{"rim":1}`).GLTF(1).Extras,
		`{"makepadSurface":true,"makepadFur":{"length":0.015,"density":0.65,"scale":180,"seed":0},`+
			`"makepadShading":{"clearcoat":0,"flake":0,"rim":1,"wind":0,"plate":0,"impostor":0}}`)
}

func TestAnUpgradeKeepsThePlainTextureAsALayer(t *testing.T) {
	m := build(t, red, textured, "surface_material")
	wantText(t, strings.Join(m.LayerRows(1), "\n"), `{"material":1,"channel":"base_color","layer":"legacy","index":0,"width":4,"height":2,`+
		`"opacity":1,"visible":true,"blend":"over","has_mask":false,"mip_levels":0,"pattern":null}`)
	if got := m.GLTF(1).BaseColor; got != [4]float64{1, 1, 1, 1} {
		t.Errorf("surface_material kept the colour: %v", got)
	}
	m = build(t, red, textured, layerA)
	if got := m.GLTF(1).BaseColor; got != [4]float64{1, 0, 0, 1} || layerNames(m) != "legacy a" {
		t.Errorf("surface_layer gave the factor %v and the layers %s", got, layerNames(m))
	}
}

func TestBadFieldsAreRefusedByName(t *testing.T) {
	const (
		sized   = `surface_layer "layer":"a","width":1,"height":1,`
		stroke  = `surface_stroke "layer":"a","color":[0,0,0,1],`
		pattern = `surface_pattern "layer":"a","pattern":{"color_a":[0,0,0,1],"color_b":[1,1,1,1],`
	)
	m := build(t, layerA)
	for _, c := range [][3]string{
		{`material "color":[1,1,1,1]`, "color", "3 numbers"},
		{`material "color":[1,1.5,1]`, "color[1]", "0 to 1"},
		{`texture_solid "width":1,"height":1,"color":[0.5,0,0]`, "color[0]", "integer"},
		{`texture_solid "width":1,"height":1,"color":[0,0,256]`, "color[2]", "255"},
		{`texture_solid "width":0,"height":1,"color":[0,0,0]`, "width", "1 to 4096"},
		{`surface_material "base_color":[1,1,1]`, "base_color", "4 numbers"},
		{`surface_material "metallix":1`, "metallix", "metallic"},
		{`surface_material "normal_scale":16.5`, "normal_scale", "0 to 16"},
		{`surface_material "emissive_strength":100001`, "emissive_strength", "100000"},
		{`surface_material "alpha":"BLEND"`, "alpha", "opaque, mask, blend"},
		{`surface_material "fur":{"colour":1}`, "fur.colour", "not a known"},
		{`surface_material "shading":{"rim":2}`, "shading.rim", "0 to 1"},
		{sized + `"channel":"albedo"`, "channel", "base_color"},
		{sized + `"blend":"screen"`, "blend", "subtract"},
		{sized + `"rgba_hex":"FF0000ff"`, "rgba_hex", "lowercase"},
		{sized + `"rgba_hex":"ff0000f"`, "rgba_hex", "odd"},
		{sized + `"rgba_hex":"ff0000"`, "rgba_hex", "8, not 6"},
		{sized + `"rgba_hex":[255]`, "rgba_hex", "string"},
		{sized + `"rgba_hex":"ff0000ff","color":[0,0,0,0]`, "color", "rgba_hex"},
		{sized + `"mask_hex":""`, "mask_hex", "2, not 0"},
		{sized + `"png_hex":"00"`, "width", "png_hex"},
		{`surface_layer "layer":"a","png_hex":"0011223344556677"`, "png_hex", "not a PNG"},
		{`surface_layer "layer":"a"`, "width", "required"},
		{`surface_mask "layer":"a"`, "mask_hex", "required"},
		{`surface_mask "layer":"a","mask_hex":"00"`, "mask_hex", "8, not 2"},
		{`surface_move_layer "layer":"a","index":1`, "index", "to 0, the top"},
		{`surface_remove_layer "layer":"b"`, "layer", `no layer "b"; it has "a"`},
		{`surface_mips "layer":"a","channel":"normal"`, "layer", "surface_layer adds one"},
		{stroke + `"points":[],"radius":1`, "points", "at least 1"},
		{stroke + `"points":[[0,1e300]],"radius":1`, "points[0][1]", "from"},
		{stroke + `"points":[[0,0]],"radius":0`, "radius", "above 0"},
		{pattern + `"kind":"bricks"}`, "pattern.kind", "checker"},
		{pattern + `"kind":"noise","seed":7}`, "pattern.seed", "decimal string"},
		{pattern + `"kind":"noise","scale":[0,1]}`, "pattern.scale[0]", "above 0"},
		{pattern + `"kind":"noise","scale":[1,4097]}`, "pattern.scale[1]", "4096"},
	} {
		wantRefusal(t, m, c[0], args.Invalid, c[1], c[2])
	}
	wantRefusal(t, m, stroke+`"radius":1,"points":[`+strings.Repeat("[0,0],", 257)+`]`, args.OverBudget, "points", "256")
}

// someOperation draws an operation that is well spelled, though it may name a layer that is not there.
func someOperation(t *rapid.T) string {
	pick := func(from ...string) string { return rapid.SampledFrom(from).Draw(t, "word") }
	unit := func() float64 { return float64(rapid.IntRange(0, 7).Draw(t, "unit")) / 7 }
	color := func() string { return fmt.Sprintf("[%v,%v,%v,%v]", unit(), unit(), unit(), unit()) }
	target := fmt.Sprintf(` "channel":%q,"layer":%q,`, pick("base_color", "base_color", "normal"), pick("a", "a", "b", "legacy"))
	return pick(
		"surface_layer"+target+fmt.Sprintf(`"width":4,"height":2,"color":%s,"blend":%q,"opacity":%v,"visible":%s`, color(), pick(blendNames...), unit(), pick("true", "false")),
		"surface_stroke"+target+fmt.Sprintf(`"points":[[%v,%v],[1,1]],"radius":0.3,"color":%s,"mask":%s`, unit(), unit(), color(), pick("false", "true")),
		"surface_pattern"+target+fmt.Sprintf(`"pattern":{"kind":%q,"color_a":%s,"color_b":%s,"scale":[3,1.5],"seed":"18446744073709551615"}`, pick(patternNames...), color(), color()),
		textured, fmt.Sprintf(`paint_texture "center":[%v,0.5],"radius":0.4,"color":[1,2,3]`, unit()),
		"surface_mips"+target, "surface_remove_layer"+target, "surface_move_layer"+target+`"index":0`,
		"surface_mask"+target+`"mask_hex":`+pick("null", `"0011223344556677"`),
		fmt.Sprintf(`surface_material "metallic":%v,"fur":%s,"shading":%s`, unit(), pick("null", "{}"), pick("null", "{}")),
		"surface_remove_material", red,
	)
}

func TestEditsLeaveTheOldMaterialAndOperationsRebuildTheNew(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := White()
		for range 25 {
			before := m.computeDigest()
			next, err := try(t, m, someOperation(t))
			if m.computeDigest() != before {
				t.Fatalf("the old material changed")
			}
			if err != nil {
				continue
			}
			operations := next.Operations(1)
			if apply(t, nil, operations...).Digest() != next.Digest() {
				t.Fatalf("these build another material:\n%s", strings.Join(operations, "\n"))
			}
			if size := len(strings.Join(operations, "")); size > next.TextBound() {
				t.Fatalf("the operations take %d bytes, over their bound of %d", size, next.TextBound())
			}
			m = next
		}
	})
}

func TestThePNGBoundHoldsForNoise(t *testing.T) {
	for _, repeats := range []int{1, 2, 128} {
		noise := drawRaster(512, 128, func(x, y int) pixel {
			h := cellHash(1, uint64(x), uint64(y/repeats))
			return pixel{byte(h), byte(h >> 8), byte(h >> 16), byte(h >> 24)}
		})
		if size := len(noise.png()); size > noise.pngBound() {
			t.Errorf("with each row %d times, the PNG takes %d bytes, over its bound of %d", repeats, size, noise.pngBound())
		}
	}
}

func TestEveryChangeChangesTheDigest(t *testing.T) {
	m := White()
	seen := map[[32]byte]bool{m.Digest(): true}
	for _, line := range []string{
		red, textured, `texture_solid "width":2,"height":4,"color":[10,20,30]`, `paint_texture "center":[0,0],"radius":0.5,"color":[0,0,0]`,
		"surface_material", `surface_material "fur":{}`, `surface_material "shading":{}`,
		layerA, layerA + `,"opacity":0.5`, layerA + `,"visible":false`, layerA + `,"blend":"add"`, layerA + `,"color":[0,0,0,0]`,
		`surface_mask "layer":"a","mask_hex":"ffffffff"`, `surface_mask "layer":"a","mask_hex":"fffffffe"`,
		`surface_mips "layer":"a"`, `surface_move_layer "layer":"a","index":0`, layerA + `,"channel":"normal"`,
	} {
		if m = apply(t, m, line); seen[m.Digest()] {
			t.Errorf("%s gave a digest seen before", line)
		}
		seen[m.Digest()] = true
	}
}
