package autopilot

import (
	"math"

	"github.com/pitlane/pitlane/components/driving"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

// route is what a driver follows: a road, or else a straight line.
type route struct{ origin, direction geom.Vec3 }

func (r route) at(road *Road, along, side float64) (point, direction geom.Vec3) {
	if road != nil {
		return road.At(along, side)
	}
	return r.origin.AddScaled(r.direction, along).AddScaled(rightOf(r.direction), side), r.direction
}

func (r route) locate(road *Road, point geom.Vec3) (along, side float64) {
	if road != nil {
		return road.Locate(point)
	}
	return point.Sub(r.origin).Dot(r.direction), point.Sub(r.origin).Dot(rightOf(r.direction))
}

func level(v geom.Vec3) geom.Vec3 { return geom.Vec3{X: v.X, Z: v.Z} }

func velocityOf(w *ecs.World, e ecs.Entity) geom.Vec3 {
	if body := physics.Of(w, e); body != nil {
		return body.Velocity
	}
	return geom.Vec3{}
}

// course is one tick's view of the way ahead.
type course struct {
	route
	road        *Road
	along, side float64 // where the car is
	pace        float64 // how fast it is going
}

func (d *AIDriver) drive(w *ecs.World, e ecs.Entity) {
	at, heading := w.Position(e), w.Heading(e)
	if d.start.direction == (geom.Vec3{}) {
		d.start = route{at.AddScaled(rightOf(heading), -d.Lane), heading}
	}
	c := course{route: d.start, road: RoadOf(w), pace: velocityOf(w, e).Dot(heading)}
	lane, speed := d.Lane, d.Speed
	if len(d.Waypoints) > 1 {
		c.road = nil
		c.route, speed = d.leg(at, c.pace)
	}
	if w.Active(d.target) {
		lane, speed = d.pursue(w, e, &c)
	}
	c.along, c.side = c.locate(c.road, at)
	if d.Avoid != "none" {
		lane, speed = d.avoid(w, e, &c, lane, speed)
	}

	aim, _ := c.at(c.road, c.along+4+float64(0.45*math.Abs(c.pace)), lane)
	asked := Toward(w, e, aim.Sub(at), speed)
	const patience, backing = 1.5, 1.2
	switch {
	case d.stuck < 0:
		asked.Pedal, asked.Wheel = -1, -math.Copysign(1, asked.Wheel)
		d.stuck = min(0, d.stuck+ecs.Dt)
	case speed < 2 || math.Abs(c.pace) > 0.5:
		d.stuck = 0
	case d.stuck > patience:
		d.stuck = -backing
	default:
		d.stuck += ecs.Dt
	}
	driving.Drive(w, e, asked)
}

// Toward returns the controls that turn a car to a direction and bring it to a speed. It slows for a sharp turn.
func Toward(w *ecs.World, car ecs.Entity, direction geom.Vec3, speed float64) driving.Controls {
	const gain, damping, sharp, turningSpeed, tooFast = 5, 0.35, 0.8, 9, 2
	var pace, top, spin float64
	if v := ecs.Get[driving.Vehicle](w, car); v != nil {
		pace, top = v.Speed, v.TopSpeed
	} else if c := ecs.Get[driving.CarDrive](w, car); c != nil {
		pace, top = c.Speed, c.MaxSpeed
	}
	if body := physics.Of(w, car); body != nil {
		spin = body.AngularVelocity.Y
	}
	heading := w.Heading(car)
	turn := geom.Atan2(direction.Dot(rightOf(heading)), direction.Dot(heading))
	if math.Abs(turn) > sharp {
		speed = min(speed, turningSpeed)
	}
	asked := driving.Controls{Pedal: speed / max(top, 1), Wheel: float64(turn*gain) + float64(spin*damping)}
	if over := pace - speed - tooFast; over > 0 {
		asked.Pedal = -over / 4
	}
	return asked
}

// leg returns the line to the next waypoint, and a speed at which it can take the corner there.
func (d *AIDriver) leg(at geom.Vec3, pace float64) (route, float64) {
	count := len(d.Waypoints)
	d.waypoint %= count
	from, to, after := d.Waypoints[(d.waypoint+count-1)%count], d.Waypoints[d.waypoint], d.Waypoints[(d.waypoint+1)%count]
	line := route{from, level(to.Sub(from)).Normalize()}
	left := to.Sub(at).Dot(line.direction)
	if left < 4+float64(0.35*pace) {
		d.waypoint = (d.waypoint + 1) % count
	}
	const cornerSpeed, slowing = 9, 12
	bend := 1 - line.direction.Dot(level(after.Sub(to)).Normalize())
	return line, min(d.Speed, math.Sqrt(cornerSpeed*cornerSpeed/max(bend, 0.01)+float64(slowing*max(left-10, 0))))
}

// pursue returns the lane and speed that close in on the target. Off a road, it also points the course at it.
func (d *AIDriver) pursue(w *ecs.World, e ecs.Entity, c *course) (lane, speed float64) {
	const eagerness, lunge, mostGain, mostLoss, lead = 0.9, 8, 16, 10, 0.4
	at, there, velocity := w.Position(e), w.Position(d.target), velocityOf(w, d.target)
	if c.road == nil {
		c.route = route{at, level(there.AddScaled(velocity, lead).Sub(at)).Normalize()}
	}
	mine, _ := c.locate(c.road, at)
	along, lane := c.locate(c.road, there)
	_, direction := c.at(c.road, along, 0)
	gap := along - mine
	closing := geom.Clamp((gap-d.Standoff)*eagerness, -mostLoss, mostGain)
	if d.phase == attacking && d.Tactic == "ram" {
		closing = math.Copysign(lunge, gap)
	} else if d.Tactic == "ram" && c.road != nil {
		lane = d.Lane // it comes in from the side
	}
	return lane, max(0, velocity.Dot(direction)+closing)
}

// avoid takes a detour round the first body in the lane, or else slows to follow it.
func (d *AIDriver) avoid(w *ecs.World, e ecs.Entity, c *course, lane, speed float64) (float64, float64) {
	const laneWidth, alongside = 3.6, 6
	if d.Avoid == "steer" {
		free := func(lane float64) bool {
			return (c.road == nil || math.Abs(lane) <= c.road.reach()) && d.safeSpeed(w, e, c, lane, -alongside) >= speed
		}
		switch {
		case free(lane):
			d.detour.Set = false
		case d.detour.Set && free(d.detour.Value):
		case free(c.side - laneWidth):
			d.detour = ecs.Some(c.side - laneWidth)
		case free(c.side + laneWidth):
			d.detour = ecs.Some(c.side + laneWidth)
		}
		if lane = d.detour.Or(lane); math.Abs(lane-c.side) > 1 { // it has to keep moving to get round
			return lane, min(speed, max(d.safeSpeed(w, e, c, c.side, 0), float64(0.5*speed)))
		}
	}
	return lane, min(speed, d.safeSpeed(w, e, c, c.side, 0))
}

// safeSpeed feels along a lane, from some way ahead of the car, with a ray for each of its sides. It returns the speed
// from which the car can still slow to that of what they meet.
func (d *AIDriver) safeSpeed(w *ecs.World, e ecs.Entity, c *course, lane, from float64) float64 {
	const halfWidth, gap, slowing, steep = 0.85, 6, 14, 0.5
	half := 2.2
	if body := physics.Of(w, e); body != nil {
		half = body.HalfExtents.Z
	}
	safe, reach := math.MaxFloat64, half+gap+4+float64(0.9*math.Abs(c.pace))
	start, direction := c.at(c.road, c.along+from, lane)
	end, _ := c.at(c.road, c.along+reach, lane)
	ray := level(end.Sub(start)).Normalize()
	start.Y = w.Position(e).Y - float64(0.1*half) // low enough for a tall car to see a low one
	for _, side := range [...]float64{-halfWidth, halfWidth} {
		hit, found := physics.Raycast(w, start.AddScaled(rightOf(direction), side), ray, reach-from, e)
		if !found || hit.Normal.Y > steep || hit.Entity == d.target && (d.phase == attacking || d.Tactic != "ram") {
			continue
		}
		room := hit.Distance + from - half - gap
		if room < -gap { // it is alongside
			return 0
		}
		safe = min(safe, max(0, velocityOf(w, hit.Entity).Dot(direction)+math.Copysign(math.Sqrt(slowing*math.Abs(room)), room)))
	}
	return safe
}
