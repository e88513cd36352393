package asset_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/asset"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

type points = [][3]float32

func corners(mesh *render.Mesh) (list points) {
	for _, i := range mesh.Indices {
		list = append(list, mesh.Positions[i])
	}
	return list
}

func TestGeometry(t *testing.T) {
	plain := points{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}
	square := []float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}
	const second = `"attributes":{"POSITION":1}`
	interleaved, sparse := triangle(), triangle()
	interleaved.view([]float32{9, 0, 0, 0, 9, 1, 0, 0, 9, 0, 1, 0}, `,"byteStride":16`)
	sparse.view([]uint8{1, 2}, "")
	sparse.view([]float32{2, 0, 0, 0, 3, 0}, "")
	const replaced = `"type":"VEC3","componentType":5126,"count":3,"sparse":{"count":2,"indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":2}}`
	sparse.raw(replaced).raw(`"bufferView":0,` + strings.Replace(replaced, `"count":2`, `"count":1`, 1))
	sparseOverBase := *sparse
	sparseOverBase.members = triangle().primitive(`"attributes":{"POSITION":2}`).members
	skinned := triangle().accessor("VEC4", 3, []uint8{0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0}, "").
		accessor("VEC4", 3, []uint8{255, 0, 0, 0, 255, 0, 0, 0, 100, 100, 0, 0}, `,"normalized":true`).
		accessor("MAT4", 2, []float32{0: 1, 5: 1, 10: 1, 15: 1, 16: 1, 21: 1, 26: 1, 30: -1, 31: 1}, "").
		primitive(`"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2}`).set("skins", `[{"joints":[1,2],"inverseBindMatrices":3}]`).
		set("nodes", `[{"mesh":0,"skin":0,"translation":[50,0,0]},{"children":[2]},{"translation":[0,0,3]}]`)

	for name, c := range map[string]struct {
		file *fixture
		want points
	}{
		"no indices": {triangle(), plain},
		"TRS under a matrix": {
			triangle().set("nodes", `[{"mesh":0,"scale":[2,3,1],"rotation":[0,0,0.70710678,0.70710678],"translation":[1,0,0]},
				{"children":[0],"matrix":[1,0,0,0, 0,1,0,0, 1,0,1,0, 0,0,5,1]}]`),
			points{{1, 0, 5}, {1, 2, 5}, {-2, 0, 5}},
		},
		"a mirrored node keeps its front": {triangle().set("nodes", `[{"mesh":0,"scale":[-1,1,1]}]`), points{{0, 0, 0}, {0, 1, 0}, {-1, 0, 0}}},
		"two mirrors cancel":              {triangle().set("nodes", `[{"scale":[-1,1,1],"children":[1]},{"mesh":0,"scale":[-1,1,1]}]`), plain},
		"only the chosen scene": {
			triangle().set("nodes", `[{"mesh":0,"scale":[2,2,2]},{"mesh":0}]`).set("scenes", `[{"nodes":[0]},{"nodes":[1]}]`).set("scene", "1"), plain,
		},
		"byte indices":  {triangle().accessor("SCALAR", 3, []uint8{1, 2, 0}, "").primitive(`"attributes":{"POSITION":0},"indices":1`), points{plain[1], plain[2], plain[0]}},
		"short indices": {triangle().accessor("SCALAR", 3, []uint16{0, 1, 2}, "").primitive(`"attributes":{"POSITION":0},"indices":1`), plain},
		"int indices":   {triangle().accessor("SCALAR", 3, []uint32{0, 1, 2}, "").primitive(`"attributes":{"POSITION":0},"indices":1`), plain},
		"strip":         {triangle().accessor("VEC3", 4, square, "").primitive(second + `,"mode":5`), append(plain, points{{1, 0, 0}, {1, 1, 0}, {0, 1, 0}}...)},
		"fan": {
			triangle().accessor("VEC3", 4, square, "").accessor("SCALAR", 4, []uint8{0, 1, 3, 2}, "").primitive(second + `,"indices":2,"mode":6`),
			points{{1, 0, 0}, {1, 1, 0}, {0, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 0}},
		},
		"lines are left out": {triangle().primitive(`"attributes":{"POSITION":0},"mode":3},{"attributes":{"POSITION":0}`), plain},
		"stride and offset":  {interleaved.raw(`"bufferView":1,"byteOffset":4,"type":"VEC3","componentType":5126,"count":3`).primitive(second), plain},
		"sparse over zeros":  {sparse.primitive(second), points{{0, 0, 0}, {2, 0, 0}, {0, 3, 0}}},
		"sparse over data":   {&sparseOverBase, points{{0, 0, 0}, {2, 0, 0}, {0, 1, 0}}},
		"quantized shorts": {
			triangle().accessor("VEC3", 3, []int16{-300, 0, 0, 1, 0, 0, 0, 1, 0}, "").primitive(second).set("extensionsRequired", `["KHR_mesh_quantization"]`),
			points{{-300, 0, 0}, {1, 0, 0}, {0, 1, 0}},
		},
		"normalized bytes":  {triangle().accessor("VEC3", 3, []int8{-128, 0, 0, 127, 0, 0, 0, 127, 0}, `,"normalized":true`).primitive(second), points{{-1, 0, 0}, {1, 0, 0}, {0, 1, 0}}},
		"normalized shorts": {triangle().accessor("VEC3", 3, []uint16{0, 0, 0, 65535, 0, 0, 0, 65535, 0}, `,"normalized":true`).primitive(second), plain},
		"a skin at rest":    {skinned, points{{0, 0, 0}, {1, 0, 2}, {0, 1, 1}}},
		"default morph weights": {
			triangle().set("meshes", `[{"weights":[0.5],"primitives":[{"attributes":{"POSITION":0},"targets":[{"POSITION":0}]}]}]`),
			points{{0, 0, 0}, {1.5, 0, 0}, {0, 1.5, 0}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			mesh := c.file.read(t).Body[0].Mesh
			same(t, "corners", corners(mesh), c.want)
			for ; len(mesh.Indices) > 0; mesh.Indices, c.want = mesh.Indices[3:], c.want[3:] {
				a := widen(c.want[0])
				same(t, "flat normal", widen(mesh.Normals[mesh.Indices[0]]), widen(c.want[1]).Sub(a).Cross(widen(c.want[2]).Sub(a)).Normalize())
			}
		})
	}
}

