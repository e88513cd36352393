package view

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/batch"
	"github.com/pitlane/pitlane/engine/testdata/inside"
)

func TestLevelsAreNeverCoarserThanAskedAndEndInTheShapeItself(t *testing.T) {
	for kind := geom.KindBox; kind <= geom.KindTube; kind++ {
		for _, segments := range []int{3, 9, 32} {
			shape := geom.Shape{Kind: kind, Segments: segments, Ratio: 0.5}
			g, levels := LevelsOf(&batch.Key{Shape: shape})
			whole := GeometryOf(&batch.Key{Shape: shape})
			if last := Details - 1; !slices.Equal(g.Indices[levels.FirstIndex[last]:][:3*levels.Triangles[last]], whole.Indices) {
				t.Errorf("the finest level of %+v is not the shape", shape)
			}
			for level, triangles := range levels.Triangles {
				indices := g.Indices[levels.FirstIndex[level]:][:3*triangles]
				if len(indices) < len(Simplified(shape, level).Mesh().Indices) || int(slices.Max(indices)) >= len(g.Vertices) {
					t.Errorf("level %d of %+v has %d triangles, or lacks a vertex", level, shape, triangles)
				}
			}
		}
	}
}

func TestASwarmGetsTheDetailThatItNeedsInFewCalls(t *testing.T) {
	for _, count := range []int{40, 200, 5000} {
		r, l := rand.New(rand.NewPCG(1, 1)), render.NewList()
		shape, size := geom.SphereShape(1, 32)
		for key := range uint32(count) {
			part := render.Part{Shape: shape, Size: size, Material: render.Material{Alpha: 1}}
			if key%40 == 0 {
				part.Size = size.Scale(20)
			}
			pose := geom.Transform{Position: anywhere(r, 100), Rotation: geom.Identity(), Scale: geom.Vec3{X: 1, Y: 1, Z: 1}}
			l.Internal(inside.Key).Show(key, &render.Appearance{Parts: []render.Part{part}}, &pose)
		}
		batch.Of(l).Tidy()
		b, v := batch.Of(l).Batches[0], New(render.Camera{Eye: geom.Vec3{Z: 90}}, 16.0/9)
		_, levels := LevelsOf(&b.Key)
		gauge := v.Gauge(540)
		pieces := gauge.Split(nil, []Run{{0, count}}, b, 1, &levels.Triangles)
		next, triangles := 0, 0
		for _, p := range pieces {
			for ; next < p.End && next >= p.First; next++ {
				if triangles += levels.Triangles[p.Level]; p.Level < gauge.Level(b, next, b.Position(next, 1)) {
					t.Fatalf("instance %d of %d is too coarse", next, count)
				}
			}
		}
		if whole := count * levels.Triangles[Details-1]; next != count || triangles > whole/5 || len(pieces) > 2+count/20 {
			t.Errorf("%d of %d spheres take %d calls, and %d of their %d triangles", next, count, len(pieces), triangles, whole)
		}
	}
}
