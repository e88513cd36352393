package args

import (
	"slices"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

// optional is a written field and its default, as JSON. The default is empty if the reader has found them equal.
type optional struct {
	written  jsontree.Node
	fallback string
}

// MarkDefault records that a field from [Fields.Maybe] means the same as leaving it out.
func (v Value) MarkDefault() {
	v.reader.optional = append(v.reader.optional, optional{written: v.node})
}

// AddDefaults adds to a set the fields, at any depth, that mean the same as leaving them out.
func (f *Fields) AddDefaults(set map[jsontree.Node]bool) {
	var last string
	var fallback jsontree.Node
	for _, field := range slices.Backward(f.reader.optional) {
		if field.fallback != last && field.fallback != "" { // a mesh repeats one default for each polygon
			last = field.fallback
			fallback, _ = jsontree.Parse(last)
		}
		if field.fallback == "" || spells(field.written, fallback, set) {
			set[field.written] = true
		}
	}
}

// spells reports whether a value is the given default. The only default that is an object is the empty one.
func spells(written, fallback jsontree.Node, defaults map[jsontree.Node]bool) bool {
	if written.Kind() != fallback.Kind() {
		return false
	}
	switch written.Kind() {
	case jsontree.Number:
		a, _ := written.Float()
		b, _ := fallback.Float()
		return a == b
	case jsontree.String:
		return written.Text() == fallback.Text()
	case jsontree.Array:
		same := written.Len() == fallback.Len()
		for i, item := range fallback.Items() {
			same = same && spells(written.At(i), item, defaults)
		}
		return same
	case jsontree.Object:
		for _, member := range written.Members() {
			if !defaults[member] {
				return false
			}
		}
		return true
	}
	return written.Raw() == fallback.Raw()
}
