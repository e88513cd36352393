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
// The element makes one instance of the program for each game. Methods arrive through syscall/js as JSON, and
// package remote answers them. Frames arrive through a wasm export, because a js.Func allocates on every call.
// The events of a frame or a method go back together, in one call.
package bridge
