package render_test

import (
	"math"
	"slices"
	"testing"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/batch"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
	"github.com/pitlane/pitlane/engine/testdata/inside"
)

func vec(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func at(x, y, z float64) *geom.Transform {
	return &geom.Transform{Position: vec(x, y, z), Rotation: geom.Identity(), Scale: vec(1, 1, 1)}
}

func solid(shape geom.Shape, size geom.Vec3) *render.Appearance {
	return &render.Appearance{Parts: []render.Part{{Shape: shape, Size: size, Material: render.Material{Alpha: 1}}}}
}

var cube = solid(geom.BoxShape(1, 1, 1))

func TestBoundsFollowRotationAndMirroring(t *testing.T) {
	l, pose := render.NewList(), at(10, 0, 0)
	if _, ok := l.Bounds(); ok {
		t.Error("an empty list has bounds")
	}
	pose.Rotation, pose.Scale = geom.FromEuler(vec(0, 0, math.Pi/2)), vec(1, -2, 1)
	l.Internal(inside.Key).Show(0, solid(geom.TubeShape(2, 3, 8)), pose)
	l.Internal(inside.Key).Show(1, cube, at(math.NaN(), 0, 0))
	l.Internal(inside.Key).Show(2, &render.Appearance{}, at(99, 99, 99))
	if got, _ := l.Bounds(); !(got.Min.Sub(vec(10, -1, -1)).Len()+got.Max.Sub(vec(16, 1, 1)).Len() < 1e-5) {
		t.Errorf("bounds are %v", got)
	}
}

func TestLineFadesAndMeasuresItsDashes(t *testing.T) {
	l := render.NewList()
	points := []geom.Vec3{{}, {X: 3}, {X: 3}, {X: 3, Y: 4}, {X: 3, Y: 5}}
	l.Line(points[:1], render.LineStyle{Width: 1})
	l.Line(points, render.LineStyle{})
	l.Line(points, render.LineStyle{Width: 2, StartAlpha: 1, Dashed: true})
	var got [][4]float32
	for _, s := range batch.Of(l).Segments {
		got = append(got, [4]float32{s.FromAlpha, s.ToAlpha, s.FromDash, s.ToDash})
	}
	if want := [][4]float32{{1, 0.75, 0, 3}, {0.5, 0.25, 3, 7}, {0.25, 0, 7, 8}}; !slices.Equal(got, want) {
		t.Errorf("alphas and dashes are %v, want %v", got, want)
	}
}

func TestBeginFrameKeepsOnlyObjects(t *testing.T) {
	l := render.NewList()
	l.Internal(inside.Key).Show(3, cube, at(1, 2, 3))
	l.Camera.FOV, l.Grid, l.ShadowAll = 1, true, true
	l.Suns, l.Skies, l.Sprites = make([]render.Sun, 1), make([]render.Sky, 1), make([]render.Sprite, 1)
	l.Line([]geom.Vec3{{}, {X: 1}}, render.LineStyle{Width: 1})
	l.Internal(inside.Key).BeginFrame()
	if len(l.Suns)+len(l.Skies)+len(l.Sprites)+len(batch.Of(l).Segments) > 0 || l.Camera.FOV != 0 || l.Grid || l.ShadowAll {
		t.Errorf("left over: %+v", l)
	}
	if p, _ := l.Internal(inside.Key).Position(3); p != vec(1, 2, 3) {
		t.Errorf("the object is at %v", p)
	}
}

func TestTheRendererAnswersForEffects(t *testing.T) {
	l, good, bad := render.NewList(), &render.Effect{}, &render.Effect{}
	if !l.Supports(bad) || l.Supports(nil) {
		t.Error("with no renderer, every effect but nil is supported")
	}
	l.SetEffectSupport(func(e *render.Effect) bool { return e == good })
	if !l.Supports(good) || l.Supports(bad) {
		t.Error("the renderer was not asked")
	}
}

func TestAnObjectThatRestsBecomesStill(t *testing.T) {
	l := render.NewList()
	moving := func() bool {
		return slices.ContainsFunc(batch.Of(l).Batches, func(b *batch.Batch) bool { return b.Moving && b.Len() > 0 })
	}
	l.Internal(inside.Key).Show(0, cube, at(0, 0, 0))
	l.Internal(inside.Key).Move(0, at(0, 0, 0), false)
	l.Internal(inside.Key).Move(0, at(5, 0, 0), true)
	if moving() {
		t.Error("staying put or jumping made it a mover")
	}
	if l.Internal(inside.Key).Move(0, at(6, 0, 0), false); !moving() {
		t.Error("moving did not make it a mover")
	}
	for range 400 {
		l.Internal(inside.Key).BeginTick()
	}
	if moving() {
		t.Error("it is a mover after a long rest")
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	l, x := render.NewList(), 0.0
	pair := &render.Appearance{Parts: slices.Concat(cube.Parts, solid(geom.SphereShape(1, 8)).Parts)}
	for key := range uint32(2000) {
		l.Internal(inside.Key).Show(key, cube, at(float64(key), 0, 0))
	}
	points := []geom.Vec3{{}, {X: 1}, {Y: 1}}
	frames := func() {
		for range 700 { // long enough for a batch to be sorted again
			x++
			l.Internal(inside.Key).BeginTick()
			for key := range uint32(300) {
				l.Internal(inside.Key).Move(key, at(x, float64(key), 0), key%7 == 0)
			}
			l.Internal(inside.Key).Hide(5)
			l.Internal(inside.Key).Show(5, pair, at(x, 0, 0))
			l.Internal(inside.Key).Show(6, &render.Appearance{}, at(x, 0, 0))
			l.Internal(inside.Key).BeginFrame()
			l.Suns = append(l.Suns, render.Sun{})
			l.Line(points, render.LineStyle{Width: 1})
			l.Bounds()
			batch.Of(l).Tidy()
		}
	}
	allocs.None(t, "frames", 1, frames)
}

func BenchmarkMoveTenThousand(b *testing.B) {
	l, pose := render.NewList(), at(0, 0, 0)
	for key := range uint32(10_000) {
		l.Internal(inside.Key).Show(key, cube, pose)
	}
	for b.Loop() {
		l.Internal(inside.Key).BeginTick()
		for key := range uint32(10_000) {
			pose.Position.X++
			l.Internal(inside.Key).Move(key, pose, false)
		}
	}
}
