package recording

import (
	"slices"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/hosting"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
)

// Catalog says what of a world a checkpoint looks at.
type Catalog struct {
	// Component returns a component's type, or nil for one that follows the viewer.
	Component func(name string) *schema.Type
	Resources []Resource
}

// Resource is simulation state that is no entity's.
type Resource struct {
	Name string
	Type *schema.Type
	In   func(*ecs.World) any
}

// body is what every entity has besides its components. As in a component, unexported fields are run-time state.
type body struct {
	position geom.Vec3
	rotation geom.Quat `default:"[0, 0, 0, 1]"`
	hidden   bool
	stowedIn ecs.Entity
	Scale    geom.Vec3
	Tags     []string
}

// A field is one column of a checkpoint. Its part is a component, a resource as "world.NAME", or empty for the body.
// Its path is dotted and passes through lists and maps, so "wheels.spin" is the spin of every wheel: whatever a
// struct gains or loses, at any depth, is then a column of its own. An empty path is whether the part is there.
type field struct{ part, path string }

func (f field) String() string {
	switch {
	case f == field{}:
		return "active"
	case f.part == "" || f.path == "":
		return f.part + f.path
	}
	return f.part + "." + f.path
}

// kind is the fields of a part, as this engine declares them.
type kind struct {
	name   string
	of     *schema.Type
	leaves []leaf
	fresh  string // its defaults, as JSON
}

type leaf struct {
	path    string
	steps   []*schema.Field
	isState bool
}

func (k *kind) collect(t *schema.Type, at leaf) {
	for t.Elem != nil {
		t = t.Elem
	}
	if t.Kind != schema.Object {
		k.leaves = append(k.leaves, at)
	} else if at.path != "" {
		at.path += "."
	}
	for _, f := range t.Fields {
		if !f.Whole {
			k.collect(f.Type, leaf{at.path + f.Name, append(slices.Clip(at.steps), f), at.isState || f.State})
		}
	}
}

// in returns the leaf's value within a part.
func (l leaf) in(k *kind, part jsontree.Node) string {
	var w jsontree.Writer
	project(&w, k.of, part, l.steps)
	return string(w.Bytes)
}

func project(w *jsontree.Writer, t *schema.Type, node jsontree.Node, steps []*schema.Field) {
	switch {
	case len(steps) == 0 || !node.Given():
		canonical(w, node)
	case t.Kind == schema.Object:
		project(w, steps[0].Type, node.Get(steps[0].Name), steps[1:])
	case t.Kind == schema.Optional:
		project(w, t.Elem, node, steps)
	default:
		rewrite(w, node, func(inner jsontree.Node) { project(w, t.Elem, inner, steps) })
	}
}

// canonical writes a value the same however its numbers and texts were spelt, since a page may have written it again.
func canonical(w *jsontree.Writer, node jsontree.Node) {
	switch number, isNumber := node.Float(); {
	case isNumber && number != 0:
		w.Float(number)
	case isNumber || node.Text() == "-0":
		w.Raw("0")
	case node.Kind() == jsontree.String:
		w.Text(node.Text())
	case node.Kind() >= jsontree.Array:
		rewrite(w, node, func(inner jsontree.Node) { canonical(w, inner) })
	default:
		w.Node(node)
	}
}

// rewrite writes a list or an object, each of whose values is written by each.
func rewrite(w *jsontree.Writer, container jsontree.Node, each func(jsontree.Node)) {
	opening, closing := "[", byte(']')
	if container.Kind() == jsontree.Object {
		opening, closing = "{", '}'
	}
	w.Raw(opening)
	for _, item := range container.Items() {
		each(item)
	}
	for key, value := range container.Members() {
		w.Key(key.Text())
		each(value)
	}
	w.Bytes = append(w.Bytes, closing)
}

// state is a world at one tick: the entities in play, players first, and last the resources under an empty id.
type state struct {
	entities []*entity
	byID     map[string]*entity
}

