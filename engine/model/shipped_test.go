package model_test

import (
	"io/fs"
	"math"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/asset"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model"
	"github.com/pitlane/pitlane/scenes"
)

// shipped returns the report on a model in scenes/, and the model as a game loads it.
func shipped(t *testing.T, name string) (model.Report, *asset.Model) {
	t.Helper()
	text, err := scenes.FS.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	d, err := model.Read(text)
	if err != nil {
		t.Fatal(err)
	}
	glb, err := d.GLB()
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := asset.ReadModel(glb, nil)
	if err != nil {
		t.Fatal(err)
	}
	return d.Check(), loaded
}

func TestEveryShippedModelCompilesWithoutAWarning(t *testing.T) {
	found := 0
	err := fs.WalkDir(scenes.FS, ".", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".model.json") {
			found++
			t.Run(name, func(t *testing.T) {
				if report, _ := shipped(t, name); len(report.Errors)+len(report.Warnings) > 0 {
					t.Errorf("errors %v, warnings %v", report.Errors, report.Warnings)
				}
			})
		}
		return err
	})
	if err != nil || found == 0 {
		t.Fatalf("found %d models: %v", found, err)
	}
}

func TestTheShippedVehiclesFitTheirChassisAndClearTheirWheels(t *testing.T) {
	for _, want := range []struct {
		name                     string
		chassis                  geom.Vec3
		maxTriangles, headlights int
	}{
		{"car", geom.Vec3{X: 1.9, Y: 1.2, Z: 4.4}, 3000, 2},
		{"van", geom.Vec3{X: 2.8, Y: 3.1, Z: 9}, 3000, 2},
		{"saloon", geom.Vec3{X: 1.8, Y: 1.42, Z: 4.4}, 800, 0},
	} {
		t.Run(want.name, func(t *testing.T) {
			report, loaded := shipped(t, "models/"+want.name+".model.json")
			if report.Triangles > want.maxTriangles {
				t.Errorf("%d triangles, want at most %d", report.Triangles, want.maxTriangles)
			}
			if size := loaded.Bounds.Size(); size.Sub(want.chassis).Len() > 0.01 {
				t.Errorf("it measures %v, want %v", size, want.chassis)
			}
			if len(loaded.Wheels) != 4 || len(report.Clearance) != 4 {
				t.Fatalf("%d wheels and %d gaps, want 4 of each", len(loaded.Wheels), len(report.Clearance))
			}
			for _, wheel := range loaded.Wheels {
				if wheel.Visual == nil || math.Abs(wheel.Anchor.Y-wheel.Radius) > 1e-6 {
					t.Errorf("%s needs visual limits and to stand on the ground: %+v", wheel.Connection, wheel)
				}
			}
			if tightest := report.Clearance[0]; tightest.Gap < 0.02 {
				t.Errorf("the tightest gap is under 2 cm: %+v", tightest)
			}
			headlights := 0
			for _, lamp := range loaded.Lamps {
				if lamp.Position.Z > 0 && lamp.Direction.Z > 0.99 {
					headlights++
				}
			}
			if headlights != want.headlights {
				t.Errorf("%d spots shine ahead from the nose, want %d", headlights, want.headlights)
			}
		})
	}
}
