package edits

import (
	"math"
	"slices"
	"testing"

	"github.com/pitlane/pitlane/engine/model/internal/mesh"
	mt "github.com/pitlane/pitlane/engine/model/internal/meshtest"
	"github.com/pitlane/pitlane/engine/model/internal/shapes"
)

type (
	ids = []mesh.ID
	uv  = mesh.UV
)

const (
	cube     = `cube "size":[2,2,2]`
	plane    = `plane "size":[2,2]`
	drum     = `cylinder "radius":1,"height":2,"segments":4`
	allEight = `"vertices":["1","2","3","4","5","6","7","8"]`
	faceted  = `normals "smooth":false,"angle":0`
	// grid is four unit squares, 10, 15, 20 and 25, that face +Z round vertex 5.
	grid = `loft "profiles":[[[0,0,0],[1,0,0],[2,0,0]],[[0,1,0],[1,1,0],[2,1,0]],[[0,2,0],[1,2,0],[2,2,0]]],` +
		`"closed":false,"caps":false,"material":0`
	ell = `extrusion "profile":[[0,0],[2,0],[2,1],[1,1],[1,2],[0,2]],"depth":1`
	fin = `polygon_mesh "positions":[[0,0,0],[1,0,0],[0,1,0],[0,-1,0],[0,0,1]],` +
		`"polygons":[{"vertices":[0,1,2]},{"vertices":[1,0,3]},{"vertices":[0,1,4]}]`
)

func try(t mt.T, m *mesh.Mesh, operation string) (Result, error) {
	name, f := mt.Operation(t, operation)
	chosen, edit := Ops[name].ReadElements(f), Ops[name].Read(f)
	if err := f.Done(); err != nil {
		return Result{}, err
	}
	return edit(m, chosen)
}

// made builds a shape and edits it.
func made(t mt.T, shape string, operations ...string) *mesh.Mesh {
	t.Helper()
	name, f := mt.Operation(t, shape)
	m, err := shapes.Ops[name](f)()
	if err != nil {
		t.Fatalf("%s: %v", shape, err)
	}
	for _, operation := range operations {
		result, err := try(t, m, operation)
		if err != nil {
			t.Fatalf("%s: %v", operation, err)
		}
		m = result.Mesh
		mt.WantValid(t, m)
	}
	return m
}

func TestTransform(t *testing.T) {
	m := made(t, drum, `transform `+allEight+`,"matrix":[[1,0,0,5],[1,1,0,0],[0,0,1,0],[0,0,0,1]]`)
	mt.WantNear(t, mt.At(t, m, 1), 6, 0, 0)
	mt.WantNear(t, mt.Face(t, m, 19).Corners[0].Normal, 1, 0, 0) // a shear along Y leaves upright sides as they are

	const reflect = `,"matrix":[[-1,0,0,0],[0,1,0,0],[0,0,1,0],[0,0,0,1]]`
	m = made(t, drum, `transform `+allEight+reflect)
	mt.WantSolid(t, m, 4, 0)
	mt.WantNear(t, mt.Face(t, m, 19).Corners[3].Normal, -1, 0, 0)

	m = made(t, cube, faceted, `transform "vertices":["5","6","7","8"],"matrix":[[1,0,0,0],[0,1,0,0],[0,0,-1,3],[0,0,0,1]]`)
	mt.WantFace(t, m, 14, ids{5, 6, 7, 8})
	mt.WantNear(t, mt.Face(t, m, 9).Corners[0].Normal, 0, 0, -1)
	mt.WantNear(t, mt.Face(t, m, 19).Corners[0].Normal, 0, 0, 0)
}

func TestAnEmptyListChangesNothing(t *testing.T) {
	for _, operation := range []string{
		`transform "vertices":[],"matrix":[[0,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,1]]`, `weld "vertices":[],"distance":9`,
		`delete_faces "faces":[]`, `flip_faces "faces":[]`, `extrude_region "faces":[],"offset":[1,1,1]`,
		`bevel_edges "edges":[],"width":1`, `array "count":1,"offset":[1,0,0]`,
	} {
		if made(t, cube, operation).Digest() != made(t, cube).Digest() {
			t.Errorf("%s changed the cube", operation)
		}
	}
}

