package view

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/batch"
	"github.com/pitlane/pitlane/engine/testdata/inside"
)

func anywhere(r *rand.Rand, reach float64) geom.Vec3 {
	return geom.Vec3{X: r.Float64() - 0.5, Y: r.Float64() - 0.5, Z: r.Float64() - 0.5}.Scale(2 * reach)
}

// onScreen returns a point's normalised device coordinates, and whether it is within the clip volume.
func onScreen(m *Matrix, origin, p geom.Vec3) (geom.Vec3, bool) {
	p = p.Sub(origin)
	row := func(i int) float64 {
		return float64(m[i])*p.X + float64(m[4+i])*p.Y + float64(m[8+i])*p.Z + float64(m[12+i])
	}
	x, y, z, w := row(0), row(1), row(2), row(3)
	return geom.Vec3{X: x / w, Y: y / w, Z: z / w}, max(math.Abs(x), math.Abs(y), math.Abs(z)) <= w
}

func scatter(r *rand.Rand, n int, alpha float64) *render.List {
	l := render.NewList()
	for key := range uint32(n) {
		part := render.Part{Size: geom.Vec3{X: 1, Y: 9, Z: 1}, Offset: anywhere(r, 3), Material: render.Material{Alpha: alpha}}
		pose := geom.Transform{Position: anywhere(r, 100), Rotation: geom.FromEuler(anywhere(r, 3)), Scale: geom.Vec3{X: 1, Y: 1, Z: 1}}
		l.Internal(inside.Key).Show(key, &render.Appearance{Parts: []render.Part{part}}, &pose)
		if key%2 == 0 {
			pose.Position = pose.Position.Add(anywhere(r, 10))
			l.Internal(inside.Key).Move(key, &pose, false)
		}
	}
	batch.Of(l).Tidy()
	return l
}

func TestTheFrustumIsTheMatrixsClipVolume(t *testing.T) {
	r, seen := rand.New(rand.NewPCG(1, 1)), 0
	for range 5000 {
		v := New(render.Camera{Eye: anywhere(r, 5), Target: anywhere(r, 5), FOV: 1.5, Near: 2, Far: 12}, 0.5+r.Float64())
		p := anywhere(r, 10)
		_, want := onScreen(&v.Matrix, v.Origin, p)
		if v.Frustum.SeesSphere(p, 0) != want || v.Frustum.SeesBox(&geom.Box{Min: p, Max: p}) != want {
			t.Fatalf("%v in view from %v: want %v", p, v.Eye, want)
		}
		if want {
			seen++
		}
	}
	if seen < 500 {
		t.Errorf("only %d points were in view", seen)
	}
}

func TestEveryCameraGivesAPicture(t *testing.T) {
	nan := math.NaN()
	for _, c := range []render.Camera{
		{}, {Eye: geom.Vec3{Y: 5}}, {Eye: geom.Vec3{Y: -5}}, {Eye: geom.Vec3{X: 1e7, Y: 3}, Target: geom.Vec3{X: 1e7 + 0.3}},
		{Eye: geom.Vec3{X: nan}, Target: geom.Vec3{Y: math.Inf(1)}, FOV: nan, Near: -1, Far: math.Inf(1)},
		{FOV: 9}, {Near: 1, Far: 0.5},
	} {
		v := New(c, 1)
		if p, _ := onScreen(&v.Matrix, v.Origin, v.Target); !(math.Hypot(p.X, p.Y) < 1e-5 && math.Abs(p.Z) < 1.01) {
			t.Errorf("%+v has its target at %v", c, p)
		}
	}
}

func TestCullingKeepsAllThatIsInView(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for _, n := range []int{100, 20_000} {
		l, kept := scatter(r, n, 1), 0
		for range 20 {
			v, blend := New(render.Camera{Eye: anywhere(r, 80), Target: anywhere(r, 80), Far: 60}, 1), r.Float64()
			for _, b := range batch.Of(l).Batches {
				runs := v.Frustum.Cull(nil, b, blend)
				for i := range b.Len() {
					tip := batch.Widen(b.Looks[i].Offset).Add(geom.Vec3{Y: 4.5})
					_, seen := onScreen(&v.Matrix, v.Origin, b.Position(i, blend).Add(b.Current[i].Quat().Rotate(tip)))
					if slices.ContainsFunc(runs, func(run Run) bool { return run.First <= i && i < run.End }) {
						kept++
					} else if seen {
						t.Fatalf("instance %d of %d is in view but culled", i, n)
					}
				}
			}
		}
		if kept == 0 || kept > 20*n/2 {
			t.Errorf("on average %d of %d were kept", kept/20, n)
		}
	}
}

