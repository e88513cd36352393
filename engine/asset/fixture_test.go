package asset_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/pitlane/pitlane/engine/asset"
	"github.com/pitlane/pitlane/engine/geom"
)

// fixture is a glTF file under construction. It shares no code with the project's writer.
type fixture struct {
	members          map[string]string // JSON
	views, accessors []json.RawMessage
	bin              []byte
}

// triangle starts a file whose one node shows accessor 0: a triangle in XY that faces +Z.
func triangle() *fixture {
	f := &fixture{members: map[string]string{"asset": `{"version":"2.0"}`, "nodes": `[{"mesh":0}]`}}
	f.accessor("VEC3", 3, []float32{0, 0, 0, 1, 0, 0, 0, 1, 0}, "")
	return f.primitive(`"attributes":{"POSITION":0}`)
}

func (f *fixture) set(key, value string) *fixture {
	f.members[key] = value
	return f
}

func (f *fixture) primitive(members string) *fixture {
	return f.set("meshes", `[{"primitives":[{`+members+`}]}]`)
}

func (f *fixture) view(values any, more string) int {
	start := len(f.bin)
	f.bin = must(binary.Append(f.bin, binary.LittleEndian, values))
	f.views = append(f.views, fmt.Appendf(nil, `{"buffer":0,"byteOffset":%d,"byteLength":%d%s}`, start, len(f.bin)-start, more))
	f.bin = append(f.bin, make([]byte, -len(f.bin)&3)...)
	return len(f.views) - 1
}

func (f *fixture) accessor(kind string, count int, values any, more string) *fixture {
	component := map[string]int{"[]int8": 5120, "[]uint8": 5121, "[]int16": 5122, "[]uint16": 5123, "[]uint32": 5125, "[]float32": 5126}[fmt.Sprintf("%T", values)]
	return f.raw(fmt.Sprintf(`"bufferView":%d,"type":%q,"count":%d,"componentType":%d%s`, f.view(values, ""), kind, count, component, more))
}

func (f *fixture) raw(accessor string) *fixture {
	f.accessors = append(f.accessors, json.RawMessage("{"+accessor+"}"))
	return f
}

// textured gives the triangle a material whose base colour is the image at uri.
func (f *fixture) textured(uri string) *fixture {
	f.set("materials", `[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}]`).set("textures", `[{"source":0}]`)
	return f.set("images", `[{"uri":"`+uri+`"}]`).primitive(`"attributes":{"POSITION":0},"material":0`)
}

// gltf returns the JSON, with the buffer at uri unless that is empty.
func (f *fixture) gltf(uri string) []byte {
	buffer := map[string]any{"byteLength": len(f.bin)}
	if uri != "" {
		buffer["uri"] = uri
	}
	all := map[string]any{"accessors": f.accessors, "bufferViews": f.views, "buffers": []any{buffer}}
	for key, value := range f.members {
		all[key] = json.RawMessage(value)
	}
	return must(json.Marshal(all))
}

func (f *fixture) glb() []byte {
	text := f.gltf("")
	text = append(text, "   "[:-len(text)&3]...)
	word := binary.LittleEndian.AppendUint32
	file := word(word(word([]byte("glTF"), 2), uint32(28+len(text)+len(f.bin))), uint32(len(text)))
	file = append(append(file, "JSON"...), text...)
	return append(append(word(file, uint32(len(f.bin))), "BIN\x00"...), f.bin...)
}

func (f *fixture) read(t testing.TB) *asset.Model {
	t.Helper()
	m, err := asset.ReadModel(f.glb(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func dataURI(data []byte) string {
	return "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(data)
}

func picture(width, height int) []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, width, height))); err != nil {
		panic(err)
	}
	return file.Bytes()
}

// claiming returns a small PNG whose header claims a size.
func claiming(side uint32) []byte {
	file := picture(1, 1)
	binary.BigEndian.PutUint32(file[16:], side)
	binary.BigEndian.PutUint32(file[20:], side)
	return file
}

// car has a triangle at the origin, and one for each wheel. change is added to the first wheel's extras.
func car(change string) *fixture {
	nodes := `[{"mesh":0}`
	for i, corner := range []string{"front_left", "front_right", "rear_left", "rear_right"} {
		nodes += fmt.Sprintf(`,{"mesh":0,"translation":[%d,0,%d],"extras":{%s"kind":"vehicle_wheel","connection":"wheel_%s","radius":0.5,"width":0.2}}`,
			1-i&1*2, 2-i&2*2, change, corner)
		change = ""
	}
	return triangle().set("nodes", nodes+"]")
}

func same(t testing.TB, what string, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-5)); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func xyz(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func widen(v [3]float32) geom.Vec3 { return xyz(float64(v[0]), float64(v[1]), float64(v[2])) }

var nan = float32(math.NaN())
