package document

import (
	"reflect"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/schema"
)

// miscasedReferences finds the props that name an entity, a tag or a pool which the scene has only in another letter
// case. A name that it has in none is no mistake, since play may bring that.
func (d *Document) miscasedReferences() (faults []fault) {
	meant := map[reference]string{} // by lower case
	namesEntity := false
	d.eachOpenReference(func(_ *Entity, _ *Kind, _ string, ref reference) {
		meant[ref.lower()], namesEntity = "", namesEntity || ref.space == "entity"
	})
	if len(meant) == 0 {
		return nil
	}
	exact := map[reference]bool{}
	has := func(space, name string) {
		ref := reference{space, name}
		if first, wanted := meant[ref.lower()]; wanted {
			if exact[ref] = true; first == "" {
				meant[ref.lower()] = name
			}
		}
	}
	for e := range d.WithInner() {
		if namesEntity { // or else every id would be copied to lower case for nothing
			has("entity", e.ID)
		}
		for _, tag := range e.Tags {
			has("tag", tag)
		}
		if name, _, isBlueprint := e.Pool(); isBlueprint {
			has("pool", name)
		}
	}
	d.eachOpenReference(func(e *Entity, kind *Kind, prop string, ref reference) {
		if name := meant[ref.lower()]; name != "" && !exact[ref] && len(faults) < schema.MaxProblems {
			faults = append(faults, fault{
				id: e.ID, kind: kind, prop: prop, inner: e.IsInner, warning: true,
				message:    kind.Name + "." + prop + " names the " + ref.space + " " + quote(ref.name) + ", which the scene has only in another letter case",
				suggestion: "did you mean " + quote(name) + "?",
			})
		}
	})
	return faults
}

func (r reference) lower() reference { return reference{r.space, strings.ToLower(r.name)} }

// eachOpenReference visits what each prop names, written or by default, unless that is an entity of the scene.
func (d *Document) eachOpenReference(visit func(e *Entity, kind *Kind, prop string, ref reference)) {
	for e := range d.WithInner() {
		for _, c := range e.Components {
			for _, prop := range c.Kind.referring {
				eachName(prop.Type, prop.Ref, prop.In(c.Value), func(ref reference) {
					if ref.space != "entity" || d.byID[ref.name] == nil {
						visit(e, c.Kind, prop.Path, ref)
					}
				})
			}
		}
	}
}

func eachName(t *schema.Type, space string, value reflect.Value, visit func(reference)) {
	switch t.Kind {
	case schema.String:
		if space != "" && value.Len() > 0 {
			visit(reference{space, value.String()})
		}
	case schema.Optional:
		eachName(t.Elem, space, value.Field(0), visit)
	case schema.List:
		for i := range value.Len() {
			eachName(t.Elem, space, value.Index(i), visit)
		}
	case schema.Object:
		for _, prop := range t.Props {
			eachName(prop.Type, prop.Ref, prop.In(value), visit)
		}
	default:
	}
}

// referringProps returns the props of an object that have a "ref" tag, or items with one.
func referringProps(t *schema.Type) (props []schema.Prop) {
	for _, prop := range t.Props {
		item := prop.Type
		for item.Elem != nil {
			item = item.Elem
		}
		if prop.Ref != "" || referringProps(item) != nil {
			props = append(props, prop)
		}
	}
	return props
}
