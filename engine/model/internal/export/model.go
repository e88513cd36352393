// Package export compiles a model to a GLB file.
package export

import (
	"github.com/pitlane/pitlane/engine/asset"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
	"github.com/pitlane/pitlane/engine/model/internal/surface"
)

// Model is what a document holds, with instances resolved. The order of objects, lights and sockets does not matter.
type Model struct {
	Objects   []Object
	Lights    []Light
	Sockets   []Socket
	Joints    []Joint
	Materials map[uint32]*surface.Material
	// Draft leaves out the wheel bindings, the sockets and the skeleton.
	Draft bool
}

// Object is a node and its geometry.
type Object struct {
	Name      string
	Parent    string         // empty for the model's root
	Transform geom.Transform // relative to the parent
	Mesh      *mesh.Mesh     // for an instance, its source's; may be nil or have no faces
	Wheel     *Wheel
}

// Wheel is a wheel binding.
type Wheel struct {
	Connection    string
	Pivot         geom.Vec3 // in the object's space
	Anchor        geom.Vec3 // the pivot in model space
	Radius, Width float64
	Visual        *Visual
}

// Visual limits the steering and travel that a wheel shows.
type Visual asset.Visual

// Attachment is an object, a joint or, at its zero value, the model's root.
type Attachment struct {
	Object  string
	OnJoint bool
	Joint   int
}

// Light is a point light or a spot.
type Light struct {
	Name             string
	Attachment       Attachment
	Transform        geom.Transform
	Spot             bool
	Color            [3]float64
	Intensity, Range float64
	Inner, Outer     float64
}

// Socket is a named marker.
type Socket struct {
	Name       string
	Attachment Attachment
	Transform  geom.Transform
}

// Joint is a joint of the skeleton.
type Joint struct {
	Name        string
	Parent      int // an earlier joint, or -1 for the root
	Translation geom.Vec3
}
