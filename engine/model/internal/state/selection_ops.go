package state

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/edits"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

func readSelect(f *args.Fields) action {
	object, name, query := f.Need("object").Name(), f.Need("name").Name(), edits.ReadSelect(f)
	// A parent may be made later in the batch, which matters only to a query in model space.
	inWorld := f.Node().Get("query").Get("space").Text() == "world"
	return onMesh(object, func(d *Draft, o *Object) (Outcome, error) {
		world := mesh.Identity()
		if inWorld {
			if _, err := d.resolve("object", object, parents); err != nil {
				return Outcome{}, err
			}
			world = d.World(o)
		}
		found, err := query(o.Mesh, world)
		if err != nil {
			return Outcome{}, err
		}
		return d.putSelection(o, newSelection(name, found.Vertices, found.Faces)), nil
	})
}

func readSelection(f *args.Fields) action {
	object, s := f.Need("object").Name(), readSets(f)
	return onMesh(object, func(d *Draft, o *Object) (Outcome, error) {
		if _, err := o.Mesh.FindVertices("vertices", s.Vertices, mesh.SkipRepeats); err != nil {
			return Outcome{}, err
		}
		if _, err := o.Mesh.FindFaces("faces", s.Faces, mesh.SkipRepeats); err != nil {
			return Outcome{}, err
		}
		return d.putSelection(o, s), nil
	})
}

func readSets(f *args.Fields) *Selection {
	return newSelection(f.Need("name").Name(), f.Need("vertices").IDs(), f.Need("faces").IDs())
}

func newSelection(name string, vertices, faces []mesh.ID) *Selection {
	s := &Selection{Name: name, Vertices: distinct(vertices), Faces: distinct(faces)}
	s.line = lineOf(func(w Writer) {
		w.Key("name").Text(name)
		w.Key("vertices").IDs(s.Vertices)
		w.Key("faces").IDs(s.Faces)
	})
	return s
}

func (d *Draft) putSelection(o *Object, s *Selection) Outcome {
	next := *o
	next.Selections = slices.Clone(o.Selections)
	if at, found := o.selection(s.Name); found {
		next.Selections[at] = s
	} else {
		next.Selections = slices.Insert(next.Selections, at, s)
	}
	d.touch(selectionsOf, o.Name)
	return Outcome{Object: d.put(next), Vertices: s.Vertices, Faces: s.Faces}
}

func (o *Object) findSelection(name string) (int, error) {
	at, found := o.selection(name)
	if found {
		return at, nil
	}
	var names []string
	for _, s := range o.Selections {
		names = append(names, s.Name)
	}
	return 0, args.Errorf(args.Invalid, "name", "%q has no selection %q%s", o.Name, name, suggest(name, names))
}

func readDeleteSelection(f *args.Fields) action {
	object, name := f.Need("object").Name(), f.Need("name").Name()
	return on(object, func(d *Draft, o *Object) (Outcome, error) {
		at, err := o.findSelection(name)
		if err != nil {
			return Outcome{}, err
		}
		next := *o
		next.Selections = slices.Concat(o.Selections[:at], o.Selections[at+1:])
		return Outcome{Object: d.put(next)}, nil
	})
}

func readUseSelection(f *args.Fields) action {
	object, name := f.Need("object").Name(), f.Need("name").Name()
	element := f.Need("element").OneOf("vertices", "faces", "face")
	edit := readInnerEdit(f, element)
	return onMesh(object, func(d *Draft, o *Object) (Outcome, error) {
		ids, err := o.selected(name, element)
		if err != nil {
			return Outcome{}, err
		}
		outcome, err := edit(d, o, ids)
		if cause, ok := errors.AsType[*args.Error](err); ok {
			err = args.Errorf(cause.Class, strings.TrimSuffix("operation."+cause.Field, "."), "%s", cause.Rule)
		}
		return outcome, err
	})
}

func readInnerEdit(f *args.Fields, element string) meshEdit {
	inner := f.Need("operation").Object()
	field := inner.Need("op")
	name := jsontree.Shorten(field.Text())
	op := edits.Ops[name]
	switch {
	case op.Element == "" && slices.Contains(Names(), name):
		field.Fail(args.Invalid, "must be a mesh edit that takes vertices, faces or a face, and %q is not one", name)
	case op.Element == "":
		refuseOp(field, name)
	case op.Element != element:
		f.Refuse("element", fmt.Sprintf("must be %q for %s, not %q", op.Element, name, element))
	default:
		for _, key := range []string{"object", element} {
			if inner.Has(key) {
				inner.Refuse(key, "must be left out, since use_selection fills it in")
			}
		}
		return readMeshEdit(inner, op)
	}
	return nil
}

// selected returns the members of a selection for use as an element field.
func (o *Object) selected(name, element string) ([]mesh.ID, error) {
	at, err := o.findSelection(name)
	if err != nil {
		return nil, err
	}
	ids, index, noun := o.Selections[at].Faces, o.Mesh.FaceIndex, "face"
	if element == "vertices" {
		ids, index, noun = o.Selections[at].Vertices, o.Mesh.VertexIndex, "vertex"
	}
	switch lost := slices.IndexFunc(ids, lacks(index)); {
	case len(ids) == 0:
		return nil, args.Errorf(args.Invalid, "name", "the selection %q has no %s", name, noun)
	case lost >= 0:
		return nil, args.Errorf(args.UnknownElement, "name", "the selection %q is stale: its %s %d is gone, so select again", name, noun, ids[lost])
	case element == "face" && len(ids) != 1:
		return nil, args.Errorf(args.Invalid, "name", "the selection %q must have exactly one face, not %d", name, len(ids))
	}
	return slices.Clone(ids), nil
}
