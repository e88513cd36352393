package flat

import (
	"flag"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
	"github.com/pitlane/pitlane/engine/testdata/inside"
)

var white = render.Material{Diffuse: geom.Color{R: 1, G: 1, B: 1}, Alpha: 1}

func partOf(shape geom.Shape, size geom.Vec3) render.Part {
	return render.Part{Shape: shape, Size: size, Material: white}
}

func show(l *render.List, key uint32, part render.Part, at geom.Vec3) {
	l.Internal(inside.Key).Show(key, &render.Appearance{Parts: []render.Part{part}, CastShadow: true},
		&geom.Transform{Position: at, Rotation: geom.Identity(), Scale: geom.Vec3{X: 1, Y: 1, Z: 1}})
}

// newList looks down −Z from (0, 0, 10). In 100 × 100 pixels, the plane z = 0 has ten to a unit.
func newList() *render.List {
	l := render.NewList()
	l.Camera = render.Camera{Eye: geom.Vec3{Z: 10}, FOV: 2 * math.Atan(0.5)}
	return l
}

func build(l *render.List) *Frame {
	f := &Frame{}
	f.Build(l, 100, 100, 1)
	return f
}

// hits returns the values that a rasteriser would interpolate at a pixel, for each triangle that covers it.
func hits(m Mesh, x, y float64) (found []Vertex) {
	for i := 0; i < len(m.Indices); i += 3 {
		corners := [3]Vertex{m.Vertices[m.Indices[i]], m.Vertices[m.Indices[i+1]], m.Vertices[m.Indices[i+2]]}
		var shares [3]float64
		for k := range shares {
			a, b := corners[(k+1)%3], corners[(k+2)%3]
			shares[k] = (float64(a.DstX)-x)*(float64(b.DstY)-y) - (float64(a.DstY)-y)*(float64(b.DstX)-x)
		}
		sum := shares[0] + shares[1] + shares[2]
		if a, b, c := shares[0]/sum, shares[1]/sum, shares[2]/sum; a >= 0 && b >= 0 && c >= 0 {
			v := mixed(&corners, a, b, c)
			v.Custom3 = float32(a*float64(corners[0].Custom3) + b*float64(corners[1].Custom3) + c*float64(corners[2].Custom3))
			found = append(found, v)
		}
	}
	return found
}

func TestAGroundAroundTheEyeIsInPerspectiveAtEveryPixel(t *testing.T) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		_ = flag.Set("rapid.seed", "1")
	}
	rapid.Check(t, func(t *rapid.T) {
		const side = 4000
		l, f := render.NewList(), &Frame{}
		eye := geom.Vec3{X: rapid.Float64Range(-50, 50).Draw(t, "x"), Y: rapid.Float64Range(0.5, 30).Draw(t, "y")}
		sin, cos := geom.SinCos(rapid.Float64Range(0, 7).Draw(t, "yaw"))
		l.Camera = render.Camera{Eye: eye, Target: eye.Add(geom.Vec3{X: sin, Y: -rapid.Float64Range(0, 3).Draw(t, "dip"), Z: cos})}
		show(l, 0, partOf(geom.GroundShape(side, side, 1)), geom.Vec3{})
		f.Build(l, 100, 100, 1)

		x, y := float64(rapid.IntRange(0, 99).Draw(t, "column"))+0.4321, float64(rapid.IntRange(55, 99).Draw(t, "row"))+0.5678
		ray := f.View.Forward.AddScaled(f.View.Right, (x-50)/f.Focal()).AddScaled(f.View.Up, (50-y)/f.Focal())
		depth := -eye.Y / ray.Y
		solid, bare := hits(f.Solids.Mesh(0), x, y), hits(f.Depth, x, y)
		if len(solid) != 1 || len(bare) != 1 || solid[0].Custom3 != bare[0].Custom3 {
			t.Fatalf("the pixel has %v, and for depth %v", solid, bare)
		}
		v := solid[0]
		if got := 1 / float64(v.Custom3); math.Abs(got/depth-1) > 1e-4 {
			t.Errorf("depth %v, want %v", got, depth)
		}
		if got, want := float64(v.SrcX/v.Custom3), eye.AddScaled(ray, depth).X/side+0.5; math.Abs(got-want) > 1e-4 {
			t.Errorf("u %v, want %v", got, want)
		}
		for _, v := range f.Depth.Vertices {
			if max(math.Abs(float64(v.DstX-50)), math.Abs(float64(v.DstY-50))) > 51+guard {
				t.Errorf("%v is past the guard band", v)
			}
		}
	})
}

