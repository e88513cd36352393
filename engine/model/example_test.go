package model_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/pitlane/pitlane/engine/asset"
	"github.com/pitlane/pitlane/engine/model"
)

func ExampleDocument_GLB() {
	document, err := model.Read([]byte(`[{"op": "cube", "object": "plank", "size": [2, 0.5, 1]}]`))
	if err != nil {
		log.Fatal(err)
	}
	glb, err := document.GLB()
	if err != nil {
		log.Fatal(err)
	}
	loaded, err := asset.ReadModel(glb, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(loaded.Bounds.Size())
	// Output: {2 0.5 1}
}

func ExampleError() {
	_, err := model.Read([]byte(`[{"op": "delete_faces", "object": "plank", "faces": ["1"]}]`))
	if refusal, is := errors.AsType[*model.Error](err); is {
		fmt.Println(refusal.Class, refusal.Op)
	}
	// Output: missing_object delete_faces
}
