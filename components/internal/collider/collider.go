// Package collider fits a body's shape to what an entity looks like.
package collider

import (
	"math"

	"github.com/pitlane/pitlane/components/mesh"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

// Auto asks [Fit] to choose the shape.
const Auto physics.Shape = -1

// floorDepth is how thick a flat floor is made, below its surface, so that a body sunk into it comes out on top.
const floorDepth = 0.25

// Fit gives a solid the size and offset of e's mesh, scale included. It fails while there is none.
func Fit(w *ecs.World, e ecs.Entity, solid *physics.Solid) bool {
	bounds, primitive, found := boundsOf(w, e)
	if !found {
		return false
	}
	scale := w.Transform(e).Scale
	size := bounds.Size().Mul(geom.Vec3{X: math.Abs(scale.X), Y: math.Abs(scale.Y), Z: math.Abs(scale.Z)})
	solid.Offset = bounds.Center().Mul(scale)
	wide, narrow := max(size.X, size.Z), min(size.X, size.Z)
	if solid.Shape == Auto {
		const nearlyEqual = 1.25
		round := wide <= narrow*nearlyEqual && wide <= size.Y*nearlyEqual
		post := (primitive == "cylinder" || primitive == "tube") && solid.Motion != physics.Dynamic && size.Y >= 3*wide
		switch solid.Shape = physics.Box; {
		case round && primitive == "sphere" && size.Y <= wide*nearlyEqual:
			solid.Shape = physics.Sphere
		case round && (primitive == "sphere" || primitive == "capsule" || post):
			solid.Shape = physics.Capsule
		}
	}
	switch {
	case solid.Shape == physics.Sphere:
		wide = max(wide, size.Y)
		size = geom.Vec3{X: wide, Y: wide, Z: wide}
	case solid.Shape == physics.Capsule:
		size = geom.Vec3{X: wide, Y: max(wide, size.Y), Z: wide}
	case size.Y == 0 && solid.Motion != physics.Dynamic:
		size.Y, solid.Offset.Y = floorDepth, solid.Offset.Y-floorDepth/2
	}
	solid.HalfExtents = size.Scale(0.5)
	return true
}

func boundsOf(w *ecs.World, e ecs.Entity) (bounds geom.Box, primitive string, found bool) {
	m := ecs.Get[mesh.MeshPrimitive](w, e)
	if m == nil {
		if model := ecs.Get[mesh.Mesh](w, e); model != nil {
			bounds, found = model.Bounds(w)
		}
		return bounds, "", found
	}
	size, standing := geom.Vec3{X: m.Width, Y: m.Height, Z: m.Depth}, m.PivotAtBottom
	across := func(width, height float64) geom.Vec3 { return geom.Vec3{X: width, Y: height, Z: width} }
	switch m.Primitive {
	case "sphere":
		size = across(m.Diameter, m.Diameter)
	case "cylinder":
		size = across(max(m.DiameterTop.Or(m.Diameter), m.DiameterBottom.Or(m.Diameter)), m.Height)
	case "capsule":
		size = across(m.Radius+m.Radius, max(m.Height, m.Radius+m.Radius))
	case "plane":
		size.Z, standing = 0, false
	case "ground":
		size.Y = 0
	case "torus":
		size, standing = across(m.Diameter+m.Thickness, m.Thickness), false
	case "disc":
		size = across(m.Radius+m.Radius, 0)
	case "tube":
		size, standing = across(m.Diameter, m.Height), true
	}
	if bounds = (geom.Box{Min: size.Scale(-0.5), Max: size.Scale(0.5)}); standing {
		bounds.Min.Y, bounds.Max.Y = 0, size.Y
	}
	return bounds, m.Primitive, true
}
