package geom

import "math"

// Quat is a rotation, stored as a unit quaternion. Start from [Identity], not from the zero value.
type Quat struct{ X, Y, Z, W float64 }

// Transform is a pose. A point is scaled, then rotated, then moved.
type Transform struct {
	Position Vec3
	Rotation Quat
	Scale    Vec3
}

// Identity returns the rotation that turns nothing.
func Identity() Quat { return Quat{W: 1} }

// FromYaw returns a turn about +Y. Positive yaw swings +Z toward +X.
func FromYaw(yaw float64) Quat {
	s, c := SinCos(float64(yaw * 0.5))
	return Quat{Y: s, W: c}
}

// FromEuler returns the rotation for {pitch, yaw, roll}: roll about Z, then pitch about X, then yaw about Y.
func FromEuler(e Vec3) Quat {
	if e.X == 0 && e.Z == 0 {
		return FromYaw(e.Y)
	}
	sx, cx := SinCos(float64(e.X * 0.5))
	sz, cz := SinCos(float64(e.Z * 0.5))
	return FromYaw(e.Y).Mul(Quat{X: sx, W: cx}).Mul(Quat{Z: sz, W: cz})
}

// Euler returns {pitch, yaw, roll}, with pitch in −π/2..π/2 and the others in −π..π.
// Straight up or down, where yaw and roll are the same turn, roll is 0.
func (q Quat) Euler() Vec3 {
	x, y, z := q.Rotate(Vec3{X: 1}), q.Rotate(Vec3{Y: 1}), q.Rotate(Vec3{Z: 1})
	level := math.Sqrt(float64(z.X*z.X) + float64(z.Z*z.Z))
	e := Vec3{X: Atan2(-z.Y, level)}
	if level < 1e-8 {
		e.Y = Atan2(-x.Z, x.X)
	} else {
		e.Y, e.Z = Atan2(z.X, z.Z), Atan2(x.Y, y.Y)
	}
	return Vec3{positiveZero(e.X), positiveZero(e.Y), positiveZero(e.Z)}
}

// positiveZero keeps "-0" out of printed angles.
func positiveZero(x float64) float64 {
	if x == 0 {
		return 0
	}
	return x
}

// Mul returns the rotation that applies r first and then q.
func (q Quat) Mul(r Quat) Quat {
	return Quat{
		float64(q.W*r.X) + float64(q.X*r.W) + float64(q.Y*r.Z) - float64(q.Z*r.Y),
		float64(q.W*r.Y) - float64(q.X*r.Z) + float64(q.Y*r.W) + float64(q.Z*r.X),
		float64(q.W*r.Z) + float64(q.X*r.Y) - float64(q.Y*r.X) + float64(q.Z*r.W),
		float64(q.W*r.W) - float64(q.X*r.X) - float64(q.Y*r.Y) - float64(q.Z*r.Z),
	}
}

// Rotate returns v turned by q.
func (q Quat) Rotate(v Vec3) Vec3 {
	axis := Vec3{q.X, q.Y, q.Z}
	t := axis.Cross(v).Scale(2)
	return v.AddScaled(t, q.W).Add(axis.Cross(t))
}

// Normalize returns q at length 1, which undoes the drift of many products. Zero becomes the identity.
func (q Quat) Normalize() Quat {
	n := math.Sqrt(float64(q.X*q.X) + float64(q.Y*q.Y) + float64(q.Z*q.Z) + float64(q.W*q.W))
	if n == 0 {
		return Identity()
	}
	return Quat{q.X / n, q.Y / n, q.Z / n, q.W / n}
}
