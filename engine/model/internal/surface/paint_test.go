package surface

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

// canvas is a black layer in a linear channel, so that its bytes read as amounts.
func canvas(width, height int) string {
	return fmt.Sprintf(`surface_layer "channel":"occlusion","layer":"a","width":%d,"height":%d,"color":[0,0,0,1]`, width, height)
}

func patterned(t *testing.T, width, height int, fields string) []byte {
	t.Helper()
	return part(flat(t, build(t, canvas(width, height),
		`surface_pattern "channel":"occlusion","layer":"a","pattern":{"color_a":[0,0,0,1],"color_b":[1,1,1,1],`+fields+`}`), occlusion), 0)
}

func TestRegularPatterns(t *testing.T) {
	wantBytes(t, "checker", patterned(t, 4, 2, `"kind":"checker","scale":[2,2]`), 0, 0, 255, 255, 255, 255, 0, 0)
	wantBytes(t, "stripes", patterned(t, 4, 2, `"kind":"stripes","scale":[4,2]`), 0, 255, 0, 255, 0, 255, 0, 255)
	wantBytes(t, "gradient", patterned(t, 4, 1, `"kind":"gradient","scale":[2,1]`), 64, 191, 64, 191)
	wantBytes(t, "defaults", patterned(t, 16, 16, `"kind":"noise"`), patterned(t, 16, 16, `"kind":"noise","scale":[8,8],"seed":"0"`)...)
}

func TestAPatternMixesInLinearLightAndKeepsTheLayersSettings(t *testing.T) {
	const pattern = `{"kind":"gradient","color_a":[0,0,0,0],"color_b":[1,0,0,1],"scale":[1,1],"seed":"5"}`
	m := build(t, dot("a", `"mask_hex":"80"`), `surface_pattern "layer":"a","pattern":`+pattern)
	wantPixel(t, "halfway", m, baseColor, pixel{188, 0, 0, 64})
	if row := m.LayerRows(1)[0]; !strings.HasSuffix(row, `"has_mask":true,"mip_levels":0,"pattern":`+pattern+"}") {
		t.Error(row)
	}
}

func TestNoiseIsSplitMix64(t *testing.T) {
	// The generator's first output from state 0 is the mix of its increment, which is cell (1, 0).
	if got := cellHash(0, 1, 0); got != 0xE220A8397B1DCDAF {
		t.Errorf("%x", got)
	}
	if cellHash(0xBF58476D1CE4E5B9, 1, 1) != cellHash(0, 1, 0) {
		t.Error("the seed and the row are not joined by xor")
	}
	wantBytes(t, "a value for each cell", patterned(t, 4, 1, `"kind":"noise","scale":[2,1]`), 0, 0, 0xE1, 0xE1)
}

func TestSmoothPatternsVaryFollowTheirSeedAndTile(t *testing.T) {
	for _, kind := range []patternKind{perlin, fbm, yarn} {
		fields := fmt.Sprintf(`"kind":%q,"scale":[3,5]`, patternNames[kind])
		values := patterned(t, 48, 48, fields)
		if slices.Max(values)-slices.Min(values) < 128 || bytes.Equal(values, patterned(t, 48, 48, fields+`,"seed":"1"`)) {
			t.Errorf("%s is flat, or ignores its seed", fields)
		}
		p := pattern{kind: kind, scale: [2]float64{3, 5}, seed: 9}
		for s := 0.013; s < 3; s += 0.1 {
			for _, v := range []float64{0.01, 0.3, 0.77} {
				if math.Abs(p.at(s, v)-p.at(s+3, v+5)) > 1e-9 {
					t.Fatalf("%s does not repeat at (%v, %v)", fields, s, v)
				}
			}
			if math.Abs(p.at(0, s)-p.at(3-1e-12, s))+math.Abs(p.at(s, 0)-p.at(s, 5-1e-12)) > 1e-4 {
				t.Fatalf("%s has a seam at %v", fields, s)
			}
		}
	}
}

