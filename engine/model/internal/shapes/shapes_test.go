package shapes

import (
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/pitlane/pitlane/engine/model/internal/mesh"
	mt "github.com/pitlane/pitlane/engine/model/internal/meshtest"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still choose another
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

type (
	ids = []mesh.ID
	uv  = mesh.UV
)

func try(t mt.T, operation string) (*mesh.Mesh, error) {
	name, f := mt.Operation(t, operation)
	build := Ops[name](f)
	if err := f.Done(); err != nil {
		return nil, err
	}
	return build()
}

func made(t mt.T, operation string) *mesh.Mesh {
	t.Helper()
	m, err := try(t, operation)
	if err != nil {
		t.Fatalf("%s: %v", operation, err)
	}
	mt.WantValid(t, m)
	return m
}

// wantOutwardNormals checks that every stored normal is on the front of its face.
func wantOutwardNormals(t mt.T, m *mesh.Mesh) {
	t.Helper()
	for _, face := range m.Faces {
		for _, corner := range face.Corners {
			if corner.HasNormal() && corner.Normal.Dot(m.FaceNormal(face)) <= 0 {
				t.Fatalf("corner %d has normal %v on a face with %v", corner.ID, corner.Normal, m.FaceNormal(face))
			}
		}
	}
}

const (
	square   = `[[0,0],[2,0],[2,2],[0,2]]`
	ell      = `[[0,0],[0,2],[1,2],[1,1],[2,1],[2,0]]` // clockwise, of area 3
	lowRing  = `[[0,0,0],[2,0,0],[2,1,0],[0,1,0]]`
	highRing = `[[0,0,3],[2,0,3],[2,1,3],[0,1,3]]`
)

func TestClosedShapesAreOutwardManifoldsOfTheRightVolume(t *testing.T) {
	const pi = math.Pi
	ngon := func(n float64) float64 { return n / 2 * math.Sin(2*pi/n) }
	for _, c := range []struct {
		operation         string
		volume, tolerance float64
	}{
		{`cube "size":[1,2,3]`, 6, 0},
		{`cylinder "radius":2,"height":3,"segments":7`, 12 * ngon(7), 0},
		{`sphere "radius":1,"segments":4,"rings":2`, 4.0 / 3, 0},
		{`sphere "radius":2,"segments":128,"rings":128`, 32 * pi / 3, 1e-3},
		{`loft "profiles":[` + lowRing + `,` + highRing + `],"closed":true,"caps":true,"material":0`, 6, 0},
		{`loft "profiles":[` + highRing + `,` + lowRing + `],"closed":true,"caps":true,"material":0`, 6, 0},
		{`lathe "profile":[[1,0],[1,2]],"axis":0,"segments":5,"caps":true,"material":0`, 2 * ngon(5), 0},
		{`lathe "profile":[[0,0],[1,1],[1,2]],"axis":1,"segments":5,"caps":true,"material":0`, 4 * ngon(5) / 3, 0},
		{`lathe "profile":[[0,0],[1,1],[0,3]],"axis":2,"segments":5,"caps":false,"material":0`, ngon(5), 0},
		{`sweep "profile":` + square + `,"path":[[0,0,0],[1,2,2],[2,4,4]],"caps":true,"material":0`, 24, 0},
		{`sweep "profile":` + ell + `,"path":[[0,0,0],[0,2,0]],"caps":true,"material":0`, 6, 0},
		{`cone "radius":1,"height":3`, ngon(24), 0},
		{`cone "radius":0,"top_radius":1,"height":3,"segments":3`, ngon(3), 0},
		{`cone "radius":2,"top_radius":1,"height":3`, 7 * ngon(24), 0},
		{`cone "radius":1,"top_radius":1,"height":3`, 3 * ngon(24), 0},
		{`torus "radius":2,"tube":0.5`, 2 * ngon(32) * 2 * 0.25 * ngon(12), 0},
		{`box "size":[1,2,3]`, 6, 0},
		{`box "size":[2,3,4],"radius":0.5,"segments":16`, 6 + 22*0.5 + 6*pi*0.25 + pi/6, 1e-3},
		{`box "size":[2,2,2],"radius":9,"segments":16`, 4 * pi / 3, 1e-2},
		{`box "size":[2,2,5],"radius":1,"segments":16`, 3*pi + 4*pi/3, 1e-2},
		{`capsule "radius":1,"height":5,"segments":128,"rings":64`, 3*pi + 4*pi/3, 1e-3},
		{`capsule "radius":1,"height":2,"segments":4,"rings":1`, 4.0 / 3, 0},
		{`wedge "size":[1,2,3]`, 3, 0},
		{`extrusion "profile":` + ell + `,"depth":2,"axis":0`, 6, 0},
		{`extrusion "profile":[[0,0],[2,0],[2,0],[0,2],[0,0]],"depth":2,"axis":1`, 4, 0},
		{`extrusion "profile":` + square + `,"depth":1,"corner_radius":9,"corner_segments":8`, ngon(32), 0},
		{`extrusion "profile":` + ell + `,"depth":1,"corner_radius":0.2,"corner_segments":1`, 3 - 4*0.02, 0},
		{`extrusion "profile":` + square + `,"depth":1,"bevel":9,"bevel_segments":1`, 7.0 / 3, 0},
		{`tube "path":[[0,0,0],[0,0,3]],"radius":1`, 3 * ngon(12), 0},
		{`tube "path":[[0,0,0],[0,0,3],[3,0,3],[3,3,3],[4,5,5]],"radius":0.5`, 3 * ngon(12), 0},
	} {
		t.Run(c.operation, func(t *testing.T) {
			m := made(t, c.operation)
			mt.WantSolid(t, m, c.volume, c.tolerance)
			wantOutwardNormals(t, m)
		})
	}
}

func TestRoundedShapesAreSolidWhateverTheirProportions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		length := func() float64 {
			return rapid.SampledFrom([]float64{0.001, 0.05, 0.1, 0.15, 0.3, 0.5, 1, 2, 40}).Draw(t, "length")
		}
		maybe := func() float64 { return length() * float64(rapid.IntRange(0, 1).Draw(t, "given")) }
		count := func(least int) int { return rapid.IntRange(least, 9).Draw(t, "count") }
		var star []string
		for i, n := 0, count(3); i < n; i++ {
			sin, cos := turn(float64(i), n)
			radius := float64(count(1)) / 4
			star = append(star, fmt.Sprintf("[%g,%g]", radius*cos, radius*sin))
		}
		radius := length()
		for _, operation := range []string{
			fmt.Sprintf(`box "size":[%g,%g,%g],"radius":%g,"segments":%d`, length(), length(), length(), maybe(), count(1)),
			fmt.Sprintf(`capsule "radius":%g,"height":%g,"segments":%d,"rings":%d`, radius, 2*radius+maybe(), count(3), count(1)),
			fmt.Sprintf(`extrusion "profile":[%s],"depth":%g,"axis":%d,"corner_radius":%g,"corner_segments":%d,"bevel":%g,"bevel_segments":%d`,
				strings.Join(star, ","), length(), count(0)%3, maybe(), count(1), maybe(), count(1)),
		} {
			m := made(t, operation)
			if !m.Topology().ClosedManifold() || m.Volume() <= 0 {
				t.Fatalf("%s: %+v, volume %g", operation, m.Topology(), m.Volume())
			}
			wantOutwardNormals(t, m)
		}
	})
}