func TestMirrorAndArray(t *testing.T) {
	m := made(t, drum, `mirror "axis":0,"offset":3`)
	mt.WantSolid(t, m, 8, 0)
	mt.WantNear(t, mt.At(t, m, 39), 5, -1, 0)
	mt.WantFace(t, m, 47, ids{42, 41, 40, 39})
	mt.WantNear(t, mt.Face(t, m, 57).Corners[3].Normal, -1, 0, 0)

	m = made(t, cube, `array "count":3,"offset":[0,5,0]`)
	mt.WantSolid(t, m, 24, 0)
	mt.WantNear(t, mt.At(t, m, 77), -1, 9, -1)
}

func TestWeld(t *testing.T) {
	m := made(t, cube, `delete_faces "faces":["34"]`, `mirror "axis":0,"offset":1`, faceted,
		`weld "vertices":["45","44","41","40","2","3","6","7"],"distance":0`)
	mt.WantSolid(t, m, 16, 0)
	mt.WantFace(t, m, 47, ids{2, 3, 42, 39})
	if mt.Face(t, m, 47).Corners[0].HasNormal() || !mt.Face(t, m, 9).Corners[0].HasNormal() {
		t.Error("only changed faces should lose their normals")
	}

	// 2 merges into 1. 3 is in range of 2 alone, which is not kept.
	m = made(t, grid, `weld "vertices":["3","2","1"],"distance":1`)
	mt.WantFace(t, m, 10, ids{1, 5, 4})
	mt.WantFace(t, m, 15, ids{1, 3, 6, 5})
	mt.WantNear(t, mt.At(t, m, 1), 0, 0, 0)

	for _, vertices := range []string{`["1","3"]`, `["2","4"]`, `["1","2","3"]`} {
		if m = made(t, plane, `weld "distance":3,"vertices":`+vertices); len(m.Faces) != 0 {
			t.Errorf("welding %s left %v", vertices, m.Faces)
		}
	}
}

func TestExtrude(t *testing.T) {
	base := made(t, cube, `assign_material "faces":["24","24"],"material":4`)
	result, _ := try(t, base, `extrude "face":"24","offset":[0,3,0]`)
	m := result.Mesh
	mt.WantSolid(t, m, 20, 0)
	mt.WantFace(t, m, 24, ids{39, 40, 41, 42}, uv{0, 0}, uv{1, 0})
	mt.WantFace(t, m, 43, ids{4, 8, 40, 39}, uv{0, 0}, uv{2, 0}, uv{2, 3}, uv{0, 3})
	if mt.Face(t, m, 58).Material != 4 || !slices.Equal(result.Faces, ids{24, 43, 48, 53, 58}) || !slices.Equal(result.Vertices, ids{39, 40, 41, 42}) {
		t.Errorf("the result names %v and %v", result.Faces, result.Vertices)
	}
}

func TestInset(t *testing.T) {
	m := made(t, plane, `inset "face":"5","distance":0.5`)
	mt.WantFace(t, m, 5, ids{10, 11, 12, 13}, uv{0.25, 0.25}, uv{0.25, 0.75}, uv{0.75, 0.75}, uv{0.75, 0.25})
	mt.WantFace(t, m, 14, ids{1, 2, 11, 10}, uv{0, 0}, uv{0, 1}, uv{0.25, 0.75}, uv{0.25, 0.25})
	mt.WantNear(t, mt.At(t, m, 10), -0.5, 0, -0.5)
	mt.WantSolid(t, made(t, cube, `inset "face":"24","distance":0.5`, `extrude "face":"24","offset":[0,-1,0]`), 7, 0)
}

func TestExtrudeRegion(t *testing.T) {
	m := made(t, grid, `extrude_region "faces":["10","15","20","25"],"offset":[0,0,2]`)
	mt.WantNear(t, mt.At(t, m, 5), 1, 1, 2)
	if topology := m.Topology(); len(m.Faces) != 12 || len(m.Vertices) != 17 || topology.BoundaryEdges != 8 || !topology.Oriented {
		t.Errorf("%d faces, %d vertices, %+v", len(m.Faces), len(m.Vertices), topology)
	}
	mt.WantSolid(t, made(t, cube, `extrude_region "faces":["24","34"],"offset":[1,1,0]`), 16, 0)
	if m = made(t, grid, `extrude_region "faces":["10","25"],"offset":[0,0,1]`); m.Topology().NonManifoldEdges > 0 {
		t.Error("patches that touch at a point share a wall's edge")
	}
}

