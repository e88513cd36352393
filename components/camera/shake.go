package camera

import (
	"math"

	"github.com/pitlane/pitlane/components/combat"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// CameraShake jolts whichever camera is in use. Its trauma fades with ticks, so a paused picture is still.
type CameraShake struct {
	Amplitude float64 `default:"0.025" range:"0..1" slider:"0..0.1" help:"How far full trauma moves the camera, as a share of its distance."`
	Frequency float64 `default:"11" range:"0..60" slider:"1..30" unit:"1/s" help:"How fast it shakes."`
	Decay     float64 `default:"1.4" range:"0.." slider:"0.2..5" unit:"1/s" help:"How fast trauma fades."`
	OnDamage  float64 `default:"0.35" range:"0..1" slider:"0..1" help:"The impulse when an entity tagged player is hurt."`
	OnBlast   float64 `default:"0.7" range:"0..1" slider:"0..1" help:"The impulse of a missile or a Destructible that blows up beside the player."`
	Reach     float64 `default:"70" range:"0.01.." slider:"5..200" unit:"m" when:"onBlast!=0" help:"How far away a blast is felt."`

	trauma float64 `help:"From 0 to 1. The shake is its square."`
}

type impulseEvent struct {
	Impulse float64 `default:"0.5" help:"What to add to the trauma, which stays from 0 to 1."`
}

type traumaEvent struct {
	EntityID string  `ref:"entity" help:"The entity with the CameraShake."`
	Trauma   float64 `help:"From 0 to 1."`
}

var (
	shakeImpulse  = ecs.NewEvent[impulseEvent]("cameraShake.impulse", "Shakes the camera.")
	traumaChanged = ecs.NewEvent[traumaEvent]("cameraShake.traumaChanged", "An impulse changed the trauma, or it has faded to 0.")
)

func defineShake(r *engine.Registry) {
	engine.Define(r, engine.Component[CameraShake]{
		Name: "CameraShake",
		Help: "Shakes the camera on request, when the player is hurt, and near a blast. A viewer who has asked for reduced motion sees none of it.",
		View: true,
		Listens: []ecs.Listener{
			shakeImpulse.Listen(func(w *ecs.World, order impulseEvent) {
				jolt(w, func(*CameraShake) float64 { return order.Impulse })
			}),
			combat.HealthDamaged.Listen(func(w *ecs.World, hurt combat.DamagedEvent) {
				if w.HasTag(w.Find(hurt.EntityID), "player") {
					jolt(w, func(c *CameraShake) float64 { return c.OnDamage })
				}
			}),
			combat.WeaponExploded.Listen(func(w *ecs.World, at combat.BlastEvent) { feelBlast(w, geom.Vec3{X: at.X, Y: at.Y, Z: at.Z}) }),
			combat.Destroyed.Listen(func(w *ecs.World, at combat.WreckEvent) { feelBlast(w, geom.Vec3{X: at.X, Y: at.Y, Z: at.Z}) }),
		},
		Emits: []ecs.AnyEvent{traumaChanged},
		Update: func(w *ecs.World) {
			if e, c := first[CameraShake](w); c != nil && c.trauma > 0 {
				if c.trauma = max(0, c.trauma-float64(c.Decay*ecs.Dt)); c.trauma == 0 {
					traumaChanged.Emit(w, traumaEvent{w.ID(e), 0})
				}
			}
		},
		Draw:    drawShake,
		Actions: []engine.Action{{Label: "Shake", Help: "Add 0.5 to the trauma.", Event: shakeImpulse}},
	})
}

func jolt(w *ecs.World, impulse func(*CameraShake) float64) {
	if e, c := first[CameraShake](w); c != nil {
		if trauma := geom.Clamp(c.trauma+impulse(c), 0, 1); trauma != c.trauma {
			c.trauma = trauma
			traumaChanged.Emit(w, traumaEvent{w.ID(e), trauma})
		}
	}
}

// feelBlast measures from the player, or from the origin in a scene that has none.
func feelBlast(w *ecs.World, at geom.Vec3) {
	distance := w.Position(player(w)).Sub(at).Len()
	jolt(w, func(c *CameraShake) float64 { return float64(c.OnBlast * max(0, 1-distance/c.Reach)) })
}

func drawShake(f *engine.Frame) {
	if _, c := first[CameraShake](f.World); c != nil && c.trauma > 0 && !f.ReducedMotion {
		const radiansPerTick = 2 * math.Pi * ecs.Dt
		phase, size := (float64(f.World.Tick())+f.List.Blend)*c.Frequency*radiansPerTick, c.Amplitude*c.trauma*c.trauma
		// Waves whose rates share no beat look like noise.
		f.ShakeX = size * geom.Sin(phase) * geom.Cos(0.37*phase)
		f.ShakeY = size * geom.Cos(1.31*phase) * geom.Cos(0.23*phase)
	}
}
