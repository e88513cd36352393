package engine

import (
	"math"
	"reflect"
	"strconv"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
)

// ExportScene returns the running world as the text of a scene: each entity that is in play, with its props as they
// are now, and each pool as it was authored. State that no prop can express is left out; [Game.Snapshot] has that.
func (g *Game) ExportScene() (text string, err error) {
	x := exporter{Game: g, renamed: map[string]string{}}
	err = g.run("", func() {
		x.nameSlots()
		text = g.document.Tidy(&x.out, x.entities)
	})
	return text, err
}

type exporter struct {
	*Game
	out     jsontree.Writer
	renamed map[string]string
}

func (x *exporter) isBlueprint(id string) bool {
	authored := x.document.Entity(id)
	if authored == nil {
		return false
	}
	name, _, _ := authored.Pool()
	return x.blueprints[name] == id
}

// nameSlots finds new ids for the entities whose own would be taken in a scene, as a pool's are by the pool.
func (x *exporter) nameSlots() {
	taken := map[string]bool{}
	for e := range x.host.Entities() {
		id := x.host.ID(e)
		if _, pooled := x.host.PoolOf(e); !x.host.Active(e) || !pooled && !x.isBlueprint(id) && id != "$schema" {
			continue
		}
		free := id + "-live"
		for n := 2; taken[free] || x.host.Find(free) != 0 || x.document.Entity(free) != nil; n++ {
			free = id + "-live" + strconv.Itoa(n)
		}
		x.renamed[id], taken[free] = free, true
	}
}

func (x *exporter) entities() {
	pools := map[string]bool{}
	for authored := range x.document.Entities() {
		if pool, _, isBlueprint := authored.Pool(); isBlueprint {
			if !pools[pool] { // a second of the same name does nothing, and would be warned about
				x.entity(authored.ID, authored.Tags, authored, authored.Components)
			}
			pools[pool] = true
		} else if e := x.host.Find(authored.ID); x.host.Active(e) && x.renamed[authored.ID] == "" {
			x.entity(authored.ID, x.host.Tags(e), authored, x.current(e))
		}
	}
	for e := range x.host.Entities() {
		if id := x.host.ID(e); x.renamed[id] != "" {
			pool, _ := x.host.PoolOf(e)
			x.entity(x.renamed[id], x.host.Tags(e), x.document.Entity(x.blueprints[pool]), x.current(e))
		} else if x.host.Active(e) && x.document.Entity(id) == nil {
			x.entity(id, x.host.Tags(e), nil, x.current(e))
		}
	}
}

// current returns copies of an entity's components, brought up to date.
func (x *exporter) current(e ecs.Entity) (components []document.Component) {
	for name, live := range x.host.Components(e) {
		d := x.registry.named[name]
		value := d.Type.New()
		if d.Type.Copy(value.Elem(), reflect.ValueOf(live).Elem()); d.export != nil {
			x.host.As(name, func() { d.export(x.host.World, e, value.Interface()) })
		}
		components = append(components, document.Component{Kind: d.Kind, Value: value.Elem()})
	}
	return components
}

// entity writes components in the order that they have in authored, which may be nil.
func (x *exporter) entity(id string, tags []string, authored *document.Entity, components []document.Component) {
	var written jsontree.Node
	if authored != nil {
		written = x.document.Written(authored.ID)
	}
	x.out.Key(id).Object(func() {
		if len(tags) > 0 {
			x.out.Key("tags").Texts(tags)
		}
		x.out.Key("components").Object(func() {
			for key := range written.Members() {
				for _, panel := range authored.Panels {
					if panel.Kind.Name == key.Text() {
						x.component(panel, panel.Value)
					}
				}
				for _, c := range components {
					if c.Kind.Name == key.Text() {
						original, _ := authored.Component(c.Kind)
						x.component(c, original)
					}
				}
			}
			for _, c := range components {
				if written.Get(c.Kind.Name).Kind() == jsontree.Missing {
					x.component(c, reflect.Value{})
				}
			}
		})
	})
}

// component writes the fewest props that read back as c. They are rounded, unless they are as in original.
func (x *exporter) component(c document.Component, original reflect.Value) {
	t := c.Kind.Type
	defaults := t.New().Elem()
	wanted := map[string]string{} // JSON by dotted path
	spell := func(prop schema.Prop, in reflect.Value) string {
		value := x.encoder()
		value.Value(prop.Type, prop.In(in))
		node, _ := jsontree.Parse(string(value.Bytes))
		var out jsontree.Writer
		x.tidy(&out, node, prop.Field, !original.IsValid() || !prop.Type.Equal(prop.In(original), prop.In(in)))
		return string(out.Bytes)
	}
	for _, prop := range t.Props {
		if prop.Required || !prop.Unused && !prop.Type.Equal(prop.In(defaults), prop.In(c.Value)) {
			// A body at rest is a hair off its defaults, and rounds back to them.
			if text := spell(prop, c.Value); prop.Required || text != spell(prop, defaults) {
				wanted[prop.Path] = text
			}
		}
	}
	if c.Kind.Resolve != nil {
		// What is written can change the default of what is not.
		resolved := t.New()
		t.Copy(resolved.Elem(), c.Value)
		c.Kind.Resolve(resolved.Interface(), func(path string) bool { return holds(wanted, path) })
		for _, prop := range differing(t, resolved.Elem(), c.Value) {
			wanted[prop.Path] = spell(prop, c.Value)
		}
	}
	x.out.Key(c.Kind.Name)
	x.props(t, "", wanted)
}

// holds reports whether a dotted path, or one inside it, is a key.
func holds(paths map[string]string, path string) bool {
	for key := range paths {
		if overlap(key, path) {
			return true
		}
	}
	return false
}

func (x *exporter) props(t *schema.Type, prefix string, wanted map[string]string) {
	x.out.Object(func() {
		for _, field := range t.Fields {
			if path := prefix + field.Name; field.State || field.Whole {
				continue
			} else if json := wanted[path]; json != "" {
				x.out.Key(field.Name).Raw(json)
			} else if holds(wanted, path) {
				x.out.Key(field.Name)
				x.props(field.Type, path+".", wanted)
			}
		}
	})
}

// tidy writes a prop's value so that it loads, reads well and names entities by their new ids.
func (x *exporter) tidy(out *jsontree.Writer, node jsontree.Node, field *schema.Field, round bool) {
	const places, largest = 1e6, 1e9
	switch number, isNumber := node.Float(); {
	case isNumber:
		if round && math.Abs(number) < largest {
			number = math.Round(number*places) / places
		}
		if number = min(max(number, field.Range.Min), field.Range.Max); number == 0 {
			number = 0 // and not -0
		}
		out.Float(number)
	case node.Kind() == jsontree.Array:
		out.Array(func() {
			for _, item := range node.Items() {
				x.tidy(out, item, field, round)
			}
		})
	case (field.Ref == "entity" || field.Type.Kind == schema.Entity) && x.renamed[node.Text()] != "":
		out.Text(x.renamed[node.Text()])
	default:
		out.Node(node)
	}
}
