package model_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/pitlane/pitlane/engine/asset"
	"github.com/pitlane/pitlane/engine/model"
)

func Example() {
	d := model.New()
	_, err := d.Apply(model.Batch{RequestID: "crate", Expected: d.Head(), Operations: []byte(`[
		{"op": "cube", "object": "crate", "size": [1, 1, 1]},
		{"op": "delete_faces", "object": "crate", "faces": ["24"]}
	]`)})
	if err != nil {
		fmt.Println(err)
		return
	}
	report := d.Check()
	fmt.Println(report.Triangles, report.Warnings[0].Message)
	// Output: 10 "crate" is open: it has 4 edges with only one face
}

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
