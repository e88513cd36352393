package surface

import (
	"bytes"
	"errors"
	"flag"
	"image"
	"image/color"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/model/internal/args"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still choose another
	os.Exit(m.Run())
}

type fataler interface {
	Helper()
	Fatalf(string, ...any)
}

// expand spells out `surface_mips "layer":"a"` as an operation on material 1. A layer is in base_color unless it says.
func expand(line string) string {
	if strings.HasPrefix(line, "{") {
		return line
	}
	op, fields, _ := strings.Cut(line, " ")
	if strings.Contains(fields, `"layer"`) && !strings.Contains(fields, `"channel"`) {
		fields = `"channel":"base_color",` + fields
	}
	return `{"op":"` + op + `","material":1,` + fields + `}`
}

func try(t fataler, m *Material, line string) (*Material, error) {
	t.Helper()
	node, syntax := jsontree.Parse(expand(line))
	if syntax != nil {
		t.Fatalf("%s: %v", line, syntax)
	}
	f := args.Read(node)
	_, edit := Read(f.Need("op").Text(), f)
	if err := f.Done(); err != nil {
		return nil, err
	}
	return edit(m)
}

func apply(t fataler, m *Material, lines ...string) *Material {
	t.Helper()
	for _, line := range lines {
		var err error
		if m, err = try(t, m, line); err != nil {
			t.Fatalf("%.200s: %v", line, err)
		}
	}
	return m
}

func build(t fataler, lines ...string) *Material {
	t.Helper()
	return apply(t, White(), lines...)
}

func wantRefusal(t *testing.T, m *Material, line string, class args.Class, field, rule string) {
	t.Helper()
	_, err := try(t, m, line)
	if got, ok := errors.AsType[*args.Error](err); !ok || got.Class != class || got.Field != field || !strings.Contains(got.Rule, rule) {
		t.Errorf("%.200s\ngot %#v\nwant %s at %q with %q", line, err, class, field, rule)
	}
}

// flat decodes the flattened texture of a channel.
func flat(t *testing.T, m *Material, c channel) image.Image {
	t.Helper()
	texture := m.channels[c].flattened()
	if texture == nil {
		t.Fatalf("%s has no texture", channelNames[c])
	}
	picture, err := png.Decode(bytes.NewReader(texture.Image))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func at(picture image.Image, x, y int) pixel {
	c := color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA)
	return pixel{c.R, c.G, c.B, c.A}
}

// part returns one of the four bytes of every pixel, row by row.
func part(picture image.Image, i int) (values []byte) {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			values = append(values, at(picture, x, y)[i])
		}
	}
	return values
}

func wantBytes(t *testing.T, what string, got []byte, want ...byte) {
	t.Helper()
	if !bytes.Equal(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func wantPixel(t *testing.T, what string, m *Material, c channel, want pixel) {
	t.Helper()
	if got := at(flat(t, m, c), 0, 0); got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
