// Package gravity holds bodies, the masses that pull them and the wormholes that move them.
package gravity

import "github.com/pitlane/pitlane/engine"

// Register defines the package's components.
func Register(r *engine.Registry) {
	defineMass(r)
	defineBlackHole(r)
	definePointerDrag(r)
	defineMassDriver(r)
	defineWormhole(r) // before bodies, so that a flash is at its brightest when the tick of the jump ends
	defineBody(r)
	defineCaptureZone(r) // after bodies, so that it sees where the tick has left them
	defineMotionTrail(r)
	defineTrajectoryPreview(r)
}
