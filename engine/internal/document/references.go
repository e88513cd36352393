package document

import (
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
)

// reference is what a prop points at: an "entity" or a "pool", by name.
type reference struct{ space, name string }

// referrers lists the segments that hold, or once held, each reference. It is built once for a batch,
// so that many renames do not each search the scene.
type referrers map[reference][]*segment

func (r referrers) note(d *draft) {
	add := func(ref reference) {
		if list := r[ref]; len(list) == 0 || list[len(list)-1] != d.at {
			r[ref] = append(list, d.at)
		}
	}
	d.writtenReferences(func(ref reference, _ jsontree.Node) { add(ref) })
	d.defaultReferences(func(ref reference, _ *Kind, _ string) { add(ref) })
}

func (b *batch) findReferrers() {
	b.referrers = referrers{}
	refers := make(map[*Kind]bool, len(b.catalog.Kinds))
	for _, kind := range b.catalog.Kinds {
		refers[kind] = kind.Inner != nil || canRefer(kind.Type)
	}
	for s := range b.segments() {
		if s.entity == nil {
			continue
		}
		for _, c := range s.entity.Components {
			if refers[c.Kind] {
				b.referrers.note(b.draftAt(s))
				break
			}
		}
	}
}

// follow points every prop that holds a reference at a new name.
func (b *batch) follow(old reference, to string) error {
	if b.referrers == nil {
		b.findReferrers()
	}
	name := jsontree.Quote(to)
	value, _ := jsontree.Parse(name)
	holders := b.referrers[old]
	delete(b.referrers, old)
	for _, s := range holders {
		if s.entity == nil {
			continue
		}
		d := b.draftAt(s)
		var splices []jsontree.Splice
		d.writtenReferences(func(ref reference, node jsontree.Node) {
			if ref == old {
				splices = append(splices, node.Replace(name))
			}
		})
		err := d.splice(splices...)
		d.defaultReferences(func(ref reference, kind *Kind, path string) {
			if hops, _ := resolve(kind, path); ref == old && err == nil {
				err = d.write(kind, hops, value)
			}
		})
		if err == nil {
			err = b.store(d)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *draft) writtenReferences(visit func(reference, jsontree.Node)) {
	d.eachComponent(func(c Component) { walkReferences(c.Kind.Type, "", d.components().Get(c.Kind.Name), visit) })
}

// defaultReferences visits the props that point at something by their default value.
func (d *draft) defaultReferences(visit func(ref reference, kind *Kind, path string)) {
	d.eachComponent(func(c Component) {
		for _, prop := range c.Kind.Type.Props {
			if prop.Ref == "" || prop.Type.Kind != schema.String {
				continue
			}
			if name := prop.In(c.Value).String(); name != "" && !given(c.Kind.Type, d.components().Get(c.Kind.Name), prop.Path) {
				visit(reference{prop.Ref, name}, c.Kind, prop.Path)
			}
		}
	})
}

func walkReferences(t *schema.Type, space string, node jsontree.Node, visit func(reference, jsontree.Node)) {
	switch t = plain(t); t.Kind {
	case schema.Entity:
		space = "entity"
		fallthrough
	case schema.String:
		if space != "" && node.Kind() == jsontree.String {
			visit(reference{space, node.Text()}, node)
		}
	case schema.List:
		for _, item := range node.Items() {
			walkReferences(t.Elem, space, item, visit)
		}
	case schema.Map:
		for _, item := range node.Members() {
			walkReferences(t.Elem, space, item, visit)
		}
	case schema.Object:
		for key, item := range node.Members() {
			if field := t.Field(key.Text()); field != nil {
				walkReferences(field.Type, field.Ref, item, visit)
			}
		}
	default:
	}
}

func canRefer(t *schema.Type) bool {
	for _, field := range t.Fields {
		if !field.State && (field.Ref == "entity" || field.Ref == "pool" || canRefer(field.Type)) {
			return true
		}
	}
	return t.Kind == schema.Entity || t.Elem != nil && canRefer(t.Elem)
}
