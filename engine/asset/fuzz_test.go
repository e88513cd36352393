package asset_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/pitlane/pitlane/engine/asset"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/testdata/fuzzing"
)

// ornate has one of everything that the reader knows, but wheels.
func ornate() *fixture {
	f := triangle().
		accessor("VEC3", 3, []int8{2: 127, 5: 127, 8: 127}, `,"normalized":true`).
		accessor("VEC2", 3, []uint16{2: 9, 5: 9}, "").
		accessor("VEC4", 3, []uint8{0: 1, 11: 1}, "").
		accessor("SCALAR", 4, []uint16{0, 1, 2, 0}, "").
		accessor("MAT4", 2, []float32{0: 1, 5: 1, 10: 1, 15: 1, 16: 2, 21: 2, 26: 2, 31: 1}, "").
		raw(`"type":"VEC3","componentType":5126,"count":3,"sparse":{"count":2,"indices":{"bufferView":4,"componentType":5123,"byteOffset":0},"values":{"bufferView":0}}`)
	f.view([]float32{nan, 3e38, -3e38, 1e-44, 0, 1, 1, 1, 1, 0, 0, 0}, `,"byteStride":16`)
	f.view(picture(2, 2), "")
	const use = `{"index":0,"texCoord":0,"scale":1,"strength":1,"extensions":{"KHR_texture_transform":{"offset":[0,1],"scale":[2,2],"rotation":1}}}`
	return f.set("scene", "0").set("scenes", `[{"nodes":[0,3]}]`).set("animations", `[{"name":"wave"}]`).
		set("nodes", `[{"name":"a","children":[1,2],"translation":[0,1,0],"rotation":[0,0.6,0,0.8],"scale":[1,-1,2]},
			{"mesh":0,"skin":0,"weights":[0.5]},{"mesh":0,"matrix":[1,0,0,0,0,1,0,0,0,0,1,0,0,0,2,1]},{"extensions":{"KHR_lights_punctual":{"light":0}}}]`).
		set("meshes", `[{"weights":[1],"primitives":[{"attributes":{"POSITION":6},"mode":6},{"material":0,"indices":4,"mode":5,"targets":[{"POSITION":6,"NORMAL":1}],
			"attributes":{"POSITION":0,"NORMAL":1,"TEXCOORD_0":2,"COLOR_0":3,"JOINTS_0":3,"WEIGHTS_0":3}}]}]`).
		set("skins", `[{"joints":[0,2],"inverseBindMatrices":5}]`).
		set("extensions", `{"KHR_lights_punctual":{"lights":[{"type":"spot","color":[1,1,0],"intensity":2,"range":3,"spot":{"innerConeAngle":0.1,"outerConeAngle":1}}]}}`).
		set("materials", `[{"alphaMode":"MASK","alphaCutoff":0.2,"emissiveFactor":[1,1,1],"normalTexture":`+use+`,"occlusionTexture":{"index":1},"extras":{"lamp":true},
			"pbrMetallicRoughness":{"baseColorFactor":[1,1,1,1],"metallicFactor":0},"extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":2},
			"KHR_materials_pbrSpecularGlossiness":{"glossinessFactor":1,"diffuseTexture":{"index":0}},"KHR_materials_transmission":{"transmissionFactor":0.5}}}]`).
		set("textures", `[{"source":0,"sampler":0},{"extensions":{"EXT_texture_webp":{"source":0}}}]`).
		set("samplers", `[{"wrapS":33071,"wrapT":33648,"magFilter":9728}]`).set("images", `[{"bufferView":7}]`)
}

// FuzzGLTF twists the values of a .gltf file. A text that is not JSON is taken as a GLB, and as an image.
func FuzzGLTF(f *testing.F) {
	var seeds, examples []string
	for _, good := range []*fixture{ornate(), triangle().textured(dataURI(picture(1, 1))), car(`"pivot":[0,0,0],"visual":{"steer_gain":1,"steer_max":1,"compression":1,"droop":1},`)} {
		good.read(f)
		seeds = append(seeds, string(good.gltf(dataURI(good.bin))), string(good.glb()))
	}
	seeds = append(seeds, string(picture(1, 1)), "\xff\xd8\xff\xe0\x00\x02\xff\xc0\x00\x11\x08\x00\x01\x00\x01\x03", "RIFF\x00\x00\x00\x00WEBPVP8L\x00\x00\x00\x00\x2f\x01\x00\x00\x00")
	files := broken()
	for _, want := range slices.Sorted(maps.Keys(files)) {
		if json.Valid(files[want]) {
			examples = append(examples, string(files[want]))
		}
	}
	fuzzing.Run(f, seeds, examples, func(text string) error { return checkFile([]byte(text)) })
}

func checkFile(file []byte) error {
	asset.Dependencies(file)
	_, _ = asset.ReadTexture(file)
	m, refused := asset.ReadModel(file, beside)
	if refused != nil {
		return nil //nolint:nilerr // a refusal is a good answer
	}
	parts := m.Body
	for _, wheel := range m.Wheels {
		parts = append(parts, wheel.Parts...)
	}
	for _, part := range parts {
		if err := undrawable(part.Mesh); err != nil {
			return err
		}
		s := *part.Surface
		s.BaseColorMap.Texture, s.EmissiveMap.Texture, s.NormalMap.Texture, s.MetallicRoughnessMap.Texture, s.OcclusionMap.Texture = nil, nil, nil, nil, nil
		if _, err := json.Marshal(s); err != nil { // it refuses NaN and the infinities
			return fmt.Errorf("a material: %w", err)
		}
	}
	_, err := json.Marshal([]any{m.Lamps, m.Bounds, m.Nodes})
	return err
}

func undrawable(mesh *render.Mesh) error {
	count := len(mesh.Positions)
	if len(mesh.Normals) != count || len(mesh.UVs)%count != 0 || len(mesh.Colors)%count != 0 || len(mesh.Indices)%3 != 0 || int(slices.Max(mesh.Indices)) >= count {
		return errors.New("the lists of a mesh disagree")
	}
	for i, position := range mesh.Positions {
		if !(widen(position).Len() < 1e13 && math.Abs(widen(mesh.Normals[i]).Len()-1) < 1e-3) {
			return fmt.Errorf("vertex %d is at %v with the normal %v", i, position, mesh.Normals[i])
		}
	}
	return nil
}

func checkDrawable(t *testing.T, mesh *render.Mesh) {
	t.Helper()
	if err := undrawable(mesh); err != nil {
		t.Fatal(err)
	}
}
