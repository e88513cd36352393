package export

import (
	"cmp"
	"maps"
	"slices"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/gltf"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

// MaxTriangles is the most triangles in a compiled model, instances included.
const MaxTriangles = 200_000

const root = 0 // the index of the root node

// GLB compiles a model. The same model always gives the same bytes. Every error is an *args.Error.
func GLB(model Model) ([]byte, error) {
	if err := model.checkTriangles(); err != nil {
		return nil, err
	}
	b := builder{
		Model:       model,
		withSurface: model.hasSurfaceData(),
		materials:   map[uint32]*gltf.Material{},
		primitives:  map[*mesh.Mesh][]gltf.Primitive{},
		objectNodes: map[string]int{},
	}
	// Unused materials are kept, so that painting a face does not renumber the others.
	for _, id := range slices.Sorted(maps.Keys(model.Materials)) {
		b.materials[id] = model.Materials[id].GLTF(id)
		b.asset.Materials = append(b.asset.Materials, b.materials[id])
	}
	b.add(gltf.Node{Name: "__asset_root", Parent: -1, Transform: args.NoTransform()})
	for _, step := range []func() error{b.addObjects, b.addSkeleton, b.addLights, b.addSockets} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	file, err := b.asset.GLB()
	if err != nil {
		return nil, args.Errorf(args.Invalid, "", "%v", err)
	}
	if err := b.checkReach(); err != nil {
		return nil, err
	}
	return file, nil
}

func (m *Model) checkTriangles() error {
	count := 0
	for _, object := range m.Objects {
		if object.Mesh != nil {
			count += object.Mesh.TriangleCount()
		}
	}
	switch {
	case count == 0:
		return args.Errorf(args.Invalid, "", "the model has no triangles")
	case count > MaxTriangles:
		return args.Errorf(args.OverBudget, "", "the model has %d triangles, over the limit of %d compiled triangles", count, MaxTriangles)
	}
	return nil
}

func (m *Model) hasSurfaceData() bool {
	for _, material := range m.Materials {
		if material.Upgraded() {
			return true
		}
	}
	return slices.ContainsFunc(m.Objects, func(o Object) bool {
		return o.Mesh != nil && slices.ContainsFunc(o.Mesh.Vertices, func(v mesh.Vertex) bool { return v.Painted })
	})
}

type builder struct {
	Model
	asset       gltf.Asset
	withSurface bool
	materials   map[uint32]*gltf.Material
	primitives  map[*mesh.Mesh][]gltf.Primitive // so that instances are triangulated once
	objectNodes map[string]int
	jointNodes  []int
	jointPlaces []geom.Vec3 // in model space
}

func (b *builder) add(node gltf.Node) int {
	b.asset.Nodes = append(b.asset.Nodes, node)
	return len(b.asset.Nodes) - 1
}

func byName[T any](items []T, name func(T) string) []T {
	return slices.SortedFunc(slices.Values(items), func(a, b T) int { return cmp.Compare(name(a), name(b)) })
}

// addObjects adds the hierarchy level by level, with siblings in name order.
func (b *builder) addObjects() error {
	objects := byName(b.Objects, func(o Object) string { return o.Name })
	children := map[string][]Object{}
	for _, object := range objects {
		children[object.Parent] = append(children[object.Parent], object)
	}
	for queue := children[""]; len(queue) > 0; queue = queue[1:] {
		object := queue[0]
		node := gltf.Node{Name: object.Name, Parent: root, Transform: object.Transform}
		if object.Parent != "" {
			node.Parent = b.objectNodes[object.Parent]
		}
		var err error
		if node.Mesh, err = b.meshOf(object); err != nil {
			return err
		}
		if object.Wheel != nil && !b.Draft {
			if a := object.Wheel.Anchor; !mesh.Exportable(a.X, a.Y, a.Z) {
				return args.Errorf(args.Invalid, "", "the anchor of wheel %q does not fit a 32-bit float", object.Name)
			}
			node.Extras = object.Wheel.extras()
		}
		b.objectNodes[object.Name] = b.add(node)
		queue = append(queue, children[object.Name]...)
		delete(children, object.Name)
	}
	for _, object := range objects {
		if _, placed := b.objectNodes[object.Name]; !placed {
			return args.Errorf(args.MissingObject, "", "the parents of object %q do not lead to the model's root", object.Name)
		}
	}
	return nil
}

// meshOf returns nil for an object without faces. An instance gets a mesh of its own, which is written in full.
func (b *builder) meshOf(object Object) (*gltf.Mesh, error) {
	if object.Mesh == nil || len(object.Mesh.Faces) == 0 {
		return nil, nil
	}
	primitives, known := b.primitives[object.Mesh]
	if !known {
		groups := facesByMaterial(object.Mesh)
		for _, id := range slices.Sorted(maps.Keys(groups)) {
			primitive := buildPrimitive(object.Mesh, groups[id], b.withSurface)
			if primitive.Material = b.materials[id]; primitive.Material == nil {
				return nil, args.Errorf(args.Invalid, "", "object %q uses material %d, which does not exist", object.Name, id)
			}
			primitives = append(primitives, primitive)
		}
		b.primitives[object.Mesh] = primitives
	}
	return &gltf.Mesh{Name: object.Name, Primitives: primitives}, nil
}

func (wheel *Wheel) extras() string {
	var w jsontree.Writer
	point := func(key string, p geom.Vec3) {
		w.Key(key).Array(func() {
			w.Float(p.X)
			w.Float(p.Y)
			w.Float(p.Z)
		})
	}
	w.Object(func() {
		w.Key("kind").Text("vehicle_wheel")
		w.Key("connection").Text(wheel.Connection)
		point("pivot", wheel.Pivot)
		point("anchor", wheel.Anchor)
		w.Key("radius").Float(wheel.Radius)
		w.Key("width").Float(wheel.Width)
		wheel.Visual.Write(&w)
	})
	return string(w.Bytes)
}

// Write adds the member "visual", which a source and a GLB spell alike, unless v is nil.
func (v *Visual) Write(w *jsontree.Writer) {
	if v == nil {
		return
	}
	w.Key("visual").Object(func() {
		w.Key("steer_gain").Float(v.SteerGain)
		w.Key("steer_max").Float(v.SteerMax)
		w.Key("compression").Float(v.Compression)
		w.Key("droop").Float(v.Droop)
	})
}

// addSkeleton adds the joints in their rest pose, and a skin that lists them. No vertex has weights, so no mesh uses it.
func (b *builder) addSkeleton() error {
	var skin gltf.Skin
	for i, joint := range b.Joints {
		if joint.Parent >= i {
			return args.Errorf(args.Invalid, "", "the parent of joint %d is not an earlier joint", i)
		}
		node := gltf.Node{Name: joint.Name, Parent: root, Transform: args.NoTransform()}
		node.Transform.Position = joint.Translation
		place := joint.Translation
		if joint.Parent >= 0 {
			node.Parent, place = b.jointNodes[joint.Parent], b.jointPlaces[joint.Parent].Add(place)
		}
		index := root
		if !b.Draft {
			index = b.add(node)
		}
		b.jointNodes, b.jointPlaces = append(b.jointNodes, index), append(b.jointPlaces, place)
		skin.InverseBinds = append(skin.InverseBinds, [16]float32{
			0: 1, 5: 1, 10: 1, 12: narrow(-place.X), 13: narrow(-place.Y), 14: narrow(-place.Z), 15: 1,
		})
	}
	if skin.Joints = b.jointNodes; len(skin.Joints) > 0 && !b.Draft {
		b.asset.Skins = []gltf.Skin{skin}
	}
	return nil
}

// attach adds a light's or a socket's node under its attachment.
func (b *builder) attach(kind string, node gltf.Node, to Attachment) error {
	switch {
	case to.OnJoint:
		if to.Joint < 0 || to.Joint >= len(b.Joints) {
			return args.Errorf(args.Invalid, "", "%s %q is attached to joint %d, which does not exist", kind, node.Name, to.Joint)
		}
		node.Parent = b.jointNodes[to.Joint]
		if b.Draft { // there are no joints to carry it
			node.Transform.Position = node.Transform.Position.Add(b.jointPlaces[to.Joint])
		}
	case to.Object != "":
		var found bool
		if node.Parent, found = b.objectNodes[to.Object]; !found {
			return args.Errorf(args.MissingObject, "", "%s %q is attached to object %q, which does not exist", kind, node.Name, to.Object)
		}
	}
	b.add(node)
	return nil
}

func (b *builder) addLights() error {
	for _, l := range byName(b.Lights, func(l Light) string { return l.Name }) {
		light := &gltf.Light{Name: l.Name, Color: l.Color, Intensity: l.Intensity, Range: l.Range, Spot: l.Spot, Inner: l.Inner, Outer: l.Outer}
		if err := b.attach("light", gltf.Node{Name: l.Name, Transform: l.Transform, Light: light}, l.Attachment); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) addSockets() error {
	if b.Draft {
		return nil
	}
	for _, s := range byName(b.Sockets, func(s Socket) string { return s.Name }) {
		node := gltf.Node{Name: s.Name, Transform: s.Transform, Extras: `{"MAKEPAD_socket":true}`}
		if err := b.attach("socket", node, s.Attachment); err != nil {
			return err
		}
	}
	return nil
}
