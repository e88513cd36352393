// Package autopilot holds a driver for the cars that the player does not drive, and a road for it to follow.
package autopilot

import "github.com/pitlane/pitlane/engine"

// Register defines the package's components.
func Register(r *engine.Registry) {
	defineRoad(r)
	defineRoadside(r)
	defineAIDriver(r)
}
