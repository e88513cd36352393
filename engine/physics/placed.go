package physics

import (
	"math"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// frame is three axes of length 1, at right angles.
type frame struct{ axes [3]geom.Vec3 }

// hull is a shape in the world: a box, or the points within radius of a segment along axes[1], whose half length is half[1].
type hull struct {
	center geom.Vec3
	frame
	half   [3]float64
	radius float64 // 0 for a box
	box    bool
}

// placed is what follows from a body's solid and pose.
type placed struct {
	hull
	position geom.Vec3
	rotation geom.Quat
	mass     geom.Vec3 // the centre of mass
	extent   geom.Vec3 // half of the bounds
	yield    geom.Vec3 // 1/mass along each of the world's axes
	turning  geom.Vec3 // 1/inertia about each of its own
	// inner is the radius of the largest sphere inside, and swing the most that a point moves in a turn of one radian.
	inner, swing float64
}

// spin returns the angular velocity that an angular impulse gives.
func (b *Body) spin(torque geom.Vec3) geom.Vec3 {
	p := &b.placed
	if b.Upright {
		return geom.Vec3{Y: float64(p.yawing() * torque.Y)}
	}
	return p.toWorld(p.toLocal(torque).Mul(p.turning))
}

// yawing returns 1/inertia about the vertical.
func (p *placed) yawing() float64 {
	up := geom.Vec3{X: p.axes[0].Y, Y: p.axes[1].Y, Z: p.axes[2].Y}
	return up.Mul(p.turning).Dot(up)
}

// measure works out what does not depend on the pose. It keeps sizes and masses to what the solver can divide by.
func (b *Body) measure() {
	const thinnest, widest, lightest, heaviest = 0.005, 1e7, 1e-6, 1e12
	x := geom.Clamp(b.HalfExtents.X, thinnest, widest)
	y := geom.Clamp(b.HalfExtents.Y, thinnest, widest)
	z := geom.Clamp(b.HalfExtents.Z, thinnest, widest)
	p := &b.placed
	*p = placed{hull: hull{half: [3]float64{x, y, z}, box: true}, inner: min(x, y, z)}
	xx, yy, zz := float64(x*x), float64(y*y), float64(z*z)
	turning := geom.Vec3{X: 3 / (yy + zz), Y: 3 / (xx + zz), Z: 3 / (xx + yy)}
	if b.Shape != Box {
		p.hull, p.inner = hull{radius: x}, x
		if b.Shape == Capsule && y > x {
			p.half[1] = y - x
		}
		tipping := 1 / (float64(0.4*xx) + float64(p.half[1]*(p.half[1]+x))/3)
		turning = geom.Vec3{X: tipping, Y: 2.5 / xx, Z: tipping}
	}
	p.swing = geom.Vec3{X: p.half[0], Y: p.half[1], Z: p.half[2]}.Len() + b.CenterOfMass.Len()
	if b.Motion == Dynamic {
		yield := 1 / geom.Clamp(b.Mass, lightest, heaviest)
		if p.yield = (geom.Vec3{X: yield, Z: yield}); !b.Level {
			p.yield.Y, p.turning = yield, turning.Scale(yield)
		}
	}
}

// follow places b where its entity is now.
func (b *Body) follow(w *ecs.World) {
	if position, rotation := w.Position(b.entity), w.Rotation(b.entity); position != b.placed.position || rotation != b.placed.rotation {
		b.place(position, rotation)
	}
}

func (b *Body) place(position geom.Vec3, q geom.Quat) {
	p := &b.placed
	p.position, p.rotation = position, q
	x2, y2, z2 := q.X+q.X, q.Y+q.Y, q.Z+q.Z
	xx, yy, zz := float64(q.X*x2), float64(q.Y*y2), float64(q.Z*z2)
	xy, xz, yz := float64(q.X*y2), float64(q.X*z2), float64(q.Y*z2)
	wx, wy, wz := float64(q.W*x2), float64(q.W*y2), float64(q.W*z2)
	x := geom.Vec3{X: 1 - yy - zz, Y: xy + wz, Z: xz - wy}
	y := geom.Vec3{X: xy - wz, Y: 1 - xx - zz, Z: yz + wx}
	z := geom.Vec3{X: xz + wy, Y: yz - wx, Z: 1 - xx - yy}
	p.axes[0], p.axes[1], p.axes[2] = x, y, z
	toWorld := func(v geom.Vec3) geom.Vec3 { return x.Scale(v.X).AddScaled(y, v.Y).AddScaled(z, v.Z) } // the method is too long to be inlined
	p.center = position.Add(toWorld(b.Offset))
	p.mass = p.center.Add(toWorld(b.CenterOfMass))
	p.extent = splat(p.radius).AddScaled(abs(x), p.half[0]).AddScaled(abs(y), p.half[1]).AddScaled(abs(z), p.half[2])
}

func (f *frame) toWorld(v geom.Vec3) geom.Vec3 {
	return f.axes[0].Scale(v.X).AddScaled(f.axes[1], v.Y).AddScaled(f.axes[2], v.Z)
}

func (f *frame) toLocal(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: f.axes[0].Dot(v), Y: f.axes[1].Dot(v), Z: f.axes[2].Dot(v)}
}

func abs(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: math.Abs(v.X), Y: math.Abs(v.Y), Z: math.Abs(v.Z)}
}

func splat(x float64) geom.Vec3 { return geom.Vec3{X: x, Y: x, Z: x} }

// swept returns the bounds of a box on its way along travel.
func swept(center, extent, travel geom.Vec3) (low, high geom.Vec3) {
	center, extent = center.AddScaled(travel, 0.5), extent.AddScaled(abs(travel), 0.5)
	return center.Sub(extent), center.Add(extent)
}

func overlap(a, b *geom.Box) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Z <= b.Max.Z && b.Min.Z <= a.Max.Z && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y
}

func sameRoom(a, b *geom.Box) bool { return a.Min == b.Min && a.Max == b.Max }

// nowhere overlaps nothing.
var nowhere = geom.Box{Min: splat(math.MaxFloat64), Max: splat(-math.MaxFloat64)}
