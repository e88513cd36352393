package combat

import (
	"github.com/pitlane/pitlane/components/basics"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

// Debris tumbles and bounces on level ground. It touches nothing else, so it is cheap and cannot trip a car.
type Debris struct {
	Velocity geom.Vec3 `range:"-10000..10000" unit:"m/s" slider:"-20..20" help:"How fast it is going. A Destructible sets this and the next two."`
	Spin     geom.Vec3 `range:"-10000..10000" unit:"rad/s" slider:"-20..20" help:"How fast it tumbles: pitch, yaw and roll."`
	GroundY  float64   `unit:"m" slider:"-10..10" help:"The height of the ground."`
	Bounce   float64   `default:"0.4" range:"0..1" slider:"0..1" help:"The share of its fall that a bounce gives back."`
}

func defineDebris(r *engine.Registry) {
	engine.Define(r, engine.Component[Debris]{
		Name:     "Debris",
		Help:     "Tumbles and bounces on level ground, and touches nothing else. It shrinks away at the end of its Lifetime.",
		Requires: []string{engine.Place},
		Update:   tumbleDebris,
	})
}

func tumbleDebris(w *ecs.World) {
	const restingHeight, keptInBounce, shrinkSeconds = 0.08, 0.7, 0.3
	for e, d := range ecs.Each[Debris](w) {
		if life := ecs.Get[basics.Lifetime](w, e); life != nil && life.Remaining > 0 && life.Remaining < shrinkSeconds {
			w.SetScale(e, w.Transform(e).Scale.Scale(life.Remaining/(life.Remaining+ecs.Dt)))
		}
		if !tangible(w, e) || physics.Of(w, e) != nil {
			continue
		}
		d.Velocity = d.Velocity.AddScaled(physics.Gravity(w), ecs.Dt)
		at := w.Position(e).AddScaled(d.Velocity, ecs.Dt)
		if floor := d.GroundY + restingHeight; at.Y < floor && d.Velocity.Y < 0 {
			at.Y, d.Spin = floor, d.Spin.Scale(keptInBounce)
			d.Velocity = d.Velocity.Mul(geom.Vec3{X: keptInBounce, Y: -d.Bounce, Z: keptInBounce})
		}
		w.Move(e, at)
		w.SetRotation(e, w.Rotation(e).Mul(geom.FromEuler(d.Spin.Scale(ecs.Dt))).Normalize())
	}
}
