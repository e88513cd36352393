// Package view works out what a frame shows, in terms that any renderer can use: the camera's and the sun's
// projections, which instances they see, the summed lights, and the order of blended things.
//
// Matrices take positions relative to [View.Origin], which is at the camera. Far from the world's origin, 32-bit
// arithmetic on absolute positions would make surfaces tremble and shadows crawl.
package view

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/batch"
)

// Matrix is a 4×4 matrix, column by column.
type Matrix [16]float32

// Plane is the function Normal·p + Offset of a point p.
type Plane struct {
	Normal geom.Vec3
	Offset float64
}

func (p Plane) at(point geom.Vec3) float64 { return p.Normal.Dot(point) + p.Offset }

// along returns the plane that measures distance from point along axis, times scale.
func along(axis, point geom.Vec3, scale float64) Plane {
	axis = axis.Scale(scale)
	return Plane{axis, -axis.Dot(point)}
}

// Projection maps the world to clip space.
type Projection struct {
	Matrix  Matrix
	Frustum Frustum
}

// project makes the projection whose clip coordinates x, y, z and w are the four planes.
func project(rows [4]Plane, origin geom.Vec3) (p Projection) {
	for i, row := range rows {
		n := batch.Vec(row.Normal)
		p.Matrix[i], p.Matrix[4+i], p.Matrix[8+i], p.Matrix[12+i] = n[0], n[1], n[2], float32(row.at(origin))
	}
	for i := range p.Frustum {
		row, w, side := rows[i/2], rows[3], float64(i%2*2-1)
		normal := w.Normal.AddScaled(row.Normal, side)
		scale := 1 / normal.Len()
		p.Frustum[i] = Plane{normal.Scale(scale), (w.Offset + side*row.Offset) * scale}
	}
	return p
}

// View is a camera, resolved.
type View struct {
	Projection
	// Origin is the point nearest to Eye that 32-bit floats can hold.
	Eye, Origin, Target geom.Vec3
	Right, Up, Forward  geom.Vec3
	// Distance is from Eye to Target, and Span the picture's height there, in world units.
	Distance, Span float64
	Near, Far      float64
	// Sight is Far, or less in fog. The frustum ends there.
	Sight float64
}

// New resolves a camera for a picture of the given width over height. Values that make no picture get defaults.
func New(c render.Camera, aspect float64) View {
	v := View{Eye: finite(c.Eye), Target: finite(c.Target)}
	v.Origin = batch.Widen(batch.Vec(v.Eye))
	if v.Eye == v.Target {
		v.Target.Z--
	}
	v.Distance = v.Target.Sub(v.Eye).Len()
	v.Forward = v.Target.Sub(v.Eye).Normalize()
	v.Right, v.Up = axes(v.Forward)

	near := positive(c.Near, 0.1)
	v.Near, v.Far = near, max(positive(c.Far, 10_000), near*1.001)
	v.Sight = v.Far
	zoom := 1 / geom.Tan(min(positive(c.FOV, 0.8), 3.1)/2)
	v.Span = 2 * v.Distance / zoom
	depth := along(v.Forward, v.Eye, (v.Far+near)/(v.Far-near))
	depth.Offset -= 2 * v.Far * near / (v.Far - near)
	v.Projection = project([4]Plane{
		along(v.Right, v.Eye, zoom/aspect), along(v.Up, v.Eye, zoom), depth, along(v.Forward, v.Eye, 1),
	}, v.Origin)
	return v
}

// DashPeriod returns the length of a dash and its gap in world units, for a picture of a height in CSS pixels.
func (v *View) DashPeriod(steps *Notch, height float64) float64 {
	const pixels = 16 // about, at the camera's target
	return steps.Follow(pixels*v.Span/height, 2)
}

// axes returns the right and up of a picture taken along forward. Straight up or down, right is +X.
func axes(forward geom.Vec3) (right, up geom.Vec3) {
	right = forward.Cross(geom.Vec3{Y: 1}).Normalize()
	if right == (geom.Vec3{}) {
		right.X = 1
	}
	return right, right.Cross(forward)
}

func positive(x, otherwise float64) float64 {
	if x > 0 && x <= math.MaxFloat32 {
		return x
	}
	return otherwise
}

func finite(v geom.Vec3) geom.Vec3 {
	if v.Len() <= math.MaxFloat32 {
		return v
	}
	return geom.Vec3{}
}

// Notch follows a value in steps, and is slow to leave one: a value that hovers at a boundary does not flicker.
type Notch struct{ held float64 }

// Follow returns a whole power of ratio near x. It keeps its last answer while x is within three quarters of a step.
func (n *Notch) Follow(x, ratio float64) float64 {
	if !(math.Abs(geom.Log(x/n.held)) < 0.75*geom.Log(ratio)) {
		n.held = geom.Pow(ratio, math.Round(geom.Log(x)/geom.Log(ratio)))
	}
	return n.held
}

// Blend returns where a list's objects are drawn between their poses, from 0 to 1.
func Blend(list *render.List) float64 { return geom.Clamp(list.Blend, 0, 1) }