type entity struct {
	id    string
	parts []part
}

type part struct {
	*kind
	json string
}

// part finds a part by name. A nil entity has none.
func (e *entity) part(name string) (found part, ok bool) {
	if e != nil {
		for _, p := range e.parts {
			if p.name == name {
				return p, true
			}
		}
	}
	return found, false
}

// watcher tells what has changed in a world since it last looked.
type watcher struct {
	catalog Catalog
	kinds   []*kind // those that it has met
	now     state
}

func (w *watcher) kindOf(name string, t *schema.Type) *kind {
	for _, k := range w.kinds {
		if k.name == name {
			return k
		}
	}
	k, fresh := &kind{name: name, of: t}, schema.Encoder{Exact: true}
	k.collect(t, leaf{})
	fresh.Value(t, t.New().Elem())
	k.fresh, w.kinds = string(fresh.Bytes), append(w.kinds, k)
	return k
}

func (w *watcher) look(h *hosting.Host) {
	w.now = state{byID: map[string]*entity{}}
	out := schema.Encoder{Exact: true, Names: schema.Names{ID: func(handle uint64) (string, bool) {
		id := h.ID(ecs.Entity(handle))
		return id, id != ""
	}}}
	var current *entity
	var players, others []*entity
	add := func(name string, t *schema.Type, value any) {
		if out.Bytes = out.Bytes[:0]; t != nil {
			out.Pointer(value)
			current.parts = append(current.parts, part{w.kindOf(name, t), string(out.Bytes)})
		}
	}
	for e := range h.Entities() {
		if !h.Active(e) {
			continue
		}
		current = &entity{id: h.ID(e)}
		pose, tags := h.Transform(e), h.Tags(e)
		container, _ := h.StowedIn(e)
		add("", schema.For[body](), &body{pose.Position, pose.Rotation, !h.Visible(e), container, pose.Scale, tags})
		for name, value := range h.Components(e) {
			add(name, w.catalog.Component(name), value)
		}
		if w.now.byID[current.id] = current; slices.Contains(tags, "player") {
			players = append(players, current)
		} else {
			others = append(others, current)
		}
	}
	current = &entity{}
	for _, r := range w.catalog.Resources {
		// The solver's tables list every body, so one more wall would change them. What matters of them shows in poses.
		if r.Name != "physics" {
			add("world."+r.Name, r.Type, r.In(h.World))
		}
	}
	w.now.byID[""], w.now.entities = current, append(append(players, others...), current)
}

// A change is one field of one entity, with its values as JSON.
type change struct {
	entity string
	field
	before, after string
}

// changes looks again. What a part had for props when it was first seen is taken as given, as all of the first world is.
func (w *watcher) changes(h *hosting.Host) (changes []change) {
	old := w.now
	w.look(h)
	for _, e := range w.now.entities {
		was := old.byID[e.id]
		for _, p := range e.parts {
			before, had := was.part(p.name)
			if !had {
				if before.json = p.fresh; was != nil || p.name == "" {
					changes = append(changes, change{e.id, field{part: p.name}, "false", "true"})
				}
			}
			if before.json == p.json {
				continue
			}
			a, b := parsed(before.json), parsed(p.json)
			for _, l := range p.leaves {
				if x, y := l.in(p.kind, a), l.in(p.kind, b); x != y && (had || l.isState) {
					changes = append(changes, change{e.id, field{p.name, l.path}, x, y})
				}
			}
		}
	}
	for _, was := range old.entities {
		e := w.now.byID[was.id]
		for _, p := range was.parts {
			if _, has := e.part(p.name); !has && (e != nil || p.name == "") {
				changes = append(changes, change{was.id, field{part: p.name}, "true", "false"})
			}
		}
	}
	return changes
}

func parsed(json string) jsontree.Node {
	node, _ := jsontree.Parse(json) // the encoder wrote it
	return node
}
