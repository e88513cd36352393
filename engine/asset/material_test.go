package asset_test

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/asset"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

func TestFactors(t *testing.T) {
	for material, change := range map[string]func(*render.Surface){
		`{}`: func(*render.Surface) {},
		`{"pbrMetallicRoughness":{"baseColorFactor":[1,0.5,0,0.25],"metallicFactor":0,"roughnessFactor":1.01},"doubleSided":true}`: func(s *render.Surface) {
			s.BaseColor, s.Metallic, s.DoubleSided = geom.Color{R: 1, G: 0.5}, 0, true
		},
		`{"alphaMode":"BLEND","pbrMetallicRoughness":{"baseColorFactor":[1,1,1,0.25]}}`: func(s *render.Surface) { s.Mode, s.Alpha = render.Blend, 0.25 },
		`{"alphaMode":"MASK","alphaCutoff":0.2}`:                                        func(s *render.Surface) { s.Mode, s.Cutoff = render.Mask, 0.2 },
		`{"emissiveFactor":[1,0.5,0],"extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":4}}}`: func(s *render.Surface) {
			s.Emissive = geom.Color{R: 4, G: 2}
		},
		`{"extensions":{"KHR_materials_unlit":{},"KHR_materials_sheen":{}}}`:     func(s *render.Surface) { s.Unlit = true },
		`{"extensions":{"KHR_materials_transmission":{"transmissionFactor":1}}}`: func(s *render.Surface) { s.Mode, s.Alpha = render.Blend, 0.3 },
		`{"extensions":{"KHR_materials_pbrSpecularGlossiness":{"diffuseFactor":[0,1,0,1],"glossinessFactor":0}}}`: func(s *render.Surface) {
			s.BaseColor, s.Metallic = geom.Color{G: 1}, 0
		},
	} {
		want := render.Surface{BaseColor: geom.Color{R: 1, G: 1, B: 1}, Alpha: 1, Metallic: 1, Roughness: 1, NormalScale: 1, OcclusionStrength: 1, Cutoff: 0.5}
		change(&want)
		same(t, material, *triangle().textured("unused.png").set("materials", "["+material+"]").read(t).Body[0].Surface, want)
	}
}

func TestFlags(t *testing.T) {
	m := triangle().textured("").set("materials", `[{"extras":{"a":true,"b":false,"c":0,"d":"yes","e":null,"f":1}}]`).read(t)
	same(t, "flags", m.Flags[m.Body[0].Surface], []string{"a", "d", "f"})
}

func TestMaps(t *testing.T) {
	f := triangle().accessor("VEC2", 3, []float32{0, 0, 0, 0, 0, 0}, "").accessor("VEC2", 3, []float32{1, 2, 3, 4, 5, 6}, "")
	f.set("images", fmt.Sprintf(`[{"bufferView":%d},{"uri":%q}]`, f.view(picture(2, 2), ""), dataURI(picture(3, 3))))
	part := f.set("samplers", `[{"wrapS":33071,"wrapT":33648,"magFilter":9728}]`).
		set("textures", `[{"source":0,"sampler":0},{"extensions":{"EXT_texture_webp":{"source":1}}},{"source":1,"extensions":{"KHR_texture_basisu":{"source":9}}}]`).
		set("materials", `[{"pbrMetallicRoughness":{"metallicRoughnessTexture":{"index":2,"texCoord":1},"baseColorTexture":{"index":0,"extensions":
				{"KHR_texture_transform":{"texCoord":1,"offset":[5,6],"scale":[2,3],"rotation":1.5707963268}}}},
			"normalTexture":{"index":1,"texCoord":1,"scale":2},"emissiveTexture":{"index":0,"texCoord":1},"occlusionTexture":{"index":1,"strength":0.5}}]`).
		primitive(`"attributes":{"POSITION":0,"TEXCOORD_0":1,"TEXCOORD_1":2},"material":0`).read(t).Body[0]
	s := part.Surface
	same(t, "UVs are the base colour's", part.Mesh.UVs, [][2]float32{{1, 2}, {3, 4}, {5, 6}})
	same(t, "base colour", s.BaseColorMap, render.Map{
		Texture:   &render.Texture{Name: "images[0]", Image: picture(2, 2), WrapU: render.Clamp, WrapV: render.Mirror, Nearest: true},
		Transform: [6]float32{0, -2, 3, 0, 5, 6},
	})
	same(t, "normals", s.NormalMap, render.Map{Texture: &render.Texture{Name: "images[1]", Image: picture(3, 3)}})
	same(t, "weights", []float64{s.NormalScale, s.OcclusionStrength}, []float64{2, 0.5})
	same(t, "a map in another set of UVs", s.OcclusionMap, render.Map{})
	if s.EmissiveMap.Texture != s.BaseColorMap.Texture || s.MetallicRoughnessMap.Texture != s.NormalMap.Texture {
		t.Error("equal textures are not shared")
	}
}