func TestOnlyWhatCanBeSeenIsKept(t *testing.T) {
	box := partOf(geom.BoxShape(1, 1, 1))
	for name, c := range map[string]struct {
		at                        geom.Vec3
		triangles, shaded, shared int
	}{
		"one face":    {geom.Vec3{}, 2, 4, 4},
		"three faces": {geom.Vec3{X: 3, Y: 3}, 6, 12, 7},
		"aside":       {at: geom.Vec3{X: 30}},
		"behind":      {at: geom.Vec3{Z: 20}},
		"around":      {at: geom.Vec3{Z: 10}},
		"too far":     {at: geom.Vec3{Z: -2e4}},
		"nowhere":     {at: geom.Vec3{X: math.NaN()}},
	} {
		l := newList()
		show(l, 0, box, c.at)
		f := build(l)
		if m := f.Solids.mesh; len(m.Indices) != 3*c.triangles || len(m.Vertices) != c.shaded || len(f.Depth.Vertices) != c.shared {
			t.Errorf("%s: %d triangles, %d vertices and %d for depth", name, len(m.Indices)/3, len(m.Vertices), len(f.Depth.Vertices))
		}
	}
}

func TestTheSideThatShowsFacesTheEye(t *testing.T) {
	mesh := &render.Mesh{Positions: [][3]float32{{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}}, Indices: []uint32{0, 1, 2}}
	for _, size := range []float64{1, 1000} { // whole, and cut
		for _, c := range []struct {
			x, z     float64
			twoSided bool
			normal   float32
		}{{1, 1, false, 1}, {-1, 1, false, 1}, {-1, -1, false, 0}, {-1, -1, true, BackStretch}} {
			l := newList()
			show(l, 0, render.Part{
				Mesh: mesh, Size: geom.Vec3{X: c.x * size, Y: size, Z: c.z}, Material: white, Surface: &render.Surface{DoubleSided: c.twoSided},
			}, geom.Vec3{})
			var normal float32
			for _, v := range hits(build(l).Solids.mesh, 50.3, 50.6) {
				normal += v.Custom2 / v.Custom3
			}
			if math.Abs(float64(normal-c.normal)) > 1e-4 {
				t.Errorf("size %v, %+v: the normal's z is %v", size, c, normal)
			}
		}
	}
}

func TestADistantSphereHasFewerTrianglesAndKeepsItsSize(t *testing.T) {
	previous := math.MaxInt
	for _, distance := range []float64{10, 40, 200} {
		l := newList()
		show(l, 0, partOf(geom.SphereShape(8, 64)), geom.Vec3{Z: 10 - distance})
		f := build(l)
		radius := 100 * 4 / math.Sqrt(distance*distance-16)
		for angle := 0.1; angle < 7; angle += 0.1 {
			if sin, cos := geom.SinCos(angle); len(hits(f.Depth, 50+cos*(radius-0.6), 50+sin*(radius-0.6))) == 0 {
				t.Fatalf("at %v, the outline is dented at the angle %v", distance, angle)
			}
		}
		if n := len(f.Depth.Indices); n >= previous {
			t.Errorf("at %v there are %d indices, and nearer %d", distance, n, previous)
		}
		previous = len(f.Depth.Indices)
	}
}

func TestEachInstanceFindsItsLookInItsCall(t *testing.T) {
	l := newList()
	const count = 2*MaxLooks + 1
	for i := range count {
		part := partOf(geom.PlaneShape(0.1, 0.1))
		part.Material.Diffuse.R, part.Material.Emissive.R = float64(i), float64(i)
		show(l, uint32(i), part, geom.Vec3{X: float64(i) / 10})
	}
	pass := &build(l).Solids
	if len(pass.Calls) != 3 {
		t.Fatalf("%d calls, want 3", len(pass.Calls))
	}
	for i, call := range pass.Calls {
		m := pass.Mesh(i)
		for _, index := range m.Indices {
			v := m.Vertices[index]
			if got, want := call.Looks[int(v.ColorA)].Emissive[0], v.ColorR/v.Custom3; math.Abs(float64(got-want)) > 1e-3 {
				t.Fatalf("instance %v has the look of %v", want, got)
			}
		}
	}
}

