package combat

import (
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

// Machinegun tunes a [WeaponMount]'s machine gun.
type Machinegun struct {
	Interval  float64 `default:"0.1" range:"0.01.." slider:"0.03..1" unit:"s" help:"The time between rounds."`
	Damage    float64 `default:"1" range:"0.." slider:"0..20" help:"What a round takes from Health."`
	Speed     float64 `default:"90" range:"1..10000" slider:"20..300" unit:"m/s" help:"A round's speed, on top of the car's."`
	Range     float64 `default:"80" range:"0..10000" slider:"10..200" unit:"m" help:"How far ahead of the car a round gets."`
	Spread    float64 `default:"0.012" range:"0..1" slider:"0..0.2" unit:"rad" help:"How far rounds stray."`
	Assist    float64 `default:"0.14" range:"0..3.1416" slider:"0..0.8" unit:"rad" help:"It aims at a target within this angle of its heading."`
	AmmoScale float64 `default:"1" range:"0..1000" slider:"0..10" help:"Multiplies the ammo that a van gives."`
}

// shot is a round or a missile in flight.
type shot struct {
	side         side
	at, velocity geom.Vec3
	// behind is how far back its next sweep starts, so that it meets what has come toward it meanwhile.
	behind      float64
	secondsLeft float64
	damage      float64
	seeker      ecs.Optional[seeker] // a missile's
}

// launch starts a shot at the owner's nose. Its first sweep starts at the centre, in case the nose is in a wall.
func (s side) launch(w *ecs.World) shot {
	h := hullOf(w, s.owner)
	return shot{side: s, at: h.center.AddScaled(w.Heading(s.owner), h.half.Z), velocity: velocityOf(w, s.owner), behind: h.half.Z}
}

func (g *Machinegun) fire(w *ecs.World, from side, targetTag string) {
	round, aim := from.launch(w), w.Heading(from.owner)
	if target := from.pick(w, targetTag, g.Assist, g.Range); target != 0 && g.Assist > 0 {
		h := hullOf(w, from.owner)
		offset := hullOf(w, target).center.Sub(h.center)
		if distance := offset.Len(); distance > h.half.Z+1 { // or else it is beside the muzzle
			offset = offset.Add(h.center).Sub(round.at)
			aim = offset.AddScaled(velocityOf(w, target).Sub(round.velocity), offset.Len()/g.Speed).Normalize()
		}
	}
	round.velocity = round.velocity.AddScaled(aim.AddScaled(scatter(w), g.Spread), g.Speed)
	round.secondsLeft, round.damage = g.Range/g.Speed, g.Damage
	field := fieldOf(w)
	field.shots = keep(field.shots, round)
}

// flyShots takes each shot off the list before its events, since listeners may fire more or clear the field.
func (b *battlefield) flyShots(w *ecs.World) {
	const closing = 2 // metres that a target may come toward a shot in a tick
	for i := 0; i < len(b.shots); i++ {
		s := &b.shots[i]
		var lost ecs.Entity
		if s.seeker.Set {
			lost = s.home(w)
			b.show(burst{kind: trailBurst, at: s.at, size: 0.7})
		}
		step := s.velocity.Scale(ecs.Dt)
		hit, struck := s.side.trace(w, s.at.AddScaled(step.Normalize(), -s.behind), s.at.Add(step))
		s.at, s.behind = s.at.Add(step), min(closing, s.behind+step.Len())
		was := *s
		if spent := ecs.Countdown(&s.secondsLeft); struck || spent {
			b.shots = append(b.shots[:i], b.shots[i+1:]...)
			i--
			if was.seeker.Set {
				was.explode(w, hit, struck)
			} else if struck {
				was.strike(w, hit)
			}
		} else if lost != 0 {
			lockLost.Emit(w, VictimEvent{idOf(w, lost), idOf(w, was.side.owner)})
		}
	}
}

func (s *shot) strike(w *ecs.World, hit physics.Hit) {
	const impulse, fastest = 30, 4 // in N·s, and the most m/s that it gives something light
	fieldOf(w).show(burst{kind: sparkBurst, at: hit.Point.AddScaled(hit.Normal, 0.15), velocity: velocityOf(w, hit.Entity), size: 1})
	if body := physics.Of(w, hit.Entity); body != nil && !body.Level {
		body.ApplyImpulse(s.velocity.Normalize().Scale(min(impulse, fastest*body.Mass)), hit.Point)
	}
	s.hurt(w, hit.Entity, kindGun, s.damage, hit.Point)
}

func (s *shot) hurt(w *ecs.World, victim ecs.Entity, kind weaponKind, damage float64, at geom.Vec3) {
	WeaponHit.Emit(w, HitEvent{idOf(w, victim), idOf(w, s.side.owner), weapons[kind].name, damage, at.X, at.Y, at.Z})
	Damage(w, victim, s.side.owner, damage)
}