func TestFilesBesideTheModel(t *testing.T) {
	f := triangle().textured("").set("images", `[{"uri":"my%20paint.png"},{"uri":"my%20paint.png"},{"uri":"`+dataURI(picture(1, 1))+`"}]`)
	text := append([]byte("\uFEFF\n"), f.gltf("../car.bin")...)
	same(t, "dependencies", asset.Dependencies(text), []string{"../car.bin", "my%20paint.png"})
	files := map[string][]byte{"../car.bin": f.bin, "my%20paint.png": picture(4, 4)}
	m := must(asset.ReadModel(text, func(uri string) ([]byte, error) { return files[uri], nil }))
	same(t, "image", m.Body[0].Surface.BaseColorMap.Texture.Image, picture(4, 4))
	same(t, "a buffer in a data: URI", must(asset.ReadModel(triangle().gltf(dataURI(triangle().bin)), nil)).Bounds, m.Bounds)
	same(t, "dependencies of a broken file", len(asset.Dependencies(text[:40])), 0)
}

func TestImageHeaders(t *testing.T) {
	photo := func(width int) string {
		var file bytes.Buffer
		if err := jpeg.Encode(&file, image.NewGray(image.Rect(0, 0, width, 2)), nil); err != nil {
			t.Fatal(err)
		}
		return file.String()
	}
	const riff = "RIFF\x00\x00\x00\x00WEBP"
	for _, c := range []struct{ file, want string }{
		{string(claiming(8192)), ""},
		{photo(5), ""},
		{string(claiming(1 << 31)), "2147483648 by 2147483648 pixels"},
		{string(claiming(0)), "header is damaged"},
		{photo(9000), "9000 by 2 pixels, over the limit of 8192"},
		{photo(5)[:30], "header is damaged"},
		{riff + "VP8X\x0a\x00\x00\x00\x00\x00\x00\x00\x00\x20\x00\x02\x00\x00", "8193 by 3"},
		{riff + "VP8L\x0a\x00\x00\x00\x2f\x00\xa0\x00\x00", "8193 by 3"},
		{riff + "VP8 \x0a\x00\x00\x00\x00\x00\x00\x9d\x01\x2a\x01\x20\x03\x00", "8193 by 3"},
		{"\xff\xd8\xff\xd0\xff\xc0\x00\x11\x08\xea\x60\xea\x60\x03", "60000 by 60000"}, // after a marker that has no length
		{"GIF89a\xff\xffWEBPVP8X", "not a PNG, JPEG or WebP"},
		{"GIF89a", "not a PNG, JPEG or WebP"},
		{"<!DOCTYPE html>", "HTML page"},
	} {
		if _, err := asset.ReadTexture([]byte(c.file)); (err == nil) != (c.want == "") || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%.16q gives %v, want %q", c.file, err, c.want)
		}
	}
}
