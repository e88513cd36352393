package schema

import (
	"reflect"
	"slices"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/textf"
)

// condition says when a prop has an effect: while another prop of the same object has one of some values, or none.
type condition struct {
	on      *Field
	values  []reflect.Value
	negated bool
}

// placedCondition is a condition of an object at any depth, with the index of the prop that it reads.
type placedCondition struct {
	*condition
	index []int
}

// Applies reports whether the prop has an effect, given the rest of the object.
func (p Prop) Applies(object reflect.Value) bool {
	for _, c := range p.conditions {
		actual := object.FieldByIndex(c.index)
		if slices.ContainsFunc(c.values, func(v reflect.Value) bool { return c.on.Type.Equal(v, actual) }) == c.negated {
			return false
		}
	}
	return true
}

// compileCondition reads a field's "when" tag. It may name a later field, so all must be compiled first.
func (t *Type) compileCondition(f *Field) {
	declared := t.Go.Field(f.index)
	text, given := declared.Tag.Lookup("when")
	if !given {
		return
	}
	refuse := func(cause string) { refuseField(t.Go, declared, cause) }
	name, values, found := strings.Cut(text, "=")
	if !found || f.State {
		refuse(`"when" goes on a prop, and is written as "shape=box,ball" or "range!=0"`)
	}
	name, negated := strings.CutSuffix(name, "!")
	on := t.Field(name)
	if on == nil || on == f {
		refuse(textf.Sprintf(`"when" names %q, which is not another prop of the same struct`, name))
	}
	f.when = &condition{on: on, negated: negated}
	for written := range strings.SplitSeq(values, ",") {
		value := on.Type.New().Elem()
		if written != "null" || on.Type.Kind != Optional {
			on.decodeTag(`a value of "when"`, written, value, refuse)
		}
		f.when.values = append(f.when.values, value)
	}
}

// props lists the field as a prop or, for an object, the props inside, which share its condition.
func (f *Field) props() []Prop {
	var own []placedCondition
	if f.when != nil {
		own = []placedCondition{{f.when, []int{f.when.on.index}}}
	}
	if f.Type.Kind != Object {
		return []Prop{{f, f.Name, []int{f.index}, own}}
	}
	within := func(index []int) []int { return append([]int{f.index}, index...) }
	props := make([]Prop, len(f.Type.Props))
	for i, inner := range f.Type.Props {
		props[i] = Prop{inner.Field, f.Name + "." + inner.Path, within(inner.index), slices.Clone(own)}
		for _, c := range inner.conditions {
			props[i].conditions = append(props[i].conditions, placedCondition{c.condition, within(c.index)})
		}
	}
	return props
}

func (e *Encoder) condition(c *condition) {
	e.Object(func() {
		e.Key("prop").Text(c.on.Name)
		e.Key("values").Array(func() {
			for _, value := range c.values {
				e.Value(c.on.Type, value)
			}
		})
		if c.negated {
			e.Key("not").Bool(true)
		}
	})
}
