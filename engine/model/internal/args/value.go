package args

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
)

// MaxName is the length of the longest name, in bytes.
const MaxName = 96

// Value is one JSON value within an operation.
type Value struct {
	reader *reader
	node   jsontree.Node
}

// Node returns the value as it was parsed.
func (v Value) Node() jsontree.Node { return v.node }

// Null reports whether the value is written as null.
func (v Value) Null() bool { return v.node.Kind() == jsontree.Null }

// Err returns the operation's first fault so far. Unknown keys are found only by [Fields.Done].
func (v Value) Err() error {
	if v.reader.err == nil {
		return nil
	}
	return v.reader.err
}

// Fail records that the value breaks a rule, unless there is an earlier fault.
func (v Value) Fail(class Class, format string, values ...any) {
	if v.reader.err == nil {
		v.reader.err = &Error{class, v.Path(), fmt.Sprintf(format, values...)}
	}
}

// Want records that the value is not what it must be, such as "a number".
func (v Value) Want(what string) {
	if v.reader.err != nil {
		return
	}
	if doubt := v.node.DecimalComma(); doubt != nil {
		v.Fail(Invalid, "must be %s, not %s; %v", what, v.node.Describe(), doubt)
	} else {
		v.Fail(Invalid, "must be %s, not %s", what, v.node.Describe())
	}
}

// Object reads an object, and refuses a repeated key. Call it once for a value.
func (v Value) Object() *Fields {
	f := &Fields{Value: v}
	if v.node.Kind() != jsontree.Object {
		v.Want("an object")
		return f
	}
	v.node.OwnRepeatedKeys(func(key jsontree.Node) { f.Refuse(jsontree.Shorten(key.Text()), "is written twice") })
	v.reader.objects = append(v.reader.objects, f)
	return f
}

// Bool reads true or false.
func (v Value) Bool() bool {
	if v.node.Kind() != jsontree.Bool {
		v.Want("true or false")
		return false
	}
	return v.node.Bool()
}

// Float reads a finite number. Negative zero is read as zero.
func (v Value) Float() float64 {
	x, ok := v.node.Float()
	if !ok {
		v.Want("a finite number")
	}
	if !ok || x == 0 {
		return 0
	}
	return x
}

// Range reads a number from lo to hi, both included.
func (v Value) Range(lo, hi float64) float64 {
	x := v.Float()
	if x < lo || x > hi {
		v.Want("from " + number(lo) + " to " + number(hi))
		return lo
	}
	return x
}

// Positive reads a number above 0.
func (v Value) Positive() float64 { return v.PositiveUpTo(math.MaxFloat64) }

// PositiveUpTo reads a number above 0 and at most hi.
func (v Value) PositiveUpTo(hi float64) float64 {
	x := v.Float()
	switch {
	case x <= 0:
		v.Want("above 0")
	case x > hi:
		v.Want("at most " + number(hi))
	default:
		return x
	}
	return min(1, hi)
}

// NonNegative reads a number that is 0 or more.
func (v Value) NonNegative() float64 {
	x := v.Float()
	if x < 0 {
		v.Want("0 or more")
		return 0
	}
	return x
}

// Int reads a JSON integer from lo to hi. 3.0 and "3" are not integers.
func (v Value) Int(lo, hi int) int {
	if v.node.Kind() == jsontree.Number {
		if n, err := strconv.Atoi(v.node.Raw()); err == nil && lo <= n && n <= hi {
			return n
		}
	}
	v.Want("an integer from " + strconv.Itoa(lo) + " to " + strconv.Itoa(hi))
	return lo
}

// Uint32 reads a material, a joint or a count.
func (v Value) Uint32() uint32 { return uint32(v.Int(0, math.MaxUint32)) }

// Axis reads 0, 1 or 2, for X, Y or Z.
func (v Value) Axis() int { return v.Int(0, 2) }

// Text reads a string, and copies it out of the source text.
func (v Value) Text() string {
	if v.node.Kind() != jsontree.String {
		v.Want("a string")
	}
	return strings.Clone(v.node.Text())
}

// Name reads a name that passes [NameRule].
func (v Value) Name() string {
	name := v.Text()
	if rule := NameRule(name); rule != "" {
		v.Fail(Invalid, "%s", rule)
		return ""
	}
	return name
}

// NameRule returns the rule that a name breaks, or "".
func NameRule(name string) string {
	switch {
	case name == "" || len(name) > MaxName:
		return fmt.Sprintf("must be a name of 1 to %d bytes, not %d", MaxName, len(name))
	case !utf8.ValidString(name):
		return "must be valid UTF-8"
	case strings.ContainsFunc(name, unicode.IsControl):
		return "must have no control characters"
	}
	return ""
}

// OneOf reads one of some words. After a fault it returns the first.
func (v Value) OneOf(words ...string) string {
	if i := slices.Index(words, v.node.Text()); i >= 0 {
		return words[i]
	}
	hint := schema.DidYouMean(v.node.Text(), words)
	if hint != "" {
		hint = "; " + hint
	}
	v.Fail(Invalid, "must be one of %s, not %s%s", strings.Join(words, ", "), v.node.Describe(), hint)
	return words[0]
}

// ID reads an element id, a generation or a seed: a 64-bit number in a string.
func (v Value) ID() uint64 {
	text := v.node.Text()
	id, err := strconv.ParseUint(text, 10, 64)
	if err != nil || (len(text) > 1 && text[0] == '0') {
		v.Want(`a decimal string of up to 64 bits with no leading zero, such as "12"`)
		return 0
	}
	return id
}

func number(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
