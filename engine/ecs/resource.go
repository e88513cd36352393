package ecs

import (
	"reflect"

	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/internal/textf"
)

type resourceKind struct {
	name   string
	schema *schema.Type
}

// AddResource gives every world one value of a type, which snapshots keep under name.
func (c *catalog) AddResource(name string, t *schema.Type) {
	c.mustBeOpen(name)
	for _, other := range c.resources {
		if other.name == name || other.schema == t {
			panic("pitlane: resource " + name + " is defined twice")
		}
	}
	c.resources = append(c.resources, resourceKind{name, t})
}

// Resource returns the world's one T: simulation state that is no entity's.
func Resource[T any](w *World) *T {
	value, defined := w.byType[reflect.TypeFor[*T]()].(*T)
	if !defined {
		panic(textf.Sprintf("pitlane: resource %v is not defined", reflect.TypeFor[T]()))
	}
	return value
}

func (w *World) resource(r resourceKind) any { return w.byType[reflect.PointerTo(r.schema.Go)] }

type scratch[T any] struct{ value T }

// Scratch returns the world's one T for working memory, such as a buffer to reuse. It starts as zero and is in no
// snapshot, so no result may depend on what an earlier tick left in it.
func Scratch[T any](w *World) *T {
	s, made := w.byType[reflect.TypeFor[scratch[T]]()].(*scratch[T])
	if !made {
		s = new(scratch[T])
		w.byType[reflect.TypeFor[scratch[T]]()] = s
	}
	return &s.value
}
