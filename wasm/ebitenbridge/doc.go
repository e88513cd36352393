// Package ebitenbridge runs a game in a browser, behind <pitlane-game renderer="ebiten">. It is package bridge with
// Ebitengine's drawing and input.
//
// A program with components of its own needs only this main, built with GOOS=js GOARCH=wasm:
//
//	func main() {
//		registry := components.Registry()
//		// Define more components on registry here.
//		ebitenbridge.Run(registry)
//	}
//
// The element keeps the time. It advances the game as it does with WebGL, and then runs one of Ebitengine's frames if
// there is a picture to draw or input to read; see web/ebiten.
package ebitenbridge
