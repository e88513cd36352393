package ecs

import "github.com/pitlane/pitlane/engine/internal/access"

// Internal is how package engine makes and runs worlds. It is no part of the API: its argument cannot be named elsewhere.
func Internal(access.Key) entrance { return entrance{} }

// InternalStorage is how package engine has a world store T. Like [Internal], it is no part of the API.
func InternalStorage[T any](access.Key) any { return newColumn[T] }

// entrance leads to this package's private half, which package hosting wraps.
type entrance struct{}

// Host returns w as its owner sees it.
func (entrance) Host(w *World) host { return host{w} }

// Catalog returns the catalog that is kept in slot, and puts an empty one there if there is none.
func (entrance) Catalog(slot *any) *catalog {
	if *slot == nil {
		*slot = new(catalog)
	}
	return (*slot).(*catalog)
}
