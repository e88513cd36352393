package ecs

import (
	"cmp"
	"reflect"
	"sync"

	"github.com/pitlane/pitlane/engine/internal/access"
	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/internal/stable"
	"github.com/pitlane/pitlane/engine/internal/textf"
)

// catalog is the set of components, events and resources that a world knows. The zero catalog is empty.
// It cannot change once a world has been made from it.
type catalog struct {
	kinds      []*kind
	kindNamed  map[string]*kind
	kindOfType map[reflect.Type]*kind
	events     map[string]*EventInfo
	listeners  [][]Listener // by event number
	resources  []resourceKind

	overhearers []Listener

	seal    sync.Once
	sealed  bool
	systems []system // in running order, once sealed
	words   int      // in one entity's set of kinds
}

type kind struct {
	name      string
	index     int
	schema    *schema.Type
	view      bool
	newColumn func() *column

	added, removed func(*World, Entity, any)
	changed        func(*World, Entity, any, func(string) bool)
}

type system struct {
	name     string
	priority int
	update   func(*World)
}

// AddComponent adds the struct t as a component. storage is its [InternalStorage].
func (c *catalog) AddComponent(name string, t reflect.Type, storage any, hooks access.Hooks[*World, Entity]) {
	k := &kind{
		name: name, view: hooks.View, newColumn: storage.(func() *column),
		added: hooks.Added, removed: hooks.Removed, changed: hooks.Changed,
	}
	c.mustBeOpen(k.name)
	k.index, k.schema = len(c.kinds), schema.Of(t)
	if k.name == "" || k.schema.Kind != schema.Object {
		panic(textf.Sprintf("pitlane: component %v must be a struct and have a name", t))
	}
	if c.kindNamed[k.name] != nil || c.kindOfType[t] != nil {
		panic(textf.Sprintf("pitlane: component %s (%v) is defined twice", k.name, t))
	}
	if c.kinds == nil {
		c.kindNamed, c.kindOfType = map[string]*kind{}, map[reflect.Type]*kind{}
	}
	c.kinds, c.kindNamed[k.name], c.kindOfType[t] = append(c.kinds, k), k, k
}

// AddSystem has update run every tick: higher priorities first, and equal ones in the order they were added.
func (c *catalog) AddSystem(name string, priority int, update func(*World)) {
	c.mustBeOpen(name)
	c.systems = append(c.systems, system{name, priority, update})
}

// AddEvent lets [host.EmitJSON] find an event by its name.
func (c *catalog) AddEvent(declared AnyEvent) {
	event := declared.Info()
	schema.Of(event.payload) // a wrong declaration panics now, not in play
	c.mustBeOpen(event.name)
	if known := c.events[event.name]; known != nil && known != event {
		panic(textf.Sprintf("pitlane: two events are called %s; share one variable", event.name))
	}
	if c.events == nil {
		c.events = map[string]*EventInfo{}
	}
	c.events[event.name] = event
}

// AddListener subscribes a listener on behalf of the named component.
func (c *catalog) AddListener(owner string, listener Listener) {
	if listener.owner = owner; listener.event == nil {
		if c.mustBeOpen(owner); len(c.overhearers) == maxOverhearers {
			panic("pitlane: " + owner + " is over the limit of 63 listeners to every event")
		}
		c.overhearers = append(c.overhearers, listener)
		return
	}
	c.AddEvent(listener)
	number := listener.event.number
	for len(c.listeners) <= number {
		c.listeners = append(c.listeners, nil)
	}
	c.listeners[number] = append(c.listeners[number], listener)
}

func (c *catalog) mustBeOpen(name string) {
	if c.sealed {
		panic("pitlane: " + name + " is defined too late; define everything before making a game")
	}
}

// NewWorld makes an empty world. The observer may be nil.
func (c *catalog) NewWorld(observer access.Observer) *World {
	c.seal.Do(func() {
		stable.Sort(c.systems, func(a, b system) int { return cmp.Compare(b.priority, a.priority) })
		c.words, c.sealed = (len(c.kinds)+63)/64, true
	})
	w := &World{
		catalog: c, observer: observer,
		ids: map[string]uint32{}, byType: map[reflect.Type]any{}, tags: map[string]*tagSet{}, pools: map[string]*pool{},
	}
	for _, k := range c.kinds {
		column := k.newColumn()
		column.world, column.kind = w, k
		w.stores, w.byType[k.schema.Go] = append(w.stores, column), column
	}
	for _, r := range c.resources {
		w.byType[reflect.PointerTo(r.schema.Go)] = r.schema.New().Interface()
	}
	return w
}
