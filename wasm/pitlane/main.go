//go:build js && wasm

// Command pitlane is the browser program with the built-in components.
package main

import (
	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/wasm/bridge"
)

func main() {
	bridge.Run(components.Registry())
}
