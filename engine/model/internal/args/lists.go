package args

import (
	"math"
	"strconv"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

// List reads a list of lo to hi items, each with read, such as Value.Vec3. It returns nil after any fault.
// The length is checked before anything is allocated.
func List[T any](v Value, lo, hi int, read func(Value) T) []T {
	if v.node.Kind() != jsontree.Array {
		v.Want("a list")
	}
	if v.reader.err != nil {
		return nil
	}
	count := v.node.Len()
	switch {
	case lo == hi && count != lo:
		v.Want("a list of " + strconv.Itoa(lo))
	case count < lo:
		v.Fail(Invalid, "must have at least %d items, not %d", lo, count)
	case count > hi:
		v.Fail(OverBudget, "must have at most %d items, not %d", hi, count)
	}
	if v.reader.err != nil {
		return nil
	}
	items := make([]T, count)
	for i, item := range v.node.Items() {
		if items[i] = read(Value{v.reader, item}); v.reader.err != nil {
			return nil
		}
	}
	return items
}

// Fill reads a list of exactly len(into) numbers, each with read, such as Value.Positive.
func (v Value) Fill(into []float64, read func(Value) float64) {
	if v.node.Kind() != jsontree.Array || v.node.Len() != len(into) {
		v.Want("a list of " + strconv.Itoa(len(into)) + " numbers")
		return
	}
	for i, item := range v.node.Items() {
		into[i] = read(Value{v.reader, item})
	}
}

// Unit reads a number from 0 to 1.
func (v Value) Unit() float64 { return v.Range(0, 1) }

// Vec2 reads two numbers.
func (v Value) Vec2() (pair [2]float64) {
	v.Fill(pair[:], Value.Float)
	return pair
}

// Vec3 reads three numbers.
func (v Value) Vec3() geom.Vec3 { return v.vec3(Value.Float) }

// Size reads three numbers above 0.
func (v Value) Size() geom.Vec3 { return v.vec3(Value.Positive) }

func (v Value) vec3(read func(Value) float64) geom.Vec3 {
	var xyz [3]float64
	v.Fill(xyz[:], read)
	return geom.Vec3{X: xyz[0], Y: xyz[1], Z: xyz[2]}
}

// RGB reads three numbers from 0 to 1.
func (v Value) RGB() (color [3]float64) {
	v.Fill(color[:], Value.Unit)
	return color
}

// RGBA reads four numbers from 0 to 1.
func (v Value) RGBA() (color [4]float64) {
	v.Fill(color[:], Value.Unit)
	return color
}

// IDs reads a list of element ids, which may be empty or hold repeats.
func (v Value) IDs() []uint64 {
	const most = 1 << 20 // far more than a mesh has elements
	return List(v, 0, most, Value.ID)
}

// NoTransform returns the pose that moves nothing.
func NoTransform() geom.Transform {
	return geom.Transform{Rotation: geom.Identity(), Scale: geom.Vec3{X: 1, Y: 1, Z: 1}}
}

// TRS reads {translation, rotation, scale}, each optional. The rotation is checked, never normalised.
func (v Value) TRS() geom.Transform {
	f := v.Object()
	position, rotation := f.Or("translation", "[0,0,0]").Vec3(), f.Or("rotation", "[0,0,0,1]")
	var q [4]float64
	rotation.Fill(q[:], Value.Float)
	squared := float64(q[0]*q[0]) + float64(q[1]*q[1]) + float64(q[2]*q[2]) + float64(q[3]*q[3])
	if math.Abs(squared-1) > 1e-6 {
		rotation.Fail(Invalid, "must be a unit quaternion [x, y, z, w]: its squared length is %g, not within 1e-6 of 1", squared)
	}
	scale := f.Or("scale", "[1,1,1]").vec3(func(part Value) float64 {
		x := part.Float()
		if math.Abs(x) < 1e-8 {
			part.Want("at least 1e-8 in size")
		}
		return x
	})
	return geom.Transform{Position: position, Rotation: geom.Quat{X: q[0], Y: q[1], Z: q[2], W: q[3]}, Scale: scale}
}
