// Package inside lets the tests outside engine call the Internal functions of its packages.
package inside

import "github.com/pitlane/pitlane/engine/internal/access"

// Key is the argument that they take.
var Key access.Key

// Scope and InspectOptions are the arguments of an inspection.
type (
	Scope          = access.Scope
	InspectOptions = access.InspectOptions
)