func TestCubeAndPlane(t *testing.T) {
	m := made(t, `cube "size":[2,4,6]`)
	for i, vertices := range []ids{{1, 4, 3, 2}, {5, 6, 7, 8}, {1, 2, 6, 5}, {4, 8, 7, 3}, {1, 5, 8, 4}, {2, 3, 7, 6}} {
		mt.WantFace(t, m, mesh.ID(9+5*i), vertices, uv{0, 0}, uv{1, 0}, uv{1, 1}, uv{0, 1})
	}
	mt.WantNear(t, mt.At(t, m, 2), 1, -2, -3)
	mt.WantNear(t, mt.At(t, m, 8), -1, 2, 3)

	m = made(t, `plane "size":[2,4]`)
	mt.WantFace(t, m, 5, ids{1, 2, 3, 4}, uv{0, 0}, uv{0, 1}, uv{1, 1}, uv{1, 0})
	mt.WantNear(t, mt.At(t, m, 2), -1, 0, 2)
	mt.WantNear(t, m.FaceNormal(m.Faces[0]), 0, 1, 0)
}

func TestCylinder(t *testing.T) {
	m := made(t, `cylinder "radius":2,"height":2,"segments":16`)
	if faces := mt.FaceIDs(m); len(m.Vertices) != 32 || !slices.Equal(faces[:5], ids{33, 50, 67, 72, 77}) || faces[17] != 142 {
		t.Errorf("faces %v", faces)
	}
	m = made(t, `cylinder "radius":2,"height":2,"segments":4`)
	mt.WantNear(t, mt.At(t, m, 2), 0, -1, 2)
	mt.WantFace(t, m, 9, ids{1, 2, 3, 4}, uv{1, 0.5}, uv{0.5, 1})
	mt.WantFace(t, m, 14, ids{8, 7, 6, 5}, uv{0.5, 0})
	mt.WantFace(t, m, 34, ids{4, 8, 5, 1}, uv{0.75, 1}, uv{0.75, 0}, uv{1, 0}, uv{1, 1})
	mt.WantNear(t, mt.Face(t, m, 34).Corners[0].Normal, 0, 0, -1)
	flat := made(t, `cylinder "radius":2,"height":2,"segments":4,"smooth":false`)
	if m.Faces[0].Corners[0].HasNormal() || flat.Faces[2].Corners[0].HasNormal() {
		t.Error("a cap or a flat side stores a normal")
	}
}