func TestSolidify(t *testing.T) {
	m := made(t, grid, `solidify "thickness":0.25`)
	mt.WantSolid(t, m, 1, 0)
	mt.WantNear(t, mt.At(t, m, 30), 0, 0, 0.25)
	mt.WantSolid(t, made(t, cube, `solidify "thickness":1`), math.Pow(2+2/math.Sqrt(3), 3)-8, 0)
}

func TestBevelEdges(t *testing.T) {
	m := made(t, cube, `bevel_edges "edges":[["7","8"]],"width":0.5`)
	mt.WantSolid(t, m, 7.75, 0)
	mt.WantFace(t, m, 14, ids{5, 6, 40, 39}, uv{0, 0}, uv{1, 0}, uv{1, 0.75}, uv{0, 0.75})
	mt.WantSolid(t, made(t, cube, `bevel_edges "edges":[["7","8"],["1","2"]],"width":0.5`), 7.5, 0)
	mt.WantSolid(t, made(t, cube, `bevel_edges "edges":[["7","8"],["1","4"],["2","6"]],"width":0.5`), 7.25, 0)
}

func TestSubdivide(t *testing.T) {
	m := made(t, cube, `subdivide "levels":1`)
	mt.WantNear(t, mt.At(t, m, 7), 5.0/9, 5.0/9, 5.0/9)
	mt.WantNear(t, mt.At(t, m, 39), -0.75, 0, -0.75)
	mt.WantFace(t, m, 57, ids{1, 39, 51, 42}, uv{0, 0}, uv{0.5, 0}, uv{0.5, 0.5}, uv{0, 0.5})
	if m = made(t, cube, `subdivide "levels":3`); len(m.Faces) != 384 || !m.Topology().ClosedManifold() || m.Volume() < 2.6 {
		t.Errorf("%d faces of volume %g", len(m.Faces), m.Volume())
	}

	sheet := made(t, plane)
	sheet.Vertices[0].Painted, sheet.Vertices[0].Color = true, [4]float64{0, 0, 1, 1}
	result, _ := try(t, sheet, `subdivide "levels":1`)
	mt.WantNear(t, mt.At(t, result.Mesh, 1), -0.75, 0, -0.75)
	mt.WantNear(t, mt.At(t, result.Mesh, 10), -1, 0, 0)
	if got := result.Mesh.Vertices[4].Tint(); got != [4]float64{0.5, 0.5, 1, 1} {
		t.Errorf("the middle of an edge is coloured %v", got)
	}
}

func TestNormals(t *testing.T) {
	third, half := 1/math.Sqrt(3), math.Sqrt(0.5)
	mt.WantNear(t, made(t, cube, `normals "smooth":true,"angle":1.5707963267948966`).Faces[0].Corners[0].Normal, -third, -third, -third)
	mt.WantNear(t, made(t, cube, `normals "smooth":true,"angle":1.5`).Faces[0].Corners[0].Normal, 0, 0, -1)
	mt.WantNear(t, made(t, drum, `normals "smooth":false,"angle":3`).Faces[2].Corners[0].Normal, half, 0, half)
	mt.WantNear(t, made(t, `cylinder "radius":1,"height":9,"segments":8,"smooth":false`, `normals "smooth":true,"angle":1`).Faces[2].Corners[0].Normal, 1, 0, 0)
	mt.WantNear(t, made(t, fin, `normals "smooth":true,"angle":3`).Faces[0].Corners[0].Normal, 0, 0, 1)
}

