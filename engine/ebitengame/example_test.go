package ebitengame_test

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ebitengame"
)

func Example() {
	scene := engine.New(components.Registry())
	if _, err := scene.Load([]byte(`{"Hero": {"components": {"MeshPrimitive": {}, "KeyboardMover": {}}}}`)); err != nil {
		log.Fatal(err)
	}
	if err := ebiten.RunGame(ebitengame.New(scene)); err != nil {
		log.Fatal(err)
	}
}
