package surface

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

func layerNames(m *Material) string {
	var names []string
	for _, l := range m.channels[baseColor].layers {
		names = append(names, l.name)
	}
	return strings.Join(names, " ")
}

// dot is a layer of one pixel.
func dot(name, fields string) string {
	return fmt.Sprintf(`surface_layer "layer":%q,"width":1,"height":1,%s`, name, fields)
}

func TestLayersAreAddedReplacedMovedAndRemoved(t *testing.T) {
	m := White()
	for _, step := range [][2]string{
		{dot("a", ""), "a"}, {dot("b", ""), "a b"}, {dot("c", ""), "a b c"}, {dot("a", `"opacity":0.5`), "a b c"},
		{`surface_move_layer "layer":"a","index":2`, "b c a"}, {`surface_move_layer "layer":"c","index":0`, "c b a"},
		{`surface_remove_layer "layer":"b"`, "c a"},
	} {
		m = apply(t, m, step[0])
		wantText(t, layerNames(m), step[1])
	}
}

func TestAChannelHolds32Layers(t *testing.T) {
	m := White()
	for i := range 32 {
		m = apply(t, m, dot(fmt.Sprint(i), ""))
	}
	wantRefusal(t, m, dot("32", ""), args.OverBudget, "layer", "32 layers")
	apply(t, m, dot("31", ""), dot("32", `"channel":"normal"`))
}

func TestEachChannelHasItsFillAndEncoding(t *testing.T) {
	for name, want := range map[string][2]pixel{
		"base_color":         {{255, 255, 255, 255}, {188, 137, 0, 128}},
		"emissive":           {{0, 0, 0, 255}, {188, 137, 0, 128}},
		"metallic_roughness": {{255, 255, 255, 255}, {128, 64, 0, 128}},
		"occlusion":          {{255, 255, 255, 255}, {128, 64, 0, 128}},
		"normal":             {{128, 128, 255, 255}, {128, 64, 0, 128}},
	} {
		c, in := channel(slices.Index(channelNames, name)), fmt.Sprintf(`"channel":%q,`, name)
		wantPixel(t, name, build(t, dot("a", in)), c, want[0])
		wantPixel(t, name, build(t, dot("a", in+`"color":[0.5,0.25,0,0.5]`)), c, want[1])
	}
}

func TestSRGBRoundsAsTheStandardSays(t *testing.T) {
	e := srgbEncoding()
	for i := range 20_001 {
		x := float64(i) / 20_000
		want := 1.055*math.Pow(x, 1/2.4) - 0.055
		if x <= 0.0031308 {
			want = 12.92 * x
		}
		if got := e.encode(rgba{x})[0]; float64(got) != math.Round(255*want) {
			t.Fatalf("%v gave %d, want %v", x, got, 255*want)
		}
	}
	for i := range 256 {
		if p := (pixel{byte(i), 0, 255, byte(i)}); e.encode(e.decode(p)) != p {
			t.Errorf("%v does not survive decoding", p)
		}
	}
}

func TestBlendsWorkInLinearLight(t *testing.T) {
	const black, grey = `"rgba_hex":"000000ff"`, `"rgba_hex":"bcbcbcff"` // bc is half the light
	for _, c := range []struct {
		under, top string
		want       pixel
	}{
		{black, `"opacity":0.5`, pixel{188, 188, 188, 255}},
		{black, `"opacity":0.5,"rgba_hex":"ffffff66","mask_hex":"33"`, pixel{56, 56, 56, 255}}, // 0.5 × 0.4 × 0.2
		{grey, `"blend":"multiply","rgba_hex":"bcff00ff"`, pixel{138, 188, 0, 255}},
		{grey, `"blend":"add","rgba_hex":"89ff00ff"`, pixel{225, 255, 188, 255}},
		{grey, `"blend":"subtract","rgba_hex":"89ff00ff"`, pixel{138, 0, 188, 255}},
		{grey, `"blend":"multiply","opacity":0.5,` + black, pixel{137, 137, 137, 255}},
		{grey, `"visible":false`, pixel{188, 188, 188, 255}},
		{`"color":[0,0,0,0]`, `"blend":"multiply",` + grey, pixel{188, 188, 188, 255}},
		{`"color":[0,0,0,0]`, `"color":[1,0,0,1],"opacity":0.2`, pixel{255, 0, 0, 51}},
		{`"color":[0,0,1,1],"opacity":0.5`, `"color":[1,0,0,1],"opacity":0.5`, pixel{213, 0, 156, 191}},
		{`"opacity":0`, `"mask_hex":"00"`, pixel{}},
	} {
		wantPixel(t, c.top+" on "+c.under, build(t, dot("under", c.under), dot("top", c.top)), baseColor, c.want)
	}
	wantPixel(t, "an uncovered normal is flat", build(t, dot("a", `"channel":"normal","color":[0,0,0,0]`)), normal, pixel{128, 128, 255, 0})
}

