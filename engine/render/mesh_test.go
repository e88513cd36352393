package render_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/batch"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
	"github.com/pitlane/pitlane/engine/testdata/inside"
)

var wedge = &render.Mesh{Positions: [][3]float32{{1, 0, 0}, {3, 1, 0}, {1, 2, 5}}, Indices: []uint32{0, 1, 2}}

func meshLook(mesh *render.Mesh) *render.Appearance {
	return &render.Appearance{Parts: []render.Part{{Mesh: mesh, Size: vec(1, 1, 1), Material: render.Material{Alpha: 1}}}}
}

func filled(l *render.List) (batches []*batch.Batch) {
	for _, b := range batch.Of(l).Batches {
		if b.Len() > 0 {
			batches = append(batches, b)
		}
	}
	return batches
}

func quat(r [4]float32) geom.Quat { return (&batch.Pose{Rotation: r}).Quat() }

func TestATurnedMeshLandsWhereItsTransformsPutIt(t *testing.T) {
	random, l := rand.New(rand.NewPCG(1, 1)), render.NewList()
	signs := func() geom.Vec3 {
		sign := func() float64 { return float64(random.IntN(2)*2 - 1) }
		return vec(sign(), sign(), sign())
	}
	for i := range 200 {
		look, pose := meshLook(wedge), at(0, 0, 0)
		part := &look.Parts[0]
		part.Size, part.Offset = vec(1, 2, 3).Mul(signs()), vec(4, 5, 6)
		// Any turn is exact under an even scale, and a right angle under any.
		scale := vec(2, 2, 2)
		if part.Rotation = geom.FromEuler(vec(random.Float64(), random.Float64(), 2)); i%2 == 0 {
			part.Rotation, scale = geom.FromYaw(math.Pi/2), vec(2, 3, 4)
		}
		pose.Scale = scale.Mul(signs())
		l.Internal(inside.Key).Show(0, look, pose)
		pose.Scale = scale.Mul(signs())
		l.Internal(inside.Key).Move(0, pose, i%3 == 0)

		b := filled(l)[0]
		drawn, whole := b.Looks[0], part.Size.Mul(pose.Scale)
		if b.Mirrored != (whole.X*whole.Y*whole.Z < 0) {
			t.Fatalf("at size %v and scale %v, Mirrored is %v", part.Size, pose.Scale, b.Mirrored)
		}
		bounds, _ := l.Bounds()
		for _, position := range wedge.Positions {
			p := batch.Widen(position)
			want := part.Rotation.Rotate(p.Mul(part.Size)).Add(part.Offset).Mul(pose.Scale)
			got := quat(drawn.Turn).Rotate(p.Mul(batch.Widen(drawn.Size))).Add(batch.Widen(drawn.Offset))
			outside := bounds.Union(geom.Box{Min: want, Max: want}).Size().Sub(bounds.Size()).Len()
			if !(got.Sub(want).Len() < 1e-4) || outside > 1e-4 || want.Len() > b.Reach(0)+1e-4 {
				t.Fatalf("%v is drawn at %v, want %v within %v and a reach of %v", p, got, want, bounds, b.Reach(0))
			}
		}
	}
}

func TestAddedObjectsShareABatchForOneFrameAndAllocateNothing(t *testing.T) {
	l, look, pose := render.NewList(), meshLook(wedge), at(0, 0, 0)
	l.Internal(inside.Key).Show(0, look, at(7, 0, 0))
	frame := func() {
		l.Internal(inside.Key).BeginFrame()
		for i := range 600 {
			pose.Position.X = float64(i * 37 % 600)
			l.Add(look, pose)
		}
		batch.Of(l).Tidy()
	}
	allocs.None(t, "a frame", 3, frame)
	if batches := filled(l); len(batches) != 2 || batches[1].Len() != 600 {
		t.Errorf("there are %d batches", len(batches))
	}
	l.Internal(inside.Key).BeginFrame()
	if position, _ := l.Internal(inside.Key).Position(0); len(filled(l)) != 1 || position != vec(7, 0, 0) {
		t.Errorf("%d batches are left, and the retained object is at %v", len(filled(l)), position)
	}
}

func TestPoseIsBlendedTheShortWay(t *testing.T) {
	l, pose := render.NewList(), at(0, 0, 0)
	pose.Rotation = geom.FromYaw(3)
	l.Internal(inside.Key).Show(0, cube, pose)
	l.Internal(inside.Key).BeginTick()
	l.Internal(inside.Key).Move(0, &geom.Transform{Position: vec(4, 0, 0), Rotation: geom.FromYaw(-3), Scale: vec(2, 2, 2)}, false)
	l.Blend = 0.5
	got, _ := l.Internal(inside.Key).Pose(0)
	if got.Position != vec(2, 0, 0) || got.Scale != vec(2, 2, 2) || got.Rotation.Rotate(vec(0, 0, 1)).Z > -0.9999 {
		t.Errorf("the pose is %+v", got)
	}
	if _, known := l.Internal(inside.Key).Pose(1); known {
		t.Error("an unknown key has a pose")
	}
}

func TestACarriedLampKeepsItsIntensityAndRange(t *testing.T) {
	lamp := render.Lamp{Position: vec(0, 1, 2), Direction: vec(0, 0, 1), Intensity: 150, Range: 30}
	got := lamp.At(&geom.Transform{Position: vec(10, 0, 0), Rotation: geom.FromYaw(math.Pi), Scale: vec(3, 3, 3)})
	if off := got.Position.Sub(vec(10, 3, -6)).Len() + got.Direction.Sub(vec(0, 0, -1)).Len(); !(off < 1e-9) ||
		got.Intensity != 150 || got.Range != 30 {
		t.Errorf("the lamp is %+v", got)
	}
}
