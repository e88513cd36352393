package schema

import (
	"math"
	"reflect"
	"strconv"
	"strings"
	"unicode"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/textf"
)

// Field is one declared prop or piece of run-time state.
type Field struct {
	Name  string
	Alias string // another spelling that scenes may use
	Type  *Type
	State bool // unexported: in snapshots, never in scenes

	Help, Unit string
	Range      Range    // values outside are errors
	Slider     Range    // the useful part of Range
	Options    []string // the only texts allowed
	Ref        string   // what a text names: "entity", "tag" or "pool"
	SpawnOnly  string   // why a change does not take effect at once
	Required   bool
	Uniform    bool // one number may stand for every part of a vector
	Unused     bool // accepted so that old scenes load, and of no effect
	KeyCode    bool // a text is a key's DOM code
	Whole      bool // receives the whole enclosing object as JSON

	index    int
	defaults reflect.Value
	when     *condition
	asset    assetRule
}

// Range is a closed interval, whose ends may be infinite.
type Range struct{ Min, Max float64 }

var unbounded = Range{math.Inf(-1), math.Inf(1)}

func (r Range) contains(x float64) bool { return x >= r.Min && x <= r.Max }

func (r Range) String() string {
	low, high := strconv.FormatFloat(r.Min, 'f', -1, 64), strconv.FormatFloat(r.Max, 'f', -1, 64)
	switch {
	case math.IsInf(r.Max, 1):
		return "at least " + low
	case math.IsInf(r.Min, -1):
		return "at most " + high
	}
	return "from " + low + " to " + high
}

// anyValue holds the rules for a value that is no field: there are none.
var anyValue = &Field{Range: unbounded}

func newField(owner reflect.Type, declared reflect.StructField, t *Type) *Field {
	tag := declared.Tag
	refuse := func(cause string) { refuseField(owner, declared, cause) }
	f := &Field{
		Name: tag.Get("name"), Alias: tag.Get("alias"), Type: t, State: !declared.IsExported(),
		Help: tag.Get("help"), Unit: tag.Get("unit"), Ref: tag.Get("ref"), SpawnOnly: tag.Get("spawnOnly"),
		Required: tag.Get("required") == "true", Whole: tag.Get("name") == "*",
		Uniform: tag.Get("uniform") == "true", Unused: tag.Get("unused") == "true", KeyCode: tag.Get("keyCode") == "true",
		index: declared.Index[0], defaults: t.New().Elem(),
	}
	if f.Name == "" {
		f.Name = lowerCamel(declared.Name)
	}
	if options := tag.Get("options"); options != "" {
		f.Options = strings.Split(options, ",")
	}
	var rangeOK, sliderOK bool
	f.Range, rangeOK = parseRange(tag.Get("range"))
	f.Slider, sliderOK = parseRange(tag.Get("slider"))
	if !rangeOK || !sliderOK {
		refuse(`write a range as "0..10", "0.." or "..10"`)
	}
	if t.Kind == Color && f.Range == unbounded {
		f.Range.Min = 0
	}
	if text, given := tag.Lookup("default"); given {
		f.decodeTag("its default", text, f.defaults, refuse)
	}
	return f
}

func refuseField(owner reflect.Type, declared reflect.StructField, cause string) {
	panic(textf.Sprintf("pitlane: the declaration of %v.%s is wrong: %s", owner, declared.Name, cause))
}

// decodeTag reads a value of the field as a struct tag spells it.
func (f *Field) decodeTag(what, text string, into reflect.Value, refuse func(cause string)) {
	if f.Type.Kind == String {
		text = jsontree.Quote(text)
	} else {
		text = strings.ReplaceAll(text, "'", `"`) // single quotes spare a struct tag its backslashes
	}
	node, err := jsontree.Parse(text)
	if err != nil {
		refuse(what + " is not JSON: " + err.Error())
	}
	d := Decoder{path: []string{what}}
	if d.value(f.Type, f, node, into); d.Problems != nil {
		refuse(d.Problems[0].Message)
	}
}

func parseRange(text string) (r Range, ok bool) {
	r = unbounded
	low, high, ok := strings.Cut(text, "..")
	var lowErr, highErr error
	if low != "" {
		r.Min, lowErr = strconv.ParseFloat(low, 64)
	}
	if high != "" {
		r.Max, highErr = strconv.ParseFloat(high, 64)
	}
	return r, text == "" || ok && lowErr == nil && highErr == nil && r.Min <= r.Max
}

// lowerCamel turns a Go name into a JSON one: HitRadius, VX and VanEntityID become
// hitRadius, vx and vanEntityId.
func lowerCamel(name string) string {
	letters := []rune(name)
	out := make([]rune, len(letters))
	for i, letter := range letters {
		startsWord := i > 0 && (!unicode.IsUpper(letters[i-1]) || i+1 < len(letters) && unicode.IsLower(letters[i+1]))
		if out[i] = letter; !startsWord {
			out[i] = unicode.ToLower(letter)
		}
	}
	return string(out)
}
