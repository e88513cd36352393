package model_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/asset"
	"github.com/pitlane/pitlane/engine/model"
	"github.com/pitlane/pitlane/engine/model/internal/state"
	"github.com/pitlane/pitlane/engine/testdata/fuzzing"
)

const (
	cubeA    = `{"op":"cube","object":"a","size":[2,2,2]},`
	painted  = cubeA + `{"op":"material","material":0,"color":[1,0,0]},`
	onLayer  = `"material":0,"channel":"base_color","layer":"p"`
	aLayer   = painted + `{"op":"surface_layer",` + onLayer + `,"width":4,"height":2,"color":[1,1,1,1],"opacity":1,"blend":"add","visible":true},`
	square   = `[[0,0],[1,0],[1,1],[0,1]]`
	somePath = `[[0,0,0],[0,1,0],[1,2,0]]`
	aPose    = `"transform":{"translation":[0.5,0.5,0.5],"rotation":[0,0.6,0,0.8],"scale":[1,2,1]}`
	selectIn = `{"op":"select","object":"a","name":"s","element":"faces","min":1,"max":9,"query":`
)

// shortModels use every operation and field between them. Most call their object "a", so that they can trade operations.
var shortModels = []string{
	`{"op":"plane","object":"a","size":[1,2]},{"op":"solidify","object":"a","thickness":0.1},{"op":"subdivide","object":"a","levels":1}`,
	`{"op":"cylinder","object":"a","radius":1,"height":1,"segments":5,"smooth":true},{"op":"normals","object":"a","smooth":true,"angle":1}`,
	`{"op":"sphere","object":"a","radius":1,"segments":4,"rings":3},{"op":"array","object":"a","count":2,"offset":[3,0,0]}`,
	`{"op":"polygon_mesh","object":"a","positions":[[0,0,0],[1,0,0],[1,1,0],[0,1,1]],"polygons":[{"vertices":[0,1,2,3],"uvs":` + square + `,"material":0}]}`,
	`{"op":"loft","object":"a","profiles":[[[0,0,0],[1,0,0],[0,1,0]],[[0,0,1],[1,0,1],[0,1,1]]],"closed":true,"caps":true,"material":0}`,
	`{"op":"quad_strip","object":"a","a":[[0,0,0],[1,0,0]],"b":[[0,1,0],[1,1,0]],"closed":false,"material":0}`,
	`{"op":"lathe","object":"a","profile":[[0,0],[1,1],[0.5,2]],"axis":1,"segments":4,"caps":true,"material":0}`,
	`{"op":"sweep","object":"a","profile":` + square + `,"path":` + somePath + `,"caps":true,"material":0}`,
	`{"op":"box","object":"a","size":[1,2,3],"radius":0.1,"segments":1},{"op":"wedge","object":"b","size":[1,1,1]}`,
	`{"op":"cone","object":"a","radius":1,"top_radius":0.5,"height":1,"segments":4},{"op":"torus","object":"b","radius":1,"tube":0.2,"segments":4,"sides":3}`,
	`{"op":"capsule","object":"a","radius":1,"height":3,"segments":4,"rings":1},{"op":"tube","object":"b","path":` + somePath + `,"radius":0.1,"segments":3,"caps":true}`,
	`{"op":"extrusion","object":"a","profile":` + square + `,"depth":1,"axis":2,"center":true,"corner_radius":0.1,"corner_segments":2,"bevel":0.1,"bevel_segments":1}`,
	cubeA + `{"op":"cube","object":"b","size":[2,2,2]},{"op":"object_node","object":"b","node":{` + aPose + `}},{"op":"boolean","object":"c","a":"a","b":"b","mode":"difference"}`,
	cubeA + `{"op":"cylinder","object":"b","radius":1,"height":2,"segments":4},{"op":"boolean","object":"c","a":"a","b":"b","mode":"union"},{"op":"delete_object","object":"b"}`,
	cubeA + `{"op":"transform","object":"a","vertices":["1","2"],"matrix":[[1,0,0,0.5],[0,1,0,0],[0,0,1,0],[0,0,0,1]]},{"op":"mirror","object":"a","axis":0,"offset":2},
		{"op":"weld","object":"a","vertices":["1","2","3"],"distance":0.01}`,
	cubeA + `{"op":"extrude","object":"a","face":"24","offset":[0,1,0]},{"op":"inset","object":"a","face":"9","distance":0.2},
		{"op":"extrude_region","object":"a","faces":["29"],"offset":[-1,0,0]}`,
	cubeA + `{"op":"bevel_edges","object":"a","edges":[["1","2"]],"width":0.1}`,
	cubeA + `{"op":"flip_faces","object":"a","faces":["9"]},{"op":"delete_faces","object":"a","faces":["14"]},{"op":"assign_material","object":"a","faces":["9"],"material":0},
		{"op":"corner_normal","object":"a","corner":"20","normal":[0,1,0]},{"op":"uv","object":"a","corner":"20","uv":[1,1]},
		{"op":"surface_vertex_paint","object":"a","vertices":["2"],"color":[0,0,1,1],"opacity":0.5}`,
	aLayer + `{"op":"project_uv","object":"a","faces":["9"],"axis":0,"scale":[1,1],"offset":[0,0]},{"op":"uv_box","object":"a","faces":["14"],"scale":[1,1],"offset":[0,0]},
		{"op":"uv_cylindrical","object":"a","faces":["29"],"axis":1,"scale":[1,1],"offset":[0,0]}`,
	cubeA + selectIn + `{"kind":"ray","origin":[0,5,0],"direction":[0,-1,0],"space":"world"}},` + selectIn + `{"kind":"connected","face":"9","stop_seams":true}},` +
		selectIn + `{"kind":"bounds","min":[-1,0,-1],"max":[1,1,1],"space":"local"}},{"op":"use_selection","object":"a","name":"s","element":"faces","operation":{"op":"flip_faces"}}`,
	cubeA + `{"op":"selection","object":"a","name":"s","vertices":["1"],"faces":["9"]},{"op":"separate","object":"a","name":"b","faces":["14"]},
		{"op":"selection","object":"b","name":"s","vertices":[],"faces":["14"]},{"op":"delete_selection","object":"b","name":"s"}`,
	cubeA + `{"op":"instance","object":"b","source":"a",` + aPose + `},{"op":"duplicate","object":"c","source":"a"},
		{"op":"object_node","object":"c","node":{"parent":"b",` + aPose + `}},{"op":"join","object":"d","sources":["b","c"]},{"op":"make_unique","object":"b"},
		{"op":"pivot","object":"b","position":[1,0,0]},{"op":"dimensions","object":"d","size":[1,1,1]},{"op":"snap","object":"c","grid":0.2}`,
	cubeA + `{"op":"skeleton","joints":[{"name":"j","parent":null,"translation":[0,1,0]},{"name":"k","parent":0,"translation":[0,1,0]}]},
		{"op":"light","name":"l","attachment":{"joint":1},"kind":"spot","color":[1,1,1],"intensity":1,"range":2,"inner":0.1,"outer":1,` + aPose + `},
		{"op":"socket","name":"s","attachment":{"object":"a"},` + aPose + `},{"op":"socket","name":"t","attachment":null,"transform":{}},{"op":"delete_socket","name":"t"},
		{"op":"light","name":"m","attachment":null,"kind":"point","color":[1,1,1],"intensity":1,"range":2},{"op":"delete_light","name":"m"}`,
	painted + `{"op":"texture_solid","material":0,"width":4,"height":4,"color":[9,8,7]},{"op":"paint_texture","material":0,"center":[0.5,0.5],"radius":0.3,"color":[200,0,0]},
		{"op":"surface_material","material":0,"base_color":[1,1,1,1],"metallic":0,"roughness":1,"normal_scale":1,"occlusion_strength":1,"emissive":[1,0,0],"emissive_strength":2,
		"alpha":"mask","alpha_cutoff":0.5,"double_sided":true,"fur":{"length":0.01,"density":0.5,"scale":100,"seed":0},"shading":{"clearcoat":1}}`,
	aLayer + `{"op":"surface_pattern",` + onLayer + `,"pattern":{"kind":"fbm","color_a":[0,0,0,1],"color_b":[1,1,1,1],"scale":[8,8],"seed":"1"}},
		{"op":"surface_stroke",` + onLayer + `,"points":[[0,0],[1,1]],"radius":0.3,"color":[1,0,0,1],"hardness":0.5,"opacity":1,"mask":true},{"op":"surface_mips",` + onLayer + `},
		{"op":"surface_layer","material":0,"channel":"normal","layer":"q","width":1,"height":1,"rgba_hex":"8080ffff","mask_hex":"ff"}`,
	aLayer + `{"op":"surface_mask",` + onLayer + `,"mask_hex":"0011223344556677"},{"op":"surface_move_layer",` + onLayer + `,"index":0},
		{"op":"surface_remove_layer",` + onLayer + `},{"op":"surface_remove_material","material":0}`,
	fourWheels(),
}

