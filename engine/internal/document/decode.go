package document

import (
	"slices"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
)

const schemaKey = "$schema"

// decoder turns parsed entities into values, and collects their mistakes.
type decoder struct {
	schema.Decoder
	catalog *Catalog
	nested  bool // reading an inner blueprint
}

// DecodeEntity reads an entity that belongs to no document. What a scene would warn about is an error.
func DecodeEntity(c *Catalog, id string, entity jsontree.Node) (*Entity, error) {
	d := decoder{catalog: c}
	e := d.entity(id, entity)
	if err := d.Err(); err != nil {
		return nil, err
	}
	return e, nil
}

func quote(name string) string { return jsontree.Quote(jsontree.Shorten(name)) }

// isEntity tells an entity called "entities" from the map of a wrapped scene, which may in turn
// hold entities called "tags" and "components".
func isEntity(node jsontree.Node) bool {
	components := node.Get("components")
	return node.Get("tags").Kind() == jsontree.Array ||
		components.Kind() == jsontree.Object && components.Get("components").Kind() != jsontree.Object
}

// isWrapped reports whether a scene keeps its entities under "entities", beside its settings.
func isWrapped(root jsontree.Node) bool {
	inner := root.Get("entities")
	return inner.Kind() == jsontree.Object && !isEntity(inner)
}

func (d *decoder) repeated(key jsontree.Node) {
	d.Fail(key, "the key "+quote(key.Text())+" is repeated", "rename or remove one of them")
}

// unique reports the repeated keys in a value, and whether they are few enough to decode it anyway.
func (d *decoder) unique(node jsontree.Node) bool {
	const most = 16 // looking up an alias among countless repeats would take quadratic time
	count := 0
	node.RepeatedKeys(func(key jsontree.Node) {
		count++
		d.repeated(key)
	})
	return count <= most
}

// proofread warns of what is valid, and may not be what was meant. Only whole texts are proofread: an edit of one
// number must not be refused for the spacing beside it.
func (d *decoder) proofread(node jsontree.Node) {
	if doubt := node.DecimalComma(); doubt != nil && !d.Full() {
		d.Problems = append(d.Problems, schema.Problem{
			Warning: true, Offset: doubt.Offset, Length: doubt.Length, Message: doubt.Message, Suggestion: doubt.Suggestion,
		})
	}
}

// authored is [decoder.entity] for one that is read from a whole text.
func (d *decoder) authored(id string, node jsontree.Node) *Entity {
	d.proofread(node)
	return d.entity(id, node)
}

func (d *decoder) entity(id string, node jsontree.Node) *Entity {
	e := &Entity{ID: strings.Clone(id)}
	if node.Kind() != jsontree.Object {
		d.Fail(node, "the entity "+quote(id)+" must be an object, not "+node.Describe(), `write it as { "components": { } }`)
		return e
	}
	if !d.unique(node) {
		return e
	}
	found := false
	for key, value := range node.Members() {
		switch name := key.Text(); {
		case name == "components":
			found = value.Given()
			d.components(e, value)
		case name == "tags":
			d.tags(e, value)
		case !d.Full():
			d.Warn(key, "an entity has no key "+quote(name), d.suggestEntityKey(name))
		}
	}
	if !found {
		d.Fail(node, "the entity "+quote(id)+` needs "components"`, `add "components": { }`)
	}
	return e
}

func (d *decoder) suggestEntityKey(unknown string) string {
	if d.catalog.Find(unknown) != nil {
		return `move it into "components"`
	}
	if suggestion := schema.DidYouMean(unknown, []string{"components", "tags"}); suggestion != "" {
		return suggestion
	}
	return `its keys are "components" and "tags"`
}

func (d *decoder) tags(e *Entity, node jsontree.Node) {
	const most = 256 // the world searches an entity's tags one by one
	if node.Len() > most {
		d.Fail(node, "the entity is over the limit of 256 tags", "")
		return
	}
	d.Into("tags", node, &e.Tags)
	if len(e.Tags) > 1 {
		seen := map[string]bool{}
		e.Tags = slices.DeleteFunc(e.Tags, func(tag string) bool {
			again := seen[tag]
			seen[tag] = true
			return again
		})
	}
}

func (d *decoder) components(e *Entity, node jsontree.Node) {
	if node.Given() && node.Kind() != jsontree.Object {
		d.Fail(node, "components must be an object, not "+node.Describe(), `write it as { "Name": { } }`)
		return
	}
	e.Components = make([]Component, 0, min(node.Len(), len(d.catalog.Kinds)))
	for key, props := range node.Members() {
		switch kind := d.catalog.Find(key.Text()); {
		case kind != nil && kind.PanelFor != nil:
			e.Panels = append(e.Panels, d.component(kind, props))
		case kind != nil:
			c := d.component(kind, props)
			if e.Components = append(e.Components, c); kind.Inner != nil {
				e.Inner = d.inner(e, c, props)
			}
		case !d.Full():
			d.Warn(key, "unknown component "+quote(key.Text()), d.catalog.suggest(key.Text()))
		}
	}
}

func (d *decoder) component(kind *Kind, props jsontree.Node) Component {
	pointer := kind.Type.New()
	d.Decode(kind.Name, kind.Type, props, pointer.Elem())
	if kind.Resolve != nil {
		kind.Resolve(pointer.Interface(), func(path string) bool { return given(kind.Type, props, path) })
	}
	return Component{kind, pointer.Elem()}
}

// Given returns a test of whether an entity's component has a dotted prop written, and not as null.
// The entity's text is only read once the test is used.
func (d *Document) Given(id string, kind *Kind) func(path string) bool {
	var props jsontree.Node
	return func(path string) bool {
		if s := d.byID[id]; s != nil && props.Kind() == jsontree.Missing {
			props = d.parsed(s).value.Get("components").Get(kind.Name)
		}
		return given(kind.Type, props, path)
	}
}

// given reports whether a dotted prop is written, and not as null.
func given(t *schema.Type, node jsontree.Node, path string) bool {
	for name := range strings.SplitSeq(path, ".") {
		field := plain(t).Field(name)
		if field == nil {
			return false
		}
		t, node = field.Type, written(node, field.Name, field.Alias)
	}
	return node.Given()
}

// written returns the member of an object that counts for a prop with two spellings.
func written(object jsontree.Node, name, alias string) jsontree.Node {
	node := object.Get(name)
	if node.Given() || alias == "" {
		return node
	}
	if other := object.Get(alias); other.Given() || node.Kind() == jsontree.Missing {
		return other
	}
	return node
}

// plain returns the type of an optional's value, or else t.
func plain(t *schema.Type) *schema.Type {
	if t.Kind == schema.Optional {
		return t.Elem
	}
	return t
}