func TestJoinBridgesOnlySmallGaps(t *testing.T) {
	if got, want := Join([]Run{{0, 2}, {5, 6}, {10, 11}, {12, 20}}, 3), []Run{{0, 6}, {10, 20}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBlendedThingsComeFarToNear(t *testing.T) {
	l, v := scatter(rand.New(rand.NewPCG(3, 3)), 1000, 0.5), New(render.Camera{Eye: geom.Vec3{Z: 500}}, 1)
	effect := &render.Effect{}
	l.Sprites = []render.Sprite{
		{Effect: effect, Radius: 1}, {Effect: effect}, {Radius: 1}, {Effect: effect, Radius: 1, Position: geom.Vec3{Z: 600}},
	}
	var order Order
	items, last := order.FarToNear(&v, l, 1), math.Inf(1)
	if len(items) != 1001 {
		t.Errorf("%d items, want 1,000 boxes and one sprite", len(items))
	}
	for _, item := range items {
		var center geom.Vec3
		if i := int(item.Index); item.Batch != SpriteItem {
			b := batch.Of(l).Batches[item.Batch]
			center = b.Position(i, 1).Add(b.Current[i].Quat().Rotate(batch.Widen(b.Looks[i].Offset)))
		}
		distance := center.Sub(v.Eye).Len()
		if distance > last+1e-4 {
			t.Fatalf("%v comes after %v", distance, last)
		}
		last = distance
	}
}

func TestTheShadowMapSlidesByWholeTexels(t *testing.T) {
	r, sun := rand.New(rand.NewPCG(4, 4)), &render.Sun{Direction: geom.Vec3{X: -1, Y: -3, Z: -1}}
	var s Shadow
	var first geom.Vec3
	point := geom.Vec3{X: 80_000, Z: -60_000}
	for i := range 200 {
		target := point.Add(anywhere(r, 3))
		v := New(render.Camera{Eye: target.AddScaled(anywhere(r, 1).Normalize(), 14+r.Float64()), Target: target}, 1)
		s.Fit(&v, sun, 1024)
		p, covered := onScreen(&s.Matrix, v.Origin, point)
		if i == 0 {
			first = p
		}
		slid := p.Sub(first).Scale(512)
		if !covered || math.Abs(math.Remainder(slid.X, 2))+math.Abs(math.Remainder(slid.Y, 2)) > 0.01 {
			t.Fatalf("covered: %v; slid by %v texels", covered, slid)
		}
	}
}

func TestTheShadowedAreaGrowsUpToItsLimit(t *testing.T) {
	for _, c := range []struct{ distance, limit, radius float64 }{{1, 0, 8}, {20, 0, 32}, {500, 0, 100}, {20, 10, 10}} {
		var s Shadow
		v := New(render.Camera{Eye: geom.Vec3{Y: c.distance}}, 1)
		if s.Fit(&v, &render.Sun{ShadowDistance: c.limit}, 2); math.Abs(s.Texel-c.radius) > 1e-9 {
			t.Errorf("%+v: the radius is %v", c, s.Texel)
		}
	}
}

func TestANotchIgnoresHoveringAtABoundary(t *testing.T) {
	var n Notch
	var got []float64
	for _, x := range []float64{5.6, 5.7, 5.6, 7, 5.7, 5.6, 4.5, 100} {
		got = append(got, n.Follow(x, 2))
	}
	if want := []float64{4, 4, 4, 8, 8, 8, 4, 128}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOnlyEightLightsOfEachKindCount(t *testing.T) {
	l, white := render.NewList(), geom.Color{R: 1, G: 1, B: 1}
	l.Suns = slices.Repeat([]render.Sun{{Diffuse: white}}, 20)
	l.Skies = slices.Repeat([]render.Sky{{Diffuse: white, Specular: white}}, 20)
	l.Suns[8].ShadowMapSize = 512
	var lights Lights
	if lights.Gather(l); len(lights.Beams) != MaxBeams || lights.Caster != nil || lights.Ambient[3].X != 4 {
		t.Errorf("got %+v", lights)
	}
}
