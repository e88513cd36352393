// Package asset is what components see of a loaded file.
//
//   - Read a GLB or glTF file: [ReadModel], after fetching what [Dependencies] lists
//   - Read an image: [ReadTexture]
//   - Draw it: [Model.Body], and each of [Model.Wheels] at its [Wheel.Pose]
//
// Model space is the file's own: metres, +Y up and, for a vehicle, the nose at +Z and the driver's left at +X.
package asset

import (
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/gltf/reader"
	"github.com/pitlane/pitlane/engine/render"
)

// Model is a model file, ready to draw. Every entity that shows it shares it, so it must not be changed.
type Model struct {
	// Body is all that belongs to no wheel, in model space, with one part for each material.
	Body []render.Part
	// Wheels is empty, or holds front left, front right, rear left and rear right.
	Wheels []Wheel
	// Lamps are the point and spot lights, in model space.
	Lamps []render.Lamp
	// Bounds is the box around the body and the wheels at rest.
	Bounds geom.Box
	// AnimationNames lists the file's animations, which are not played.
	AnimationNames []string
	// Nodes lists the nodes that show triangles, parents first.
	Nodes []Node
	// Flags has, for a surface, the keys of its material's extras that are set to anything but false, 0, "" or null.
	Flags map[*render.Surface][]string
}

// Node is a node of the file that shows triangles.
type Node struct {
	// Name is the node's, or else its mesh's.
	Name string
	// Bounds is in model space, and leaves out the node's children.
	Bounds geom.Box
}

// ReadModel reads a GLB or glTF file. It asks external, which may be nil, for each of the [Dependencies].
// The error names the place in the file and the cause. Textures share memory with data and with what external returns.
func ReadModel(data []byte, external func(uri string) ([]byte, error)) (*Model, error) {
	scene, err := reader.Read(data, external)
	if err != nil {
		return nil, err
	}
	m := &Model{Body: scene.Body.Parts, Lamps: scene.Lamps, AnimationNames: scene.Animations, Flags: scene.Flags}
	m.Nodes, m.Bounds = make([]Node, len(scene.Nodes)), scene.Nodes[0].Bounds
	for i, node := range scene.Nodes {
		m.Nodes[i], m.Bounds = Node(node), m.Bounds.Union(node.Bounds)
	}
	if scene.Wheels[0] == nil {
		return m, nil
	}
	m.Wheels = make([]Wheel, len(scene.Wheels))
	for corner, w := range scene.Wheels {
		m.Wheels[corner] = Wheel{reader.Connections[corner], w.Origin, w.Radius, w.Width, w.Parts, (*Visual)(w.Visual)}
		mendInsideOut(&w.Group)
	}
	mendInsideOut(&scene.Body)
	return m, nil
}

// mendInsideOut shows both sides of a vehicle's body or wheel if most of its volume is wound inside out. A vehicle is
// seen from outside, so that can only be a mistake, whereas a room or a sky dome means it. An outline drawn as an
// inverted hull has about the volume of what it wraps, and stays as it is.
func mendInsideOut(group *reader.Group) {
	if group.Inward > 2*group.Outward {
		for i := range group.Parts {
			group.Parts[i].Surface.DoubleSided = true
		}
	}
}

// Dependencies lists the buffers and images that a file keeps outside itself, each once. They are URI references,
// percent-encoded as in the file and relative to it. A broken file has none: [ReadModel] says what is wrong.
func Dependencies(data []byte) []string { return reader.Dependencies(data) }

// ReadTexture checks the header of a PNG, JPEG or WebP image, and returns it as a texture that repeats.
func ReadTexture(data []byte) (*render.Texture, error) {
	if err := reader.CheckImage(data); err != nil {
		return nil, err
	}
	return &render.Texture{Image: data}, nil
}
