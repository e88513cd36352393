//go:build js && wasm

package bridge_test

import (
	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/wasm/bridge"
)

// This is all of func main. Add components of your own to the registry with engine.Define.
func ExampleRun() {
	registry := components.Registry()
	bridge.Run(registry)
}
