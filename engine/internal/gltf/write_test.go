package gltf_test

import (
	"math"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/glbtest"
	"github.com/pitlane/pitlane/engine/internal/gltf"
)

func node(name string, parent int, mesh *gltf.Mesh) gltf.Node {
	return gltf.Node{Name: name, Parent: parent, Mesh: mesh, Transform: geom.Transform{Rotation: geom.Identity(), Scale: geom.Vec3{X: 1, Y: 1, Z: 1}}}
}

func triangle() *gltf.Mesh {
	return &gltf.Mesh{Primitives: []gltf.Primitive{{
		Positions: [][3]float32{{0, 0, 0}, {0.1, 0, 0}, {0, -2, 0}},
		Indices:   []uint32{0, 1, 2},
		Material:  &gltf.Material{EmissiveStrength: 1},
	}}}
}

func open(t *testing.T, asset gltf.Asset) *glbtest.File {
	t.Helper()
	glb, err := asset.GLB()
	if err != nil {
		t.Fatal(err)
	}
	return glbtest.Open(t, glb)
}

func TestWhatIsSharedIsWrittenOnce(t *testing.T) {
	shared := triangle()
	file := open(t, gltf.Asset{Nodes: []gltf.Node{node("a", -1, shared), node("b", 0, shared), node("c", -1, triangle())}})
	if len(file.Meshes) != 2 || len(file.Materials) != 2 || *file.Node("b").Mesh != 0 || len(file.Scenes[0].Nodes) != 2 {
		t.Error(file.JSON)
	}
	if !strings.Contains(file.JSON, `"min":[0,-2,0],"max":[0.10000000149011612,0,0]`) {
		t.Errorf("the bounds are not those of the stored floats: %s", file.JSON)
	}
}

func TestAnAssetWithoutGeometryHasNoBuffer(t *testing.T) {
	marker := node("é\u2028\"", -1, nil)
	marker.Extras = `{"a": 1, /* a comment */}`
	file := open(t, gltf.Asset{Nodes: []gltf.Node{marker}})
	if strings.Contains(file.JSON, "buffer") || file.Node(marker.Name).Extras["a"] != 1.0 {
		t.Error(file.JSON)
	}
}

func TestABrokenAssetIsRefused(t *testing.T) {
	for want, spoil := range map[string]func(*gltf.Asset, *gltf.Primitive){
		"no nodes":                     func(a *gltf.Asset, _ *gltf.Primitive) { a.Nodes = nil },
		`node "a": its parent`:         func(a *gltf.Asset, _ *gltf.Primitive) { a.Nodes[0].Parent = 0 },
		"extras are not JSON":          func(a *gltf.Asset, _ *gltf.Primitive) { a.Nodes[0].Extras = "{" },
		"no primitives":                func(a *gltf.Asset, _ *gltf.Primitive) { a.Nodes[0].Mesh = &gltf.Mesh{} },
		"inverse bind matrix for each": func(a *gltf.Asset, _ *gltf.Primitive) { a.Skins = []gltf.Skin{{Joints: []int{0}}} },
		"three indices each":           func(_ *gltf.Asset, p *gltf.Primitive) { p.Indices = p.Indices[:2] },
		"past the last position":       func(_ *gltf.Asset, p *gltf.Primitive) { p.Indices[2] = 3 },
		"1 values for 3 positions":     func(_ *gltf.Asset, p *gltf.Primitive) { p.UVs = make([][2]float32, 1) },
		"position does not fit":        func(_ *gltf.Asset, p *gltf.Primitive) { p.Positions[0][0] = float32(math.NaN()) },
		"unknown alpha mode":           func(_ *gltf.Asset, p *gltf.Primitive) { p.Material.Alpha = 3 },
	} {
		asset := gltf.Asset{Nodes: []gltf.Node{node("a", -1, triangle())}}
		spoil(&asset, &asset.Nodes[0].Mesh.Primitives[0])
		if _, err := asset.GLB(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
