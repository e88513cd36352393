package export

import (
	"bytes"
	"encoding/json"
	"errors"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/glbtest"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
	"github.com/pitlane/pitlane/engine/model/internal/surface"
)

func vec(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func placed(x, y, z float64) geom.Transform {
	pose := args.NoTransform()
	pose.Position = vec(x, y, z)
	return pose
}

// square is a unit square that faces +Z, with its UVs as an upright picture's.
func square() *mesh.Mesh {
	m := mesh.New()
	var corners []mesh.Corner
	for _, p := range []geom.Vec3{vec(0, 0, 0), vec(1, 0, 0), vec(1, 1, 0), vec(0, 1, 0)} {
		corners = append(corners, mesh.Corner{Vertex: m.AddVertex(p), UV: mesh.UV{p.X, 1 - p.Y}})
	}
	m.AddFace(0, corners...)
	return m
}

// modelOf has one object, "body", and materials made by operations.
func modelOf(t *testing.T, body *mesh.Mesh, operations ...string) Model {
	t.Helper()
	materials := map[uint32]*surface.Material{0: surface.White()}
	for _, operation := range operations {
		node, _ := jsontree.Parse(operation)
		f := args.Read(node)
		id, edit := surface.Read(f.Need("op").Text(), f)
		err := f.Done()
		if err == nil {
			materials[id], err = edit(materials[id])
		}
		if err != nil {
			t.Fatalf("%s: %v", operation, err)
		}
	}
	return Model{Objects: []Object{{Name: "body", Transform: placed(0, 0, 0), Mesh: body}}, Materials: materials}
}

const upgrade = `{"op":"surface_material","material":0}`

func compile(t *testing.T, model Model) *glbtest.File {
	t.Helper()
	glb, err := GLB(model)
	if err != nil {
		t.Fatal(err)
	}
	return glbtest.Open(t, glb)
}

func wantJSON(t *testing.T, got any, want string) {
	t.Helper()
	var a, b any
	text, _ := json.Marshal(got)
	if err := errors.Join(json.Unmarshal(text, &a), json.Unmarshal([]byte(want), &b)); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(b, a); diff != "" {
		t.Errorf("-want +got\n%s", diff)
	}
}

// outline writes the hierarchy below a node as name(child child).
func outline(file *glbtest.File, node int) string {
	var children []string
	for _, child := range file.Nodes[node].Children {
		children = append(children, outline(file, child))
	}
	if children == nil {
		return file.Nodes[node].Name
	}
	return file.Nodes[node].Name + "(" + strings.Join(children, " ") + ")"
}

// rigged has one of everything.
func rigged(t *testing.T) Model {
	model := modelOf(t, square(), upgrade, `{"op":"material","material":7,"color":[1,0,0]}`, `{"op":"material","material":3,"color":[0,1,0]}`)
	turned := geom.Transform{Position: vec(1, 2, 3), Rotation: geom.Quat{Y: 1.0000004}, Scale: vec(-2, 1e-8, 3)}
	model.Objects = append(model.Objects,
		Object{Name: `a "rim"`, Parent: "tire", Transform: turned, Mesh: model.Objects[0].Mesh},
		Object{Name: "tire", Parent: "body", Transform: placed(1, 0, 2), Mesh: square(), Wheel: &Wheel{
			Connection: "wheel_front_left", Pivot: vec(0.1, 0, 0), Anchor: vec(1.1, 0, 2), Radius: 0.35, Width: 0.22,
		}},
		Object{Name: "empty", Transform: placed(0, 0, 0), Mesh: mesh.New()})
	model.Joints = []Joint{{"hip", -1, vec(0, 1, 0)}, {"hand", 0, vec(2, 0, 0)}}
	model.Lights = []Light{
		{Name: "torch", Attachment: Attachment{OnJoint: true, Joint: 1}, Transform: placed(0, 0, 5), Color: [3]float64{1, 1, 1}, Range: 10000},
		{Name: "beam", Attachment: Attachment{Object: "body"}, Transform: turned, Spot: true, Color: [3]float64{1, 0.9, 0.7}, Intensity: 150, Range: 30, Outer: math.Pi / 2},
	}
	model.Sockets = []Socket{{Name: "seat", Transform: placed(0, 4, 0)}, {Name: "grip", Attachment: Attachment{OnJoint: true}, Transform: turned}}
	return model
}

func TestObjectsBecomeNodesUnderOneRoot(t *testing.T) {
	file := compile(t, rigged(t))
	wantJSON(t, file.Scenes[0].Nodes, "[0]")
	wantJSON(t, outline(file, 0), `"__asset_root(body(tire(a \"rim\") beam) empty hip(hand(torch) grip) seat)"`)
	rim := file.Node(`a "rim"`)
	wantJSON(t, [][]float64{rim.Translation, rim.Rotation, rim.Scale}, "[[1,2,3],[0,1,0,0],[-2,1e-8,3]]")
	if file.Node("empty").Mesh != nil || strings.Contains(file.JSON, `"uri"`) {
		t.Error(file.JSON)
	}
}

func TestAnInstanceIsAFullCopyAndMirroringIsLeftToItsNode(t *testing.T) {
	file := compile(t, rigged(t))
	source, instance := file.Meshes[*file.Node("body").Mesh].Primitives[0], file.Meshes[*file.Node(`a "rim"`).Mesh].Primitives[0]
	if source.Attributes["POSITION"] == instance.Attributes["POSITION"] || file.Triangles() != 6 {
		t.Error(file.JSON)
	}
	wantJSON(t, [][]float64{file.Numbers(source.Indices), file.Numbers(instance.Indices)}, "[[0,1,2,0,2,3],[0,1,2,0,2,3]]")
}

func TestAWheelCarriesItsBinding(t *testing.T) {
	const binding = `{"kind":"vehicle_wheel","connection":"wheel_front_left","pivot":[0.1,0,0],"anchor":[1.1,0,2],"radius":0.35,"width":0.22`
	model := rigged(t)
	wantJSON(t, compile(t, model).Node("tire").Extras, binding+"}")
	model.Objects[2].Wheel.Visual = &Visual{0.55, 0.32, 0.08, 0}
	wantJSON(t, compile(t, model).Wheels(), "["+binding+`,"visual":{"steer_gain":0.55,"steer_max":0.32,"compression":0.08,"droop":0}}]`)
}

func TestLightsSocketsAndJoints(t *testing.T) {
	file := compile(t, rigged(t))
	wantJSON(t, file.ExtensionsUsed, `["KHR_lights_punctual"]`)
	wantJSON(t, file.Extensions.Punctual.Lights, `[
		{"name":"beam","type":"spot","color":[1,0.9,0.7],"intensity":150,"range":30,"spot":{"innerConeAngle":0,"outerConeAngle":1.5707963267948966}},
		{"name":"torch","type":"point","color":[1,1,1],"intensity":0,"range":10000}]`)
	wantJSON(t, []any{file.Node("torch").Extensions, file.Node("torch").Translation}, `[{"KHR_lights_punctual":{"light":1}},[0,0,5]]`)
	wantJSON(t, []any{file.Node("seat").Extras, file.Node("seat").Translation}, `[{"MAKEPAD_socket":true},[0,4,0]]`)
	skin := file.Skins[0]
	wantJSON(t, []string{file.Nodes[skin.Joints[0]].Name, file.Nodes[skin.Joints[1]].Name}, `["hip","hand"]`)
	wantJSON(t, file.Numbers(skin.InverseBindMatrices)[16:], "[1,0,0,0, 0,1,0,0, 0,0,1,0, -2,-1,0,1]")
}

func TestADraftHasGeometryAndLightsOnly(t *testing.T) {
	model := rigged(t)
	model.Draft = true
	file := compile(t, model)
	wantJSON(t, outline(file, 0), `"__asset_root(body(tire(a \"rim\") beam) empty torch)"`)
	wantJSON(t, []any{file.Wheels(), file.Skins, file.Triangles(), file.Node("torch").Translation}, "[null,null,6,[2,1,5]]")
}

func TestTheBytesDoNotDependOnOrder(t *testing.T) {
	first, _ := GLB(rigged(t))
	glbtest.Open(t, first)
	model := rigged(t)
	for range 8 {
		slices.Reverse(model.Objects)
		slices.Reverse(model.Lights)
		slices.Reverse(model.Sockets)
		if again, _ := GLB(model); !bytes.Equal(first, again) {
			t.Fatal("the files differ")
		}
	}
}

func TestMaterials(t *testing.T) {
	operations := []string{
		`{"op":"material","material":9,"color":[0.1,0.2,0.3]}`,
		`{"op":"material","material":4,"color":[1,1,1]}`,
		`{"op":"surface_material","material":4,"alpha":"blend"}`,
		`{"op":"surface_material","material":0,"base_color":[1,0.5,0,0.25],"metallic":0.9,"roughness":0.3,"normal_scale":2,"occlusion_strength":0.6,
			"emissive":[1,0,0],"emissive_strength":0.1,"alpha":"mask","alpha_cutoff":0.2,"double_sided":true}`,
	}
	for i, channel := range []string{"base_color", "metallic_roughness", "normal", "occlusion", "emissive"} {
		operations = append(operations, `{"op":"surface_layer","material":0,"layer":"a","height":1,"channel":"`+channel+`","width":`+"12345"[i:i+1]+`}`)
	}
	file := compile(t, modelOf(t, square(), operations...))
	wantJSON(t, file.Materials, `[
		{"name":"material_0","pbrMetallicRoughness":{"baseColorFactor":[1,0.5,0,0.25],"metallicFactor":0.9,"roughnessFactor":0.3,
				"baseColorTexture":{"index":0},"metallicRoughnessTexture":{"index":1}},
			"normalTexture":{"index":2,"scale":2},"occlusionTexture":{"index":3,"strength":0.6},"emissiveTexture":{"index":4},
			"emissiveFactor":[1,0,0],"alphaMode":"MASK","alphaCutoff":0.2,"doubleSided":true,
			"extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":0.1}},"extras":{"makepadSurface":true}},
		{"name":"material_4","pbrMetallicRoughness":{"baseColorFactor":[1,1,1,1],"metallicFactor":0,"roughnessFactor":1},
			"emissiveFactor":[0,0,0],"alphaMode":"BLEND","doubleSided":false,"extras":{"makepadSurface":true}},
		{"name":"material_9","pbrMetallicRoughness":{"baseColorFactor":[0.1,0.2,0.3,1],"metallicFactor":0,"roughnessFactor":1},
			"emissiveFactor":[0,0,0],"alphaMode":"OPAQUE","doubleSided":false}]`)
	wantJSON(t, file.ExtensionsUsed, `["KHR_materials_emissive_strength"]`)
	wantJSON(t, file.Samplers, `[{"magFilter":9729,"minFilter":9987,"wrapS":10497,"wrapT":10497}]`)
	for i := range 5 {
		if config, err := png.DecodeConfig(bytes.NewReader(file.PNG(i))); err != nil || config.Width != i+1 {
			t.Errorf("texture %d is %d wide: %v", i, config.Width, err)
		}
	}
	if used := compile(t, modelOf(t, square(), upgrade)).ExtensionsUsed; used != nil {
		t.Errorf("a strength of 1 used %v", used)
	}
}

func TestWhatCannotBeExportedIsRefused(t *testing.T) {
	for rule, spoil := range map[string]func(*Model){
		"has no triangles": func(m *Model) { m.Objects = m.Objects[3:] },
		"limit of 200000 compiled triangles": func(m *Model) {
			m.Objects = append(m.Objects, slices.Repeat([]Object{{Mesh: loosePolygons(3000, 3)}}, 67)...)
		},
		`node "tire": its transform does not fit`: func(m *Model) { m.Objects[2].Transform.Scale.X = 1e39 },
		`node "body": a position does not fit`:    func(m *Model) { m.Objects[0].Mesh.Vertices[0].Position.Z = -1e39 },
		`anchor of wheel "tire"`:                  func(m *Model) { m.Objects[2].Wheel.Anchor.Y = math.Inf(1) },
		"matrix that does not fit":                func(m *Model) { m.Joints[0].Translation.X, m.Joints[1].Translation.X = 3e38, 3e38 },
		`"body" reaches farther than a game can draw`: func(m *Model) {
			for i, vertex := range m.Objects[0].Mesh.Vertices {
				m.Objects[0].Mesh.Vertices[i].Position = vertex.Position.Scale(3e38)
			}
		},
		"do not lead to the model's root":         func(m *Model) { m.Objects[0].Parent = "tire" },
		"material 2, which does not exist":        func(m *Model) { m.Objects[0].Mesh.Faces[0].Material = 2 },
		`light "torch" is attached to joint 1`:    func(m *Model) { m.Joints = m.Joints[:1] },
		`socket "seat" is attached to object "x"`: func(m *Model) { m.Sockets[0].Attachment.Object = "x" },
		"not an earlier joint":                    func(m *Model) { m.Joints[1].Parent = 1 },
	} {
		model := rigged(t)
		spoil(&model)
		_, err := GLB(model)
		if refusal, ok := errors.AsType[*args.Error](err); !ok || !strings.Contains(refusal.Rule, rule) {
			t.Errorf("got %v, want %q", err, rule)
		}
	}
}
