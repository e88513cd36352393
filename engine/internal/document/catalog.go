package document

import (
	"reflect"
	"slices"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/schema"
)

// Kind is a component that scenes may name.
type Kind struct {
	Name     string
	Index    int // its place in the catalog
	Type     *schema.Type
	Requires []string // components it does nothing without; their absence is no mistake

	// Resolve, if set, finishes a decoded *T. given reports whether a dotted, declared prop name
	// was written, under that name or its alias, and not as null.
	Resolve func(value any, given func(path string) bool)
	// Pool, if set, makes an entity with this component a blueprint. An empty name stands for the entity's id.
	Pool func(value any) (name string, size int)
	// Inner, if set, says that the component holds a blueprint, and is the kind that declares its pool.
	Inner *Kind
	// PanelFor is set on a <Name>Debugger, to the component whose panel it asks for.
	PanelFor *Kind

	referring []schema.Prop // those that name entities, tags or pools
}

// Catalog is the components that a document knows. The zero Catalog is ready.
type Catalog struct {
	Kinds  []*Kind
	Panels []*Kind // the <Name>Debugger of each kind
}

// Add appends a kind and its <Name>Debugger, and sets its Index.
func (c *Catalog) Add(k *Kind) {
	k.Index, k.referring = len(c.Kinds), referringProps(k.Type)
	c.Kinds = append(c.Kinds, k)
	c.Panels = append(c.Panels, &Kind{Name: k.Name + panelSuffix, Type: schema.For[panelRequest](), PanelFor: k})
}

// Find returns the kind with a name, or nil.
func (c *Catalog) Find(name string) *Kind {
	for _, kinds := range [...][]*Kind{c.Kinds, c.Panels} {
		for _, k := range kinds {
			if k.Name == name {
				return k
			}
		}
	}
	return nil
}

// suggest says what to write in place of an unknown component.
func (c *Catalog) suggest(unknown string) string {
	names := make([]string, len(c.Kinds))
	for i, k := range c.Kinds {
		names[i] = k.Name
	}
	// The shared suffix would make every panel's name look near, so only what comes before it is compared.
	stem, isPanel := strings.CutSuffix(unknown, panelSuffix)
	if suggestion := schema.DidYouMean(stem, names); suggestion != "" && isPanel {
		return strings.TrimSuffix(suggestion, `"?`) + panelSuffix + `"?`
	} else if suggestion != "" {
		return suggestion
	}
	return "check its name against the component reference"
}

// Component is one decoded component of an entity.
type Component struct {
	Kind  *Kind
	Value reflect.Value // an addressable T, never changed after decoding
}

// Entity is an entity as it was authored. It is immutable: an edit makes a new one.
type Entity struct {
	ID         string
	Tags       []string
	Components []Component // the known ones, in written order
	Panels     []Component // its <Name>Debugger components, which no world holds
	Inner      *Entity     // the blueprint that one of its components holds, under the same id
	IsInner    bool
}

// Component returns the entity's value of a kind.
func (e *Entity) Component(k *Kind) (reflect.Value, bool) {
	among := e.Components
	if k.PanelFor != nil {
		among = e.Panels
	}
	for _, c := range among {
		if c.Kind == k {
			return c.Value, true
		}
	}
	return reflect.Value{}, false
}

// Pool reports the pool that the entity is the blueprint of, even if an earlier one has that name.
func (e *Entity) Pool() (name string, size int, ok bool) {
	p := e.declaredPool()
	if p.namedByID() {
		p.name = e.ID
	}
	return p.name, p.size, p.kind != nil
}

// pool is a pool as its component declares it. The zero pool is none.
type pool struct {
	kind *Kind
	name string
	size int
}

func (p pool) namedByID() bool { return p.kind != nil && p.name == "" }

func (e *Entity) declaredPool() pool {
	for _, c := range e.Components {
		if c.Kind.Pool != nil {
			name, size := c.Kind.Pool(c.Value.Addr().Interface())
			return pool{c.Kind, name, size}
		}
	}
	return pool{}
}

// orSame returns old if it says the same as e, so that a new comment or layout is no change to the world.
func (e *Entity) orSame(old *Entity) *Entity {
	same := func(a, b Component) bool {
		return a.Kind == b.Kind && reflect.DeepEqual(a.Value.Addr().Interface(), b.Value.Addr().Interface())
	}
	if old != nil && old.ID == e.ID && slices.Equal(old.Tags, e.Tags) &&
		slices.EqualFunc(old.Components, e.Components, same) && slices.EqualFunc(old.Panels, e.Panels, same) {
		return old
	}
	return e
}

// SameKinds reports whether there are two entities, and they have the same components.
func (e *Entity) SameKinds(other *Entity) bool {
	same := func(a, b Component) bool { return a.Kind == b.Kind }
	return e != nil && other != nil && slices.EqualFunc(e.Components, other.Components, same) && slices.EqualFunc(e.Panels, other.Panels, same)
}
