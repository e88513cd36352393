package textf

import (
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"testing"
	"time"
)

func TestSprintfAgreesWithFmt(t *testing.T) {
	type point struct {
		x, y float64
		name any
	}
	var noError *failure
	for format, values := range map[string][]any{
		"%v": {nil, true, -3, uint8(7), 0.1, float32(0.1), 1e6, 1e21, 1e-7, math.Inf(-1), math.NaN(), "é", io.EOF, noError,
			time.Second, reflect.TypeFor[point](), []int{1, 2}, [2]string{"a", "b"}, point{1, 2, nil}, &point{name: "p"}, (*point)(nil)},
		"a %s b":    {"x", []byte("x"), io.EOF, []string{"a", "b"}},
		"%q":        {"a\"\n\x00é\xff", 'é', io.EOF, []string{"a"}, []byte("b")},
		"%d%%":      {0, int64(math.MinInt64), uint64(math.MaxUint64), time.Second},
		"%016x":     {uint64(0xabc), -1},
		"%4d|":      {-5, 123456},
		"%3s":       {"é"},
		"%c":        {'é', byte('a')},
		"%t":        {false},
		"%f":        {1.5},
		"%.2f":      {1.005, -2.0},
		"%.3g":      {1234.5, 0.25},
		"%g":        {100000.0, 1234567.0},
		"%T is odd": {nil, 1, &point{}},
	} {
		for _, value := range values {
			if got, want := Sprintf(format, value), fmt.Sprintf(format, value); got != want {
				t.Errorf("Sprintf(%q, %#v) = %q, want %q", format, value, got, want)
			}
		}
	}
}

func TestErrorfWrapsOnlyWithW(t *testing.T) {
	if err := Errorf("%s: %w", "file", io.EOF); err.Error() != "file: EOF" || !errors.Is(err, io.EOF) {
		t.Errorf("got %q, which wraps %v", err, errors.Unwrap(err))
	}
	if cause := errors.Unwrap(Errorf("%v", io.EOF)); cause != nil {
		t.Errorf("%%v wrapped %v", cause)
	}
}

func TestAValueThatContainsItselfEnds(t *testing.T) {
	loop := []any{nil}
	loop[0] = loop
	if got := Sprintf("%v", loop); got != "[[[[[…]]]]]" {
		t.Errorf("got %q", got)
	}
}
