package combat

import (
	"github.com/pitlane/pitlane/components/driving"
	"github.com/pitlane/pitlane/components/rigid"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

// Missiles tunes a [WeaponMount]'s missiles.
type Missiles struct {
	Interval    float64 `default:"0.7" range:"0.01.." slider:"0.1..4" unit:"s" help:"The time between missiles."`
	Damage      float64 `default:"10" range:"0.." slider:"0..100" help:"What a direct hit takes from Health. It falls to nothing at the blast's edge."`
	Speed       float64 `default:"45" range:"1..10000" slider:"10..150" unit:"m/s" help:"A missile's speed, on top of the car's."`
	Range       float64 `default:"110" range:"0..10000" slider:"20..250" unit:"m" help:"How far away it locks on. One that hits nothing explodes a little further on."`
	LockAngle   float64 `default:"0.7" range:"0..3.1416" slider:"0..3.1416" unit:"rad" help:"It locks on within this angle of its heading."`
	TurnRate    float64 `default:"4" range:"0..60" slider:"0..12" unit:"rad/s" help:"How sharply a missile turns."`
	BlastRadius float64 `default:"6" range:"0..10000" slider:"0..20" unit:"m" help:"How far the blast reaches."`
	Shove       float64 `default:"9" range:"0..200" slider:"0..30" unit:"m/s" help:"The speed that the middle of the blast gives a car."`
	AmmoScale   float64 `default:"1" range:"0..1000" slider:"0..10" help:"Multiplies the ammo that a van gives."`
}

// seeker is what a missile has and a round lacks.
type seeker struct {
	target                           ecs.Entity
	topSpeed, turnRate, reach, shove float64
}

func (m *Missiles) lock(w *ecs.World, from side, targetTag string) ecs.Entity {
	return from.pick(w, targetTag, m.LockAngle, m.Range)
}

func (m *Missiles) fire(w *ecs.World, from side, targetTag string) {
	const launchShare, spare = 0.4, 1.25 // it leaves slowly, which also lets it turn toward what is near
	missile, heading, field := from.launch(w), w.Heading(from.owner), fieldOf(w)
	carried := max(0, missile.velocity.Dot(heading)) // a reversing car would launch it backward
	missile.velocity = heading.Scale(carried + float64(launchShare*m.Speed))
	missile.secondsLeft, missile.damage = spare*m.Range/m.Speed, m.Damage
	missile.seeker = ecs.Some(seeker{m.lock(w, from, targetTag), carried + m.Speed, m.TurnRate, m.BlastRadius, m.Shove})
	field.shots = keep(field.shots, missile)
}

// home speeds a missile up and turns it toward where its target will be. It returns a target that it has just lost.
func (s *shot) home(w *ecs.World) (lost ecs.Entity) {
	const thrust, longestLead = 2 * ecs.Dt, 1 // the share of its top speed that it gains in a tick; seconds
	k := &s.seeker.Value
	speed, direction := min(k.topSpeed, s.velocity.Len()+float64(thrust*k.topSpeed)), s.velocity.Normalize()
	if w.Active(k.target) {
		if goal := hullOf(w, k.target).center; !tangible(w, k.target) || SmokeHides(w, s.at, goal) {
			lost, k.target, direction = k.target, 0, level(direction).Normalize()
		} else {
			offset := goal.Sub(s.at)
			offset = offset.AddScaled(velocityOf(w, k.target), min(longestLead, offset.Len()/speed))
			turn, limit := offset.Normalize().Sub(direction), float64(k.turnRate*ecs.Dt)
			if turn.Len() > limit {
				turn = turn.AddScaled(direction, -turn.Dot(direction)).Normalize().Scale(limit)
			}
			direction = direction.Add(turn).Normalize()
		}
	}
	s.velocity = direction.Scale(speed)
	return lost
}

func (s *shot) explode(w *ecs.World, hit physics.Hit, struck bool) {
	k, at := s.seeker.Value, s.at
	if struck {
		at = hit.Point.AddScaled(hit.Normal, 0.1)
	}
	// share is how much of the blast reaches e. Walls shelter what is behind them.
	share := func(e ecs.Entity) float64 {
		if struck && e == hit.Entity {
			return 1
		}
		h := hullOf(w, e)
		distance := h.nearest(at).Sub(at).Len()
		if distance >= k.reach || !tangible(w, e) || s.side.spares(w, e) {
			return 0
		}
		if wall, met := s.side.trace(w, at, h.center); met && wall.Entity != e {
			if body := physics.Of(w, wall.Entity); wall.Entity == 0 || body != nil && body.Motion == physics.Static {
				return 0
			}
		}
		return 1 - distance/k.reach
	}
	push := func(e ecs.Entity) {
		if body := physics.Of(w, e); body != nil && body.Motion == physics.Dynamic {
			shove(body, at, float64(k.shove*share(e)))
		}
	}
	eachCar(w, push)
	for e := range ecs.Each[rigid.Physics](w) {
		if !isCar(w, e) {
			push(e)
		}
	}
	fieldOf(w).show(burst{kind: fireBurst, at: at, velocity: velocityOf(w, hit.Entity), size: float64(0.6 * k.reach)})
	WeaponExploded.Emit(w, BlastEvent{idOf(w, s.side.owner), k.reach, at.X, at.Y, at.Z})
	for e := range ecs.Each[Health](w) {
		if reached := share(e); reached > 0 {
			s.hurt(w, e, kindMissiles, float64(s.damage*reached), at)
		}
	}
}

// shove throws a body away from a point and upward. One heavier than a car gets less of the speed.
func shove(body *physics.Body, from geom.Vec3, speed float64) {
	const carMass, lift, offCenter = 1500, 0.7, 0.2
	if speed == 0 {
		return
	}
	away := level(body.Center().Sub(from)).Normalize()
	if impulse := speed * min(body.Mass, carMass); body.Level {
		body.Velocity = body.Velocity.AddScaled(away, impulse/body.Mass)
	} else {
		body.ApplyImpulse(away.AddScaled(up, lift).Scale(impulse), body.Center().AddScaled(away, -offCenter*body.HalfExtents.X))
	}
}

func isCar(w *ecs.World, e ecs.Entity) bool {
	return ecs.Has[driving.Vehicle](w, e) || ecs.Has[driving.CarDrive](w, e)
}

func eachCar(w *ecs.World, visit func(ecs.Entity)) {
	for e := range ecs.Each[driving.Vehicle](w) {
		visit(e)
	}
	for e := range ecs.Each[driving.CarDrive](w) {
		if !ecs.Has[driving.Vehicle](w, e) {
			visit(e)
		}
	}
}
