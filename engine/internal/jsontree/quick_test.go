package jsontree

import (
	"math"
	"strconv"
	"strings"
	"testing"
	"unsafe"

	"pgregory.net/rapid"

	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

func TestFloatHasTheBitsOfParseFloat(t *testing.T) {
	numbers := rapid.SliceOfN(rapid.StringMatching(`-?(0|[1-9][0-9]{0,16})(\.[0-9]{1,16})?([eE][+-]?[0-9])?`), 50, 50)
	rapid.Check(t, func(t *rapid.T) {
		for _, number := range append(numbers.Draw(t, ""), "-0", "-0.0", "999999999999999", "0.0000000000001", "9007199254740993") {
			want, _ := strconv.ParseFloat(number, 64)
			if got, ok := mustParse(t, number).Float(); !ok || math.Float64bits(got) != math.Float64bits(want) {
				t.Errorf("%s reads as %v, want %v", number, got, want)
			}
		}
	})
}

func TestCommonPrefixEndsAtTheFirstDifference(t *testing.T) {
	const text = "a text that is three words long"
	for at := range len(text) {
		for _, other := range []string{text[:at], text[:at] + "#" + text[at+1:]} {
			if CommonPrefix(text, other) != at || CommonPrefix(other, text) != at || Same(text, other) || !Same(other, strings.Clone(other)) {
				t.Errorf("%q shares %d bytes, want %d", other, CommonPrefix(text, other), at)
			}
		}
	}
}

func TestALongTextAllocatesLittleMoreThanItsTokens(t *testing.T) {
	const values = 2_000_000
	text := "[" + strings.Repeat("1,", values) + "]"
	var root Node
	took := allocs.Bytes(func() { root = mustParse(t, text) })
	if needed := values * int(unsafe.Sizeof(token{})); took > needed*3/2*allocs.Growth || root.Len() != values {
		t.Errorf("%d values took %d bytes, and need %d", root.Len(), took, needed)
	}
}
