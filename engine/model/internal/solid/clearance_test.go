package solid

import (
	"math"
	"testing"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

func TestClearance(t *testing.T) {
	const radius, half = 0.35, 0.1
	anchor := xyz(1, 2, 3)
	place := func(m *mesh.Mesh) *mesh.Mesh { return m.Transformed(mesh.Translation(anchor)) }
	sheet := box(-2, 0.3, -2, 2, 1, 2)
	sheet.Faces = sheet.Faces[:1] // the underside
	swing := float64(half*math.Cos(0.5)) + float64(radius*math.Sin(0.5))
	free := math.NaN()
	for _, c := range []struct {
		name                 string
		part                 *mesh.Mesh
		steer, up, down      float64
		distance, turn, lift float64
	}{
		{"roof at rest", box(-2, 0.5, -2, 2, 1, 2), 0, 0, 0, 0.15, 0, 0},
		{"roof", box(-2, 0.5, -2, 2, 1, 2), 0.5, 0.1, 0.2, 0.05, free, 0.1},
		{"floor", box(-2, -1, -2, 2, -0.6, 2), 0.5, 0.1, 0.2, 0.05, free, -0.2},
		{"wall, whatever the travel", box(0.4, -2, -2, 1, 2, 2), 0, 0.1, 0.2, 0.3, 0, 0},
		// Steering right takes the front of the tire to −X.
		{"wall ahead on the right", box(-1, -2, 0, -0.4, 2, 2), 0.5, 0, 0, 0.4 - swing, 0.5, 0},
		{"wall ahead on the left", box(0.4, -2, 0, 1, 2, 2), 0.5, 0, 0, 0.4 - swing, -0.5, 0},
		{"nearest part way round", box(0, -2, 0.5, 2, 2, 1), 0.5, 0, 0, 0.5 - math.Hypot(radius, half), free, 0},
		{"nearest part way up", box(-1, 0.037, 0.4, 1, 0.038, 1), 0, 0.3, 0.2, 0.05, 0, free},
		{"touching", box(-2, 0.45, -2, 2, 1, 2), 0, 0.1, 0, 0, 0, 0.1},
		{"into the roof", box(-2, 0.4, -2, 2, 1, 2), 0.5, 0.12, 0.2, -0.07, free, 0.12},
		{"into the wall", box(0.2, -2, -2, 1, 2, 2), 0.5, 0, 0, 0.2 - swing, free, 0},
		{"buried", box(-5, -5, -5, 5, 1, 5), 0, 0, 0, -1 - radius, 0, 0},
		{"a bolt inside the tire", box(0.05, 0, 0, 0.06, 0.01, 0.01), 0, 0, 0, -0.05, 0, 0},
		{"a rod through it, no vertex inside", box(-3, 0.1, 0.1, 2, 0.11, 0.11), 0, 0, 0, -half, 0, 0},
		{"an open sheet", sheet, 0, 0, 0, -0.05 * math.Cos(math.Pi/32), 0, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			body := NewBody([]Part{{"far", box(20, 0, 0, 21, 1, 1)}, {"empty", mesh.New()}, {"near", place(c.part)}})
			tire := []*mesh.Mesh{drum(anchor, radius, 2*half, 32)}
			gap, found, err := body.Clearance(Sweep{Tire: tire, Anchor: anchor, Steer: c.steer, Compression: c.up, Droop: c.down})
			if err != nil || !found || gap.Part != "near" {
				t.Fatalf("got %+v, %v, %v", gap, found, err)
			}
			wantNear(t, "the gap", gap.Distance, c.distance, 1e-4)
			if !math.IsNaN(c.turn) {
				wantNear(t, "the steer", gap.Steer, c.turn, 1e-9)
			}
			if !math.IsNaN(c.lift) {
				wantNear(t, "the travel", gap.Travel, c.lift, 1e-9)
			}
			if bounds, _ := place(c.part).Bounds(); apartSq(&bounds, &geom.Box{Min: gap.At, Max: gap.At}) > 1e-18 {
				t.Errorf("%v is not on the part", gap.At)
			}
		})
	}
}

func archedCar(t failer) (*Body, Sweep) {
	anchor := xyz(0.8, 0.35, 1.3)
	body := solidOf(t, carBody(), drum(anchor, 0.45, 1, 64), Difference)
	return NewBody([]Part{{"body", body}}), Sweep{Tire: []*mesh.Mesh{drum(anchor, 0.35, 0.2, 64)}, Anchor: anchor}
}

func TestATireInItsArch(t *testing.T) {
	body, sweep := archedCar(t)
	for _, up := range []float64{0, 0.08, 0.12} {
		sweep.Compression = up
		gap, _, err := body.Clearance(sweep)
		if err != nil {
			t.Fatal(err)
		}
		wantNear(t, "the gap", gap.Distance, 0.1-up, 2e-4)
	}
}

func TestNothingToClear(t *testing.T) {
	cube := box(0, 0, 0, 1, 1, 1)
	_, noBody, _ := NewBody(nil).Clearance(Sweep{Tire: []*mesh.Mesh{cube}})
	_, noTire, _ := NewBody([]Part{{"cube", cube}}).Clearance(Sweep{Tire: []*mesh.Mesh{mesh.New()}})
	if noBody || noTire {
		t.Errorf("found a gap without a body (%v) or a tire (%v)", noBody, noTire)
	}
}

func BenchmarkClearance(b *testing.B) {
	body, sweep := archedCar(b)
	for _, c := range []struct {
		name string
		up   float64
	}{{"clear", 0.05}, {"penetrating", 0.28}} {
		b.Run(c.name, func(b *testing.B) {
			sweep.Steer, sweep.Compression, sweep.Droop = 0.55, c.up, c.up
			for b.Loop() {
				if _, _, err := body.Clearance(sweep); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(maxWork-body.work), "steps/op")
		})
	}
}
