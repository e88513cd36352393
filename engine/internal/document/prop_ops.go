package document

import (
	"errors"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
)

// SetOps returns the list of ops that sets one prop to a value, which must be JSON.
func SetOps(id, component, prop, value string) []byte {
	var ops jsontree.Writer
	ops.Array(func() {
		ops.Object(func() {
			ops.Key("op").Text("set")
			ops.Key("id").Text(id)
			ops.Key("component").Text(component)
			ops.Key("prop").Text(prop)
			ops.Key("value").Raw(value)
		})
	})
	return ops.Bytes
}

// componentOf starts rewriting the entity that an op names, and finds the component that it names there.
func (b *batch) componentOf(op jsontree.Node) (*draft, *Kind, error) {
	d, err := b.draftOf(op)
	if err != nil {
		return nil, nil, err
	}
	name := op.Get("component").Text()
	kind := b.catalog.Find(name)
	if kind == nil || d.components().Get(name).Kind() == jsontree.Missing {
		return nil, nil, b.lacks(d, name)
	}
	return d, kind, nil
}

func (b *batch) set(op jsontree.Node) error {
	d, kind, err := b.componentOf(op)
	if err != nil {
		return err
	}
	hops, err := resolve(kind, op.Get("prop").Text())
	if err != nil {
		return err
	}
	if err := d.spellOut(kind, hops); err != nil {
		return err
	}
	if err := d.write(kind, hops, op.Get("value")); err != nil {
		return err
	}
	b.forced = append(b.forced, forced{d.at, kind, strings.Clone(declaredPath(hops))})
	return b.store(d)
}

// walk returns the props of a component and what each hop reaches from there, which may be missing.
func (d *draft) walk(kind *Kind, hops []hop) []jsontree.Node {
	nodes := append(make([]jsontree.Node, 0, len(hops)+1), d.components().Get(kind.Name))
	for i, h := range hops {
		nodes = append(nodes, h.in(nodes[i]))
	}
	return nodes
}

// spellOut writes the present value of what hops pass through, where it is not written yet and writing
// only a part would lose the rest: a tuple, a list, an optional or the entry of a map.
func (d *draft) spellOut(kind *Kind, hops []hop) error {
	nodes := d.walk(kind, hops)
	for i, h := range hops[:len(hops)-1] {
		merges := plain(h.from).Kind == schema.Object && (h.to.Kind == schema.Object || h.to.Kind == schema.Map)
		if uniform := nodes[i+1].Kind() == jsontree.Number; merges || nodes[i+1].Given() && !uniform {
			continue
		}
		var e schema.Encoder
		value, _ := d.at.entity.Component(kind)
		e.Value(kind.Type, value)
		present, _ := jsontree.Parse(string(e.Bytes))
		for _, earlier := range hops[:i+1] {
			present = earlier.in(present)
		}
		if t := plain(h.to); !present.Given() && isTuple(t) {
			e = schema.Encoder{}
			e.Value(t, t.New().Elem())
			present, _ = jsontree.Parse(string(e.Bytes))
		}
		if present.Given() {
			if err := d.write(kind, hops[:i+1], present); err != nil {
				return err
			}
			nodes = d.walk(kind, hops)
		}
	}
	return nil
}

// write puts a value at the end of hops, and makes the objects on the way that are missing.
func (d *draft) write(kind *Kind, hops []hop, value jsontree.Node) error {
	nodes := d.walk(kind, hops)
	reached := len(hops) // the deepest node that is written
	for nodes[reached].Kind() == jsontree.Missing {
		reached--
	}
	for _, h := range hops[reached:] {
		if plain(h.from).Kind == schema.List {
			return errors.New("the list has no item " + h.name + "; set the whole list to make it longer")
		}
	}
	var w jsontree.Writer
	respell(&w, hops[len(hops)-1].to, nodes[len(hops)], value)
	text := string(w.Bytes)
	for i := len(hops) - 1; i >= reached; i-- {
		text = "{" + jsontree.Quote(hops[i].name) + ":" + text + "}"
	}
	nested, err := jsontree.Parse(text)
	if err != nil {
		return err
	}
	if reached == len(hops) || !nodes[reached].Given() {
		return d.splice(d.style.Update(nodes[reached], nested)...)
	}
	name := hops[reached].name
	return d.splice(d.style.Append(nodes[reached], false, jsontree.Member{Key: name, Value: nested.Get(name)})...)
}

func (b *batch) unset(op jsontree.Node) error {
	d, kind, err := b.componentOf(op)
	if err != nil {
		return err
	}
	prop := op.Get("prop").Text()
	hops, err := resolve(kind, prop)
	nodes := d.walk(kind, hops)
	if err != nil {
		// An unknown prop that is written may be removed, which mends its warning.
		object, name := nodes[len(hops)], strings.SplitN(prop, ".", len(hops)+1)[len(hops)]
		if object.Get(name).Kind() == jsontree.Missing {
			return err
		}
		return b.store(d, jsontree.Delete(object, func(key string) bool { return key == name })...)
	}
	b.forced = append(b.forced, forced{d.at, kind, strings.Clone(declaredPath(hops))})
	last := len(hops) - 1
	if nodes[last].Kind() == jsontree.Array {
		return errors.New("one item of " + quote(declaredPath(hops)) + " cannot be unset; set it, or unset the whole prop")
	}
	if nodes[last+1].Kind() == jsontree.Missing {
		return nil
	}
	// An object that would be left empty goes too, unless it holds a comment or its presence has a meaning.
	for last > 0 && nodes[last].Len() == 1 && !strings.Contains(nodes[last].Raw(), "/") &&
		hops[last].from.Kind == schema.Object && plain(hops[last-1].from).Kind == schema.Object {
		last--
	}
	h := hops[last]
	return b.store(d, jsontree.Delete(nodes[last], func(key string) bool { return key == h.name || key == h.alias && key != "" })...)
}