func TestSphere(t *testing.T) {
	m := made(t, `sphere "radius":2,"segments":12,"rings":6`)
	if faces := mt.FaceIDs(m); len(m.Vertices) != 62 || !slices.Equal(faces[:7], ids{63, 67, 72, 77, 82, 87, 91}) || faces[71] != 395 {
		t.Errorf("faces %v", faces)
	}
	mt.WantNear(t, mt.At(t, m, 1), 0, 2, 0)
	mt.WantNear(t, mt.At(t, m, 5), 0, math.Sqrt(3), 1)
	mt.WantFace(t, m, 63, ids{1, 3, 2}, uv{0.5 / 12, 0}, uv{1.0 / 12, 1.0 / 6}, uv{0, 1.0 / 6})
	mt.WantFace(t, m, 67, ids{2, 3, 15, 14})
	mt.WantFace(t, m, 395, ids{61, 50, 62}, uv{11.0 / 12, 5.0 / 6}, uv{1, 5.0 / 6}, uv{11.5 / 12, 1})
	mt.WantNear(t, mt.Face(t, m, 67).Corners[0].Normal, 0.5, math.Sqrt(3)/2, 0)
}

func TestPolygonMesh(t *testing.T) {
	m := made(t, `polygon_mesh "positions":`+lowRing+`,"polygons":[{"vertices":[2,1,0]},{"vertices":[0,2,3],"uvs":[[1,2],[3,4],[5,6]],"material":7}]`)
	mt.WantFace(t, m, 5, ids{3, 2, 1}, uv{}, uv{}, uv{})
	mt.WantFace(t, m, 9, ids{1, 3, 4}, uv{1, 2}, uv{3, 4}, uv{5, 6})
	if m.Faces[0].Material != 0 || m.Faces[1].Material != 7 {
		t.Errorf("faces %v", m.Faces)
	}
}

func TestLofts(t *testing.T) {
	m := made(t, `loft "profiles":[`+lowRing+`,`+highRing+`],"closed":true,"caps":true,"material":2`)
	mt.WantFace(t, m, 24, ids{4, 1, 5, 8}, uv{0.75, 0}, uv{1, 0}, uv{1, 1}, uv{0.75, 1})
	mt.WantFace(t, m, 29, ids{4, 3, 2, 1})
	mt.WantFace(t, m, 34, ids{5, 6, 7, 8}, uv{0, 0}, uv{2, 0}, uv{2, 1}, uv{0, 1})

	// Only a solid turns itself outward.
	mt.WantFace(t, made(t, `loft "profiles":[`+highRing+`,`+lowRing+`],"closed":true,"caps":true,"material":0`), 9, ids{5, 6, 2, 1})
	mt.WantFace(t, made(t, `loft "profiles":[`+highRing+`,`+lowRing+`],"closed":true,"caps":false,"material":0`), 9, ids{1, 2, 6, 5})

	m = made(t, `quad_strip "a":`+lowRing+`,"b":`+highRing+`,"closed":false,"material":2`)
	mt.WantFace(t, m, 19, ids{3, 4, 8, 7}, uv{2.0 / 3, 0}, uv{1, 0})
	if len(m.Faces) != 3 || m.Faces[0].Material != 2 {
		t.Errorf("faces %v", m.Faces)
	}

	m = made(t, `lathe "profile":[[0,0],[2,1]],"axis":1,"segments":4,"caps":true,"material":0`)
	mt.WantNear(t, mt.At(t, m, 2), 0, 1, 2)
	mt.WantNear(t, mt.At(t, m, 3), 2, 1, 0)
	mt.WantFace(t, m, 6, ids{1, 3, 2})
	mt.WantFace(t, m, 22, ids{2, 3, 4, 5})

	// T = +Z, so N = Z × X = +Y and T × N = −X.
	m = made(t, `sweep "profile":`+square+`,"path":[[0,0,0],[0,0,1]],"caps":false,"material":0`)
	mt.WantNear(t, mt.At(t, m, 2), 0, 2, 0)
	mt.WantNear(t, mt.At(t, m, 8), -2, 0, 1)
}

