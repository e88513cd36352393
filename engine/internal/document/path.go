package document

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
)

// hop is one part of a dotted prop: a field, a map's key, a list's index or a tuple's part.
type hop struct {
	name, alias string
	index       int          // where it is when its container is written as a list
	from, to    *schema.Type // the container and what the hop reaches
}

var numberType = schema.For[float64]()

func isTuple(t *schema.Type) bool {
	return t.Kind == schema.Vector || t.Kind == schema.Color || t.Kind == schema.Quaternion
}

// resolve checks a dotted prop against a declaration. With an error it returns the hops before the bad one.
func resolve(kind *Kind, prop string) (hops []hop, err error) {
	t, place := kind.Type, kind.Name
	for more := true; more; {
		h := hop{from: t, index: -1}
		whole := prop
		h.name, prop, more = strings.Cut(prop, ".")
		switch t = plain(t); {
		case t.Kind == schema.Object:
			field := t.Field(h.name)
			if field == nil {
				return hops, errors.New(place + " has no prop " + quote(h.name) + "; " + t.SuggestProp(h.name))
			}
			h.name, h.alias, h.to = field.Name, field.Alias, field.Type
		case isTuple(t):
			if h.index, h.to = slices.Index(t.Axes(), h.name), numberType; h.index < 0 {
				return hops, errors.New(place + " has no part " + quote(h.name) + "; its parts are " + strings.Join(t.Axes(), ", "))
			}
		case t.Kind == schema.List:
			if h.index, err = strconv.Atoi(h.name); err != nil || h.index < 0 {
				return hops, errors.New(place + " is a list, so " + quote(h.name) + " must be an index from 0")
			}
			h.to = t.Elem
		case t.Kind == schema.Map:
			if h.to = t.Elem; plain(h.to).Kind <= schema.String {
				h.name, more = whole, false // nothing lies deeper, so the dots belong to the key
			}
		default:
			return hops, errors.New(place + " has no parts; set it as a whole")
		}
		hops, t, place = append(hops, h), h.to, place+"."+h.name
	}
	return hops, nil
}

// in returns what the hop reaches in a written container.
func (h hop) in(container jsontree.Node) jsontree.Node {
	if container.Kind() == jsontree.Array {
		return container.At(h.index)
	}
	return written(container, h.name, h.alias)
}

// declaredPath spells hops as far as they go through declared objects.
func declaredPath(hops []hop) string {
	path := hops[0].name
	for _, h := range hops[1:] {
		if h.from.Kind != schema.Object {
			break
		}
		path += "." + h.name
	}
	return path
}

// respell writes value in the form that old has: with its aliases, and its choice between [x, y, z] and {x, y, z}.
func respell(w *jsontree.Writer, t *schema.Type, old, value jsontree.Node) {
	switch t = plain(t); {
	case isTuple(t):
		respellTuple(w, t.Axes(), old, value)
	case t.Kind == schema.List && value.Kind() == jsontree.Array:
		var olds []jsontree.Node
		for _, item := range old.Items() {
			olds = append(olds, item)
		}
		w.Array(func() {
			for i, item := range value.Items() {
				if i < len(olds) {
					respell(w, t.Elem, olds[i], item)
				} else {
					w.Node(item)
				}
			}
		})
	case t.Kind == schema.Map && value.Kind() == jsontree.Object:
		olds := map[string]jsontree.Node{}
		for key, item := range old.Members() {
			olds[key.Text()] = item
		}
		w.Object(func() {
			for key, item := range value.Members() {
				respell(w.Key(key.Text()), t.Elem, olds[key.Text()], item)
			}
		})
	case t.Kind == schema.Object && value.Kind() == jsontree.Object:
		w.Object(func() { respellFields(w, t, old, value) })
	default:
		w.Node(value)
	}
}

func respellFields(w *jsontree.Writer, t *schema.Type, old, value jsontree.Node) {
	for key, item := range value.Members() {
		name, field := key.Text(), t.Field(key.Text())
		if field == nil {
			w.Key(name).Node(item)
			continue
		}
		was := written(old, field.Name, field.Alias)
		if was.Kind() != jsontree.Missing && value.Get(was.Key().Text()).Kind() == jsontree.Missing {
			name = was.Key().Text()
		}
		respell(w.Key(name), field.Type, was, item)
	}
}

func respellTuple(w *jsontree.Writer, axes []string, old, value jsontree.Node) {
	complete := value.Len() == len(axes)
	for i, axis := range axes {
		complete = complete && (value.At(i).Given() || value.Get(axis).Given())
	}
	switch {
	case complete && old.Kind() == jsontree.Object && value.Kind() == jsontree.Array:
		w.Object(func() {
			for i, axis := range axes {
				w.Key(axis).Node(value.At(i))
			}
		})
	case complete && old.Kind() == jsontree.Array && value.Kind() == jsontree.Object:
		w.Array(func() {
			for _, axis := range axes {
				w.Node(value.Get(axis))
			}
		})
	default:
		w.Node(value)
	}
}
