package engine_test

import (
	"reflect"
	"testing"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/internal/hosting"
)

type secret struct{ _ [3]int }

// mentions reports whether t involves secret in any way but as a function's *secret parameter.
func mentions(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return mentions(t.Elem())
	case reflect.Func:
		for in := range t.Ins() {
			if in != reflect.TypeFor[*secret]() && mentions(in) {
				return true
			}
		}
		for out := range t.Outs() {
			if mentions(out) {
				return true
			}
		}
	}
	return t == reflect.TypeFor[secret]()
}

func TestErasedDeclarationsTakeTheirComponentOnlyByPointer(t *testing.T) {
	for _, declaration := range []reflect.Type{reflect.TypeFor[engine.Component[secret]](), reflect.TypeFor[hosting.Hooks[secret]]()} {
		for field := range declaration.Fields() {
			if mentions(field.Type) {
				t.Errorf("%v.%s is a %v, which cannot be read with Erased for T", declaration, field.Name, field.Type)
			}
		}
	}
}
