// Package motion carries a tick's moves from the game to its draw list many at a time. In wasm a call for each would
// cost as much as the move.
package motion

import "github.com/pitlane/pitlane/engine/geom"

// Move is an object's key in the list, and its new pose.
type Move struct {
	Key uint32
	To  *geom.Transform
}

// Apply is render.List.Move without a jump, for each of moves. Package render sets it, so that it need not be public.
var Apply func(list any, moves []Move)
