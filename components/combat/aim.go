package combat

import (
	"math"

	"github.com/pitlane/pitlane/components/basics"
	"github.com/pitlane/pitlane/components/driving"
	"github.com/pitlane/pitlane/components/internal/collider"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

// hull is the box around an entity, along its own axes.
type hull struct {
	center, half geom.Vec3
	rotation     geom.Quat
}

func hullOf(w *ecs.World, e ecs.Entity) hull {
	solid := physics.Solid{HalfExtents: geom.Vec3{X: 0.5, Y: 0.5, Z: 0.5}}
	if body := physics.Of(w, e); body != nil {
		solid = body.Solid
	} else {
		collider.Fit(w, e, &solid)
	}
	rotation := w.Rotation(e)
	return hull{w.Position(e).Add(rotation.Rotate(solid.Offset)), solid.HalfExtents, rotation}
}

func (h hull) local(point geom.Vec3) geom.Vec3 {
	q := h.rotation
	return geom.Quat{X: -q.X, Y: -q.Y, Z: -q.Z, W: q.W}.Rotate(point.Sub(h.center))
}

// nearest returns the point of the box that is closest to another.
func (h hull) nearest(point geom.Vec3) geom.Vec3 {
	p, half := h.local(point), h.half
	p = geom.Vec3{X: geom.Clamp(p.X, -half.X, half.X), Y: geom.Clamp(p.Y, -half.Y, half.Y), Z: geom.Clamp(p.Z, -half.Z, half.Z)}
	return h.center.Add(h.rotation.Rotate(p))
}

// enters returns the share of a straight way that comes before the box, and more than 1 if it misses.
func (h hull) enters(from, to geom.Vec3) float64 {
	a, b := h.local(from), h.local(to)
	enter, leave := 0.0, 1.0
	for _, axis := range [...][3]float64{{a.X, b.X - a.X, h.half.X}, {a.Y, b.Y - a.Y, h.half.Y}, {a.Z, b.Z - a.Z, h.half.Z}} {
		if start, step, half := axis[0], axis[1], axis[2]; step != 0 {
			low, high := (-half-start)/step, (half-start)/step
			enter, leave = max(enter, min(low, high)), min(leave, max(low, high))
		} else if math.Abs(start) > half {
			return 2
		}
	}
	if enter > leave {
		return 2
	}
	return enter
}

// velocityOf is level, so that a bouncing car does not throw its shots about.
func velocityOf(w *ecs.World, e ecs.Entity) geom.Vec3 {
	if body := physics.Of(w, e); body != nil {
		return level(body.Velocity)
	}
	if car := ecs.Get[driving.CarDrive](w, e); car != nil { // it gets its body in its first tick
		return w.Heading(e).Scale(car.Speed)
	}
	return geom.Vec3{}
}

// groundBelow finds the surface under a point. In a scene with no solid ground, it is the underside of e.
func groundBelow(w *ecs.World, e ecs.Entity, point geom.Vec3) (at, normal geom.Vec3) {
	const reach = 30
	for from := point; ; {
		hit, found := physics.Raycast(w, from, up.Scale(-1), reach, e)
		if !found {
			h := hullOf(w, e)
			return geom.Vec3{X: point.X, Y: h.center.Y - h.half.Y, Z: point.Z}, up
		}
		if physics.Of(w, hit.Entity).Motion == physics.Static {
			return hit.Point, hit.Normal
		}
		from = hit.Point.AddScaled(up, -pierce)
	}
}

// pierce is how far into a body a ray starts again, so as to pass through it.
const pierce = 0.01

// trace finds the first thing between two points that stops a side's shot: a body, an Obstacle, or anything with Health.
func (s side) trace(w *ecs.World, from, to geom.Vec3) (hit physics.Hit, found bool) {
	way := to.Sub(from)
	length, direction := way.Len(), way.Normalize()
	share, found := basics.BulletBlocked(w, from, to)
	for e := range ecs.Each[Health](w) {
		if physics.Of(w, e) != nil || !tangible(w, e) || s.spares(w, e) {
			continue
		}
		if enter := hullOf(w, e).enters(from, to); enter <= share {
			hit.Entity, share, found = e, enter, true
		}
	}
	hit.Distance, hit.Normal = float64(share*length), direction.Scale(-1)
	hit.Point = from.AddScaled(direction, hit.Distance)
	// A little further, so that an entity which is both a body and an Obstacle is hit as a body.
	for passed := 0.0; passed < hit.Distance+pierce; {
		body, met := physics.Raycast(w, from.AddScaled(direction, passed), direction, hit.Distance+pierce-passed, s.owner)
		if !met {
			break
		}
		if !s.spares(w, body.Entity) {
			return body, true
		}
		passed += body.Distance + pierce
	}
	return hit, found
}

// pick returns the target that is nearest and most nearly ahead of the owner, of those that it can see within an
// angle of its heading. It is zero if there is none.
func (s side) pick(w *ecs.World, tag string, angle, reach float64) (best ecs.Entity) {
	from, heading, least, widest := hullOf(w, s.owner).center, w.Heading(s.owner), math.MaxFloat64, geom.Cos(angle)
	weigh := func(e ecs.Entity) {
		offset := w.Position(e).Sub(from)
		distance, ahead := offset.Len(), level(offset).Normalize().Dot(heading)
		const offAxis = 20 // a target 18° aside counts as twice as far
		cost := float64(distance * (1 + float64(offAxis*(1-ahead))))
		if distance > reach || ahead < widest || cost >= least || s.spares(w, e) || !tangible(w, e) || dead(w, e) {
			return
		}
		to := hullOf(w, e).center
		if hit, blocked := s.trace(w, from, to); (!blocked || hit.Entity == e) && !SmokeHides(w, from, to) && !basics.SightBlocked(w, from, to) {
			best, least = e, cost
		}
	}
	if tag == "" {
		for e := range ecs.Each[Health](w) {
			weigh(e)
		}
		return best
	}
	for e := range w.Tagged(tag) {
		weigh(e)
	}
	return best
}
