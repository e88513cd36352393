// Package args reads the fields of one model operation, strictly.
//
// The first fault sticks and later reads return harmless values, so a caller reads every field and then asks once:
//
//	f := args.Read(node)
//	radius := f.Need("radius").Positive()
//	segments := f.Or("segments", "24").Int(3, 128)
//	if err := f.Done(); err != nil { ... }
package args

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
)

// reader is what an operation's fields share, at every depth.
type reader struct {
	root    jsontree.Node
	objects []*Fields
	err     *Error
	// The optional fields that are written, an object before its members.
	optional []optional
	// The object and key at fault, when the fault is a missing key.
	lacking *Fields
	lacked  string
}

// Fields is a JSON object being read. It remembers the keys asked for: any other is unknown.
type Fields struct {
	Value
	asked []string
}

// Read starts reading an object.
func Read(node jsontree.Node) *Fields {
	return Value{&reader{root: node}, node}.Object()
}

// Need returns a required field.
func (f *Fields) Need(key string) Value {
	value, given := f.Maybe(key)
	if !given && f.reader.err == nil {
		f.Refuse(key, "is required")
		f.reader.lacking, f.reader.lacked = f, key
	}
	return value
}

// Maybe returns an optional field, and whether it is written. A null counts as written.
func (f *Fields) Maybe(key string) (Value, bool) {
	if !slices.Contains(f.asked, key) {
		f.asked = append(f.asked, key)
	}
	node := f.node.Get(key)
	return Value{f.reader, node}, node.Kind() != jsontree.Missing
}

// Or returns an optional field, or else its default, which is JSON text.
func (f *Fields) Or(key, fallback string) Value {
	value, given := f.Maybe(key)
	if given {
		f.reader.optional = append(f.reader.optional, optional{value.node, fallback})
	} else {
		value.node, _ = jsontree.Parse(fallback)
	}
	return value
}

// Has reports whether a key is written, without making it known.
func (f *Fields) Has(key string) bool { return f.node.Get(key).Kind() != jsontree.Missing }

// Refuse records that a field, written or not, breaks a rule.
func (f *Fields) Refuse(key, rule string) {
	if f.reader.err == nil {
		f.reader.err = &Error{Invalid, join(f.Path(), key), rule}
	}
}

// Done ends the reading of the whole operation. It returns the first fault, or else the first key that nobody asked
// for, at any depth. The error is an [*Error].
func (f *Fields) Done() error {
	r := f.reader
	if r.lacking != nil {
		r.lacking.blameTypo()
	}
	for _, object := range r.objects {
		if r.err != nil {
			break
		}
		object.refuseUnknown()
	}
	return f.Err()
}

// blameTypo turns "radius is required" into the more useful "raduis is unknown".
func (f *Fields) blameTypo() {
	for key := range f.node.Members() {
		if hint := schema.DidYouMean(key.Text(), []string{f.reader.lacked}); hint != "" && !slices.Contains(f.asked, key.Text()) {
			f.reader.err = nil
			f.Refuse(jsontree.Shorten(key.Text()), "is not a known field; "+hint)
			return
		}
	}
}

func (f *Fields) refuseUnknown() {
	for key := range f.node.Members() {
		if slices.Contains(f.asked, key.Text()) {
			continue
		}
		hint := schema.DidYouMean(key.Text(), f.asked)
		if hint == "" {
			hint = "the fields here are " + strings.Join(f.asked, ", ")
		}
		f.Refuse(jsontree.Shorten(key.Text()), "is not a known field; "+hint)
		return
	}
}

// Path names the value from the operation down. It is worked out on demand, so that good input pays nothing for it.
func (v Value) Path() string {
	if v.node.Kind() == jsontree.Missing {
		return ""
	}
	holds := func(n jsontree.Node) bool { return n.Start() <= v.node.Start() && v.node.Start() < n.End() }
	path := ""
	for at := v.reader.root; at != v.node; {
		outer := at
		for key, member := range outer.Members() {
			if holds(member) {
				path, at = join(path, jsontree.Shorten(key.Text())), member
				break
			}
		}
		for i, item := range outer.Items() {
			if holds(item) {
				path, at = Index(path, i), item
				break
			}
		}
		if at == outer {
			return "" // a default, which is no part of the text
		}
	}
	return path
}

// Index returns the path of a list's item.
func Index(field string, i int) string { return field + "[" + strconv.Itoa(i) + "]" }

func join(path, key string) string {
	if path == "" {
		return key
	}
	return path + "." + key
}

// Locate returns the value at a path within an operation, or the deepest part of the path that is written.
// It gives an [Error] its line and column.
func Locate(operation jsontree.Node, field string) jsontree.Node {
	at := operation
	for step := range strings.FieldsFuncSeq(field, func(r rune) bool { return r == '.' || r == '[' }) {
		next := at.Get(step)
		if i, err := strconv.Atoi(strings.TrimSuffix(step, "]")); err == nil && at.Kind() == jsontree.Array {
			next = at.At(i)
		}
		if next.Kind() == jsontree.Missing {
			break
		}
		at = next
	}
	return at
}
