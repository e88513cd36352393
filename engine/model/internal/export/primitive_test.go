package export

import (
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/glbtest"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

// loosePolygons shares no vertices. Its faces are triangles, but for the last, which has the given corners.
func loosePolygons(faces, lastCorners int) *mesh.Mesh {
	m := mesh.New()
	for i := range faces {
		corners := make([]mesh.Corner, 3)
		if i == faces-1 {
			corners = make([]mesh.Corner, lastCorners)
		}
		for j := range corners {
			corners[j].Vertex = m.AddVertex(vec(float64(j), float64(j*j), float64(i)))
		}
		m.AddFace(0, corners...)
	}
	return m
}

func attribute(file *glbtest.File, name string) []float64 {
	return file.Numbers(file.Meshes[0].Primitives[0].Attributes[name])
}

func TestAttributes(t *testing.T) {
	body := square()
	body.Faces[0].Corners[3].Normal = vec(0, 1, 0)
	file := compile(t, modelOf(t, body))
	wantJSON(t, attribute(file, "POSITION"), "[0,0,0, 1,0,0, 1,1,0, 0,1,0]")
	wantJSON(t, attribute(file, "NORMAL"), "[0,0,1, 0,0,1, 0,0,1, 0,1,0]")
	wantJSON(t, attribute(file, "TEXCOORD_0"), "[0,1, 1,1, 1,0, 0,0]")
}

func TestColoursAndTangentsComeWithAnySurfaceData(t *testing.T) {
	names := func(file *glbtest.File) []string {
		return slices.Sorted(maps.Keys(file.Meshes[0].Primitives[0].Attributes))
	}
	const all = `["COLOR_0","NORMAL","POSITION","TANGENT","TEXCOORD_0"]`
	plain := modelOf(t, square(), `{"op":"texture_solid","material":0,"width":1,"height":1,"color":[1,2,3]}`)
	wantJSON(t, names(compile(t, plain)), `["NORMAL","POSITION","TEXCOORD_0"]`)
	unused := modelOf(t, square(), `{"op":"material","material":1,"color":[0,0,0]}`, `{"op":"surface_material","material":1}`)
	wantJSON(t, names(compile(t, unused)), all)

	painted := square()
	painted.Vertices[1].Color, painted.Vertices[1].Painted = [4]float64{0.5, 0, 1.0000001, 0.25}, true
	file := compile(t, modelOf(t, painted))
	wantJSON(t, names(file), all)
	wantJSON(t, attribute(file, "COLOR_0"), "[1,1,1,1, 0.5,0,1,0.25, 1,1,1,1, 1,1,1,1]")
}

func TestTangentsFollowUAndBitangentsPointUpTheImage(t *testing.T) {
	for want, uvOf := range map[string]func(geom.Vec3) mesh.UV{
		"[1,0,0,1]":   func(p geom.Vec3) mesh.UV { return mesh.UV{p.X, -p.Y} },
		"[1,0,0,-1]":  func(p geom.Vec3) mesh.UV { return mesh.UV{p.X, p.Y} },
		"[-1,0,0,-1]": func(p geom.Vec3) mesh.UV { return mesh.UV{-p.X * 1e30, -p.Y} },
		"[0,1,0,1]":   func(p geom.Vec3) mesh.UV { return mesh.UV{p.Y, p.X} },
	} {
		body := square()
		for i := range 4 {
			body.Faces[0].Corners[i].UV = uvOf(body.Vertices[i].Position)
		}
		for tangent := range slices.Chunk(attribute(compile(t, modelOf(t, body, upgrade)), "TANGENT"), 4) {
			wantJSON(t, tangent, want)
		}
	}
}

func TestAwkwardFacesKeepTheirTrianglesAndAUnitFrame(t *testing.T) {
	for name, spoil := range map[string]func(*mesh.Mesh, int){
		"collapsed in float32": func(m *mesh.Mesh, i int) { m.Vertices[i].Position = m.Vertices[i].Position.Add(vec(1e9, 1e9, 0)) },
		"too small":            func(m *mesh.Mesh, i int) { m.Vertices[i].Position = m.Vertices[i].Position.Scale(1e-50) },
		"huge":                 func(m *mesh.Mesh, i int) { m.Vertices[i].Position = m.Vertices[i].Position.Scale(5e11) },
		"no UVs":               func(m *mesh.Mesh, i int) { m.Faces[0].Corners[i].UV = mesh.UV{} },
		"normal along U":       func(m *mesh.Mesh, i int) { m.Faces[0].Corners[i].Normal = vec(1, 0, 0) },
		"slanted normal":       func(m *mesh.Mesh, i int) { m.Faces[0].Corners[i].Normal = vec(1, 2, 3).Normalize() },
	} {
		body := square()
		for i := range 4 {
			spoil(body, i)
		}
		file := compile(t, modelOf(t, body, upgrade))
		wantJSON(t, file.Numbers(file.Meshes[0].Primitives[0].Indices), "[0,1,2,0,2,3]")
		normals, tangents := attribute(file, "NORMAL"), attribute(file, "TANGENT")
		for i := range 4 {
			n, u := vec(normals[3*i], normals[3*i+1], normals[3*i+2]), vec(tangents[4*i], tangents[4*i+1], tangents[4*i+2])
			if !(math.Abs(n.Len()-1)+math.Abs(u.Len()-1)+math.Abs(n.Dot(u)) < 1e-6) {
				t.Errorf("%s: normal %v, tangent %v", name, n, u)
			}
		}
	}
}

func TestThereIsOnePrimitiveForEachMaterial(t *testing.T) {
	body := loosePolygons(3, 5)
	body.Faces[0].Material, body.Faces[2].Material = 8, 8
	body.AddVertex(vec(9, 9, 9))
	file := compile(t, modelOf(t, body, `{"op":"material","material":8,"color":[1,0,0]}`, `{"op":"material","material":2,"color":[1,0,0]}`))
	var got []any
	for _, p := range file.Meshes[0].Primitives {
		got = append(got, file.Materials[p.Material]["name"], file.Accessors[p.Indices].Count/3, file.Accessors[p.Attributes["POSITION"]].Count)
	}
	wantJSON(t, got, `["material_0",1,3, "material_8",4,8]`)
}

func TestIndicesWidenPast65535Vertices(t *testing.T) {
	for lastCorners, componentType := range map[int]int{3: 5123, 4: 5125, 5: 5125} {
		body := loosePolygons(65535/3, lastCorners)
		file := compile(t, modelOf(t, body))
		indices := file.Meshes[0].Primitives[0].Indices
		if got, last := file.Accessors[indices].ComponentType, slices.Max(file.Numbers(indices)); got != componentType || int(last) != len(body.Vertices)-1 {
			t.Errorf("%d vertices: type %d, last index %v", len(body.Vertices), got, last)
		}
	}
}
