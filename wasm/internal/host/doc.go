// Package host is what the browser programs share: the game's side of the <pitlane-game> element, less the renderer.
//
// The element makes one instance of a program for each game. Methods arrive through syscall/js as JSON, and
// package remote answers them. Frames arrive through a wasm export, because a js.Func allocates on every call.
// The events of a frame or a method go back together, in one call.
package host