func stroked(t *testing.T, width, height int, fields string) *Material {
	t.Helper()
	return build(t, canvas(width, height), `surface_stroke "channel":"occlusion","layer":"a",`+fields)
}

func TestAStrokeFadesFromItsCoreToItsRadius(t *testing.T) {
	const fromLeft = `"points":[[0,0.5]],"radius":0.75,`
	for fields, want := range map[string][]byte{
		fromLeft + `"color":[1,1,1,1]`:                                      {255, 255, 85, 0},
		fromLeft + `"color":[1,1,1,1],"hardness":1`:                         {255, 255, 255, 0},
		fromLeft + `"color":[1,1,1,1],"hardness":0,"opacity":0.24`:          {51, 31, 10, 0},
		fromLeft + `"color":[1,1,1,0.5],"hardness":1,"opacity":0.4`:         {51, 51, 51, 0},
		`"points":[[0.3,0.5],[0.7,0.5]],"radius":0.01,"color":[1,1,1,1]`:    {0, 255, 255, 0},
		`"points":[[-1e9,0.5],[1e9,0.5]],"radius":0.01,"color":[1,1,1,1]`:   {255, 255, 255, 255},
		`"points":[[5,5]],"radius":1e308,"color":[1,1,1,1]`:                 {255, 255, 255, 255},
		`"points":[[1.125,0.5],[1.125,0.5]],"radius":0.1,"color":[1,1,1,1]`: {0, 0, 0, 0},
		`"points":[[0,0.5],[1,0.5],[0,0.5]],"radius":1,"color":[1,1,1,0.2]`: {51, 51, 51, 51},
	} {
		wantBytes(t, fields, part(flat(t, stroked(t, 4, 1, fields), occlusion), 0), want...)
	}
	m := stroked(t, 1, 2, `"points":[[0.5,0]],"radius":0.5,"color":[1,1,1,1]`)
	wantBytes(t, "row 0 is V = 0", part(flat(t, m, occlusion), 0), 255, 0)
}

func TestAStrokeKeepsItsColourOnATransparentLayer(t *testing.T) {
	m := build(t, dot("a", `"color":[0,0,0,0]`), `surface_stroke "layer":"a","points":[[0.5,0.5]],"radius":1,"color":[0.5,1,0,1],"opacity":0.2`)
	wantPixel(t, "faint", m, baseColor, pixel{188, 255, 0, 51})
}

func TestAMaskStrokePaintsItsRedIntoTheMask(t *testing.T) {
	m := stroked(t, 4, 1, `"points":[[0,0.5]],"radius":0.75,"color":[0.2,1,1,1],"mask":true`)
	wantBytes(t, "coverage", part(flat(t, m, occlusion), 3), 51, 51, 187, 255)
	wantBytes(t, "colour", part(flat(t, m, occlusion), 1), 0, 0, 0, 0)
}

func TestAStrokeCostsTheRowsThatItTouches(t *testing.T) {
	m := build(t, canvas(2048, 2048))
	size := allocs.Bytes(func() {
		apply(t, m, `surface_stroke "channel":"occlusion","layer":"a","points":[[0,0.5],[1,0.5]],"radius":0.002,"color":[1,1,1,1]`).Digest()
	})
	if size > m.Bytes()/50 {
		t.Errorf("allocated %d bytes for an image of %d", size, m.Bytes())
	}
}

func TestPatternsKeepTheirPixels(t *testing.T) {
	// A saved pattern is drawn again when its source is opened, so a change here would change content hashes.
	m := White()
	for _, kind := range patternNames {
		m = apply(t, m, fmt.Sprintf(`surface_layer "layer":%q,"width":40,"height":24`, kind), fmt.Sprintf(
			`surface_pattern "layer":%q,"pattern":{"kind":%[1]q,"color_a":[0,0.1,1,1],"color_b":[1,0.7,0,0.3],"scale":[3,2.5],"seed":"77"}`, kind))
	}
	wantText(t, fmt.Sprintf("%x", m.Digest()), "d42c6a70231d0a52b75bbb69e8d67582ca658ff0dfeb19ad073113dbd0ecdf05")
}
