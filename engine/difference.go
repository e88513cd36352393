package engine

import (
	"reflect"
	"slices"
	"strings"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/hosting"
	"github.com/pitlane/pitlane/engine/internal/schema"
)

// difference is what to do to a live entity so that it follows its authored form.
type difference struct {
	tagged, untagged []string
	dropped          []string
	added            []document.Component
	revised          []revision
}

// revision is some props of a component, to be written over a live one.
type revision struct {
	document.Component
	props []schema.Prop
}

func (d *difference) empty() bool {
	return len(d.tagged)+len(d.untagged)+len(d.dropped)+len(d.added)+len(d.revised) == 0
}

func (d *difference) writeTo(h *hosting.Host, e ecs.Entity) {
	for _, tag := range d.untagged {
		h.RemoveTag(e, tag)
	}
	for _, tag := range d.tagged {
		h.AddTag(e, tag)
	}
	for _, name := range d.dropped {
		h.DropComponent(e, name)
	}
	for _, c := range d.added {
		h.AddComponent(e, c.Value.Addr().Interface())
	}
	for _, r := range d.revised {
		r.writeTo(h, e)
	}
}

func (r revision) writeTo(h *hosting.Host, e ecs.Entity) {
	live := h.Component(e, r.Kind.Name)
	if live == nil {
		return
	}
	for _, prop := range r.props {
		prop.Type.Copy(prop.In(reflect.ValueOf(live).Elem()), prop.In(r.Value))
	}
	h.Changed(e, r.Kind.Name, func(path string) bool {
		return slices.ContainsFunc(r.props, func(prop schema.Prop) bool { return overlap(path, prop.Path) })
	})
}

func differing(t *schema.Type, a, b reflect.Value) (props []schema.Prop) {
	for _, prop := range t.Props {
		if !prop.Type.Equal(prop.In(a), prop.In(b)) {
			props = append(props, prop)
		}
	}
	return props
}

// overlap reports whether two dotted paths are the same, or one is inside the other.
func overlap(a, b string) bool {
	return a == b || strings.HasPrefix(a, b+".") || strings.HasPrefix(b, a+".")
}

// missingFrom returns the texts that list lacks.
func missingFrom(list, texts []string) []string {
	return slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return slices.Contains(list, text) })
}
