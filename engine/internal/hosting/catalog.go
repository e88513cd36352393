package hosting

import (
	"reflect"
	"unsafe"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/internal/access"
	"github.com/pitlane/pitlane/engine/internal/schema"
)

// Catalog is the set of components, events and resources that a world knows. The zero Catalog is empty.
// It cannot change once a world has been made from it.
type Catalog struct{ slot any }

// Hooks is how a component of type T takes part in a world. Package engine's Component explains each field.
type Hooks[T any] struct {
	// T may appear only as *T: see schema.Erased.

	Added, Removed func(w *ecs.World, e ecs.Entity, component *T)
	Changed        func(w *ecs.World, e ecs.Entity, component *T, wrote func(prop string) bool)
	View           bool
}

// Define adds T to the catalog as a component.
func Define[T any](c *Catalog, name string, hooks Hooks[T]) {
	c.define(name, *(*Hooks[schema.Erased])(unsafe.Pointer(&hooks)), reflect.TypeFor[T](), ecs.InternalStorage[T](access.Key{}))
}

func (c *Catalog) define(name string, hooks Hooks[schema.Erased], t reflect.Type, storage any) {
	untyped := access.Hooks[*ecs.World, ecs.Entity]{View: hooks.View}
	if hooks.Added != nil {
		untyped.Added = func(w *ecs.World, e ecs.Entity, value any) { hooks.Added(w, e, schema.Erase(value)) }
	}
	if hooks.Removed != nil {
		untyped.Removed = func(w *ecs.World, e ecs.Entity, value any) { hooks.Removed(w, e, schema.Erase(value)) }
	}
	if hooks.Changed != nil {
		untyped.Changed = func(w *ecs.World, e ecs.Entity, value any, wrote func(string) bool) {
			hooks.Changed(w, e, schema.Erase(value), wrote)
		}
	}
	inside.Catalog(&c.slot).AddComponent(name, t, storage, untyped)
}

// DefineResource gives every world one T, which snapshots keep under name.
func DefineResource[T any](c *Catalog, name string) {
	inside.Catalog(&c.slot).AddResource(name, schema.For[T]())
}

// AddSystem has update run every tick: higher priorities first, and equal ones in the order they were added.
func (c *Catalog) AddSystem(name string, priority int, update func(*ecs.World)) {
	inside.Catalog(&c.slot).AddSystem(name, priority, update)
}

// AddEvent lets [Host.EmitJSON] find an event by its name.
func (c *Catalog) AddEvent(event ecs.AnyEvent) { inside.Catalog(&c.slot).AddEvent(event) }

// AddListener subscribes a listener on behalf of the named component.
func (c *Catalog) AddListener(owner string, listener ecs.Listener) {
	inside.Catalog(&c.slot).AddListener(owner, listener)
}
