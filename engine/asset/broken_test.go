package asset_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/asset"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

func beside(uri string) ([]byte, error) {
	if uri == "page.bin" {
		return []byte("\n<!doctype html><title>Not found</title>"), nil
	}
	return nil, errors.New("404 Not Found")
}

// broken returns files by the error that each should give.
func broken() map[string][]byte {
	good := triangle().glb()
	patched := func(at int, with ...byte) []byte { return slices.Concat(good[:at], with, good[at+len(with):]) }
	edited := func(f *fixture, old, with string) []byte {
		return bytes.Replace(f.gltf(dataURI(f.bin)), []byte(old), []byte(with), 1)
	}
	many := func(entry string, count int) string { return "[" + strings.Repeat(entry+",", count-1) + entry + "]" }
	const second, zeros = `"attributes":{"POSITION":1}`, `"type":"VEC3","componentType":5126,"count":`
	needing := func(extension string) []byte { return triangle().set("extensionsRequired", `["`+extension+`"]`).glb() }
	badSparse := triangle()
	badSparse.view([]uint8{7}, "")
	huge := `{"uri":"` + dataURI(claiming(8192)) + `"}`
	return map[string][]byte{
		"the file is empty":                                nil,
		"the file is an HTML page":                         []byte("<!DOCTYPE html><h1>404</h1>"),
		"the file is a Git LFS pointer":                    []byte("version https://git-lfs.github.com/spec/v1\n"),
		`neither GLB nor glTF: it starts with "Kaydara`:    []byte("Kaydara FBX Binary"),
		"this is JSON, but not glTF":                       []byte(`{"Car":{}}`),
		"line 2, column 9 of the JSON: expected a value":   []byte("{\n\"asset\":NaN}"),
		"GLB header: the file is cut off after 6 bytes":    good[:6],
		"GLB header: version 1 is not supported":           patched(4, 1),
		"but the file has 100; it may be cut off":          good[:100],
		"GLB chunk 0: it promises 4294967295 bytes":        patched(12, 255, 255, 255, 255),
		"GLB chunk 1: it promises 37 bytes, but 36":        patched(len(good)-44, 37),
		"GLB chunk 0: there is no JSON":                    patched(16, 'X'),
		"asset.version: glTF 1.0 is not supported":         triangle().set("asset", `{"version":"1.0"}`).glb(),
		"export the model without Draco compression":       needing("KHR_draco_mesh_compression"),
		"export the model without meshopt compression":     needing("EXT_meshopt_compression"),
		"export the model without KTX2 textures":           needing("KHR_texture_basisu"),
		`extensionsRequired[0]: "EXT_new" is not suppo`:    needing("EXT_new"),
		"meshes[0].primitives[0]: Draco compression":       triangle().raw(zeros + "3").primitive(second + `,"extensions":{"KHR_draco_mesh_compression":{}}`).glb(),
		"textures[0]: KTX2 textures are not supported":     triangle().textured("").set("textures", `[{"extensions":{"KHR_texture_basisu":{"source":0}}}]`).glb(),
		"images[0]: KTX2 images are not supported":         triangle().textured(dataURI([]byte("\xabKTX 20\xbb"))).glb(),
		"images[0]: the image is 60000 by 60000 pixels":    triangle().textured(dataURI(claiming(60000))).glb(),
		`images[0].uri: cannot load "paint.png": 404`:      triangle().textured("paint.png").glb(),
		`buffers[0].uri: "page.bin" is an HTML page`:       triangle().gltf("page.bin"),
		"buffers[0].uri: the data: URI is not valid":       triangle().gltf("data:;base64,!!"),
		"buffers[0].uri: expected the address":             triangle().gltf(""),
		"buffers[0].byteLength: it promises 4000000000":    triangle().set("buffers", `[{"byteLength":4000000000}]`).glb(),
		"bufferViews[0]: it ends at byte 40, but its":      edited(triangle(), `"byteOffset":0`, `"byteOffset":4`),
		"bufferViews[0].byteOffset: expected a number":     edited(triangle(), `"byteOffset":0`, `"byteOffset":-4`),
		"accessors[0]: its 4 elements end at byte 48":      edited(triangle(), `"count":3`, `"count":4`),
		"accessors[0].count: expected a whole number":      edited(triangle(), `"count":3`, `"count":2.5`),
		"has a stride of 4":                                edited(triangle(), `"byteOffset":0`, `"byteStride":4`),
		"accessors[0].componentType: 5130 is not":          edited(triangle(), "5126", "5130"),
		"POSITION: expected an accessor with 3 components": edited(triangle(), "VEC3", "VEC2"),
		"NORMAL: its accessor has 2 elements, where 3":     triangle().raw(zeros + "2").primitive(`"attributes":{"POSITION":0,"NORMAL":1}`).glb(),
		"accessors[1]: element 1 holds NaN":                triangle().accessor("VEC3", 3, []float32{4: nan, 8: 0}, "").primitive(second).glb(),
		"accessors[1]: element 2 is the index 3, which":    triangle().accessor("SCALAR", 3, []uint8{0, 1, 3}, "").primitive(`"attributes":{"POSITION":0},"indices":1`).glb(),
		"accessors[1].sparse.indices: element 0 is the index 7": badSparse.primitive(second).
			raw(zeros + `3,"sparse":{"count":1,"indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":0}}`).glb(),
		"accessors[1]: element 0 names joint 5": triangle().accessor("VEC4", 3, []uint8{0: 5, 11: 0}, "").set("skins", `[{"joints":[0]}]`).
			primitive(`"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":1}`).set("nodes", `[{"mesh":0,"skin":0}]`).glb(),
		"nodes[0].mesh: index 1 is out of range":                   triangle().set("nodes", `[{"mesh":1}]`).glb(),
		"nodes[0]: its parents form a cycle":                       triangle().set("nodes", `[{"mesh":0,"children":[1]},{"children":[0]}]`).glb(),
		"nodes[0].children[1]: nodes[1] is already":                triangle().set("nodes", `[{"children":[1,1]},{"mesh":0}]`).glb(),
		"nodes[0].mesh: the model is over the limit of 400 digits": triangle().set("nodes", `[{"mesh":0.`+strings.Repeat("0", 400)+`}]`).glb(),
		"accessors[1].sparse.count: expected a number from 0 to 3": triangle().primitive(second).raw(zeros + `3,"sparse":{"count":4e9,"indices":{},"values":{}}`).glb(),
		"accessors[1].sparse.values: its 9 elements end at byte 108": triangle().primitive(second).
			raw(zeros + `6e6,"sparse":{"count":9,"indices":{"bufferView":0,"componentType":5121},"values":{"bufferView":0}}`).glb(),
		"bufferViews[0].byteStride: expected a number from 0 to 252": edited(triangle(), `"byteOffset":0`, `"byteStride":4e9`),
		"nodes[1].children[0]: nodes[2] is already a child":          triangle().set("nodes", `[{"children":[1,2]},{"children":[2]},{"mesh":0}]`).glb(),
		"nodes[0].scale: expected 3 numbers":                         triangle().set("nodes", `[{"mesh":0,"scale":[1,1]}]`).glb(),
		"nodes[0].scale[1]: expected a number":                       triangle().set("nodes", `[{"mesh":0,"scale":[1,1e999,1]}]`).glb(),
		"nodes[0]: it reaches farther than":                          triangle().set("nodes", `[{"mesh":0,"scale":[1e20,1,1]}]`).glb(),
		"nodes: expected a list":                                     triangle().set("nodes", `{}`).glb(),
		"has no triangles; points and lines":                         triangle().primitive(`"attributes":{"POSITION":0},"mode":0`).glb(),
		"materials[0].alphaMode: expected OPAQUE":                    triangle().textured("").set("materials", `[{"alphaMode":"glass"}]`).glb(),
		"accessors[1]: the model is over the limit of":               triangle().raw(zeros + "4000000000").primitive(second).glb(),
		"nodes[20]: the model is over the limit of 2000000 triangles": triangle().raw(zeros+"300000").primitive(`"attributes":{"POSITION":1,"NORMAL":1}`).
			set("nodes", many(`{"mesh":0}`, 1000)).glb(),
		"over the limit of 3000000 vertices": triangle().raw(zeros + "5000000").primitive(second).glb(),
		"over the limit of 100000 primitives": triangle().set("nodes", many(`{"mesh":0}`, 400)).
			set("meshes", `[{"primitives":`+many(`{}`, 400)+`}]`).glb(),
		"images[4]: the model is over the limit of 268435456 pixels": triangle().textured("").set("images", many(huge, 5)).
			set("textures", `[{"source":0},{"source":1},{"source":2},{"source":3},{"source":4}]`).
			set("materials", `[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0},"metallicRoughnessTexture":{"index":3}},
				"emissiveTexture":{"index":1},"normalTexture":{"index":2},"occlusionTexture":{"index":4}}]`).glb(),
		"nodes: a model has no wheels or all four, and this one lacks wheel_front_left": car(`"kind":"socket",`).glb(),
		"nodes[2].extras.connection: wheel_front_right is bound twice":                  car(`"connection":"wheel_front_right",`).glb(),
		"nodes[1].extras.connection: expected wheel_front_left":                         car(`"connection":"spare",`).glb(),
		"nodes[1].extras.radius: expected a number":                                     car(`"radius":0,`).glb(),
		"nodes[1].extras.visual.steer_max: expected a number from 0 to 1.2":             car(`"visual":{"steer_gain":1},`).glb(),
		"nodes[1].extras.anchor: wheel_front_left is in the wrong corner":               car(`"anchor":[-5,0,2],`).glb(),
		"nodes[2].extras: this wheel is under another":                                  edited(car(""), `"translation"`, `"children":[2],"translation"`),
		"nodes[1].extras: wheel_front_left has no triangles":                            edited(car(""), `"mesh":0,`, ""),
	}
}

func TestABrokenFileIsRefusedWithPlaceAndCause(t *testing.T) {
	files := broken()
	files["the file has 134217729 bytes, over the limit of 128 MiB"] = make([]byte, 128<<20+1)
	for want, file := range files {
		var m *asset.Model
		var err error
		spent := allocs.Bytes(func() { m, err = asset.ReadModel(file, beside) })
		if m != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if spent > 4<<20 {
			t.Errorf("%q came after %d bytes were allocated", want, spent)
		}
	}
}
