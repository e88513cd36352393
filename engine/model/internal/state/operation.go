package state

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/edits"
	"github.com/pitlane/pitlane/engine/model/internal/shapes"
	"github.com/pitlane/pitlane/engine/model/internal/surface"
)

// Operation is an operation that has been read and not yet run.
type Operation struct {
	Index int // in its list, or -1
	Name  string
	Node  jsontree.Node
	run   action

	fields *args.Fields
}

// Defaults returns the fields of operations that mean the same as leaving them out.
func Defaults(operations []*Operation) map[jsontree.Node]bool {
	set := map[jsontree.Node]bool{}
	for _, op := range operations {
		op.fields.AddDefaults(set)
	}
	return set
}

type action func(*Draft) (Outcome, error)

// Fault is a refusal with its place.
type Fault struct {
	Class       args.Class
	Index       int // of the operation, or -1
	Op          string
	Field, Rule string
	At          jsontree.Node // missing when no one place is at fault
}

func (f *Fault) Error() string { return f.Rule }

// FaultIn places an error within the JSON value that its field's path starts from.
func FaultIn(value jsontree.Node, err error) *Fault {
	cause := &args.Error{Class: args.Invalid, Rule: err.Error()}
	errors.As(err, &cause)
	return &Fault{Class: cause.Class, Index: -1, Field: cause.Field, Rule: cause.Rule, At: args.Locate(value, cause.Field)}
}

func (op *Operation) fault(err error) *Fault {
	fault := FaultIn(op.Node, err)
	fault.Index, fault.Op = op.Index, op.Name
	return fault
}

// readers has the operations that this package carries out itself. It is filled in late because use_selection
// looks names up in it.
var readers map[string]func(*args.Fields) action

func init() {
	readers = map[string]func(*args.Fields) action{
		"boolean": readBoolean, "surface_vertex_paint": readVertexPaint,

		"select": readSelect, "selection": readSelection, "delete_selection": readDeleteSelection, "use_selection": readUseSelection,

		"object_node": readObjectNode, "instance": readInstance, "duplicate": readDuplicate, "make_unique": readMakeUnique,
		"join": readJoin, "separate": readSeparate, "pivot": readPivot, "dimensions": readDimensions, "snap": readSnap,
		"delete_object": readDeleteObject,

		"light": readLight, "delete_light": readDeleteLight, "socket": readSocket, "delete_socket": readDeleteSocket,
		"skeleton": readSkeleton, "vehicle_wheel": readWheel, "delete_vehicle_wheel": readDeleteWheel,
	}
}

var leftOut = strings.Fields(`modifier remove_modifier modifier_order apply_modifiers lods collider smooth brush sculpt
	bend twist taper lattice shrinkwrap decimate split_edges collapse_edge dissolve_edge loop_cut slide_vertices
	fill_boundary bridge_boundaries edge_attributes uv_unwrap uv_pack uv_relax uv_pin voxel_remesh fiber_shell decal
	wall stair roof surface_derive surface_bake surface_dilate surface_projected_stroke surface_vertex_colors
	weights auto_weights clip delete_clip`)

// IsLeftOut reports whether name is an operation that is refused as unsupported.
func IsLeftOut(name string) bool {
	words := strings.Split(name, "_")
	inFamily := slices.ContainsFunc(words, func(word string) bool {
		return word == "rig" || word == "morph" || word == "soft" || word == "softbody" || word == "macro"
	})
	return inFamily || slices.Contains(leftOut, name)
}

// Names returns the name of every operation, in order.
func Names() []string {
	names := slices.Collect(maps.Keys(readers))
	names = slices.AppendSeq(names, maps.Keys(shapes.Ops))
	names = slices.AppendSeq(names, maps.Keys(edits.Ops))
	names = append(names, surface.Names()...)
	slices.Sort(names)
	return names
}

// Parse reads a list of operations without running any. An error is a [*Fault].
func Parse(list jsontree.Node) ([]*Operation, error) {
	var operations []*Operation
	for i, node := range list.Items() {
		f := args.Read(node)
		name := f.Need("op")
		op := &Operation{Index: i, Name: jsontree.Shorten(name.Text()), Node: node, fields: f}
		if read, found := readers[op.Name]; found {
			op.run = read(f)
		} else if read, found := shapes.Ops[op.Name]; found {
			op.run = readShape(f, read)
		} else if edit, found := edits.Ops[op.Name]; found {
			op.run = readEdit(f, edit)
		} else if surface.Has(op.Name) {
			op.run = readSurface(f, op.Name)
		} else {
			refuseOp(name, op.Name)
		}
		if err := f.Done(); err != nil {
			return nil, op.fault(err)
		}
		operations = append(operations, op)
	}
	return operations, nil
}

func refuseOp(field args.Value, name string) {
	if IsLeftOut(name) {
		field.Fail(args.Unsupported, "the operation %q is not supported", name)
	} else {
		field.Fail(args.Invalid, "there is no operation %q%s", name, suggest(name, Names()))
	}
}
