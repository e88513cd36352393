package asset_test

import (
	"math"
	"os"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/asset"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/testdata/samples"
)

func triangles(parts []render.Part) (count int) {
	for _, part := range parts {
		count += len(part.Mesh.Indices) / 3
	}
	return count
}

func TestAWheelTakesItsDescendantsAndASocketNothing(t *testing.T) {
	f := car(`"pivot":[0,0.5,0],"visual":{"steer_gain":0.5,"steer_max":0.3,"compression":0.1,"droop":0.2},`)
	nodes := strings.Replace(f.members["nodes"], `"translation"`, `"children":[5],"translation"`, 1)
	m := f.set("nodes", strings.TrimSuffix(nodes, "]")+`,{"mesh":0,"translation":[0.25,0,0]},
		{"mesh":0,"name":"wheel_front_left","extras":{"MAKEPAD_socket":true}}]`).read(t)
	wheel := m.Wheels[0]
	same(t, "triangles of the body and two wheels", []int{triangles(m.Body), triangles(wheel.Parts), triangles(m.Wheels[3].Parts)}, []int{2, 2, 1})
	same(t, "the wheel about its anchor", wheel.Parts[0].Mesh.Bounds(), geom.Box{Min: xyz(0, -0.5, 0), Max: xyz(1.25, 0.5, 0)})
	same(t, "bounds", m.Bounds, geom.Box{Min: xyz(-1, 0, -2), Max: xyz(2.25, 1, 2)})
	wheel.Parts = nil
	same(t, "binding", wheel, asset.Wheel{
		Connection: "wheel_front_left", Anchor: xyz(1, 0.5, 2), Radius: 0.5, Width: 0.2,
		Visual: &asset.Visual{SteerGain: 0.5, SteerMax: 0.3, Compression: 0.1, Droop: 0.2},
	})
}

func TestPose(t *testing.T) {
	limits := &asset.Visual{SteerGain: 0.5, SteerMax: 0.3, Compression: 0.1, Droop: 0.2}
	for _, c := range []struct {
		corner                     string
		visual                     *asset.Visual
		steer, travel, shown, lift float64
	}{
		{"front_left", nil, 1, 2, 1, 2},
		{"front_right", limits, 0.4, 0.05, 0.2, 0.05},
		{"front_left", limits, 1, 1, 0.3, 0.1},
		{"front_left", limits, -1, -1, -0.3, -0.2},
		{"rear_left", limits, 1, 1, 0, 0.1},
	} {
		wheel := asset.Wheel{Connection: "wheel_" + c.corner, Anchor: xyz(1, 2, 3), Visual: c.visual}
		pose := wheel.Pose(c.steer, c.travel, math.Pi/2)
		same(t, "position", pose.Position, xyz(1, 2+c.lift, 3))
		// A quarter turn brings the top of the tire to the front, and the driver's right is −X.
		same(t, "heading", pose.Rotation.Rotate(xyz(0, 1, 0)), xyz(-math.Sin(c.shown), 0, math.Cos(c.shown)))
	}
}

func TestOnlyAVehicleThatIsMostlyInsideOutShowsBothSides(t *testing.T) {
	const outward, inward = `{"mesh":1}`, `{"mesh":2,"scale":[1.1,1.1,1.1]}`
	for name, c := range map[string]struct {
		file  *fixture
		nodes string
		want  bool
	}{
		"a sound car":         {car(""), outward, false},
		"an inside-out car":   {car(""), inward, true},
		"a car with outlines": {car(""), outward + "," + inward, false},
		"a room":              {triangle(), inward, false},
	} {
		f := c.file.accessor("VEC3", 4, []float32{3: 1, 7: 1, 11: 1}, "").
			accessor("SCALAR", 12, []uint8{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}, "").accessor("SCALAR", 12, []uint8{0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2}, "").
			set("meshes", `[{"primitives":[{"attributes":{"POSITION":0}}]},{"primitives":[{"attributes":{"POSITION":1},"indices":2}]},
				{"primitives":[{"attributes":{"POSITION":1},"indices":3}]}]`)
		f.set("nodes", "["+c.nodes+","+f.members["nodes"][1:])
		same(t, name, f.read(t).Body[0].Surface.DoubleSided, c.want)
	}
}

// roundTrip compiles a model source, reads the GLB, and compares that with the source's own report.
func roundTrip(t *testing.T, source []byte) *asset.Model {
	t.Helper()
	document := must(model.Read(source))
	report, m := document.Check(), must(asset.ReadModel(must(document.GLB()), nil))
	count := triangles(m.Body)
	for _, wheel := range m.Wheels {
		count += triangles(wheel.Parts)
		box := wheel.Parts[0].Mesh.Bounds()
		for _, part := range wheel.Parts {
			checkDrawable(t, part.Mesh)
			box = box.Union(part.Mesh.Bounds())
		}
		if math.Abs(box.Max.Y/wheel.Radius-1) > 0.05 || math.Abs(box.Center().Z) > 0.02 {
			t.Errorf("%s has the radius %g, but its parts fill %v", wheel.Connection, wheel.Radius, box)
		}
	}
	for _, part := range m.Body {
		checkDrawable(t, part.Mesh)
	}
	same(t, "triangles, wheels and lights", []int{count, len(m.Wheels), len(m.Lamps)}, []int{report.Triangles, report.Wheels, report.Lights})
	draft := must(asset.ReadModel(must(document.DraftGLB()), nil))
	same(t, "the draft's body", triangles(draft.Body), count)
	same(t, "the draft's bounds", draft.Bounds, m.Bounds)
	return m
}

func TestACompiledModelReadsBack(t *testing.T) {
	m := roundTrip(t, must(os.ReadFile("../model/testdata/hatchback.json")))
	if len(m.Wheels) != 4 || m.Lamps[0].Direction.Z < 0.9 || m.Body[0].Surface.DoubleSided {
		t.Errorf("got %d wheels, a lamp aimed at %v, and the surface %+v", len(m.Wheels), m.Lamps[0].Direction, m.Body[0].Surface)
	}
}

func TestATruckFromAnotherExporter(t *testing.T) {
	file := samples.Read(t, "models/kenney/vehicle-truck-red.glb")
	same(t, "dependencies", asset.Dependencies(file), []string{"Textures/colormap.png"})
	m := must(asset.ReadModel(file, func(uri string) ([]byte, error) { return samples.Read(t, "models/kenney/"+uri), nil }))
	same(t, "parts, nodes and wheels", []int{len(m.Body), len(m.Nodes), len(m.Wheels)}, []int{1, 6, 0})
	same(t, "sharp texels", m.Body[0].Surface.BaseColorMap.Texture.Nearest, true)
	checkDrawable(t, m.Body[0].Mesh)
}

func TestASaloonThatIsWoundInsideOut(t *testing.T) {
	m := roundTrip(t, samples.Read(t, "models/upstream/astra_saloon.json"))
	for _, part := range m.Body {
		same(t, "two-sided", part.Surface.DoubleSided, true)
	}
}
