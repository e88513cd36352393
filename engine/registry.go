package engine

import (
	"errors"
	"slices"
	"unsafe"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/hosting"
	"github.com/pitlane/pitlane/engine/internal/recording"
	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/internal/stable"
	"github.com/pitlane/pitlane/engine/render"
)

// Registry is the set of components that games can use. Define them all before making a game; after that, games on
// any number of goroutines may share it.
type Registry struct {
	world   hosting.Catalog
	scene   document.Catalog
	defined []*definition
	named   map[string]*definition
	drawers []*definition // in drawing order
	events  []*ecs.EventInfo

	resources []recording.Resource
}

// definition is a Component without its type. Values are pointers to the component's struct.
type definition struct {
	*document.Kind
	help              string
	priority          int
	emits, listens    []string
	actions           []Action
	steered, noHotkey bool
	places, view      bool
	panelStartsClosed bool
	viewers           bool // only the viewer and edits change it, as with a camera, so rewinding leaves it alone

	count   func(*ecs.World) int
	draw    func(*Frame)
	look    func(w *ecs.World, e ecs.Entity, value any, look *render.Appearance)
	guides  func(f *Frame, e ecs.Entity, value any)
	handles func(value any) Handles
	export  func(w *ecs.World, e ecs.Entity, value any)
}

// NewRegistry returns a registry with no components. Package components has one with the built-in ones.
func NewRegistry() *Registry {
	r := &Registry{named: map[string]*definition{}}
	r.addEvents(
		ecs.EntityCreated, ecs.EntityDestroyed, ecs.EntityRemoved, ecs.EntityActivated, ecs.EntityDeactivated,
		ecs.TagAdded, ecs.TagRemoved, ecs.PoolReady, ticked, paused, resumed, timeScaled, shutDown, AssetArrived,
	)
	defineInput(r)
	DefineResource[awaited](r, "Awaited")
	return r
}

// Define adds a component. It panics on a mistake in the declaration, and on a name or type that is there already.
func Define[T any](r *Registry, c Component[T]) {
	hosting.Define(&r.world, c.Name, hosting.Hooks[T]{Added: c.Added, Changed: c.Changed, Removed: c.Removed, View: c.View})
	count := func(w *ecs.World) int { return ecs.StoreOf[T](w).Len() }
	r.add(withoutType(*(*Component[schema.Erased])(unsafe.Pointer(&c)), schema.For[T](), count), c.Update, c.Emits, c.Listens)
}

func (r *Registry) add(d *definition, update func(*ecs.World), emits []ecs.AnyEvent, listens []ecs.Listener) {
	if update != nil {
		r.world.AddSystem(d.Name, d.priority, update)
	}
	d.emits, d.listens = r.addEvents(emits...), r.addListeners(d.Name, listens...)
	r.scene.Add(d.Kind)
	r.defined, r.named[d.Name] = append(r.defined, d), d
	if d.draw != nil {
		r.drawers = append(r.drawers, d)
		stable.Sort(r.drawers, func(a, b *definition) int { return b.priority - a.priority })
	}
}

// DefineResource gives every world one T, for [ecs.Resource]. Snapshots keep it under name.
func DefineResource[T any](r *Registry, name string) {
	hosting.DefineResource[T](&r.world, name)
	in := func(w *ecs.World) any { return ecs.Resource[T](w) }
	r.resources = append(r.resources, recording.Resource{Name: name, Type: schema.For[T](), In: in})
}

func withoutType(c Component[schema.Erased], t *schema.Type, count func(*ecs.World) int) *definition {
	d := &definition{
		Kind: &document.Kind{Name: c.Name, Type: t, Requires: c.Requires},
		help: c.Help, priority: c.Priority, actions: c.Actions, steered: c.Steered, noHotkey: c.NoHotkey, places: c.Places, draw: c.Draw,
		view: c.View, viewers: c.View && c.Update == nil && c.Listens == nil,
		count: count, panelStartsClosed: c.PanelStartsClosed,
	}
	if c.Resolve != nil {
		d.Resolve = func(value any, given func(string) bool) { c.Resolve(schema.Erase(value), given) }
	}
	if c.Pool != nil {
		d.Pool = func(value any) (string, int) { return c.Pool(schema.Erase(value)) }
	}
	if c.InnerPool != nil {
		d.Inner = &document.Kind{Name: c.Name, Type: t, Pool: func(value any) (string, int) { return c.InnerPool(schema.Erase(value)) }}
	}
	if c.Look != nil {
		d.look = func(w *ecs.World, e ecs.Entity, value any, look *render.Appearance) {
			c.Look(w, e, schema.Erase(value), look)
		}
	}
	if c.Guides != nil {
		d.guides = func(f *Frame, e ecs.Entity, value any) { c.Guides(f, e, schema.Erase(value)) }
	}
	if c.Handles != nil {
		d.handles = func(value any) Handles { return c.Handles(schema.Erase(value)) }
	}
	if c.Export != nil {
		d.export = func(w *ecs.World, e ecs.Entity, value any) { c.Export(w, e, schema.Erase(value)) }
	}
	return d
}

func (r *Registry) addEvents(events ...ecs.AnyEvent) (names []string) {
	for _, event := range events {
		if r.world.AddEvent(event); !slices.Contains(r.events, event.Info()) {
			r.events = append(r.events, event.Info())
		}
		names = append(names, event.Info().Name())
	}
	return names
}

func (r *Registry) addListeners(owner string, listeners ...ecs.Listener) (names []string) {
	for _, listener := range listeners {
		if r.world.AddListener(owner, listener); listener.Info() != nil {
			names = append(names, r.addEvents(listener)...)
		}
	}
	return names
}

// eventMeant suggests the declared event that an undeclared name is a slip away from, if there is one.
func (r *Registry) eventMeant(name string) string {
	if slices.ContainsFunc(r.events, func(event *ecs.EventInfo) bool { return event.Name() == name }) {
		return ""
	}
	known := make([]string, len(r.events))
	for i, event := range r.events {
		known[i] = event.Name()
	}
	return schema.LikelyTypo(name, known)
}

// find returns the named component, or an error with a suggestion.
func (r *Registry) find(name string) (*definition, error) {
	if d := r.named[name]; d != nil {
		return d, nil
	}
	if panel := r.scene.Find(name); panel != nil {
		return nil, errors.New(name + " only sets up a panel, so it is in the document and never in the world")
	}
	var known []string
	for _, d := range r.defined {
		known = append(known, d.Name)
	}
	return nil, unknown("component", name, known)
}
