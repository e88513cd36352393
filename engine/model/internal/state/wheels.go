package state

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/export"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

const maxPivot = 1_000_000

var connections = []string{"wheel_front_left", "wheel_front_right", "wheel_rear_left", "wheel_rear_right"}

// Indices into connections.
const (
	frontLeft = iota
	frontRight
	rearLeft
	rearRight
)

// Wheel binds an object to a corner of a vehicle. Its anchor is left at zero: see [State.Anchor].
type Wheel struct {
	export.Wheel
	Object string
	line
}

func (w *Wheel) key() string { return w.Object }

// Steers reports whether the wheel is a front one.
func (w *Wheel) Steers() bool { return slices.Index(connections, w.Connection) <= frontRight }

// Anchor returns a wheel's centre in model space.
func (s *State) Anchor(w *Wheel) geom.Vec3 { return s.World(s.Objects.Get(w.Object)).Point(w.Pivot) }

func readWheel(f *args.Fields) action {
	object := f.Need("object").Name()
	wheel := export.Wheel{Connection: f.Need("connection").OneOf(connections...)}
	var pivot [3]float64
	f.Need("pivot").Fill(pivot[:], func(v args.Value) float64 { return v.Range(-maxPivot, maxPivot) })
	wheel.Pivot = geom.Vec3{X: pivot[0], Y: pivot[1], Z: pivot[2]}
	wheel.Radius, wheel.Width = readLength(f.Need("radius")), readLength(f.Need("width"))
	if value, given := f.Maybe("visual"); given {
		visual := value.Object()
		wheel.Visual = &export.Visual{
			SteerGain:   visual.Need("steer_gain").Unit(),
			SteerMax:    visual.Need("steer_max").Range(0, 1.2),
			Compression: visual.Need("compression").Range(0, 5),
			Droop:       visual.Need("droop").Range(0, 5),
		}
	}
	return func(d *Draft) (Outcome, error) {
		d.putWheel(object, wheel)
		return Outcome{Object: d.Objects.Get(object)}, nil
	}
}

func (d *Draft) putWheel(object string, wheel export.Wheel) {
	d.touch(wheelOf, object)
	d.Wheels.put(&Wheel{wheel, object, lineOf(func(w Writer) {
		w.Key("op").Text("vehicle_wheel")
		w.Key("object").Text(object)
		w.Key("connection").Text(wheel.Connection)
		w.Key("pivot").Vec3(wheel.Pivot)
		w.Key("radius").Float(wheel.Radius)
		w.Key("width").Float(wheel.Width)
		wheel.Visual.Write(w.Writer)
	})})
}

func readDeleteWheel(f *args.Fields) action {
	return readDeletion(f, "object", "%q has no wheel binding", func(d *Draft, name string) bool { return d.Wheels.remove(name) })
}

// wheelBreach checks the rules that wheels keep after every batch.
func (s *State) wheelBreach() *breach {
	bound := map[string]string{}
	for _, wheel := range s.Wheels.Sorted() {
		self := subject{wheelOf, wheel.Object}
		o := s.Objects.Get(wheel.Object)
		if o == nil {
			return breaks(args.MissingObject, "object", []subject{self, {nodeOf, wheel.Object}},
				"%s is bound to %q, but there is no such object%s", wheel.Connection, wheel.Object, s.suggestObject(wheel.Object))
		}
		if other, taken := bound[wheel.Connection]; taken {
			return breaks(args.Invalid, "connection", []subject{self, {wheelOf, other}},
				"%s is bound to both %q and %q, and each connection takes one wheel", wheel.Connection, other, wheel.Object)
		}
		bound[wheel.Connection] = wheel.Object
		lineage := s.Lineage(o)
		about := append(nodesOf(lineage), self)
		for _, ancestor := range lineage[1:] {
			if s.Wheels.Get(ancestor.Name) != nil {
				return breaks(args.Invalid, "node.parent", append(about, subject{wheelOf, ancestor.Name}),
					"the wheel %q is under the wheel %q, and a wheel cannot hold another", o.Name, ancestor.Name)
			}
		}
		if !evenScale(s.World(o)) {
			culprit := lineage[max(0, slices.IndexFunc(lineage, func(a *Object) bool { return !evenScale(mesh.FromTRS(a.Transform)) }))]
			return breaks(args.Invalid, "node.transform", about,
				"the wheel %q and its ancestors take only translation and positive uniform scale, but the node of %q is rotated, "+
					"mirrored or unevenly scaled; change the mesh with \"transform\" instead", o.Name, culprit.Name)
		}
	}
	return nil
}

// evenScale reports whether a transform's 3×3 part is a positive multiple of the identity.
func evenScale(m mesh.Matrix) bool {
	scale := m[0][0]
	tolerance := float64(1e-8 * max(1, scale))
	for row := range 3 {
		for column := range 3 {
			want := 0.0
			if row == column {
				want = scale
			}
			if !(math.Abs(m[row][column]-want) <= tolerance) || row == column && m[row][column] <= 0 {
				return false
			}
		}
	}
	return true
}

// Problem is a reason why a model does not compile, or a warning about it.
type Problem struct{ Code, Object, Message string }

// VehicleProblems checks the rules that wheels keep only when the model is compiled.
func (s *State) VehicleProblems() (problems []Problem) {
	if s.Wheels.Len() == 0 {
		return nil
	}
	add := func(code, object, format string, values ...any) {
		problems = append(problems, Problem{code, object, fmt.Sprintf(format, values...)})
	}
	var wheels [4]*Wheel
	for wheel := range s.Wheels.all() {
		wheels[slices.Index(connections, wheel.Connection)] = wheel
	}
	var missing []string
	for i, wheel := range wheels {
		if wheel == nil {
			missing = append(missing, connections[i])
		} else if len(s.Shown(s.Objects.Get(wheel.Object)).Mesh.Faces) == 0 {
			add("wheel_without_faces", wheel.Object, "the wheel %q has no faces", wheel.Object)
		}
	}
	if len(missing) > 0 {
		add("missing_wheels", "", "a model has no wheels or all four, and this one lacks %s", strings.Join(missing, ", "))
	}
	if s.Skeleton != nil {
		add("wheels_with_skeleton", "", "a model cannot have both wheels and a skeleton")
	}
	const across, along = "the driver's left is +X", "the nose is +Z"
	for _, rule := range []struct {
		greater, lesser, axis int
		why                   string
	}{{frontLeft, frontRight, 0, across}, {rearLeft, rearRight, 0, across}, {frontLeft, rearLeft, 2, along}, {frontRight, rearRight, 2, along}} {
		a, b := wheels[rule.greater], wheels[rule.lesser]
		if a == nil || b == nil {
			continue
		}
		if first, second := mesh.Along(s.Anchor(a), rule.axis), mesh.Along(s.Anchor(b), rule.axis); !(first > second) {
			add("wheel_layout", a.Object, "%s (%q) must have a greater %c than %s (%q), since %s, but they are at %.6g and %.6g",
				a.Connection, a.Object, 'X'+rule.axis, b.Connection, b.Object, rule.why, first, second)
		}
	}
	return problems
}
