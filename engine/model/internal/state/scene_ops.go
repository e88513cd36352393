package state

import (
	"cmp"
	"math"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

func readNode(v args.Value) Node {
	f := v.Object()
	name := func(key string) string {
		if value := f.Or(key, "null"); !value.Null() {
			return value.Name()
		}
		return ""
	}
	return Node{Parent: name("parent"), LinkedTo: name("linked_to"), Transform: f.Or("transform", "{}").TRS()}
}

func readObjectNode(f *args.Fields) action {
	name, node := f.Need("object").Name(), readNode(f.Need("node"))
	return on(name, func(d *Draft, o *Object) (Outcome, error) { return d.putNode(o, node), nil })
}

func readInstance(f *args.Fields) action {
	name := f.Need("object").Name()
	node := Node{LinkedTo: f.Need("source").Name(), Transform: f.Or("transform", "{}").TRS()}
	return func(d *Draft) (Outcome, error) {
		if err := d.vacant("object", name); err != nil {
			return Outcome{}, err
		}
		return d.create(name, node, geometryOf(mesh.New())), nil
	}
}

func readDuplicate(f *args.Fields) action {
	name, source := f.Need("object").Name(), f.Need("source").Name()
	return func(d *Draft) (Outcome, error) {
		o, err := d.resolve("source", source, links)
		if err = cmp.Or(d.vacant("object", name), err); err != nil {
			return Outcome{}, err
		}
		return d.create(name, Node{Parent: o.Parent, Transform: o.Transform}, d.Shown(o)), nil
	}
}

func readMakeUnique(f *args.Fields) action {
	name := f.Need("object").Name()
	return func(d *Draft) (Outcome, error) {
		o, err := d.resolve("object", name, links)
		if err != nil {
			return Outcome{}, err
		}
		next := *o
		next.Geometry, next.LinkedTo = d.Shown(o), ""
		return Outcome{Object: d.put(next), Whole: true}, nil
	}
}

func readJoin(f *args.Fields) action {
	name, seen := f.Need("object").Name(), map[string]bool{}
	sources := args.List(f.Need("sources"), 1, maxObjects, func(v args.Value) string { return readNewName(v, seen) })
	return making(name, func(d *Draft) (*mesh.Mesh, error) {
		joined, corners := mesh.New(), 0
		for i, source := range sources {
			field := args.Index("sources", i)
			o, err := d.resolve(field, source, parents, links)
			if err != nil {
				return nil, err
			}
			part := d.Shown(o)
			corners += part.Corners
			if err := mesh.Fits(field, len(joined.Vertices)+len(part.Mesh.Vertices), len(joined.Faces)+len(part.Mesh.Faces), corners); err != nil {
				return nil, err
			}
			joined.Append(part.Mesh, d.World(o))
		}
		return joined, joined.Check("sources")
	})
}

// readNewName reads a name that its list has not had before.
func readNewName(v args.Value, seen map[string]bool) string {
	name := v.Name()
	if seen[name] {
		v.Fail(args.Invalid, "%q is in the list twice", name)
	}
	seen[name] = true
	return name
}

func readSeparate(f *args.Fields) action {
	object, name, ids := f.Need("object").Name(), f.Need("name").Name(), f.Need("faces").IDs()
	return onMesh(object, func(d *Draft, o *Object) (Outcome, error) {
		faces, err := o.Mesh.FindFaces("faces", ids, mesh.SkipRepeats)
		if err = cmp.Or(d.vacant("name", name), err); err != nil {
			return Outcome{}, err
		}
		taken, rest := o.Mesh.Split(faces)
		d.putMesh(o, rest)
		return d.create(name, o.Node, geometryOf(taken)), nil
	})
}

func readPivot(f *args.Fields) action {
	name, position := f.Need("object").Name(), f.Need("position").Vec3()
	return on(name, func(d *Draft, o *Object) (Outcome, error) {
		if o.LinkedTo != "" {
			return Outcome{}, args.Errorf(args.Invalid, "object", "%q is an instance; use make_unique first", name)
		}
		m := o.Mesh.Clone()
		for i := range m.Vertices {
			m.Vertices[i].Position = m.Vertices[i].Position.Sub(position)
		}
		if err := m.Check("position"); err != nil {
			return Outcome{}, err
		}
		if err := d.shiftDependents(name, position); err != nil {
			return Outcome{}, err
		}
		node := o.Node
		node.Transform.Position = mesh.FromTRS(o.Transform).Point(position)
		return d.putNode(d.putMesh(o, m), node), checkTransform("position", node.Transform)
	})
}

// shiftDependents keeps all that hangs on an object in place while its origin moves by an offset.
func (d *Draft) shiftDependents(name string, offset geom.Vec3) (err error) {
	shift := func(t *geom.Transform) {
		t.Position = t.Position.Sub(offset)
		err = cmp.Or(err, checkTransform("position", *t))
	}
	for _, other := range d.Objects.Sorted() {
		if other.LinkedTo == name {
			return args.Errorf(args.Invalid, "object", "%q has the instance %q, which would move; set the pivot before making instances", name, other.Name)
		}
		if node := other.Node; node.Parent == name {
			shift(&node.Transform)
			d.putNode(other, node)
		}
	}
	for _, entry := range d.Lights.Sorted() {
		if light := entry.Light; light.Attachment.Object == name {
			shift(&light.Transform)
			d.putLight(light)
		}
	}
	for _, entry := range d.Sockets.Sorted() {
		if socket := entry.Socket; socket.Attachment.Object == name {
			shift(&socket.Transform)
			d.putSocket(socket)
		}
	}
	if entry := d.Wheels.Get(name); entry != nil {
		wheel := entry.Wheel
		wheel.Pivot = wheel.Pivot.Sub(offset)
		if p := wheel.Pivot; max(math.Abs(p.X), math.Abs(p.Y), math.Abs(p.Z)) > maxPivot {
			return args.Errorf(args.Invalid, "position", "would put the wheel's pivot beyond ±%d", maxPivot)
		}
		d.putWheel(name, wheel)
	}
	return err
}

// checkTransform holds a computed transform to the rules of a written one, so that a source can hold it.
func checkTransform(field string, t geom.Transform) error {
	p, s := t.Position, t.Scale
	if !mesh.Exportable(p.X, p.Y, p.Z, s.X, s.Y, s.Z) {
		return args.Errorf(args.Invalid, field, "would put a transform outside the range of a 32-bit float")
	}
	if min(math.Abs(s.X), math.Abs(s.Y), math.Abs(s.Z)) < 1e-8 {
		return args.Errorf(args.Invalid, field, "would make a scale smaller than 1e-8")
	}
	return nil
}

func readDimensions(f *args.Fields) action {
	name, size := f.Need("object").Name(), f.Need("size").Size()
	return func(d *Draft) (Outcome, error) {
		o, err := d.resolve("object", name, links)
		if err != nil {
			return Outcome{}, err
		}
		box, found := d.Shown(o).Mesh.Bounds()
		extent := box.Size()
		if !found || min(extent.X, extent.Y, extent.Z) == 0 {
			return Outcome{}, args.Errorf(args.Invalid, "object", "%q has no extent along one axis, so no scale gives it that size", name)
		}
		node := o.Node
		node.Transform.Scale = geom.Vec3{X: size.X / extent.X, Y: size.Y / extent.Y, Z: size.Z / extent.Z}
		return d.putNode(o, node), checkTransform("size", node.Transform)
	}
}

func readSnap(f *args.Fields) action {
	name, grid := f.Need("object").Name(), f.Need("grid").Positive()
	snap := func(x float64) float64 { return float64(math.Round(x/grid) * grid) }
	return on(name, func(d *Draft, o *Object) (Outcome, error) {
		node, p := o.Node, o.Transform.Position
		node.Transform.Position = geom.Vec3{X: snap(p.X), Y: snap(p.Y), Z: snap(p.Z)}
		return d.putNode(o, node), checkTransform("grid", node.Transform)
	})
}

func readDeleteObject(f *args.Fields) action {
	return on(f.Need("object").Name(), func(d *Draft, o *Object) (Outcome, error) {
		d.Objects.remove(o.Name)
		d.account(o, nil)
		d.touch(nodeOf, o.Name)
		d.removed = true
		return Outcome{Object: &Object{Name: o.Name, Geometry: geometryOf(mesh.New())}}, nil
	})
}