func TestFaceAndCornerEdits(t *testing.T) {
	m := made(t, cube, `uv "corner":"10","uv":[3,4]`, `corner_normal "corner":"10","normal":[0,2,0]`, `flip_faces "faces":["9"]`)
	mt.WantFace(t, m, 9, ids{2, 3, 4, 1}, uv{0, 1}, uv{1, 1}, uv{1, 0}, uv{3, 4})
	if corner := m.Faces[0].Corners[3]; corner.ID != 10 || corner.Normal.Y != -1 {
		t.Errorf("the corner became %+v", corner)
	}
	mt.WantNear(t, made(t, cube, faceted, `corner_normal "corner":"10","normal":null`).Faces[0].Corners[0].Normal, 0, 0, 0)
	if m = made(t, plane, `delete_faces "faces":["5"]`); len(m.Faces) != 0 || len(m.Vertices) != 4 || m.Next != 10 {
		t.Errorf("left %v and %v", m.Vertices, m.Faces)
	}
}

func TestProjections(t *testing.T) {
	const brick, same = `cube "size":[2,4,6]`, `,"scale":[1,1],"offset":[0,0]`
	for axis, want := range map[string]uv{"0": {6, 11}, "1": {4, 17}, "2": {8, 14}} {
		mt.WantFace(t, made(t, brick, `project_uv "faces":["9"],"scale":[2,3],"offset":[10,20],"axis":`+axis), 9, ids{1, 4, 3, 2}, want)
	}
	m := made(t, brick, `uv_box "faces":["9","34"]`+same)
	mt.WantFace(t, m, 9, ids{1, 4, 3, 2}, uv{1, -2})
	mt.WantFace(t, m, 34, ids{2, 3, 7, 6}, uv{-2, -3})

	m = made(t, cube, `uv_cylindrical "faces":["9","14"],"axis":1`+same)
	mt.WantFace(t, m, 14, ids{5, 6, 7, 8}, uv{0.375, -1}, uv{0.625, -1})
	mt.WantFace(t, m, 9, ids{1, 4, 3, 2}, uv{1.125, -1}, uv{1.125, 1}, uv{0.875, 1})
}

const (
	ball = `sphere "radius":1,"segments":128,"rings":128`
	bent = `polygon_mesh "positions":[[0,0,0],[1,0,0],[1,1,0.2],[0,1,0]],"polygons":[{"vertices":[0,1,2,3]}]`
)