func TestALineKeepsItsWidthAndIsCutBehindTheEye(t *testing.T) {
	l, f := newList(), &Frame{}
	l.Line([]geom.Vec3{{Y: -1}, {Y: -1, Z: 50}, {X: 1, Z: 60}}, render.LineStyle{Width: 3, StartAlpha: 1, EndAlpha: 1})
	f.Build(l, 100, 100, 2)
	found := hits(f.Lines, 52, 90)
	if f.Instances != 1 || len(found) != 1 {
		t.Fatalf("%d segments, and %v at the pixel", f.Instances, found)
	}
	// Row 90 sees y = −1 at a depth of 2.5.
	if v := found[0]; math.Abs(math.Abs(float64(v.SrcX))-2) > 1e-3 || v.SrcY != 3 || math.Abs(float64(v.Custom3)-(1+lift)/2.5) > 1e-4 {
		t.Errorf("got %+v", v)
	}
}

func TestSpritesAndGlassGoFromFarToNear(t *testing.T) {
	l, effect, glass := newList(), &render.Effect{}, partOf(geom.PlaneShape(1, 1))
	glass.Material.Alpha = 0.5
	show(l, 0, glass, geom.Vec3{Z: 1})
	show(l, 1, glass, geom.Vec3{Z: -1})
	l.Sprites = []render.Sprite{{Effect: effect, Radius: 20}}
	f := build(l)
	if calls := f.Blended.Calls; len(calls) != 3 || calls[1].Effect != effect || len(f.Depth.Indices) != 0 {
		t.Fatalf("calls %+v", calls)
	}
	if far, near := f.Blended.Mesh(0).Vertices[0].Custom3, f.Blended.Mesh(2).Vertices[0].Custom3; far >= near {
		t.Errorf("nearness %v comes before %v", far, near)
	}
	if v := hits(f.Blended.Mesh(1), 70, 10)[0]; math.Abs(float64(v.SrcX)-0.1)+math.Abs(float64(v.SrcY)-0.2) > 1e-6 {
		t.Errorf("uv is (%v, %v), want (0.1, 0.2)", v.SrcX, v.SrcY)
	}
}

func TestACasterIsItsDistanceAboveWhatItShades(t *testing.T) {
	for _, toward := range []geom.Vec3{{X: 1, Y: 2}, {X: 1, Y: 0.05}} {
		for _, side := range []float64{1, 1000} { // whole, and cut
			l, toward := newList(), toward.Normalize()
			show(l, 0, partOf(geom.DiscShape(side, 8)), toward.Scale(3))
			f := build(l)
			if !f.Cast(&render.Sun{Direction: toward.Scale(-1)}, toward, 256) {
				t.Fatal("nothing casts")
			}
			s, shaded := &f.Shadow, geom.Vec3{X: 0.1, Z: 0.03}.Sub(f.View.Origin)
			found := hits(s.Plain, s.lens.x.at(shaded), s.lens.y.at(shaded))
			if len(found) != 1 || math.Abs(float64(found[0].Custom3)-s.lens.w.at(shaded)-3) > 1e-3 {
				t.Errorf("toward %v, side %v: %+v over %v", toward, side, found, s.lens.w.at(shaded))
			}
		}
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	l, f, sun := newList(), &Frame{}, &render.Sun{Direction: geom.Vec3{Y: -1}}
	show(l, 0, partOf(geom.GroundShape(1000, 1000, 4)), geom.Vec3{Y: -2})
	for i := range 300 {
		part := partOf(geom.SphereShape(1, 16))
		part.Material.Alpha = 0.5 + float64(i%2)
		show(l, uint32(i+1), part, geom.Vec3{X: float64(i%9 - 4), Z: -float64(i)})
	}
	l.Line([]geom.Vec3{{}, {X: 1}, {Y: 1}}, render.LineStyle{Width: 1})
	l.Sprites = []render.Sprite{{Effect: &render.Effect{}, Radius: 1}}
	allocs.None(t, "a frame", 3, func() {
		f.Build(l, 100, 100, 1)
		f.Cast(sun, geom.Vec3{Y: 1}, 256)
	})
	l.Internal(inside.Key).Reset()
	if f.Build(l, 100, 100, 1); len(f.models.known) != 0 {
		t.Errorf("%d models outlive their objects", len(f.models.known))
	}
}
