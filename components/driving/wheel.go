package driving

import (
	"math"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

// The corners of a vehicle, in the order of a model's wheels.
const (
	frontLeft = iota
	frontRight
	rearLeft
	rearRight
	corners
)

var cornerNames = []string{"wheel_front_left", "wheel_front_right", "wheel_rear_left", "wheel_rear_right"}

func isFront(corner int) bool { return corner <= frontRight }
func isLeft(corner int) bool  { return corner == frontLeft || corner == rearLeft }

// wheel is one corner of a vehicle.
type wheel struct {
	hub    geom.Vec3 // at rest, in chassis space
	radius float64

	travel, lastTravel float64 // up from hub
	parkedTravel       float64 // as its probe measured it before the car was last propped
	spin, spinRate     float64
	// The impulses of the last tick, from which the next one's solution starts.
	spring, stop, side, along float64

	lost  bool
	loose looseWheel
}

// looseWheel is a wheel that has come off. It is part of its vehicle and no entity, so it can never be left behind.
// The world stops it, and it pushes nothing.
type looseWheel struct {
	position, velocity geom.Vec3
	yaw                float64
	lean               float64 // toward its own left, up to lying flat
	resting            bool
	seconds            float64
}

func (l *looseWheel) rotation() geom.Quat { return geom.FromEuler(geom.Vec3{Y: l.yaw, Z: l.lean}) }

const smallestRadius = 1e-3

// rateAt returns how fast the wheel turns as it rolls at a speed. An edited save may have left it no radius.
func (wh *wheel) rateAt(speed float64) float64 { return speed / max(wh.radius, smallestRadius) }

func (wh *wheel) turn(rate float64) {
	wh.spinRate = rate
	wh.spin = math.Mod(wh.spin+float64(rate*ecs.Dt), 2*math.Pi)
}

// nearestWheel returns the corner closest to a point in the world that still has its wheel, or −1.
func (v *Vehicle) nearestWheel(w *ecs.World, e ecs.Entity, point geom.Vec3) int {
	chassis, nearest, least := w.Transform(e), -1, math.Inf(1)
	for corner := range corners {
		if distance := toWorld(&chassis, v.wheels[corner].hub).Sub(point).LenSq(); !v.wheels[corner].lost && distance < least {
			nearest, least = corner, distance
		}
	}
	return nearest
}

func (v *Vehicle) detachWheel(w *ecs.World, e ecs.Entity, corner int) {
	if _, stowed := w.StowedIn(e); corner < 0 || v.wheels[corner].lost || stowed {
		return
	}
	const outward, upward, lean = 3.5, 4, 0.05
	side := 1.0
	if isLeft(corner) {
		side = -1
	}
	wheel, chassis, heading := &v.wheels[corner], w.Transform(e), w.Heading(e)
	at := toWorld(&chassis, wheel.hub.Add(geom.Vec3{Y: wheel.travel}))
	velocity := along(heading, 0, outward*side).AddScaled(up, upward)
	if body := physics.Of(w, e); body != nil {
		velocity = velocity.Add(body.VelocityAt(at))
	}
	wheel.lost = true
	wheel.loose = looseWheel{position: at, velocity: velocity, yaw: geom.Atan2(-heading.X, -heading.Z), lean: -lean * side}
	v.wheelsLost++
	VehicleWheelLost.Emit(w, WheelEvent{w.ID(e), cornerNames[corner]})
}

func (v *Vehicle) repair(w *ecs.World, e ecs.Entity) {
	if v.wheelsLost == 0 {
		return
	}
	for corner := range corners {
		v.wheels[corner].lost, v.wheels[corner].loose = false, looseWheel{}
	}
	v.wheelsLost = 0
	vehicleRepaired.Emit(w, ecs.EntityEvent{EntityID: w.ID(e)})
}

// rollAway moves a lost wheel for one tick: it bounces, turns to roll the way it is going, slows and topples.
func (wh *wheel) rollAway(w *ecs.World, car ecs.Entity) {
	const (
		bounce, leastBounce       = 0.4, 2
		rollingDrag, scrapingDrag = 2, 12 // m/s²
		toppleSpeed, toppleRate   = 2, 4
		alignShare                = 0.12
		flat                      = math.Pi / 2
		thickness                 = 0.35 // of the radius, from the middle to a side
		longestRoll               = 30   // seconds: it may be falling for ever
	)
	l := &wh.loose
	if l.resting {
		return
	}
	l.seconds += ecs.Dt
	gravity := physics.Gravity(w)
	l.velocity = l.velocity.AddScaled(gravity, ecs.Dt)
	level := geom.Vec3{X: l.velocity.X, Z: l.velocity.Z}
	if pace := level.Len(); pace > 0 {
		hit, found := physics.Raycast(w, l.position, level.Normalize(), wh.radius+float64(pace*ecs.Dt), car)
		if closing := l.velocity.Dot(hit.Normal); found && closing < 0 && hit.Normal.Y < 0.7 {
			l.velocity = l.velocity.AddScaled(hit.Normal, -(1+bounce)*closing)
		}
	}
	top := max(l.position.Y, l.position.Y+float64(l.velocity.Y*ecs.Dt)) + wh.radius
	l.position = l.position.AddScaled(l.velocity, ecs.Dt)

	sin, cos := geom.SinCos(math.Abs(l.lean))
	height := float64(wh.radius * (cos + float64(thickness*sin)))
	hit, found := physics.Raycast(w, geom.Vec3{X: l.position.X, Y: top, Z: l.position.Z}, geom.Vec3{Y: -1}, top-l.position.Y+height, car)
	rate := wh.spinRate
	if found {
		l.position.Y = hit.Point.Y + height
		if falling := -l.velocity.Dot(hit.Normal); falling > leastBounce {
			l.velocity = l.velocity.AddScaled(hit.Normal, (1+bounce)*falling)
		} else if falling > 0 {
			l.velocity = l.velocity.AddScaled(hit.Normal, falling)
		}
		level = geom.Vec3{X: l.velocity.X, Z: l.velocity.Z}
		pace := level.Len()
		slowed := approach(pace, 0, rollingDrag+float64(scrapingDrag*sin))
		l.velocity = l.velocity.AddScaled(level.Normalize(), slowed-pace)
		if pace > toppleSpeed {
			l.yaw += float64(alignShare * math.Remainder(geom.Atan2(-level.X, -level.Z)-l.yaw, math.Pi))
		} else {
			l.lean = approach(l.lean, math.Copysign(flat, l.lean), toppleRate*math.Abs(l.lean))
		}
		rate = wh.rateAt(l.velocity.Dot(geom.FromYaw(l.yaw).Rotate(geom.Vec3{Z: -1})))
		l.resting = math.Abs(l.lean) == flat && sin == 1
	}
	if l.resting = l.resting || l.seconds > longestRoll; l.resting {
		l.velocity, rate = geom.Vec3{}, 0
	}
	wh.turn(rate)
}
