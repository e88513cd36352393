package state

import (
	"cmp"
	"math"
	"slices"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

// ReadSnapshot reads what [State.Write] wrote, or a person's edit of it, and returns the place of each object too.
// Its list of operations may hold any operation. An error is a [*Fault].
func ReadSnapshot(node jsontree.Node, shared *State) (*State, map[string]int, error) {
	f := args.Read(node)
	objects, operations := ListOf(f.Or("objects", "[]")), ListOf(f.Or("operations", "[]"))
	if err := f.Done(); err != nil {
		return nil, nil, FaultIn(node, err)
	}
	d := NewDraft(Empty(), MaxJoints)
	for _, item := range objects.Items() {
		d.running = &Operation{Index: -1, Node: item}
		if err := d.readObject(item, shared); err != nil {
			return nil, nil, err
		}
	}
	parsed, err := Parse(operations)
	if err != nil {
		return nil, nil, err
	}
	for _, op := range parsed {
		if _, err := d.Run(op); err != nil {
			return nil, nil, err
		}
	}
	s, _, err := d.Finish()
	return s, d.Made, err
}

// ListOf returns a value that must be a list, for its items to be read one by one.
func ListOf(v args.Value) jsontree.Node {
	if v.Node().Kind() != jsontree.Array {
		v.Want("a list")
	}
	return v.Node()
}

// Each reads every item of a list as an object of its own, and stops at the first [*Fault].
func Each(list jsontree.Node, read func(*args.Fields)) error {
	for _, item := range list.Items() {
		f := args.Read(item)
		read(f)
		if err := f.Done(); err != nil {
			return FaultIn(item, err)
		}
	}
	return nil
}

func (d *Draft) readObject(item jsontree.Node, shared *State) error {
	f := args.Read(item)
	o := Object{Name: f.Need("object").Name(), Node: readNode(f.Or("node", "{}"))}
	written, selections := f.Or("mesh", "{}"), ListOf(f.Or("selections", "[]"))
	if written.Node().Text() == "unchanged" {
		if shared == nil || shared.Objects.Get(o.Name) == nil {
			written.Fail(args.Invalid, `is "unchanged", but "model" has no object %q to take it from; put that back, or delete "history"`, o.Name)
		} else {
			o.Geometry = shared.Objects.Get(o.Name).Geometry
		}
	}
	if d.Objects.Len() == maxObjects {
		f.Fail(args.OverBudget, "is one object more than the limit of %d", maxObjects)
	}
	if err := cmp.Or(f.Done(), d.vacant("object", o.Name)); err != nil {
		return FaultIn(item, err)
	}
	if o.Geometry == nil {
		m, err := readMesh(written.Node())
		if err != nil {
			return err
		}
		o.Geometry = geometryOf(m)
	}
	stored := d.put(o)
	if d.bytes > MaxBytes {
		return FaultIn(item, overMemory())
	}
	return Each(selections, func(f *args.Fields) {
		// A stored selection may be stale, so its members are not looked up.
		if stored = d.putSelection(stored, readSets(f)).Object; d.Selections > maxSelections {
			f.Fail(args.OverBudget, "is one selection more than the limit of %d", maxSelections)
		}
	})
}

// meshReader builds a mesh under the ids that the text gives.
type meshReader struct {
	*mesh.Mesh
	taken   map[mesh.ID]bool
	corners int
}

func readMesh(node jsontree.Node) (*mesh.Mesh, error) {
	f := args.Read(node)
	r := meshReader{Mesh: mesh.New(), taken: map[mesh.ID]bool{}}
	r.Next = max(1, readStoredID(f.Or("next_id", `"1"`)))
	vertices, faces := ListOf(f.Or("vertices", "[]")), ListOf(f.Or("faces", "[]"))
	if err := cmp.Or(f.Done(), mesh.Fits("", vertices.Len(), faces.Len(), 0)); err != nil {
		return nil, FaultIn(node, err)
	}
	if err := Each(vertices, r.vertex); err != nil {
		return nil, err
	}
	slices.SortFunc(r.Vertices, func(a, b mesh.Vertex) int { return cmp.Compare(a.ID, b.ID) })
	if err := Each(faces, r.face); err != nil {
		return nil, err
	}
	slices.SortFunc(r.Faces, func(a, b mesh.Face) int { return cmp.Compare(a.ID, b.ID) })
	return r.Mesh, nil
}

// readStoredID leaves the counter room to go on.
func readStoredID(v args.Value) mesh.ID {
	id := v.ID()
	if id > math.MaxInt64 {
		v.Want("below 2^63")
	}
	return id
}

func (r *meshReader) id(v args.Value) mesh.ID {
	id := readStoredID(v)
	if id == 0 || r.taken[id] {
		v.Want("an id above 0 that no other vertex, face or corner of the object has")
	}
	r.taken[id], r.Next = true, max(r.Next, id+1)
	return id
}

func (r *meshReader) vertex(f *args.Fields) {
	vertex := mesh.Vertex{ID: r.id(f.Need("id")), Position: f.Need("position").Vec3()}
	if p := vertex.Position; !mesh.Exportable(p.X, p.Y, p.Z) {
		f.Refuse("position", "is outside the range of a 32-bit float")
	}
	if color, given := f.Maybe("color"); given {
		vertex.Color, vertex.Painted = color.RGBA(), true
	}
	r.Vertices = append(r.Vertices, vertex)
}

func (r *meshReader) face(f *args.Fields) {
	face := mesh.Face{ID: r.id(f.Need("id")), Material: f.Or("material", "0").Uint32()}
	corners := f.Need("corners")
	face.Corners = args.List(corners, 3, mesh.MaxFaceCorners, r.corner)
	if r.corners += len(face.Corners); r.corners > mesh.MaxCorners {
		corners.Fail(args.OverBudget, "take the mesh over its limit of %d corners", mesh.MaxCorners)
	}
	if f.Err() != nil {
		return
	}
	if fault := r.FaceFault(face); fault != "" {
		corners.Fail(args.InvalidFace, "face %d %s", face.ID, fault)
	}
	r.Faces = append(r.Faces, face)
}

// corner reads [id, vertex, uv] or [id, vertex, uv, normal].
func (r *meshReader) corner(v args.Value) (corner mesh.Corner) {
	parts := args.List(v, 3, 4, func(part args.Value) args.Value { return part })
	if parts == nil {
		return corner
	}
	corner.ID, corner.UV = r.id(parts[0]), parts[2].Vec2()
	var found bool
	if corner.Vertex, found = r.VertexIndex(parts[1].ID()); !found {
		parts[1].Fail(args.UnknownElement, "there is no vertex %d", parts[1].ID())
	}
	if len(parts) == 4 {
		// A stored normal keeps its bits. One typed by hand is brought to length 1.
		if corner.Normal = parts[3].Vec3(); !(math.Abs(corner.Normal.LenSq()-1) < 1e-6) {
			corner.Normal = mesh.Unit(corner.Normal)
		}
	}
	return corner
}
