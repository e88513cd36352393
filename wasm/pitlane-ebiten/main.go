//go:build js && wasm

// Command pitlane-ebiten is the browser program with the built-in components and the Ebitengine renderer.
package main

import (
	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/wasm/ebitenbridge"
)

func main() {
	ebitenbridge.Run(components.Registry())
}
