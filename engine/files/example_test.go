package files_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/files"
)

func ExampleIn() {
	folder := fstest.MapFS{ // or os.DirFS, or an embed.FS
		"levels/crate.model.json": {Data: []byte(`[{"op": "cube", "object": "crate", "size": [1, 1, 1]}]`)},
	}
	game := engine.New(components.Registry())
	game.ReadFile = files.In(folder, "levels")
	warnings, err := game.Load([]byte(`{"Crate": {"components": {"Mesh": {"src": "crate.model.json"}}}}`))
	if err != nil {
		log.Fatal(err)
	}
	crate, err := engine.ModelOf(game.World(), "crate.model.json")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(warnings), crate.Nodes[0].Name)
	// Output: 0 crate
}