func TestConeAndTorus(t *testing.T) {
	m := made(t, `cone "radius":1,"height":2,"segments":4,"material":3`)
	mt.WantNear(t, mt.At(t, m, 1), 0, -1, 1)
	mt.WantNear(t, mt.At(t, m, 2), 1, -1, 0)
	mt.WantFace(t, m, 6, ids{1, 2, 5}, uv{0, 0}, uv{math.Pi / 2, 0}, uv{math.Pi / 4, math.Sqrt(5)})
	mt.WantFace(t, m, 22, ids{4, 3, 2, 1})
	mt.WantNear(t, m.Faces[0].Corners[0].Normal, 0, 1/math.Sqrt(5), 2/math.Sqrt(5))
	if mt.Face(t, m, 22).Material != 3 {
		t.Error("the cap lost its material")
	}

	m = made(t, `torus "radius":3,"tube":1,"segments":4,"sides":4`)
	mt.WantNear(t, mt.At(t, m, 1), 0, 0, 4)
	mt.WantNear(t, mt.At(t, m, 2), 0, 1, 3)
	mt.WantNear(t, mt.At(t, m, 5), 4, 0, 0)
	mt.WantFace(t, m, 22, ids{2, 6, 7, 3}, uv{0, math.Pi / 2}, uv{1.5 * math.Pi, math.Pi / 2})
}

func TestShapesLieWhereTheyAreSaidTo(t *testing.T) {
	const triangle = `extrusion "profile":[[0,0],[1,0],[0,2]],"depth":6`
	for operation, want := range map[string][6]float64{
		`box "size":[2,4,6],"radius":0.3`:     {-1, -2, -3, 1, 2, 3},
		`capsule "radius":1,"height":6`:       {-1, -3, -1, 1, 3, 1},
		triangle:                              {0, 0, -3, 1, 2, 3},
		triangle + `,"axis":0`:                {-3, 0, 0, 3, 2, 1},
		triangle + `,"axis":1,"center":false`: {0, 0, 0, 1, 6, 2},
	} {
		bounds, _ := made(t, operation).Bounds()
		mt.WantNear(t, bounds.Min, want[0], want[1], want[2])
		mt.WantNear(t, bounds.Max, want[3], want[4], want[5])
	}
	for _, vertex := range made(t, `wedge "size":[2,2,2]`).Vertices {
		if p := vertex.Position; p.Y > 0 && p.Z > 0 {
			t.Errorf("the wedge is high at %v", p)
		}
	}
	const rounded = `extrusion "profile":` + square + `,"depth":2,"corner_radius":0.5,"bevel":`
	if made(t, rounded+"0.35").Digest() != made(t, rounded+"0.45").Digest() {
		t.Error("the bevel is not capped at 0.7 of the corner radius")
	}
	if open := made(t, `tube "path":[[0,0,0],[0,0,3]],"radius":1,"caps":false`).Topology(); open.BoundaryEdges != 24 {
		t.Errorf("an open tube is %+v", open)
	}
}

func TestAStraightRunOfTubeIsShadedStraightUpToASharpBend(t *testing.T) {
	for _, face := range made(t, `tube "path":[[0,0,0],[0,0,3],[3,0,3]],"radius":1`).Faces[:12] {
		n := face.Corners[0].Normal
		mt.WantNear(t, face.Corners[3].Normal, n.X, n.Y, 0)
	}
}

func repeat(item string, count int) string {
	return "[" + strings.Repeat(item+",", count-1) + item + "]"
}

