// Package gravity holds bodies, the masses that pull them and the wormholes that move them.
package gravity

import "github.com/pitlane/pitlane/engine"

// Register defines the package's components.
func Register(r *engine.Registry) {
}
