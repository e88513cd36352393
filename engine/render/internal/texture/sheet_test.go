package texture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

func encoded(t *testing.T, width, height int, paint func(x, y int) color.NRGBA) *render.Texture {
	t.Helper()
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		img.SetNRGBA(i%width, i/width, paint(i%width, i/width))
	}
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	return &render.Texture{Name: "test.png", Image: file.Bytes()}
}

func plain(c color.NRGBA) func(x, y int) color.NRGBA { return func(int, int) color.NRGBA { return c } }

func TestEveryMipmapOfEveryMapHasAPlaceOfItsOwn(t *testing.T) {
	var set Set
	shade := func(i int) color.NRGBA { return color.NRGBA{uint8(40 * i), 7, 250, 100} }
	for i, size := range []image.Point{{1024, 1}, {1, 1024}, {37, 11}, {1, 1}, {64, 64}} {
		set[i] = encoded(t, size.X, size.Y, plain(shade(i)))
	}
	sheet := NewSheet(set, func(text string) { t.Error(text) })
	taken := map[image.Point]bool{}
	for i, place := range sheet.Places {
		for k := 0; max(place.Dx(), place.Dy())>>k > 0; k++ {
			at := Level(place, k)
			for n := range at.Dx() * at.Dy() {
				p := at.Min.Add(image.Pt(n%at.Dx(), n/at.Dx()))
				if got := sheet.Image.NRGBAAt(p.X, p.Y); got != shade(i) || taken[p] {
					t.Fatalf("map %d, mipmap %d has %v at %v; taken: %v", i, k, got, p, taken[p])
				}
				taken[p] = true
			}
		}
	}
}

func TestColoursAverageAsLightAndDataAsNumbers(t *testing.T) {
	stripes := encoded(t, 2, 2, func(x, _ int) color.NRGBA { return color.NRGBA{R: uint8(255 * x), A: 255} })
	sheet := NewSheet(Set{stripes, stripes, nil, stripes}, func(text string) { t.Error(text) })
	for i, want := range []uint8{188, 128} {
		if at := Level(sheet.Places[i], 1).Min; sheet.Image.NRGBAAt(at.X, at.Y).R != want {
			t.Errorf("map %d has %v, want %d", i, sheet.Image.NRGBAAt(at.X, at.Y), want)
		}
	}
	if sheet.Places[3] != sheet.Places[1] || !sheet.Places[2].Empty() {
		t.Errorf("places %v", sheet.Places)
	}
}

func TestJPEGAndWebPAreRead(t *testing.T) {
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, &image.Gray{Pix: []uint8{128}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)}, nil); err != nil {
		t.Fatal(err)
	}
	// One lossless pixel: each of its five codes has a single symbol.
	var stream []byte
	used := 0
	put := func(value, width int) {
		for bit := range width {
			if used%8 == 0 {
				stream = append(stream, 0)
			}
			stream[used/8] |= byte(value>>bit&1) << (used % 8)
			used++
		}
	}
	put(0x2f, 8)
	put(0, 35)
	for _, symbol := range []int{128, 128, 128, 255, 0} {
		put(0b101, 3)
		put(symbol, 8)
	}
	stream = append(stream, make([]byte, 16-len(stream))...)
	for _, data := range [][]byte{photo.Bytes(), append([]byte("RIFF\x1c\x00\x00\x00WEBPVP8L\x10\x00\x00\x00"), stream...)} {
		sheet := NewSheet(Set{{Image: data}}, func(text string) { t.Fatal(text) })
		if got := sheet.Image.NRGBAAt(0, 0); got != (color.NRGBA{128, 128, 128, 255}) {
			t.Errorf("%q has %v", data[:4], got)
		}
	}
}

func TestAnImageThatCannotBeUsedAsItIsWarnsOnce(t *testing.T) {
	good := encoded(t, 4, 4, plain(color.NRGBA{A: 255})).Image
	huge := bytes.Clone(good)
	binary.BigEndian.PutUint32(huge[16:], 30_000)
	binary.BigEndian.PutUint32(huge[20:], 30_000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	for _, c := range []struct {
		image   []byte
		warning string
		width   int
	}{
		{[]byte("GIF89a"), "not a PNG, JPEG or WebP", 0},
		{good[:len(good)-20], "cannot be decoded", 0},
		{huge, "30000 by 30000", 0},
		{[]byte("\xff\xd8\xff\xc0\x00\x0b\x08\xea\x60\xea\x60\x01\x01\x11\x00\xff\xda\x00\x08"), "60000 by 60000", 0},
		{[]byte("RIFF\x12\x00\x00\x00WEBPVP8L\x05\x00\x00\x00\x2f\xff\xff\xff\x0f\x00"), "16384 by 16384", 0},
		{encoded(t, 5000, 2, plain(color.NRGBA{})).Image, "shrunk to at most 2048", 1250},
	} {
		var warnings []string
		var sheet Sheet
		spent := allocs.Bytes(func() {
			sheet = NewSheet(Set{{Name: "a.png", Image: c.image}}, func(text string) { warnings = append(warnings, text) })
		})
		if spent > 4<<20 {
			t.Errorf("%s: %d bytes were allocated", c.warning, spent)
		}
		if len(warnings) != 1 || !strings.Contains(warnings[0], c.warning) || !strings.Contains(warnings[0], `"a.png"`) {
			t.Errorf("warned %q, want %q", warnings, c.warning)
		}
		if sheet.Places[0].Dx() != c.width {
			t.Errorf("%s: the place is %v", c.warning, sheet.Places[0])
		}
	}
}
