package schema

import (
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

// Names translates between entity handles and the ids that stand for them in JSON.
type Names struct {
	ID     func(handle uint64) (id string, alive bool)
	Handle func(id string) uint64
}

// Encoder writes declared values as JSON.
type Encoder struct {
	jsontree.Writer
	Exact bool // include run-time state, and keep -0, NaN and the infinities
	Names Names
}

// Encode returns the props of the value that pointer points to.
func Encode[T any](pointer *T) []byte {
	var e Encoder
	e.Pointer(pointer)
	return e.Bytes
}

// Pointer writes the value that pointer points to.
func (e *Encoder) Pointer(pointer any) {
	value := reflect.ValueOf(pointer).Elem()
	e.Value(Of(value.Type()), value)
}

// Value writes an addressable value of type t.
func (e *Encoder) Value(t *Type, v reflect.Value) {
	switch t.Kind {
	case Bool:
		e.Bool(v.Bool())
	case Number:
		e.number(v.Float())
	case Integer:
		if e.Exact && isLong(v.Int()) {
			e.Text(strconv.FormatInt(v.Int(), 10))
		} else {
			e.Raw(strconv.FormatInt(v.Int(), 10))
		}
	case String:
		e.Text(v.String())
	case Vector, Color, Quaternion:
		e.Array(func() {
			for i := range v.NumField() {
				e.number(v.Field(i).Float())
			}
		})
	case List:
		e.Array(func() {
			for i := range v.Len() {
				e.Value(t.Elem, v.Index(i))
			}
		})
	case Map:
		e.Object(func() { e.entries(t, v) })
	case Object:
		e.Object(func() { e.fields(t, v) })
	case Optional:
		if v.Field(1).Bool() {
			e.Value(t.Elem, v.Field(0))
		} else {
			e.Raw("null")
		}
	case Entity:
		e.entity(v.Uint())
	case Raw:
		e.raw(v.String())
	}
}

// rawKey holds JSON as text in a snapshot, where its keys keep their order and its numbers their spelling.
const rawKey = "$json"

func (e *Encoder) raw(json string) {
	if e.Exact && json != "" {
		e.Object(func() { e.Key(rawKey).Text(json) })
		return
	}
	node, _ := jsontree.Parse(json) // what is not JSON becomes null
	e.Node(node)
}

func (e *Encoder) fields(t *Type, v reflect.Value) {
	for _, field := range t.Fields {
		if !field.Whole && (e.Exact || !field.State) {
			e.Key(field.Name)
			e.Value(field.Type, field.In(v))
		}
	}
}

func (e *Encoder) entries(t *Type, v reflect.Value) {
	keys := make([]string, 0, v.Len())
	for _, key := range v.MapKeys() {
		keys = append(keys, key.String())
	}
	slices.Sort(keys)
	for _, key := range keys {
		e.Key(key)
		e.Value(t.Elem, addressable(v.MapIndex(reflect.ValueOf(key))))
	}
}

func (e *Encoder) entity(handle uint64) {
	if e.Names.ID != nil {
		if id, alive := e.Names.ID(handle); alive {
			e.Text(id)
			return
		}
	}
	e.Raw("null")
}

func (e *Encoder) number(x float64) {
	switch {
	case e.Exact && needsText(x):
		e.Text(strconv.FormatFloat(x, 'g', -1, 64))
	case !e.Exact && x == 0:
		e.Raw("0")
	default:
		e.Float(x)
	}
}

const largestExactInteger = 1 << 53

// isLong reports whether a snapshot must quote an integer, which a page would round.
func isLong(n int64) bool { return n > largestExactInteger || n < -largestExactInteger }

// needsText reports whether a snapshot must quote a number: JSON has no NaN or infinity, and a
// page's JSON.stringify turns -0 into 0.
func needsText(x float64) bool {
	return math.IsNaN(x) || math.IsInf(x, 0) || x == 0 && math.Signbit(x)
}
