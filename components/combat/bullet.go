package combat

import (
	"math"

	"github.com/pitlane/pitlane/components/basics"
	"github.com/pitlane/pitlane/components/mesh"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// Bullet flies its entity level and straight, and hurts the first enemy on its way.
type Bullet struct {
	Direction      geom.Vec3 `default:"[1,0,0]" range:"-10000..10000" slider:"-1..1" help:"The way it flies. Its length multiplies the speed, and Y is not used."`
	Speed          float64   `default:"18" range:"-100000..100000" slider:"0..100" unit:"m/s" help:"How fast it flies."`
	Lifetime       float64   `default:"1.2" slider:"0..5" unit:"s" help:"The time left."`
	Damage         float64   `default:"1" slider:"0..20" help:"What it takes from Health."`
	Radius         float64   `default:"0.3" range:"0.." slider:"0..2" unit:"m" help:"It hits within this plus half the diameter of the target's MeshPrimitive, along the ground."`
	ArenaHalfWidth float64   `range:"0.." slider:"0..100" unit:"m" help:"It ends this far from the origin along X. 0 is no limit."`
	ArenaHalfDepth float64   `range:"0.." slider:"0..100" unit:"m" help:"It ends this far from the origin along Z. 0 is no limit."`
	TargetTag      string    `default:"enemy" ref:"tag" help:"What it hits. It passes through those that are also tagged dying."`

	flying bool // it sits out its first tick, so that it is seen where it starts
}

type bulletHitEvent struct {
	EntityID   string  `ref:"entity" help:"The victim."`
	Damage     float64 `help:"The bullet's damage."`
	X, Z       float64 `unit:"m" help:"Where the bullet was."`
	DirX, DirZ float64 `help:"The way it was flying."`
}

var bulletHit = ecs.NewEvent[bulletHitEvent]("bullet.hit", "A Bullet hit an enemy. health.damage follows.")

func defineBullet(r *engine.Registry) {
	engine.Define(r, engine.Component[Bullet]{
		Name:     "Bullet",
		Help:     "Flies the entity level and straight, until it hurts an enemy, meets an Obstacle or runs out of time.",
		Requires: []string{engine.Place},
		Emits:    []ecs.AnyEvent{bulletHit, damageRequest},
		Update: func(w *ecs.World) {
			for e, b := range ecs.Each[Bullet](w) {
				if b.flying && w.Placed(e) {
					b.fly(w, e)
				} else {
					b.flying = true
				}
			}
		},
	})
}

func (b *Bullet) fly(w *ecs.World, e ecs.Entity) {
	from := w.Position(e)
	to := from.AddScaled(level(b.Direction), b.Speed*ecs.Dt)
	w.Move(e, to)
	if ecs.Countdown(&b.Lifetime) {
		w.Remove(e)
		return
	}
	clear, blocked := basics.BulletBlocked(w, from, to)
	to = from.Lerp(to, clear)
	if victim, share := b.firstMet(w, e, from, to); victim != 0 {
		at := from.Lerp(to, share)
		hit := bulletHitEvent{w.ID(victim), b.Damage, at.X, at.Z, b.Direction.X, b.Direction.Z}
		bulletHit.Emit(w, hit)
		damageRequest.Emit(w, damageEvent{EntityID: hit.EntityID, Damage: hit.Damage})
		w.Remove(e)
	} else if blocked || b.ArenaHalfWidth > 0 && math.Abs(to.X) > b.ArenaHalfWidth || b.ArenaHalfDepth > 0 && math.Abs(to.Z) > b.ArenaHalfDepth {
		w.Remove(e)
	}
}

// firstMet looks along the whole step, so that a fast bullet skips nobody.
func (b *Bullet) firstMet(w *ecs.World, e ecs.Entity, from, to geom.Vec3) (victim ecs.Entity, soonest float64) {
	for other := range w.Tagged(b.TargetTag) {
		girth := 0.6
		if m := ecs.Get[mesh.MeshPrimitive](w, other); m != nil && m.Diameter > 0 {
			girth = float64(m.Diameter / 2)
		}
		distance, share := passes(level(from), level(to), level(w.Position(other)))
		if distance <= b.Radius+girth && (victim == 0 || share < soonest) && other != e && tangible(w, other) && !w.HasTag(other, "dying") {
			victim, soonest = other, share
		}
	}
	return victim, soonest
}
