package schema

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

// Mode says what kind of text a [Decoder] reads.
type Mode uint8

const (
	// Authored is a scene: props only, and an unknown one is a warning.
	Authored Mode = iota
	// Payload is an event or a call: extra fields are welcome, but a likely misspelling is an error.
	Payload
	// Exact is a snapshot: props and state. Fields that have gone are skipped, and new ones keep their defaults.
	Exact
)

// Decoder reads JSON into declared values, and collects every mistake on the way.
type Decoder struct {
	Mode     Mode
	Trusted  bool // an Exact text is as it was written, so it may hold what systems moved past a range or options
	Names    Names
	Problems []Problem
	Failed   bool // some problem is an error
	path     []string
	listed   int // bytes in all the lists that it has read
}

// Decode reads node over the addressable v, whose props keep their values where node is silent.
// Messages call the value name.
func (d *Decoder) Decode(name string, t *Type, node jsontree.Node, v reflect.Value) {
	d.path = append(d.path[:0], name)
	if node.Given() {
		d.value(t, anyValue, node, v)
	} else if t.Kind == Object {
		d.require(t, node)
	}
}

// Into is [Decoder.Decode] for the value that pointer points to.
func (d *Decoder) Into(name string, node jsontree.Node, pointer any) {
	v := reflect.ValueOf(pointer).Elem()
	d.Decode(name, Of(v.Type()), node, v)
}

// DecodeField is [Decoder.Decode] for one field of the addressable object, under that field's rules.
func (d *Decoder) DecodeField(field *Field, node jsontree.Node, object reflect.Value) {
	if d.path = append(d.path[:0], field.Name); node.Given() {
		d.value(field.Type, field, node, field.In(object))
	}
}

func (d *Decoder) value(t *Type, rules *Field, node jsontree.Node, v reflect.Value) {
	switch t.Kind {
	case Bool:
		if d.expect(node, jsontree.Bool, "true or false") {
			v.SetBool(node.Bool())
		}
	case Number, Integer:
		d.number(rules, node, v)
	case String:
		d.text(rules, node, v)
	case Vector, Color, Quaternion:
		d.tuple(t, rules, node, v)
	case List:
		d.list(t, rules, node, v)
	case Map:
		d.entries(t, rules, node, v)
	case Object:
		d.object(t, node, v)
	case Optional:
		if v.SetZero(); node.Given() {
			t.Elem.Copy(v.Field(0), t.Elem.defaults)
			d.value(t.Elem, rules, node, v.Field(0))
			v.Field(1).SetBool(true)
		}
	case Entity:
		if v.SetZero(); node.Given() && d.expect(node, jsontree.String, "an entity id") && d.Names.Handle != nil {
			v.SetUint(d.Names.Handle(node.Text()))
		}
	case Raw:
		v.SetString(d.raw(node))
	}
}

func (d *Decoder) raw(node jsontree.Node) string {
	switch text := node.Get(rawKey); {
	case d.Mode != Exact:
	case !node.Given():
		return ""
	case text.Kind() == jsontree.String:
		return strings.Clone(text.Text())
	}
	return node.Compact()
}

// quotedNumber reads what JSON cannot carry as a number, and reports whether node is such a one.
func (d *Decoder) quotedNumber(rules *Field, node jsontree.Node, v reflect.Value) bool {
	x, err := strconv.ParseFloat(node.Text(), 64)
	if v.CanInt() {
		whole, err := strconv.ParseInt(node.Text(), 10, v.Type().Bits())
		if err != nil || !isLong(whole) {
			return false
		}
		v.SetInt(whole)
	} else if err == nil && needsText(x) {
		v.SetFloat(x)
	} else {
		return false
	}
	if !rules.Range.contains(x) && !d.Trusted {
		want := rules.Range.String()
		if math.IsNaN(x) {
			want = "a number"
		}
		d.refuse(node, want, "")
	}
	return true
}

func (d *Decoder) number(rules *Field, node jsontree.Node, v reflect.Value) {
	integer := v.CanInt()
	if d.Mode == Exact && node.Kind() == jsontree.String && d.quotedNumber(rules, node, v) {
		return
	}
	if !d.expect(node, jsontree.Number, "a number") {
		return
	}
	switch x, finite := node.Float(); {
	case !finite:
		d.refuse(node, "a finite number", "use a smaller one")
	case !rules.Range.contains(x) && !d.Trusted:
		d.refuse(node, rules.Range.String(), "the nearest allowed value is "+
			strconv.FormatFloat(min(max(x, rules.Range.Min), rules.Range.Max), 'f', -1, 64))
	case !integer:
		v.SetFloat(x)
	case x != math.Trunc(x):
		d.refuse(node, "a whole number", "round it")
	case math.Abs(x) <= largestExactInteger && !v.OverflowInt(int64(x)):
		v.SetInt(int64(x))
	default:
		whole, err := strconv.ParseInt(node.Raw(), 10, v.Type().Bits())
		if v.SetInt(whole); err != nil {
			d.refuse(node, "a whole number that fits in "+strconv.Itoa(v.Type().Bits())+" bits", "use a smaller one")
		}
	}
}

func (d *Decoder) text(rules *Field, node jsontree.Node, v reflect.Value) {
	if !d.expect(node, jsontree.String, "text") {
		return
	}
	if rules.KeyCode && d.Mode == Authored && KeyMeant(node.Text()) != "" {
		d.Warn(node, d.place()+" names no key: "+node.Raw(), KeyMeant(node.Text()))
	}
	if rules.Options == nil || d.Trusted {
		v.SetString(strings.Clone(node.Text()))
	} else if at := slices.Index(rules.Options, node.Text()); at >= 0 {
		v.SetString(rules.Options[at])
	} else {
		d.refuse(node, "one of "+strings.Join(rules.Options, ", "), DidYouMean(node.Text(), rules.Options))
	}
}

