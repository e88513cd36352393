package state

import (
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
	"github.com/pitlane/pitlane/engine/model/internal/surface"
)

// Draft is a state that operations are changing. Dropping it leaves the state that it began from as it was.
type Draft struct {
	State
	// Made has the place in the text where each new object was made.
	Made map[string]int

	maxJoints int
	running   *Operation
	touched   []subject              // in order of first touch
	lastTouch map[subject]*Operation // who is blamed when a rule about a subject is broken
	removed   bool                   // an object was deleted, so untouched ones may name it
}

// subject is something that an operation changed.
type subject struct {
	kind kind
	name string
}

type kind uint8

const (
	nodeOf kind = iota
	meshOf
	selectionsOf
	wheelOf
	lightNamed
	socketNamed
	materialNamed
	theSkeleton
)

func nodesOf(objects []*Object) (subjects []subject) {
	for _, o := range objects {
		subjects = append(subjects, subject{nodeOf, o.Name})
	}
	return subjects
}

// NewDraft starts from a state, with a limit on the joints of a new skeleton.
func NewDraft(from *State, maxJoints int) *Draft {
	return &Draft{State: *from, Made: map[string]int{}, maxJoints: maxJoints, lastTouch: map[subject]*Operation{}}
}

// Outcome is what an operation made or touched. With Whole, that is all of the geometry.
type Outcome struct {
	Object          *Object // as the operation left it, or nil
	Whole           bool
	Vertices, Faces []mesh.ID
}

// Run carries out an operation. After an error, which is a [*Fault], the draft must be dropped.
func (d *Draft) Run(op *Operation) (Outcome, error) {
	d.running = op
	outcome, err := op.run(d)
	if err == nil && d.bytes > MaxBytes {
		err = overMemory()
	}
	if err != nil {
		return Outcome{}, op.fault(err)
	}
	return outcome, nil
}

func overMemory() error {
	return args.Errorf(args.OverBudget, "", "meshes and images would take more than the %d MiB of working memory", MaxBytes>>20)
}

// Finish checks the rules of the whole model. It returns the new state and about how many bytes that does not share
// with the old one. An error is a [*Fault].
func (d *Draft) Finish() (finished *State, added int, err error) {
	if b := d.firstBreach(); b != nil {
		return nil, 0, d.blame(b)
	}
	for _, s := range d.touched {
		added += entryBytes
		if s.kind == materialNamed {
			added += d.Materials.Get(s.name).weight()
		} else if o := d.Objects.Get(s.name); o != nil && (s.kind == meshOf || s.kind == selectionsOf) {
			size, _ := o.weights()
			added += size
		}
	}
	return new(d.State), added, nil
}

func (d *Draft) touch(k kind, name string) {
	s := subject{k, name}
	if _, seen := d.lastTouch[s]; !seen {
		d.touched = append(d.touched, s)
	}
	d.lastTouch[s] = d.running
}

// put stores an object in place of the one with its name.
func (d *Draft) put(o Object) *Object {
	old := d.Objects.Get(o.Name)
	if old == nil {
		d.Made[o.Name] = d.running.Node.Start()
	}
	if old == nil || old.Node != o.Node {
		d.touch(nodeOf, o.Name)
	}
	if old == nil || old.Geometry != o.Geometry {
		d.touch(meshOf, o.Name)
	}
	o.sum, o.measured = nil, 0
	o.Transform.Position = o.Transform.Position.Add(geom.Vec3{}) // turns −0, which a source cannot hold, into 0
	d.account(old, &o)
	d.Objects.put(&o)
	return &o
}

func (d *Draft) account(old, now *Object) {
	oldBytes, oldSelections := old.weights()
	newBytes, newSelections := now.weights()
	d.bytes += newBytes - oldBytes
	d.Selections += newSelections - oldSelections
}

func (d *Draft) putMesh(o *Object, m *mesh.Mesh) *Object {
	next := *o
	next.Geometry = geometryOf(m)
	return d.put(next)
}

func (d *Draft) putNode(o *Object, node Node) Outcome {
	next := *o
	next.Node = node
	return Outcome{Object: d.put(next)}
}

// create adds an object whose name [Draft.vacant] has allowed.
func (d *Draft) create(name string, node Node, g *Geometry) Outcome {
	return Outcome{Object: d.put(Object{Name: name, Node: node, Geometry: g}), Whole: true}
}

func (d *Draft) vacant(field, name string) error {
	if d.Objects.Get(name) != nil {
		return args.Errorf(args.DuplicateObject, field, "there is an object %q already", name)
	}
	return nil
}

func (d *Draft) putMaterial(id uint32, m *surface.Material) {
	entry := &Material{Material: m, ID: id, name: materialKey(id)}
	d.bytes += entry.weight() - d.Materials.Get(entry.name).weight()
	d.Materials.put(entry)
	d.touch(materialNamed, entry.name)
}

// resolve finds an object and makes sure that its chains are whole, as [State.World] and [State.Shown] need.
func (d *Draft) resolve(field, name string, relations ...relation) (*Object, error) {
	o, err := d.Object(field, name)
	if err != nil {
		return nil, err
	}
	for _, r := range relations {
		if _, b := d.follow(o, r); b != nil {
			return nil, args.Errorf(b.Class, field, "%s", b.Rule)
		}
	}
	return o, nil
}
