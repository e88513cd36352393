package asset

import (
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/gltf/reader"
	"github.com/pitlane/pitlane/engine/render"
)

// Wheel is a node that is bound to a corner of a vehicle, with its descendants. Lengths are in model space.
type Wheel struct {
	// Connection is wheel_front_left, wheel_front_right, wheel_rear_left or wheel_rear_right.
	Connection string
	// Anchor is the wheel's centre at rest.
	Anchor        geom.Vec3
	Radius, Width float64
	// Parts have their origin at Anchor, and their axle along X.
	Parts []render.Part
	// Visual is nil for a wheel that shows all of its steering and travel.
	Visual *Visual
}

// Visual limits the steering and travel that a wheel shows. Physics never reads it.
type Visual struct {
	// SteerGain scales the steering angle, and SteerMax then caps it, in radians.
	SteerGain, SteerMax float64
	// Compression and Droop cap the travel upward and downward.
	Compression, Droop float64
}

// Limit returns the steering and travel that are shown for the physical ones. A nil Visual changes neither.
func (v *Visual) Limit(steer, travel float64) (shownSteer, shownTravel float64) {
	if v == nil {
		return steer, travel
	}
	return geom.Clamp(float64(steer*v.SteerGain), -v.SteerMax, v.SteerMax), geom.Clamp(travel, -v.Droop, v.Compression)
}

// Steers reports whether the wheel is a front one.
func (w *Wheel) Steers() bool {
	return w.Connection == reader.Connections[0] || w.Connection == reader.Connections[1]
}

// Pose returns where to draw Parts, in model space and within the Visual limits. Positive steer turns a front wheel
// to the driver's right, positive travel compresses the suspension, and positive spin rolls toward the nose at +Z.
func (w *Wheel) Pose(steer, travel, spin float64) geom.Transform {
	steer, travel = w.Visual.Limit(steer, travel)
	if !w.Steers() {
		steer = 0
	}
	return geom.Transform{
		Position: w.Anchor.Add(geom.Vec3{Y: travel}),
		Rotation: geom.FromEuler(geom.Vec3{X: spin, Y: -steer}),
		Scale:    geom.Vec3{X: 1, Y: 1, Z: 1},
	}
}
