package ecs

import (
	"iter"
	"slices"
)

// Each is [Store.All] for the world's store of T.
func Each[T any](w *World) iter.Seq2[Entity, *T] {
	// The lookup is inside the literal so that Each is small enough to inline. Otherwise every loop allocates.
	return func(yield func(Entity, *T) bool) { StoreOf[T](w).All()(yield) }
}

// Filter narrows a query. [Has] is one. Making the others allocates, so keep them in package variables.
type Filter func(*World, Entity) bool

// Where is [Each] for the entities that pass filter.
func Where[T any](w *World, filter Filter) iter.Seq2[Entity, *T] {
	return func(yield func(Entity, *T) bool) {
		for e, component := range StoreOf[T](w).All() {
			if filter(w, e) && !yield(e, component) {
				return
			}
		}
	}
}

// Has reports whether e has a T.
func Has[T any](w *World, e Entity) bool { return Get[T](w, e) != nil }

// WithTag passes entities that have tag.
func WithTag(tag string) Filter {
	return func(w *World, e Entity) bool { return w.HasTag(e, tag) }
}

// Not passes what filter refuses.
func Not(filter Filter) Filter {
	return func(w *World, e Entity) bool { return !filter(w, e) }
}

// AllOf passes what every filter passes.
func AllOf(filters ...Filter) Filter {
	return func(w *World, e Entity) bool {
		return !slices.ContainsFunc(filters, func(f Filter) bool { return !f(w, e) })
	}
}

// AnyOf passes what some filter passes.
func AnyOf(filters ...Filter) Filter {
	return func(w *World, e Entity) bool {
		return slices.ContainsFunc(filters, func(f Filter) bool { return f(w, e) })
	}
}
