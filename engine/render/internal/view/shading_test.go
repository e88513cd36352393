package view_test

import (
	"math"
	"slices"
	"testing"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/batch"
	"github.com/pitlane/pitlane/engine/render/internal/view"
)

func chosen(lamps ...render.Lamp) (depths []float64) {
	v := view.New(render.Camera{Eye: geom.Vec3{Z: 10}}, 1)
	var l view.Lamps
	l.Choose(lamps, &v, 1)
	for _, lamp := range l.Chosen[:l.Count] {
		depths = append(depths, lamp.Position.Z)
	}
	return depths
}

func bulbAt(z float64) render.Lamp {
	return render.Lamp{Position: geom.Vec3{Z: z}, Color: geom.Color{R: 1}, Intensity: 1, Range: 8}
}

func TestTheNearestOfEqualLampsAreChosen(t *testing.T) {
	var lamps []render.Lamp
	var want []float64
	for i := range 50 {
		lamps = append(lamps, bulbAt(-float64(i*7%50)))
		want = append(want, -float64(i))
	}
	if got := chosen(lamps...); !slices.Equal(got, want[:view.MaxLamps]) {
		t.Errorf("the chosen lamps are at %v", got)
	}
}

func TestOnlyLampsThatReachTheViewAreChosen(t *testing.T) {
	endless, inward, outward, off := bulbAt(40), bulbAt(14), bulbAt(13), bulbAt(0)
	endless.Range, off.Intensity = 0, 0
	inward.Direction.Z, inward.Outer = -1, 0.4
	outward.Direction.Z, outward.Outer = 1, 0.4
	got := chosen(bulbAt(30), endless, inward, outward, off, bulbAt(math.NaN()), bulbAt(12))
	if !slices.Equal(got, []float64{12, 14, 40}) {
		t.Errorf("the chosen lamps are at %v", got)
	}
}

func TestSquaredUndoesLinear(t *testing.T) {
	for _, level := range []float64{0, 0.02, 0.5, 1} {
		if got := view.Squared(render.Linear(geom.Color{G: level})).G; math.Abs(got-level*level) > 1e-9 {
			t.Errorf("%v comes back as %v", level, math.Sqrt(got))
		}
	}
}

func TestGeometryMendsAnIncompleteMesh(t *testing.T) {
	mesh := &render.Mesh{
		Positions: [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
		Normals:   [][3]float32{{1, 0, 0}}, UVs: [][2]float32{{1, 1}}, Colors: [][4]float32{{}, {}, {}, {1, 1, 1, 1}},
		Indices: []uint32{0, 1, 2, 0, 1, 4, 0, 3, 1, 2},
	}
	g := view.GeometryOf(&batch.Key{Mesh: mesh})
	if !slices.Equal(g.Indices, []uint32{0, 1, 2, 3, 4, 5}) || len(g.Colors) != 6 || g.Colors[4][0] != 1 ||
		g.Vertices[0].Normal != [3]float32{2: 1} || g.Vertices[3].Normal != [3]float32{1: 1} {
		t.Errorf("the geometry is %+v", g)
	}
}
