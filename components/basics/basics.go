// Package basics holds the components that any kind of game uses.
package basics

import "github.com/pitlane/pitlane/engine"

// Register defines the package's components.
func Register(r *engine.Registry) {
	definePool(r)
	defineEntityPool(r)
	defineLifetime(r)
	defineMover(r)
	defineSpawner(r)
	defineTrigger(r)
	defineObstacle(r)
}