func TestNormalsFollowUnevenAndMirroredScale(t *testing.T) {
	f := triangle().accessor("VEC3", 3, []float32{0.6, 0, 0.8, 0, 0, 1, 0, 0, 0}, "").primitive(`"attributes":{"POSITION":0,"NORMAL":1}`)
	mesh := f.set("nodes", `[{"mesh":0,"scale":[-2,1,1]}]`).read(t).Body[0].Mesh
	same(t, "slanted", widen(mesh.Normals[0]), xyz(-0.3, 0, 0.8).Normalize())
	same(t, "straight, and one of no length", mesh.Normals[1:], points{{0, 0, 1}, {0, 0, 1}})
}

func TestPartsAreMergedByMaterial(t *testing.T) {
	m := triangle().accessor("VEC3", 3, []uint8{255, 0, 0, 0, 255, 0, 0, 0, 255}, `,"normalized":true`).
		accessor("VEC2", 3, []float32{0, 1, 1, 1, 0.5, 0}, "").set("materials", `[{},{}]`).
		set("meshes", `[{"name":"bare","primitives":[{"attributes":{"POSITION":0},"material":1}]},
			{"primitives":[{"attributes":{"POSITION":0,"COLOR_0":1,"TEXCOORD_0":2},"material":1},{"attributes":{"POSITION":0},"material":0}]}]`).
		set("nodes", `[{"mesh":0},{"mesh":1,"name":"painted"},{"mesh":0,"translation":[0,0,-4]}]`).
		set("animations", `[{"name":"idle"},{}]`).read(t)
	same(t, "parts", len(m.Body), 2)
	white := [4]float32{1, 1, 1, 1}
	same(t, "colours", m.Body[0].Mesh.Colors, [][4]float32{white, white, white, {1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, white, white, white})
	same(t, "UVs", m.Body[0].Mesh.UVs, [][2]float32{3: {0, 1}, 4: {1, 1}, 5: {0.5, 0}, 8: {}})
	same(t, "colours and UVs of the bare part", len(m.Body[1].Mesh.Colors)+len(m.Body[1].Mesh.UVs), 0)
	same(t, "bounds", m.Bounds, geom.Box{Min: xyz(0, 0, -4), Max: xyz(1, 1, 0)})
	same(t, "nodes", m.Nodes[1:], []asset.Node{
		{Name: "painted", Bounds: geom.Box{Max: xyz(1, 1, 0)}}, {Name: "bare", Bounds: geom.Box{Min: xyz(0, 0, -4), Max: xyz(1, 1, -4)}},
	})
	same(t, "animations", m.AnimationNames, []string{"idle", "animation1"})
}

func TestAPrimitiveTakesOnlyTheVerticesThatItUses(t *testing.T) {
	m := triangle().accessor("VEC3", 5, []float32{9, 9, 9, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}, "").accessor("SCALAR", 6, []uint8{1, 2, 3, 2, 4, 3}, "").
		primitive(`"attributes":{"POSITION":1,"NORMAL":1},"indices":2`).read(t)
	same(t, "indices", m.Body[0].Mesh.Indices, []uint32{0, 1, 2, 1, 3, 2})
	same(t, "bounds", m.Bounds, geom.Box{Max: xyz(1, 1, 0)})
}

func TestADeepHierarchyNeedsNoStack(t *testing.T) {
	const depth = 20_000
	var nodes strings.Builder
	for i := range depth {
		fmt.Fprintf(&nodes, `{"translation":[0,0,1],"children":[%d]},`, i+1)
	}
	same(t, "z", triangle().set("nodes", "["+nodes.String()+`{"mesh":0}]`).read(t).Bounds.Min.Z, float64(depth))
}

func TestLamps(t *testing.T) {
	m := triangle().set("extensions", `{"KHR_lights_punctual":{"lights":[
			{"type":"spot","color":[1,0.5,0],"intensity":150,"range":30,"spot":{"innerConeAngle":0.1}},{"type":"point"},{"type":"directional"}]}}`).
		set("nodes", `[{"mesh":0,"scale":[2,2,2],"children":[1,2,3]},
			{"translation":[1,0,2],"rotation":[0,1,0,0],"extensions":{"KHR_lights_punctual":{"light":0}}},
			{"extensions":{"KHR_lights_punctual":{"light":1}}},{"extensions":{"KHR_lights_punctual":{"light":2}}}]`).read(t)
	same(t, "lamps", m.Lamps, []render.Lamp{
		{Position: xyz(2, 0, 4), Direction: xyz(0, 0, 1), Color: geom.Color{R: 1, G: 0.5}, Intensity: 150, Range: 30, Inner: 0.1, Outer: math.Pi / 4},
		{Color: geom.Color{R: 1, G: 1, B: 1}, Intensity: 1},
	})
}
