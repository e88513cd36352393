package document

import (
	"iter"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

// inner reads the blueprint that a component holds in its "tags" and "components". It is given the component as
// its Pool, so that it is a blueprint like any other.
func (d *decoder) inner(host *Entity, holder Component, props jsontree.Node) *Entity {
	e, nested := &Entity{ID: host.ID, IsInner: true}, props.Get("components")
	if nested.Given() {
		if d.nested {
			d.Fail(nested, "a pool cannot hold another", "move this one to an entity of its own")
			return nil
		}
		d.nested = true
		d.components(e, nested)
		d.nested = false
	}
	if other := e.declaredPool().kind; other != nil {
		d.Fail(nested.Get(other.Name).Key(), "a pool cannot hold another", "remove it")
	}
	if tags := props.Get("tags"); tags.Given() && !d.Failed { // the component has told of any mistake in them
		d.tags(e, tags)
	}
	e.Components = append(e.Components, Component{holder.Kind.Inner, holder.Value})
	return e
}

// innerOf returns the props that hold an entity's inner blueprint, which have "components" as an entity does.
func (d *decoder) innerOf(entity jsontree.Node) jsontree.Node {
	for key, props := range entity.Get("components").Members() {
		if kind := d.catalog.Find(key.Text()); kind != nil && kind.Inner != nil {
			return props
		}
	}
	return entity
}

// WithInner is [Document.Entities], with each inner blueprint after its host.
func (d *Document) WithInner() iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for e := range d.Entities() {
			if !yield(e) || e.Inner != nil && !yield(e.Inner) {
				return
			}
		}
	}
}

// declaredPools returns the entity's own pool, and its inner one.
func (e *Entity) declaredPools() [2]pool {
	if e.Inner == nil {
		return [2]pool{e.declaredPool()}
	}
	return [2]pool{e.declaredPool(), e.Inner.declaredPool()}
}
