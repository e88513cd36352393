package flat

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/batch"
	"github.com/pitlane/pitlane/engine/render/internal/view"
)

// lowSun is the sine of the elevation below which heights are measured straight toward the sun.
const lowSun = 0.1

// Shadow is the casters as the sun sees them.
//
// A caster's height grows by one for each unit along a ray toward the sun. Unless the sun is low, it is measured from
// level ground: most scenes are far wider than they are tall, so few steps then span all of the heights finely.
type Shadow struct {
	view.Shadow
	// Plain is the casters that let no light through, and Painted the transparent and the masked ones.
	Plain   Mesh
	Painted Pass
	// Rows give the x and y in texels and the height of a point that is relative to the view's origin.
	Rows [3][4]float32
	// Least and Most bound the casters' x, y and height.
	Least, Most [3]float32

	lens lens
}

// Cast replaces the shadow of the frame last built, for a map of size × size texels. It reports whether there is any.
func (f *Frame) Cast(sun *render.Sun, toward geom.Vec3, size int) bool {
	s := &f.Shadow
	s.Plain.reset()
	s.Painted.reset()
	s.Fit(&f.View, sun, size)
	s.lens = newLens(&s.Matrix, float64(size), float64(size))
	s.lens.parallel, s.lens.far, s.lens.w = true, 2, row{toward.X, toward.Y, toward.Z}
	if toward.Y > lowSun {
		s.lens.w = row{1: 1 / toward.Y}
	}
	for i, r := range [...]*row{&s.lens.x, &s.lens.y, &s.lens.w} {
		s.Rows[i] = [4]float32{float32(r[0]), float32(r[1]), float32(r[2]), float32(r[3])}
	}
	for index, b := range batch.Of(f.list).Batches {
		if b.Hidden || !b.Cast && !f.list.ShadowAll {
			continue
		}
		to := target{lens: &s.lens, Material: f.materialOf(b)}
		if to.Receive = false; b.Transparent || to.Masked() {
			to.pass = &s.Painted
		} else {
			to.bare = &s.Plain
		}
		f.placeAll(index, b, &s.Frustum, &to)
	}
	const far = math.MaxFloat32
	s.Least, s.Most = [3]float32{far, far, far}, [3]float32{-far, -far, -far}
	s.measure(s.Plain.Vertices)
	s.measure(s.Painted.mesh.Vertices)
	return len(s.Plain.Indices)+len(s.Painted.mesh.Indices) > 0
}

// measure compares by hand because min and max are calls in wasm.
func (s *Shadow) measure(vertices []Vertex) {
	for i := range vertices {
		v := &vertices[i]
		for axis, x := range [3]float32{v.DstX, v.DstY, v.Custom3} {
			if x < s.Least[axis] {
				s.Least[axis] = x
			}
			if x > s.Most[axis] {
				s.Most[axis] = x
			}
		}
	}
}