func TestRefusals(t *testing.T) {
	var gear []string
	for i := range 512 {
		sin, cos := turn(float64(i), 512)
		gear = append(gear, fmt.Sprintf("[%g,%g]", cos*float64(9+i%2), sin*float64(9+i%2)))
	}
	teeth := `extrusion "profile":[` + strings.Join(gear, ",") + `],"depth":1,"corner_radius":0.001,`
	const (
		polygons = `polygon_mesh "positions":` + lowRing + `,"polygons":`
		spun     = `lathe "axis":1,"segments":8,"caps":true,"material":0,"profile":`
		swept    = `sweep "profile":` + square + `,"caps":true,"material":0,"path":`
		lofting  = `loft "material":0,"profiles":`
	)
	for _, c := range [][2]string{
		{`cube "size":[1,0,1]`, "invalid size[1]: must be above 0"},
		{`cube "size":[1,1,1e39]`, "invalid size: …32-bit float"},
		{`cube "size":[1,1,1],"material":1`, "invalid material: is not a known field"},
		{`plane "size":[1,1,1]`, "invalid size: must be a list of 2"},
		{`cylinder "radius":1,"height":1`, "invalid segments: is required"},
		{`sphere "radius":1,"segments":3,"rings":1`, "invalid rings: …from 2 to 128"},
		{polygons + `[{"vertices":[0,1,4]}]`, "unknown_element polygons[0].vertices[2]: there is no position 4"},
		{polygons + `[{"vertices":["0",1,2]}]`, "invalid polygons[0].vertices[0]: must be an integer"},
		{polygons + `[{"vertices":[0,1,2]},{"vertices":[0,1]}]`, "invalid_face polygons[1]: …fewer than 3"},
		{polygons + `[{"vertices":[0,1,2],"uvs":[[0,0]]}]`, "invalid polygons[0].uvs: must be a list of 3"},
		{polygons + `[{"vertices":` + repeat("0", 4097) + `}]`, "over_budget polygons[0].vertices: …4096"},
		{polygons + repeat(`{"vertices":`+repeat("0", 4096)+`}`, 49), "over_budget polygons[48]: …200000 corners"},
		{polygons + repeat("0", 50_001), "over_budget polygons: …50000"},
		{`polygon_mesh "polygons":[],"positions":` + repeat("0", 100_001), "over_budget positions: …100000"},
		{lofting + `[` + lowRing + `,` + highRing + `],"closed":false,"caps":true`, "invalid caps: needs closed"},
		{lofting + `[` + lowRing + `,[[0,0,0],[1,1,1]]],"closed":false,"caps":false`, "invalid profiles[1]: must have 4 points"},
		{lofting + `[` + lowRing + `,` + lowRing + `],"closed":true,"caps":true`, "invalid_face profiles: face 9 …zero length"},
		{`quad_strip "a":[[0,0,0],[1,0,0]],"b":[[0,1,0],[1,1,0]],"closed":true,"material":0`, "invalid a: …at least 3 points"},
		{spun + `[[1,0],[0,1],[1,2]]`, "invalid profile[1]: …only at an end"},
		{spun + `[[-1,0],[1,1]]`, "invalid profile[0]: …0 or more"},
		{spun + `[[0,0],[0,1]]`, "invalid profile: …above 0"},
		{swept + `[[0,0,0],[0,0,2],[0,0,1]]`, "invalid path[1]: the path doubles back"},
		{swept + `[[0,0,0],[0,0,0]]`, "invalid path[1]: must differ"},
		{`tube "radius":1,"path":[[0,0,0],[0,0,2],[0,0,0]]`, "invalid path[1]: the path doubles back"},
		{`cone "radius":0,"height":1`, "invalid radius: must be above 0 when"},
		{`torus "radius":1,"tube":1`, "invalid tube: must be less than radius"},
		{`capsule "radius":1,"height":1.9`, "invalid height: …twice the radius"},
		{`box "size":[1,1,1],"radius":-1`, "invalid radius: must be 0 or more"},
		{`extrusion "profile":[[0,0],[3,1],[3,0],[0,2]],"depth":1`, "invalid_face profile: the outline crosses itself"},
		{`extrusion "profile":[[1,1],[1,1],[1,1]],"depth":1`, "invalid_face profile: …fewer than 3"},
		{teeth + `"corner_segments":32`, "over_budget corner_segments: …4096"},
		{teeth + `"bevel":1,"bevel_segments":16`, "over_budget bevel_segments: …50000"},
	} {
		_, err := try(t, c[0])
		mt.WantRefusal(t, err, c[1])
	}
}
