// Package schema derives everything about a struct from its one declaration: defaults, decoding with
// validation, encoding, copying, comparison and the description that widgets and docs are made from.
//
// Exported fields are props, which a scene may set. Unexported fields are run-time state, which only
// snapshots hold. The struct tags are listed in the documentation of package engine.
package schema

import (
	"reflect"
	"strings"
	"sync"
	"unsafe"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/textf"
)

// Kind says how a Go type is written in JSON.
type Kind uint8

// The kinds of value that a declaration may hold.
const (
	Bool Kind = iota
	Number
	Integer
	String
	Vector
	Color
	Quaternion
	List
	Map
	Object
	Optional
	Entity
	Raw
)

var kindNames = [...]string{
	"boolean", "number", "integer", "string", "vector", "color", "quaternion", "list", "map", "object", "optional", "entity", "json",
}

func (k Kind) String() string { return kindNames[k] }

// Type is the compiled form of a Go type.
type Type struct {
	Kind   Kind
	Go     reflect.Type
	Elem   *Type    // of a List, Map or Optional
	Fields []*Field // of an Object: props and state, in declared order
	Props  []Prop   // of an Object: every prop, nested objects flattened

	NamesAssets bool // some prop within it has an "asset" tag

	flat     bool          // holds no slice or map, so assignment copies it
	defaults reflect.Value // addressable
}

// Prop is a prop at any depth of an object.
type Prop struct {
	*Field
	Path       string // dotted, such as "material.alpha"
	index      []int
	conditions []placedCondition
}

// In returns the prop's value within an object.
func (p Prop) In(object reflect.Value) reflect.Value { return object.FieldByIndex(p.index) }

const ecsPackage = "github.com/pitlane/pitlane/engine/ecs"

var (
	compiledMutex sync.Mutex
	compiled      = map[reflect.Type]*Type{}
)

// For returns the compiled form of T. It panics on a declaration that it cannot honour.
func For[T any]() *Type { return Of(reflect.TypeFor[T]()) }

// Of is [For] with a reflected type.
func Of(goType reflect.Type) *Type {
	compiledMutex.Lock()
	defer compiledMutex.Unlock()
	return compile(goType, 0)
}

func compile(goType reflect.Type, depth int) *Type {
	if t := compiled[goType]; t != nil {
		return t
	}
	const deepest = 16
	if depth > deepest {
		panic(textf.Sprintf("pitlane: %v contains itself, which a component or event cannot", goType))
	}
	t := &Type{Kind: kindOf(goType), Go: goType, flat: true, defaults: reflect.New(goType).Elem()}
	switch t.Kind {
	case List, Map:
		t.Elem, t.flat = compile(goType.Elem(), depth+1), false
	case Optional:
		t.Elem = compile(goType.Field(0).Type, depth+1)
		t.flat = t.Elem.flat
	case Object:
		t.compileFields(depth)
	default:
	}
	t.NamesAssets = t.NamesAssets || t.Elem != nil && t.Elem.NamesAssets
	compiled[goType] = t
	return t
}

func kindOf(t reflect.Type) Kind {
	switch inECS := t.PkgPath() == ecsPackage; {
	case t == reflect.TypeFor[geom.Vec3]():
		return Vector
	case t == reflect.TypeFor[geom.Color]():
		return Color
	case t == reflect.TypeFor[geom.Quat]():
		return Quaternion
	case inECS && t.Name() == "Entity":
		return Entity
	case inECS && t.Name() == "JSON":
		return Raw
	case inECS && strings.HasPrefix(t.Name(), "Optional["):
		return Optional
	}
	switch t.Kind() {
	case reflect.Bool:
		return Bool
	case reflect.Float64:
		return Number
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		return Integer
	case reflect.String:
		return String
	case reflect.Slice:
		return List
	case reflect.Struct:
		return Object
	case reflect.Map:
		if t.Key() == reflect.TypeFor[string]() {
			return Map
		}
	default:
	}
	panic(textf.Sprintf("pitlane: a field of type %v cannot be saved; use bool, int, float64, string, "+
		"a geom or ecs value, or slices, string-keyed maps and structs of them", t))
}

func (t *Type) compileFields(depth int) {
	for i := range t.Go.NumField() {
		declared := t.Go.Field(i)
		if declared.Tag == `cache:"true"` { // derived from the rest, so in no snapshot
			continue
		}
		field := newField(t.Go, declared, compile(declared.Type, depth+1))
		t.Fields = append(t.Fields, field)
		t.flat = t.flat && field.Type.flat
		field.Type.Copy(field.In(t.defaults), field.defaults)
	}
	for _, field := range t.Fields {
		t.compileAsset(field)
		if t.compileCondition(field); !field.State {
			t.Props = append(t.Props, field.props()...)
		}
	}
}

// Flat reports whether plain assignment makes an independent copy.
func (t *Type) Flat() bool { return t.flat }

// New returns a pointer to a new value that holds the defaults.
func (t *Type) New() reflect.Value {
	pointer := reflect.New(t.Go)
	t.Copy(pointer.Elem(), t.defaults)
	return pointer
}

// Field finds an object's prop by its name or another spelling of it.
func (t *Type) Field(name string) *Field {
	for _, field := range t.Fields {
		if !field.State && (field.Name == name || field.Alias == name && name != "") {
			return field
		}
	}
	return nil
}

// PropNames lists the names of an object's own props.
func (t *Type) PropNames() (names []string) {
	for _, field := range t.Fields {
		if !field.State {
			names = append(names, field.Name)
		}
	}
	return names
}

// In returns the field within an addressable object, settable even when it is unexported.
func (f *Field) In(object reflect.Value) reflect.Value {
	value := object.Field(f.index)
	if f.State {
		return reflect.NewAt(f.Type.Go, unsafe.Pointer(value.UnsafeAddr())).Elem()
	}
	return value
}