func TestRefusals(t *testing.T) {
	const still = `,"matrix":[[1,0,0,0],[0,1,0,0],[0,0,1,0],[0,0,0,1]]`
	twisted := `polygon_mesh "positions":[[0,0,0],[1,0,0],[1,1,0],[0,1,0]],"polygons":[{"vertices":[0,1,2]},{"vertices":[0,3,2]}]`
	for _, c := range [][3]string{
		{cube, `transform ` + still[1:], "invalid vertices: is required"},
		{cube, `transform "vertices":["1","9"]` + still, "unknown_element vertices[1]: the object has no vertex 9"},
		{cube, `transform "vertices":["1","1"]` + still, "invalid vertices[1]: vertex 1 is listed twice"},
		{cube, `transform "vertices":[],"matrix":[[1,0,0,0],[0,1,0,0],[0,0,1,0],[5,0,0,1]]`, "invalid matrix[3]: must be exactly"},
		{cube, `transform ` + allEight + `,"matrix":[[0,0,0,0],[0,1,0,0],[0,0,1,0],[0,0,0,1]]`, "invalid_face matrix: face 9 …zero length"},
		{cube, `transform "vertices":["7"],"matrix":[[1e308,1e308,0,0],[0,1,0,0],[0,0,1,0],[0,0,0,1]]`, "invalid matrix: vertex 7 …32-bit"},
		{cube, `mirror "axis":3,"offset":0`, "invalid axis: …0 to 2"},
		{cube, `weld "vertices":["1","1"],"distance":0`, "invalid vertices[1]: …twice"},
		{cube, `weld "vertices":[],"distance":-1`, "invalid distance: must be 0 or more"},
		{`cylinder "radius":1,"height":1,"segments":6`, `weld "vertices":["1","4"],"distance":2`, "invalid_face distance: face 13 uses a vertex twice"},
		{cube, `extrude "face":"24","offset":[1,0,1]`, "invalid offset: …plane of face 24"},
		{cube, `extrude "face":"10","offset":[1,0,1]`, "unknown_element face: the object has no face 10"},
		{cube, `inset "face":"24","distance":1`, "invalid distance: would collapse"},
		{cube, `inset "face":"24","distance":5`, "invalid distance: would collapse"},
		{bent, `inset "face":"5","distance":0.1`, "invalid face: …planar"},
		{ell, `inset "face":"43","distance":0.1`, "invalid face: …strictly convex"},
		{cube, `extrude_region "faces":["9","14","19","24","29","34"],"offset":[1,2,3]`, "invalid faces: must have a boundary"},
		{cube, `extrude_region "faces":["24"],"offset":[0,0,0]`, "invalid offset: must not be zero"},
		{cube, `extrude_region "faces":["24"],"offset":[1,0,0]`, "invalid_face offset: …no area"},
		{fin, `extrude_region "faces":["6"],"offset":[1,1,1]`, "invalid faces: …over two faces"},
		{twisted, `extrude_region "faces":["5","9"],"offset":[0,0,1]`, "invalid faces: …wound against"},
		{fin, `solidify "thickness":1`, "invalid object: must be manifold"},
		{twisted, `solidify "thickness":1`, "invalid object: must be wound consistently"},
		{fin, `subdivide "levels":1`, "invalid object: must be manifold"},
		{cube, `subdivide "levels":4`, "invalid levels: …1 to 3"},
		{cube, `bevel_edges "edges":[["8","7"]],"width":0.1`, "invalid edges[0]: …lower first"},
		{cube, `bevel_edges "edges":[["1","7"]],"width":0.1`, "unknown_element edges[0]: no edge joins"},
		{cube, `bevel_edges "edges":[["1","70"]],"width":0.1`, "unknown_element edges[0][1]: …no vertex 70"},
		{cube, `bevel_edges "edges":[["7","8"],["5","6"]],"width":0.1`, "invalid edges[1]: shares face 14"},
		{cube, `bevel_edges "edges":[["7","8"]],"width":2`, "invalid width: does not fit"},
		{cube, `bevel_edges "edges":[["7","8"],["1","4"]],"width":1`, "invalid width: does not fit"},
		{ell, `bevel_edges "edges":[["4","10"]],"width":0.1`, "invalid edges[0]: …must be convex"},
		{grid, `bevel_edges "edges":[["5","6"]],"width":0.1`, "invalid edges[0]: …vertex 5 joins 4"},
		{grid, `bevel_edges "edges":[["2","5"]],"width":0.1`, "invalid edges[0]: …between two faces"},
		{cube, `normals "smooth":true,"angle":30`, "invalid angle: must be from 0 to 3.14"},
		{cube, `flip_faces "faces":["9","9"]`, "invalid faces[1]: …twice"},
		{cube, `delete_faces "faces":["9","9"]`, "invalid faces[1]: …twice"},
		{cube, `assign_material "faces":["1"],"material":0`, "unknown_element faces[0]: the object has no face 1"},
		{cube, `uv "corner":"9","uv":[0,0]`, "unknown_element corner: the object has no corner 9"},
		{cube, `corner_normal "corner":"10","normal":[0,0,0]`, "invalid normal: must not be zero"},
		{cube, `uv_box "faces":["9"],"scale":[1e300,1],"offset":[0,0]`, "invalid scale: …32-bit"},
		{grid, `uv_cylindrical "faces":["10"],"axis":2,"scale":[1,1],"offset":[0,0]`, "invalid axis: vertex 1 …on the axis"},
	} {
		_, err := try(t, made(t, c[0]), c[1])
		mt.WantRefusal(t, err, c[2])
	}
}

func TestLimitsAreRefusedBeforeTheMeshIsMade(t *testing.T) {
	large := made(t, ball, `mirror "axis":0,"offset":2`)
	for operation, want := range map[string]string{
		`array "count":128,"offset":[0,3,0]`: "over_budget count: …limit is 100000",
		`mirror "axis":1,"offset":2`:         "over_budget object: …limit is 50000",
		`subdivide "levels":3`:               "over_budget levels: …limit is 100000",
		`solidify "thickness":0.1`:           "over_budget object: …limit is 50000",
	} {
		var err error
		// Making the mesh would allocate at least once for each of its faces.
		if count := testing.AllocsPerRun(1, func() { _, err = try(t, large, operation) }); count > 1000 {
			t.Errorf("%s allocates %g times", operation, count)
		}
		mt.WantRefusal(t, err, want)
	}
}