func fourWheels() string {
	operations := cubeA + `{"op":"vehicle_wheel","object":"a","connection":"wheel_rear_left","pivot":[0,0,0],"radius":1,"width":1},{"op":"delete_vehicle_wheel","object":"a"}`
	for i, corner := range []string{"front_left", "front_right", "rear_left", "rear_right"} {
		operations += fmt.Sprintf(`,{"op":"instance","object":%[1]q,"source":"a","transform":{"translation":[%[2]d,0,%[3]d]}},
			{"op":"vehicle_wheel","object":%[1]q,"connection":"wheel_%[1]s","pivot":[0,0,0],"radius":1,"width":2}`, corner, 3-i&1*6, 3-i&2*3)
	}
	return operations
}

// FuzzModel reads lists of operations, lists of batches and sources.
func FuzzModel(f *testing.F) {
	var seeds []string
	for i, operations := range shortModels {
		list := "[" + operations + "]"
		d := read(f, list)
		if seeds = append(seeds, list); i%6 == 0 {
			seeds = append(seeds, `[{"request_id":"r","operations":`+list+`}]`, string(d.Source()))
		}
		if i >= len(shortModels)-8 { // these have more than meshes
			seeds = append(seeds, string(d.PublishedSource()))
		}
	}
	for _, name := range state.Names() {
		contains(f, strings.Join(shortModels, ""), `"op":"`+name+`"`)
	}
	fuzzing.Run(f, seeds, nil, func(text string) error { return checkModel([]byte(text)) })
}

// checkModel holds whatever can be read to three promises: its source opens again as the same model, its history can
// be walked, and the game reads its GLB.
func checkModel(text []byte) error {
	model.Is(text)
	d, err := model.Read(text)
	if refusal, is := errors.AsType[*model.Error](err); is && refusal != nil {
		return nil
	} else if err != nil {
		return fmt.Errorf("a refusal without a class: %w", err)
	}
	d.Check()
	if _, err := d.Inspect(model.Query{}); err != nil {
		return fmt.Errorf("the overview: %w", err)
	}
	if glb, refused := d.GLB(); refused == nil {
		if _, err := asset.ReadModel(glb, nil); err != nil {
			return fmt.Errorf("the game refuses the GLB: %w", err)
		}
	}
	source := d.Source()
	again, err := model.Read(source)
	if err != nil {
		return fmt.Errorf("the saved source: %w", err)
	}
	if again.Head() != d.Head() {
		return errors.New("the saved source is another model")
	}
	for _, action := range []string{"undo", "redo"} {
		if _, err := d.History(d.Head(), action); err != nil && !bytes.Equal(d.Source(), source) {
			return fmt.Errorf("a refused %s changed the document: %w", action, err)
		}
		source = d.Source()
	}
	return nil
}
