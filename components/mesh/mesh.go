// Package mesh gives entities a shape and a place.
package mesh

import "github.com/pitlane/pitlane/engine"

// Register defines the package's components.
func Register(r *engine.Registry) {
	definePrimitive(r)
	defineModel(r)
	defineShadow(r)
}
