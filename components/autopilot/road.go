package autopilot

import (
	"math"

	"github.com/pitlane/pitlane/components/driving"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

// Road is an endless, level road that winds toward −Z. A place on it is how far along it is, which is the −Z of the
// centre line, and how far to the right of that line.
type Road struct {
	Bends   []float64 `range:"-100000..100000" unit:"m" help:"The X toward which the centre line is drawn, at even steps from the origin, and then again from the first. With none it is straight."`
	Spacing float64   `default:"120" range:"10..100000" slider:"60..400" unit:"m" help:"The step from one bend to the next."`
	Width   float64   `default:"16" range:"4..1000" slider:"6..40" unit:"m" help:"The distance between its barriers."`
	Fenced  bool      `default:"true" help:"Whether the barriers keep every car on it."`
}

func defineRoad(r *engine.Registry) {
	engine.Define(r, engine.Component[Road]{
		Name:     "Road",
		Help:     "An endless road that winds toward -Z, for an AIDriver to follow and a Roadside to draw. The first in the scene counts. It brings no ground.",
		Priority: -6, // after the physics step
		Update:   fenceCars,
	})
}

// RoadOf returns the world's road, or nil.
func RoadOf(w *ecs.World) *Road {
	for _, road := range ecs.Each[Road](w) {
		return road
	}
	return nil
}

// At returns a place on the road at height 0, and the way that the road runs there.
func (r *Road) At(along, side float64) (point, direction geom.Vec3) {
	point, direction = geom.Vec3{Z: -along}, geom.Vec3{Z: -1}
	if count := len(r.Bends); count > 0 { // a uniform cubic B-spline, whose curvature has no jumps
		steps := geom.Clamp(along/r.Spacing, -1e9, 1e9)
		whole := math.Floor(steps)
		t, first := steps-whole, int(whole)%count+2*count-1
		p, q, s, u := r.Bends[first%count], r.Bends[(first+1)%count], r.Bends[(first+2)%count], r.Bends[(first+3)%count]
		terms := geom.Vec3{X: float64((s - p) / 2), Y: float64((p+s)/2) - q, Z: (u-p)/6 + float64((q-s)/2)}
		point.X = (p+float64(4*q)+s)/6 + terms.Dot(geom.Vec3{X: t, Y: t * t, Z: t * t * t})
		direction.X = terms.Dot(geom.Vec3{X: 1, Y: 2 * t, Z: 3 * t * t}) / r.Spacing
		direction = direction.Normalize()
	}
	return point.AddScaled(rightOf(direction), side), direction
}

// Locate is the inverse of [Road.At].
func (r *Road) Locate(point geom.Vec3) (along, side float64) {
	along = -point.Z
	for range 2 {
		centre, direction := r.At(along, 0)
		offset := point.Sub(centre)
		along, side = along-float64(offset.Dot(direction)*direction.Z), offset.Dot(rightOf(direction))
	}
	return along, side
}

// reach is how far from the centre line the middle of a car can be.
func (r *Road) reach() float64 { return float64(r.Width/2) - 1 }

func rightOf(direction geom.Vec3) geom.Vec3 { return geom.Vec3{X: -direction.Z, Z: direction.X} }

func fenceCars(w *ecs.World) {
	road := RoadOf(w)
	if road == nil || !road.Fenced {
		return
	}
	for e := range ecs.Each[driving.Vehicle](w) {
		road.fence(w, e)
	}
	for e := range ecs.Each[driving.CarDrive](w) {
		road.fence(w, e)
	}
}

func (r *Road) fence(w *ecs.World, car ecs.Entity) {
	at, body := w.Position(car), physics.Of(w, car)
	along, side := r.Locate(at)
	over := math.Abs(side) - r.reach()
	if over <= 0 || body == nil {
		return
	}
	_, direction := r.At(along, 0)
	outward := rightOf(direction).Scale(math.Copysign(1, side))
	w.Move(car, at.AddScaled(outward, -over))
	body.Velocity = body.Velocity.AddScaled(outward, -max(0, body.Velocity.Dot(outward)))
}
