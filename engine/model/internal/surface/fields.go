package surface

import (
	"encoding/hex"
	"math"
	"slices"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/model/internal/args"
)

// readChoice reads one of names as its index.
func readChoice[T ~uint8](v args.Value, names []string) T {
	return T(slices.Index(names, v.OneOf(names...)))
}

func readSize(f *args.Fields) (width, height int) {
	side := func(v args.Value) int {
		if n, ok := v.Node().Float(); ok && n > maxImageSide && n == math.Floor(n) {
			v.Fail(args.OverBudget, "is over the image limit of %d pixels a side", maxImageSide)
		}
		return v.Int(1, maxImageSide)
	}
	return side(f.Need("width")), side(f.Need("height"))
}

func readColorBytes(v args.Value) pixel {
	var rgb [3]float64
	v.Fill(rgb[:], func(v args.Value) float64 { return float64(v.Int(0, 255)) })
	return pixel{byte(rgb[0]), byte(rgb[1]), byte(rgb[2]), 255}
}

// readUV allows a point far off the image, but not so far that squared distances overflow.
func readUV(v args.Value) (uv [2]float64) {
	v.Fill(uv[:], func(v args.Value) float64 { return v.Range(-1e9, 1e9) })
	return uv
}

// hexText is a checked string of lowercase hex digits. It is decoded only once its length has passed the limits.
type hexText string

func readHex(v args.Value) hexText {
	if v.Node().Kind() != jsontree.String {
		v.Want("a string of lowercase hex digits")
		return ""
	}
	text := v.Node().Text()
	if at := strings.IndexFunc(text, func(r rune) bool { return (r < '0' || r > '9') && (r < 'a' || r > 'f') }); at >= 0 {
		v.Fail(args.Invalid, "must be lowercase hex, but character %d is not one of 0-9 and a-f", at+1)
		return ""
	}
	if len(text)%2 != 0 {
		v.Fail(args.Invalid, "must have two hex digits for each byte, but has an odd number, %d", len(text))
		return ""
	}
	return hexText(text)
}

func (h hexText) bytes() []byte {
	data, _ := hex.DecodeString(string(h)) // readHex has passed it
	return data
}

// checkLength refuses digits that do not fill an image exactly.
func (h hexText) checkLength(field string, width, height, depth int) error {
	if want := 2 * depth * width * height; len(h) != want {
		return args.Errorf(args.Invalid, field, "must have %d hex digits for each of %d×%d pixels: %d, not %d", 2*depth, width, height, want, len(h))
	}
	return nil
}
