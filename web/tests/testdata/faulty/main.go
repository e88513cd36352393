//go:build js && wasm

// Faulty is a user's program for the element's tests: it has a component that fails on demand, and counts allocations.
package main

import (
	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
	"github.com/pitlane/pitlane/wasm/bridge"
	"os"
)

// Fuse fails on one tick.
type Fuse struct {
	Tick  int  `help:"When it fails."`
	Fatal bool `help:"Whether it ends the program, as running out of memory does."`
}

func burn(w *ecs.World) {
	for _, fuse := range ecs.Each[Fuse](w) {
		if w.Tick() != fuse.Tick {
			continue
		}
		if fuse.Fatal {
			os.Exit(2)
		}
		panic("the fuse blew")
	}
}

var stopWatching func() []string

var _, _ = watchAllocations, allocations // only JavaScript calls them

//go:wasmexport watchAllocations
func watchAllocations() { stopWatching = allocs.Watch() }

// allocations prints and counts the places that have allocated since watchAllocations.
//
//go:wasmexport allocations
func allocations() int32 {
	places := stopWatching()
	for _, place := range places {
		println(place)
	}
	return int32(len(places))
}

func main() {
	registry := components.Registry()
	engine.Define(registry, engine.Component[Fuse]{Name: "Fuse", Help: "Fails on one tick.", Update: burn})
	bridge.Run(registry)
}
