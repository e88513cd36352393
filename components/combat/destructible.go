package combat

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

// Destructible blows its entity up when its [Health] runs out.
type Destructible struct {
	Pool     string  `ref:"pool" help:"A pool of pieces to throw. Give its blueprint Debris or Physics, and a Lifetime."`
	Pieces   int     `default:"10" range:"0..1000" slider:"0..40" when:"pool!=" help:"How many pieces."`
	Speed    float64 `default:"10" range:"0..1000" slider:"0..30" unit:"m/s" when:"pool!=" help:"How fast they fly apart, on top of the entity's own speed."`
	Fireball float64 `default:"3" range:"0..1000" slider:"0..10" unit:"m" help:"The radius of the fireball, which hurts nothing. 0 is none."`
	Remove   bool    `default:"true" help:"Whether the entity is then removed. One that has respawned never is."`

	due bool
}

// WreckEvent is the payload of [Destroyed].
type WreckEvent struct {
	EntityID string  `ref:"entity" help:"What blew up."`
	X, Y, Z  float64 `unit:"m" help:"Where."`
}

// Destroyed is the event of a [Destructible].
var Destroyed = ecs.NewEvent[WreckEvent]("destructible.destroyed", "A Destructible blew up.")

func defineDestructible(r *engine.Registry) {
	engine.Define(r, engine.Component[Destructible]{
		Name:     "Destructible",
		Help:     "Blows the entity up when its Health runs out: a fireball, and pieces from a pool.",
		Requires: []string{"Health", engine.Place},
		Priority: -30, // after the weapons
		Listens:  []ecs.Listener{HealthDied.Listen(blowUp)},
		Emits:    []ecs.AnyEvent{Destroyed},
		// Removal waits until here, so that every listener for the death still finds the entity.
		Update: func(w *ecs.World) {
			for e, d := range ecs.Each[Destructible](w) {
				gone := d.due && d.Remove && dead(w, e)
				if d.due = false; gone {
					w.Remove(e)
				}
			}
		},
	})
}

func blowUp(w *ecs.World, death DiedEvent) {
	e := w.Find(death.EntityID)
	d := ecs.Get[Destructible](w, e)
	if d == nil || !w.Placed(e) {
		return
	}
	d.due = true
	h, carried, plan := hullOf(w, e), velocityOf(w, e), *d
	ground, _ := groundBelow(w, e, h.center)
	if plan.Fireball > 0 {
		fieldOf(w).show(burst{kind: fireBurst, at: h.center, velocity: carried, size: plan.Fireball})
	}
	const most = 1000 // its range, which a save with a good checksum is not held to
	for range min(plan.Pieces, most) {
		w.Acquire(plan.Pool, func(piece ecs.Entity) {
			const spin = 12
			way := scatter(w)
			w.Teleport(piece, h.center.Add(h.rotation.Rotate(way.Mul(h.half))))
			way = h.rotation.Rotate(way)
			way.Y = 0.7 + w.Random()
			velocity, tumble := carried.AddScaled(way, plan.Speed), scatter(w).Scale(spin)
			if body := physics.Of(w, piece); body != nil {
				body.Velocity, body.AngularVelocity = velocity, tumble
			} else if debris := ecs.Get[Debris](w, piece); debris != nil {
				debris.Velocity, debris.Spin, debris.GroundY = velocity, tumble, ground.Y
				w.SetScale(piece, w.Transform(piece).Scale.Mul(geom.Vec3{X: 1, Y: 1, Z: 1}.AddScaled(scatter(w), 0.5)))
			}
		})
	}
	Destroyed.Emit(w, WreckEvent{death.EntityID, death.X, death.Y, death.Z})
}
