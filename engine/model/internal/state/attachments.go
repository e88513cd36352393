package state

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/export"
)

// Light is a point light or a spot.
type Light struct {
	export.Light
	line
}

// Socket is a named marker.
type Socket struct {
	export.Socket
	line
}

// Skeleton is a tree of one or more joints.
type Skeleton struct {
	Joints []export.Joint
	line
}

func (l *Light) key() string  { return l.Name }
func (s *Socket) key() string { return s.Name }

func readAttachment(v args.Value) (a export.Attachment) {
	if v.Null() {
		return a
	}
	const forms = `null, {"object": name} or {"joint": index}`
	if v.Node().Kind() != jsontree.Object {
		v.Want(forms)
	}
	f := v.Object()
	object, onObject := f.Maybe("object")
	joint, onJoint := f.Maybe("joint")
	switch {
	case onObject == onJoint:
		v.Fail(args.Invalid, "must be %s", forms)
	case onObject:
		a.Object = object.Name()
	default:
		a.OnJoint, a.Joint = true, joint.Int(0, MaxJoints-1)
	}
	return a
}

// placed writes the members that lights and sockets share.
func (w Writer) placed(op, name string, a export.Attachment, t geom.Transform) {
	w.Key("op").Text(op)
	w.Key("name").Text(name)
	switch w.Key("attachment"); {
	case a.OnJoint:
		w.Object(func() { w.Key("joint").Int(a.Joint) })
	case a.Object != "":
		w.Object(func() { w.Key("object").Text(a.Object) })
	default:
		w.Raw("null")
	}
	w.Key("transform").TRS(t)
}

// readLength reads metres that stay above 0 in a GLB.
func readLength(v args.Value) float64 {
	const longest = 10_000
	length := v.PositiveUpTo(longest)
	if float32(length) == 0 {
		v.Want("above 0 as a 32-bit float")
	}
	return length
}

func readLight(f *args.Fields) action {
	light := export.Light{
		Name:       f.Need("name").Name(),
		Attachment: readAttachment(f.Need("attachment")),
		Transform:  f.Or("transform", "{}").TRS(),
		Spot:       f.Need("kind").OneOf("point", "spot") == "spot",
		Color:      f.Need("color").RGB(),
		Intensity:  f.Need("intensity").Range(0, 1e6),
		Range:      readLength(f.Need("range")),
	}
	if light.Spot {
		light.Inner, light.Outer = f.Need("inner").Range(0, math.Pi/2), f.Need("outer").Range(0, math.Pi/2)
		if light.Inner >= light.Outer {
			f.Refuse("inner", "must be less than outer")
		}
	}
	for _, key := range []string{"inner", "outer"} {
		if !light.Spot && f.Has(key) {
			f.Refuse(key, "belongs to a spot, and this is a point light")
		}
	}
	return func(d *Draft) (Outcome, error) {
		d.putLight(light)
		return Outcome{}, nil
	}
}

func (d *Draft) putLight(light export.Light) {
	d.touch(lightNamed, light.Name)
	d.Lights.put(&Light{light, lineOf(func(w Writer) {
		w.placed("light", light.Name, light.Attachment, light.Transform)
		if light.Spot {
			w.Key("kind").Text("spot")
			w.Key("inner").Float(light.Inner)
			w.Key("outer").Float(light.Outer)
		} else {
			w.Key("kind").Text("point")
		}
		w.Key("color").Floats(light.Color[:]...)
		w.Key("intensity").Float(light.Intensity)
		w.Key("range").Float(light.Range)
	})})
}

func readSocket(f *args.Fields) action {
	socket := export.Socket{Name: f.Need("name").Name(), Attachment: readAttachment(f.Need("attachment")), Transform: f.Need("transform").TRS()}
	return func(d *Draft) (Outcome, error) {
		d.putSocket(socket)
		return Outcome{}, nil
	}
}

func (d *Draft) putSocket(socket export.Socket) {
	d.touch(socketNamed, socket.Name)
	d.Sockets.put(&Socket{socket, lineOf(func(w Writer) { w.placed("socket", socket.Name, socket.Attachment, socket.Transform) })})
}

func readDeleteLight(f *args.Fields) action {
	return readDeletion(f, "name", "there is no light %q", func(d *Draft, name string) bool { return d.Lights.remove(name) })
}

func readDeleteSocket(f *args.Fields) action {
	return readDeletion(f, "name", "there is no socket %q", func(d *Draft, name string) bool { return d.Sockets.remove(name) })
}

func readDeletion(f *args.Fields, field, absent string, remove func(d *Draft, name string) bool) action {
	name := f.Need(field).Name()
	return func(d *Draft) (Outcome, error) {
		if !remove(d, name) {
			return Outcome{}, args.Errorf(args.Invalid, field, absent, name)
		}
		return Outcome{}, nil
	}
}

func readSkeleton(f *args.Fields) action {
	seen := map[string]bool{}
	joints := args.List(f.Need("joints"), 0, MaxJoints, func(v args.Value) export.Joint {
		index, f := len(seen), v.Object()
		joint := export.Joint{Name: readNewName(f.Need("name"), seen), Parent: -1, Translation: f.Need("translation").Vec3()}
		switch parent := f.Need("parent"); {
		case index == 0 && !parent.Null():
			parent.Want("null, since the first joint is the root")
		case index > 0 && parent.Null():
			parent.Want("an earlier joint's index, since there is one root")
		case index > 0:
			joint.Parent = parent.Int(0, index-1)
		}
		return joint
	})
	return func(d *Draft) (Outcome, error) {
		if len(joints) > d.maxJoints {
			return Outcome{}, args.Errorf(args.OverBudget, "joints", "has %d joints, and the limit (max_joints) is %d", len(joints), d.maxJoints)
		}
		d.touch(theSkeleton, "")
		if d.Skeleton = nil; len(joints) > 0 {
			d.Skeleton = &Skeleton{joints, lineOf(func(w Writer) { w.skeleton(joints) })}
		}
		return Outcome{}, nil
	}
}

func (w Writer) skeleton(joints []export.Joint) {
	w.Key("op").Text("skeleton")
	w.Key("joints").Array(func() {
		for _, joint := range joints {
			w.Object(func() {
				w.Key("name").Text(joint.Name)
				if w.Key("parent"); joint.Parent < 0 {
					w.Raw("null")
				} else {
					w.Int(joint.Parent)
				}
				w.Key("translation").Vec3(joint.Translation)
			})
		}
	})
}
