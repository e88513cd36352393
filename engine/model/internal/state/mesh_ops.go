package state

import (
	"errors"
	"slices"

	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/edits"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
	"github.com/pitlane/pitlane/engine/model/internal/shapes"
	"github.com/pitlane/pitlane/engine/model/internal/solid"
	"github.com/pitlane/pitlane/engine/model/internal/surface"
)

func readShape(f *args.Fields, read func(*args.Fields) shapes.Build) action {
	name, build := f.Need("object").Name(), read(f)
	return making(name, func(*Draft) (*mesh.Mesh, error) { return build() })
}

// making adds the mesh that build returns as a new object at the origin.
func making(name string, build func(*Draft) (*mesh.Mesh, error)) action {
	return func(d *Draft) (Outcome, error) {
		if err := d.vacant("object", name); err != nil {
			return Outcome{}, err
		}
		m, err := build(d)
		if err != nil {
			return Outcome{}, err
		}
		return d.create(name, restNode(), geometryOf(m)), nil
	}
}

// on runs change on the object that the operation names.
func on(name string, change func(*Draft, *Object) (Outcome, error)) action {
	return func(d *Draft) (Outcome, error) {
		o, err := d.Object("object", name)
		if err != nil {
			return Outcome{}, err
		}
		return change(d, o)
	}
}

// onMesh is [on] for a change to the mesh, where a refusal of an instance would otherwise puzzle.
func onMesh(name string, change func(*Draft, *Object) (Outcome, error)) action {
	return on(name, func(d *Draft, o *Object) (Outcome, error) {
		outcome, err := change(d, o)
		if cause, ok := errors.AsType[*args.Error](err); ok && o.LinkedTo != "" {
			err = args.Errorf(cause.Class, cause.Field, "%s; %q is an instance, so edit %q or use make_unique first", cause.Rule, name, o.LinkedTo)
		}
		return outcome, err
	})
}

// meshEdit changes some elements of an object's mesh.
type meshEdit func(d *Draft, o *Object, ids []mesh.ID) (Outcome, error)

func readEdit(f *args.Fields, op edits.Op) action {
	name, ids, edit := f.Need("object").Name(), op.ReadElements(f), readMeshEdit(f, op)
	return onMesh(name, func(d *Draft, o *Object) (Outcome, error) { return edit(d, o, ids) })
}

func readMeshEdit(f *args.Fields, op edits.Op) meshEdit {
	edit, material := op.Read(f), uint32(0)
	if f.Need("op").Text() == "assign_material" {
		material = f.Need("material").Uint32()
	}
	return func(d *Draft, o *Object, ids []mesh.ID) (Outcome, error) {
		if d.material(material) == nil {
			return Outcome{}, args.Errorf(args.Invalid, "material", "there is no material %d yet; make it with the operation \"material\"", material)
		}
		result, err := edit(o.Mesh, ids)
		if err != nil {
			return Outcome{}, err
		}
		return Outcome{Object: d.putMesh(o, result.Mesh), Vertices: result.Vertices, Faces: result.Faces}, nil
	}
}

func readBoolean(f *args.Fields) action {
	name, a, b := f.Need("object").Name(), f.Need("a").Name(), f.Need("b").Name()
	modes := map[string]solid.Mode{"union": solid.Union, "difference": solid.Difference, "intersection": solid.Intersection}
	mode := modes[f.Need("mode").OneOf("union", "difference", "intersection")]
	return making(name, func(d *Draft) (*mesh.Mesh, error) {
		first, err := d.operand("a", a)
		if err != nil {
			return nil, err
		}
		second, err := d.operand("b", b)
		if err != nil {
			return nil, err
		}
		return solid.Boolean(first, second, mode)
	})
}

// operand returns an input of a boolean, in model space.
func (d *Draft) operand(field, name string) (*mesh.Mesh, error) {
	o, err := d.resolve(field, name, parents)
	if err != nil {
		return nil, err
	}
	if o.LinkedTo != "" {
		return nil, args.Errorf(args.Invalid, field, "%q is an instance; use make_unique first", name)
	}
	m := o.Mesh.Transformed(d.World(o))
	return m, m.Check(field)
}

func readVertexPaint(f *args.Fields) action {
	name, vertices := f.Need("object").Name(), f.Need("vertices")
	ids, color, opacity := vertices.IDs(), f.Need("color").RGBA(), f.Or("opacity", "1").Unit()
	if len(ids) == 0 {
		vertices.Fail(args.Invalid, "must name at least one vertex")
	}
	return onMesh(name, func(d *Draft, o *Object) (Outcome, error) {
		indices, err := o.Mesh.FindVertices("vertices", ids, mesh.SkipRepeats)
		if err != nil {
			return Outcome{}, err
		}
		m := o.Mesh.Clone()
		for _, i := range indices {
			vertex := &m.Vertices[i]
			for part, old := range vertex.Tint() {
				vertex.Color[part] = min(1, float64(old*(1-opacity))+float64(color[part]*opacity))
			}
			vertex.Painted = true
		}
		return Outcome{Object: d.putMesh(o, m), Vertices: distinct(ids)}, nil
	})
}

func distinct(ids []mesh.ID) []mesh.ID { return slices.Compact(slices.Sorted(slices.Values(ids))) }

func readSurface(f *args.Fields, op string) action {
	id, change := surface.Read(op, f)
	return func(d *Draft) (Outcome, error) {
		m, err := change(d.material(id))
		if err == nil {
			d.putMaterial(id, m)
		}
		return Outcome{}, err
	}
}
