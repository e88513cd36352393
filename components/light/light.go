// Package light lights a scene.
package light

import "github.com/pitlane/pitlane/engine"

// Register defines the package's components.
func Register(r *engine.Registry) {
}