func TestFlatteningTakesTheLargestVisibleSidesAndSamplesNearest(t *testing.T) {
	m := build(t,
		`surface_layer "layer":"wide","width":4,"height":1,"rgba_hex":"010000ff020000ff030000ff040000ff"`,
		`surface_layer "layer":"tall","width":2,"height":2,"rgba_hex":"0a0000ff0b0000ff0c0000ff0d0000ff","mask_hex":"00ffff00"`,
		`surface_layer "layer":"hidden","width":8,"height":8,"visible":false`)
	wantBytes(t, "masked", part(flat(t, m, baseColor), 0), 1, 2, 11, 11, 12, 12, 3, 4)
	m = apply(t, m, `surface_mask "layer":"tall","mask_hex":null`)
	wantBytes(t, "cleared", part(flat(t, m, baseColor), 0), 10, 10, 11, 11, 12, 12, 13, 13)
	if apply(t, m, `surface_remove_layer "layer":"wide"`, `surface_remove_layer "layer":"tall"`).GLTF(1).BaseColorTexture != nil {
		t.Error("a hidden layer alone made a texture")
	}
}

func TestMipsAreReportedAndChangeNoExport(t *testing.T) {
	before := build(t, `surface_layer "layer":"a","width":16,"height":4`)
	m := apply(t, before, `surface_mips "layer":"a"`)
	if row := m.LayerRows(1)[0]; !strings.Contains(row, `"mip_levels":4`) {
		t.Error(row)
	}
	wantBytes(t, "PNG", m.GLTF(1).BaseColorTexture.Image, before.GLTF(1).BaseColorTexture.Image...)
}

func encoded(t *testing.T, picture image.Image) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func pngLayer(file []byte) string {
	return fmt.Sprintf(`surface_layer "layer":"a","png_hex":"%x"`, file)
}

func TestPNGsOfEveryKindLoad(t *testing.T) {
	one := image.Rect(0, 0, 1, 1)
	for picture, want := range map[image.Image]pixel{
		&image.NRGBA{Pix: []byte{1, 2, 3, 4}, Stride: 4, Rect: one}:                 {1, 2, 3, 4},
		&image.RGBA{Pix: []byte{1, 2, 3, 255}, Stride: 4, Rect: one}:                {1, 2, 3, 255},
		&image.NRGBA64{Pix: []byte{9, 9, 8, 8, 7, 7, 1, 1}, Stride: 8, Rect: one}:   {9, 8, 7, 1},
		&image.Gray{Pix: []byte{7}, Stride: 1, Rect: one}:                           {7, 7, 7, 255},
		&image.Gray16{Pix: []byte{7, 7}, Stride: 2, Rect: one}:                      {7, 7, 7, 255},
		image.NewPaletted(one, color.Palette{color.NRGBA{R: 50, G: 6, B: 7, A: 8}}): {50, 6, 7, 8},
	} {
		wantPixel(t, fmt.Sprintf("%T", picture), build(t, pngLayer(encoded(t, picture))), baseColor, want)
	}
	file := encoded(t, &image.Gray{Pix: []byte{1, 2, 3, 4, 5, 6}, Stride: 3, Rect: image.Rect(0, 0, 3, 2)})
	wantBytes(t, "row 0 comes first", part(flat(t, build(t, pngLayer(file)), baseColor), 0), 1, 2, 3, 4, 5, 6)
	for cut := range len(file) {
		wantRefusal(t, White(), pngLayer(file[:cut]), args.Invalid, "png_hex", "whole PNG")
	}
}

func TestImageLimitsAreRefusedBeforeAllocating(t *testing.T) {
	file := encoded(t, image.NewNRGBA(image.Rect(0, 0, 1, 1)))
	claiming := func(width, height uint32) string {
		binary.BigEndian.PutUint32(file[16:], width)
		binary.BigEndian.PutUint32(file[20:], height)
		binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
		return pngLayer(file)
	}
	const largest = `"width":4096,"height":4096`
	size := allocs.Bytes(func() {
		wantRefusal(t, White(), claiming(60_000, 60_000), args.OverBudget, "png_hex", "60000×60000, over the image limit of 4096")
		wantRefusal(t, White(), claiming(1, 4097), args.OverBudget, "png_hex", "4096")
		wantRefusal(t, White(), `surface_layer "layer":"a","width":4097,"height":1`, args.OverBudget, "width", "4096")
		wantRefusal(t, White(), `texture_solid "width":1,"height":4097,"color":[0,0,0]`, args.OverBudget, "height", "4096")

		full := build(t, `surface_layer "layer":"b",`+largest, `surface_layer "layer":"c",`+largest, `surface_layer "layer":"c",`+largest)
		if full.Bytes() != 128<<20 {
			t.Errorf("%d bytes", full.Bytes())
		}
		wantRefusal(t, full, claiming(4096, 4096), args.OverBudget, "layer", "128 MiB")
		wantRefusal(t, full, `surface_stroke "layer":"b","points":[[0,0]],"radius":1,"color":[0,0,0,1],"mask":true`, args.OverBudget, "mask", "128 MiB")
	})
	if size > 2<<20 {
		t.Errorf("allocated %d bytes", size)
	}
}
