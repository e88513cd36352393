//go:build js && wasm

// Faulty is a user's program for the element's tests: it has a component that fails on demand, and counts allocations.
package main

import (
	"os"
	"runtime"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/wasm/bridge"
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

var memory runtime.MemStats

var _ = allocations // only JavaScript calls it

//go:wasmexport allocations
func allocations() uint32 {
	runtime.ReadMemStats(&memory)
	return uint32(memory.Mallocs)
}

func main() {
	registry := components.Registry()
	engine.Define(registry, engine.Component[Fuse]{Name: "Fuse", Help: "Fails on one tick.", Update: burn})
	bridge.Run(registry)
}
