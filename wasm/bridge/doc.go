// Package bridge runs a game in a browser, behind the <pitlane-game> element.
//
// A program with components of its own needs only this main, built with GOOS=js GOARCH=wasm:
//
//	func main() {
//		registry := components.Registry()
//		// Define more components on registry here.
//		bridge.Run(registry)
//	}
//
// It draws with WebGL2. Package ebitenbridge is the same for renderer="ebiten".
package bridge