// Axes returns the keys that a tuple's parts have when it is written as an object.
func (t *Type) Axes() []string {
	return tupleAxes[t.Kind-Vector]
}

var tupleAxes = [...][]string{{"x", "y", "z"}, {"r", "g", "b"}, {"x", "y", "z", "w"}}

func (d *Decoder) tuple(t *Type, rules *Field, node jsontree.Node, v reflect.Value) {
	axes := t.Axes()
	switch {
	case node.Kind() == jsontree.Array && node.Len() == len(axes):
		for i, item := range node.Items() {
			d.path = append(d.path, axes[i])
			d.number(rules, item, v.Field(i))
			d.leave()
		}
	case node.Kind() == jsontree.Object:
		for key, item := range node.Members() {
			if i := slices.Index(axes, key.Text()); i < 0 {
				d.Fail(key, d.place()+" has no part "+key.Raw(), "its parts are "+strings.Join(axes, ", "))
			} else if item.Given() {
				d.path = append(d.path, axes[i])
				d.number(rules, item, v.Field(i))
				d.leave()
			}
		}
	case rules.Uniform && node.Kind() == jsontree.Number:
		d.number(rules, node, v.Field(0))
		for i := range axes {
			v.Field(i).Set(v.Field(0))
		}
	case t.Kind == Color:
		d.refuse(node, "[r, g, b]", "write three numbers from 0 to 1, such as [1, 0.5, 0]")
	default:
		d.refuse(node, "["+strings.Join(axes, ", ")+"]", "write "+strconv.Itoa(len(axes))+" numbers, with a point for decimals")
	}
}

func (d *Decoder) list(t *Type, rules *Field, node jsontree.Node, v reflect.Value) {
	if !d.expect(node, jsontree.Array, "a list") {
		return
	}
	// Two bytes of text can stand for an item of a thousand.
	const mostListed = 512 << 20
	count := node.Len()
	if d.listed += count * int(t.Elem.Go.Size()); d.listed > mostListed {
		d.Fail(node, d.place()+" takes the lists over their limit of 512 MiB in memory", "")
		return
	}
	resize(v, count)
	for i, item := range node.Items() {
		d.path = append(d.path, strconv.Itoa(i))
		t.Elem.Copy(v.Index(i), t.Elem.defaults)
		d.value(t.Elem, rules, item, v.Index(i))
		d.leave()
	}
}

// entries merges an authored map over the default one, key by key.
func (d *Decoder) entries(t *Type, rules *Field, node jsontree.Node, v reflect.Value) {
	if !d.expect(node, jsontree.Object, "an object") {
		return
	}
	if v.IsNil() || d.Mode == Exact {
		v.Set(reflect.MakeMap(t.Go))
	}
	for key, item := range node.Members() {
		name, element := strings.Clone(key.Text()), t.Elem.New().Elem()
		d.path = append(d.path, name)
		d.value(t.Elem, rules, item, element)
		d.leave()
		v.SetMapIndex(reflect.ValueOf(name), element)
	}
}

func (d *Decoder) object(t *Type, node jsontree.Node, v reflect.Value) {
	if !d.expect(node, jsontree.Object, "an object") {
		return
	}
	for key, item := range node.Members() {
		field := d.field(t, key.Text())
		switch {
		case field == nil:
			d.unknown(t, key)
		case key.Text() != field.Name && node.Get(field.Name).Given():
			d.Warn(key, key.Raw()+" is another spelling of "+jsontree.Quote(field.Name)+", which is given too and wins", "remove one of them")
		case item.Given() || d.Mode == Exact && field.Type.Kind >= Optional:
			d.path = append(d.path, field.Name)
			d.value(field.Type, field, item, field.In(v))
			d.leave()
		case field.Type.Kind == Optional && field.Alias == "":
			field.In(v).SetZero() // even if it has a default, since null is the only way to say "none"
		case field.Alias == "" || !node.Get(field.Alias).Given():
			field.Type.Copy(field.In(v), field.defaults)
		}
	}
	d.require(t, node)
	for _, field := range t.Fields {
		if field.Whole {
			field.In(v).SetString(node.Compact())
		}
	}
}

func (d *Decoder) field(t *Type, name string) *Field {
	if d.Mode != Exact {
		return t.Field(name)
	}
	for _, field := range t.Fields {
		if field.Name == name {
			return field
		}
	}
	return t.Field(name) // a prop that was renamed has its old name as an alias
}

func (d *Decoder) require(t *Type, node jsontree.Node) {
	for _, field := range t.Fields {
		if field.Required && !node.Get(field.Name).Given() {
			d.Fail(node, d.place()+" needs "+jsontree.Quote(field.Name), "")
		}
	}
}

func (d *Decoder) unknown(t *Type, key jsontree.Node) {
	switch d.Mode {
	case Authored:
		if !d.Full() {
			d.Warn(key, d.place()+" has no prop "+jsontree.Shorten(key.Raw()), t.SuggestProp(key.Text()))
		}
	case Payload:
		if suggestion := LikelyTypo(key.Text(), t.PropNames()); suggestion != "" {
			d.Fail(key, d.place()+" has no field "+jsontree.Shorten(key.Raw()), suggestion)
		}
	case Exact:
	}
}

func (d *Decoder) leave() { d.path = d.path[:len(d.path)-1] }
