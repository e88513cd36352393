// Package batch stores a draw list's objects the way renderers read them: as arrays of instances that share a shape,
// cut into chunks that are culled and uploaded as units.
//
// Things that move and things that stay still are kept in separate batches, so a few movers never dirty the chunks
// of a large, still world. An object changes sides by itself: at its first move, and after a long rest.
package batch

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
)

// Key is what the instances of a batch have in common.
type Key struct {
	Shape geom.Shape
	// Mesh is nil or a *render.Mesh, which stands in for Shape. Surface is nil or a *render.Surface.
	Mesh                       interface{ Bounds() geom.Box }
	Surface                    any
	Cast, Receive, Transparent bool
	// Turned instances have a [Look.Turn]. Mirrored ones are meshes whose Size reverses the winding of their triangles.
	Turned, Mirrored bool
	// Fleeting batches are emptied for each frame, and their instances belong to no object.
	Fleeting bool
	// Moving batches hold previous poses as well as current ones.
	Moving bool
	// Hidden batches are never drawn. They hold the poses of objects that have no part.
	Hidden bool
}

// mirrors reports whether a part of the given size is inside out in an object of the given scale.
func (k *Key) mirrors(size, scale *[3]float32) bool {
	return k.Mesh != nil && (size[0]*scale[0] < 0) != (size[1]*scale[1] < 0) != (size[2]*scale[2] < 0)
}

// Pose is an instance's place. Like [Look] and [Segment], it goes to the GPU as it is.
type Pose struct {
	Position [3]float32
	Rotation [4]float32
}

// Look is the part of an instance that seldom changes. In a batch, Size and Offset include the object's scale.
type Look struct {
	Size, Offset       [3]float32
	Diffuse            [3]float32
	Alpha              float32
	Specular, Emissive [3]float32
	// Turn is a rotation between Size and Offset.
	Turn [4]float32
}

// NoTurn is the rotation that turns nothing.
var NoTurn = [4]float32{3: 1}

// Part is one shape of an object, before the object's scale.
type Part struct {
	Key  Key
	Look Look
}

// Segment is a straight piece of a line.
type Segment struct {
	From      [3]float32
	FromAlpha float32
	To        [3]float32
	ToAlpha   float32
	Color     [3]float32
	Width     float32
	// FromDash and ToDash are distances along a dashed line. Both are 0 on a solid one.
	FromDash, ToDash float32
	// Plain is 1 on a line that fog and grading leave alone.
	Plain float32
}

// Vec narrows a vector.
func Vec(v geom.Vec3) [3]float32 { return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)} }

// RGB narrows a colour.
func RGB(c geom.Color) [3]float32 { return [3]float32{float32(c.R), float32(c.G), float32(c.B)} }

// Widen is the reverse of [Vec].
func Widen(v [3]float32) geom.Vec3 {
	return geom.Vec3{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])}
}

// Rotation narrows a rotation.
func Rotation(q geom.Quat) [4]float32 {
	return [4]float32{float32(q.X), float32(q.Y), float32(q.Z), float32(q.W)}
}

func poseOf(t *geom.Transform) Pose { return Pose{Vec(t.Position), Rotation(t.Rotation)} }

// Quat returns the pose's rotation.
func (p *Pose) Quat() geom.Quat { return quat(&p.Rotation) }

func quat(r *[4]float32) geom.Quat {
	return geom.Quat{X: float64(r[0]), Y: float64(r[1]), Z: float64(r[2]), W: float64(r[3])}
}

// scale applies an object's scale to a look of batch b.
func (k *Look) scale(b *Batch, scale [3]float32) {
	for axis, s := range scale {
		k.Offset[axis] *= s
	}
	if b.Turned {
		// Each of the part's axes takes the stretch along the way that it points. Shear is left out.
		q, by := quat(&k.Turn), Widen(scale)
		for axis, v := range [3]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
			k.Size[axis] *= float32(math.Copysign(q.Rotate(v).Mul(by).Len(), float64(scale[axis])))
		}
		k.reflectTurn(scale)
	} else {
		for axis, s := range scale {
			k.Size[axis] *= s
		}
	}
	if b.Mesh != nil {
		return
	}
	// A shape is symmetric, so rather than turn inside out it moves to where its mirror image would be.
	for axis, size := range k.Size {
		if size < 0 {
			before := k.Center(b.unit)
			k.Size[axis] = -size
			k.Offset = Vec(Widen(k.Offset).Add(before).Sub(k.Center(b.unit)))
		}
	}
}

// reflectTurn gives Turn as it is seen in the mirrors of a scale's negative axes. Doing so twice undoes it.
func (k *Look) reflectTurn(scale [3]float32) {
	for axis, s := range scale {
		if s < 0 {
			k.Turn[axis], k.Turn[3] = -k.Turn[axis], -k.Turn[3]
		}
	}
}

// Center returns the middle of an instance before its pose, given the bounds of its shape or mesh.
func (k *Look) Center(unit geom.Box) geom.Vec3 {
	center := unit.Center().Mul(Widen(k.Size))
	if k.Turn != NoTurn {
		center = quat(&k.Turn).Rotate(center)
	}
	return center.Add(Widen(k.Offset))
}

// half returns half the size of an instance along its own axes.
func (k *Look) half(unit geom.Box) geom.Vec3 { return abs(unit.Size().Mul(Widen(k.Size)).Scale(0.5)) }

// worldBox returns the axis-aligned box around an instance.
func worldBox(unit geom.Box, look *Look, pose *Pose) geom.Box {
	center, half := look.Center(unit), look.half(unit)
	if pose.Rotation != NoTurn || look.Turn != NoTurn {
		center = pose.Quat().Rotate(center)
		q := pose.Quat().Mul(quat(&look.Turn))
		half = abs(q.Rotate(geom.Vec3{X: half.X})).Add(abs(q.Rotate(geom.Vec3{Y: half.Y}))).
			Add(abs(q.Rotate(geom.Vec3{Z: half.Z})))
	}
	center = center.Add(Widen(pose.Position))
	return geom.Box{Min: center.Sub(half), Max: center.Add(half)}
}

func abs(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: math.Abs(v.X), Y: math.Abs(v.Y), Z: math.Abs(v.Z)}
}

// Handle is embedded in the draw list, where only [Of] can open it.
type Handle struct{ store *Store }

// NewHandle wraps a store.
func NewHandle(s *Store) Handle { return Handle{s} }

func (h *Handle) open() *Store { return h.store }

// Of returns the store of a *render.List.
func Of(list interface{ open() *Store }) *Store { return list.open() }
