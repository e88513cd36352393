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
	Shape                      geom.Shape
	Cast, Receive, Transparent bool
	// Moving batches hold previous poses as well as current ones.
	Moving bool
	// Hidden batches are never drawn. They hold the poses of objects that have no part.
	Hidden bool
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
}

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
}

// Vec narrows a vector.
func Vec(v geom.Vec3) [3]float32 { return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)} }

// RGB narrows a colour.
func RGB(c geom.Color) [3]float32 { return [3]float32{float32(c.R), float32(c.G), float32(c.B)} }

// Widen is the reverse of [Vec].
func Widen(v [3]float32) geom.Vec3 {
	return geom.Vec3{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])}
}

func poseOf(t *geom.Transform) Pose {
	q := &t.Rotation
	return Pose{Vec(t.Position), [4]float32{float32(q.X), float32(q.Y), float32(q.Z), float32(q.W)}}
}

// Quat returns the pose's rotation.
func (p *Pose) Quat() geom.Quat {
	r := &p.Rotation
	return geom.Quat{X: float64(r[0]), Y: float64(r[1]), Z: float64(r[2]), W: float64(r[3])}
}

// scaled applies an object's scale. A negative size would turn triangles inside out, so the shape, which is
// symmetric, is moved to where its mirror image would be.
func (k Look) scaled(shape geom.Box, scale [3]float32) Look {
	center := Vec(shape.Center())
	for axis, s := range scale {
		k.Size[axis] *= s
		k.Offset[axis] *= s
		if k.Size[axis] < 0 {
			k.Offset[axis] += 2 * center[axis] * k.Size[axis]
			k.Size[axis] = -k.Size[axis]
		}
	}
	return k
}

// local returns the centre and half size of the instance's box, before its pose.
func (k *Look) local(shape geom.Box) (center, half geom.Vec3) {
	size := Widen(k.Size)
	return shape.Center().Mul(size).Add(Widen(k.Offset)), shape.Size().Mul(size).Scale(0.5)
}

// worldBox returns the axis-aligned box around an instance.
func worldBox(shape geom.Box, look *Look, pose *Pose) geom.Box {
	center, half := look.local(shape)
	if pose.Rotation != [4]float32{3: 1} {
		q := pose.Quat()
		center = q.Rotate(center)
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
