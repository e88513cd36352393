package access

import "github.com/pitlane/pitlane/engine/geom"

// Move is an object's key in a draw list, and its new pose.
type Move struct {
	Key uint32
	To  *geom.Transform
}
