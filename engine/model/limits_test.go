package model_test

import (
	"testing"

	"github.com/pitlane/pitlane/engine/model"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

func TestAHugeCountIsRefusedBeforeItsMemoryIsTaken(t *testing.T) {
	const ball = `{"op":"sphere","object":"a","radius":1,"segments":48,"rings":48},`
	for operations, want := range map[string]string{
		`{"op":"sphere","object":"a","radius":1,"segments":1000000,"rings":1000000}`:                  "segments: must be",
		`{"op":"torus","object":"a","radius":1,"tube":0.1,"sides":1000000}`:                           "sides: must be",
		`{"op":"box","object":"a","size":[1,1,1],"radius":0.1,"segments":1000000}`:                    "segments: must be",
		cubeA + `{"op":"array","object":"a","count":1000000000,"offset":[1,0,0]}`:                     "count: must be",
		cubeA + `{"op":"subdivide","object":"a","levels":30}`:                                         "levels: must be",
		ball + `{"op":"array","object":"a","count":128,"offset":[3,0,0]}`:                             "the limit is 100000",
		ball + `{"op":"subdivide","object":"a","levels":3}`:                                           "the limit is 100000",
		painted + `{"op":"texture_solid","material":0,"width":60000,"height":60000,"color":[0,0,0]}`:  "limit of 4096 pixels a side",
		painted + `{"op":"surface_layer",` + onLayer + `,"width":4096,"height":4096,"rgba_hex":"00"}`: "rgba_hex",
	} {
		var err error
		if spent := allocs.Bytes(func() { _, err = model.Read([]byte("[" + operations + "]")) }); err == nil || spent > 8<<20 {
			t.Fatalf("%s gave %v after %d bytes", operations, err, spent)
		}
		contains(t, err.Error(), want)
	}
}

func TestAModelThatAGameCouldNotDrawIsNotExported(t *testing.T) {
	for _, operations := range []string{
		node("box", at(3e38, 0, 0)),
		node("box", `"transform":{"scale":[9e15,1,1]}`),
		`{"op":"socket","name":"box","attachment":null,"transform":{"scale":[1,1,3e38]}}`,
	} {
		_, err := build(t, cube, operations).GLB()
		wantError(t, err, "invalid", `"box" reaches farther than a game can draw`)
	}
}

// An upgrade counts a plain texture twice until its layer is removed, and the source must not pass through that state.
func TestAModelWithItsLargeLegacyLayerRemovedOpensAgain(t *testing.T) {
	d := build(t, `{"op":"texture_solid","material":0,"width":4096,"height":4096,"color":[1,2,3]}`,
		`{"op":"surface_remove_layer","material":0,"channel":"base_color","layer":"legacy"}`,
		`{"op":"surface_material","material":0,"metallic":1}`)
	equal(t, read(t, d.Source()).Head(), d.Head())
}
