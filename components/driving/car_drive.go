package driving

import (
	"math"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

// CarDrive is an arcade car on level ground. It keeps no position or heading of its own, so it carries on from
// wherever it is put.
type CarDrive struct {
	Speed        float64 `range:"-1000..1000" slider:"-15..60" unit:"m/s" help:"How fast it is going now. Negative is backward."`
	MaxSpeed     float64 `default:"30" range:"0..1000" slider:"5..80" unit:"m/s" help:"Its top speed."`
	ReverseSpeed float64 `default:"10" range:"0..1000" slider:"0..30" unit:"m/s" help:"Its top speed in reverse."`
	Acceleration float64 `default:"16" range:"0..10000" slider:"1..60" unit:"m/s²" help:"How hard it pulls away. The pull eases toward the top speed."`
	Braking      float64 `default:"36" range:"0..10000" slider:"1..100" unit:"m/s²" help:"How hard it brakes."`
	Drag         float64 `default:"6" range:"0..10000" slider:"0..30" unit:"m/s²" help:"How fast it slows with no pedal down."`
	TurnRadius   float64 `default:"4.5" range:"0.1..1000" slider:"1..20" unit:"m" help:"The radius of its tightest circle, at low speed."`
	TurnRate     float64 `default:"2.2" range:"0..20" slider:"0.5..5" unit:"rad/s" help:"The limit on how fast it turns. Speed lowers it, to half at 40 m/s."`
	Grip         float64 `default:"9" range:"0..1000" slider:"0.5..30" unit:"1/s" help:"How fast a slide dies away. Low is ice."`
	Mass         float64 `default:"1000" range:"0.001..1000000000" slider:"100..5000" unit:"kg" help:"How hard it shoves other cars and dynamic bodies."`
	Controlled   bool    `default:"true" help:"Whether the player drives it. If not, it coasts."`

	steering float64 `help:"Where the wheel is, from -1 at full left to 1 at full right."`
	slide    float64 `unit:"m/s" help:"How fast it is sliding to its right."`
	driver   driver
	sent     ecs.Optional[geom.Vec3] // the velocity that its body was last given
}

const (
	pullLostAtTopSpeed = 0.8

	halfTurnRateSpeed = 40

	// What the handbrake multiplies by.
	handbrakeBraking, handbrakeGrip, handbrakeTurn = 0.3, 0.22, 1.45
)

func defineCarDrive(r *engine.Registry) {
	engine.Define(r, engine.Component[CarDrive]{
		Name:     "CarDrive",
		Help:     "An arcade car. WASD or the arrows drive it and Shift is the handbrake; a gamepad or the on-screen stick works too.",
		Requires: []string{engine.Place},
		Steered:  true,
		Update:   driveCars,
		Listens:  driverRequests,
		Changed:  carChanged,
		Removed:  carRemoved,
	})
}

func driveCars(w *ecs.World) {
	player := playerControls(engine.InputOf(w))
	for e, car := range ecs.Each[CarDrive](w) {
		if !w.Placed(e) || ecs.Has[Vehicle](w, e) || physics.SettingsOf(w).Paused {
			continue
		}
		body := car.body(w, e)
		car.feel(body, w.Heading(e))
		asked := car.driver.controls(car.Controlled, player)
		car.accelerate(asked)
		if turn := car.steer(asked); turn != 0 {
			w.SetRotation(e, geom.FromYaw(turn).Mul(w.Rotation(e)).Normalize())
		}
		car.move(w, e, body)
	}
	for van, v := range ecs.Each[WeaponsVan](w) { // now that every van has its body, and before the step
		admit(w, van, v.CaptureTag)
	}
}

func (c *CarDrive) accelerate(asked Controls) {
	if asked.Handbrake {
		c.Speed = approach(c.Speed, 0, max(c.Drag, c.Braking*handbrakeBraking))
		return
	}
	top := c.MaxSpeed
	if asked.Pedal < 0 {
		top = c.ReverseSpeed
	}
	switch wanted := float64(top * asked.Pedal); {
	case asked.Pedal*c.Speed < 0:
		c.Speed = approach(c.Speed, 0, max(c.Drag, c.Braking*math.Abs(asked.Pedal)))
	case math.Abs(c.Speed) < math.Abs(wanted):
		share := c.Speed / top
		c.Speed = approach(c.Speed, wanted, c.Acceleration*(1-float64(pullLostAtTopSpeed*share*share)))
	default:
		c.Speed = approach(c.Speed, wanted, c.Drag)
	}
}

// steer returns the yaw of one tick. The car's momentum does not turn with it: that is the slide, which grip takes away.
func (c *CarDrive) steer(asked Controls) (turn float64) {
	c.steering = turnWheel(c.steering, asked.Wheel)

	pace, grip := math.Abs(c.Speed), c.Grip*c.driver.grip()
	rate := min(pace/c.TurnRadius, c.TurnRate/(1+pace/halfTurnRateSpeed))
	if asked.Handbrake {
		rate, grip = rate*handbrakeTurn, grip*handbrakeGrip
	}
	if turn = float64(-c.steering * math.Copysign(rate, c.Speed) * ecs.Dt); turn != 0 {
		sin, cos := geom.SinCos(turn)
		c.Speed, c.slide = float64(c.Speed*cos)-float64(c.slide*sin), float64(c.Speed*sin)+float64(c.slide*cos)
	}
	const stillSlide = 1e-3
	if c.slide = float64(c.slide * geom.Exp(-grip*ecs.Dt)); math.Abs(c.slide) < stillSlide {
		c.slide = 0
	}
	return turn
}

// approach moves value toward target for one tick, and never past it.
func approach(value, target, perSecond float64) float64 {
	step := float64(perSecond * ecs.Dt)
	return geom.Clamp(target, value-step, value+step)
}

// along returns the level vector that goes forward along heading, and to the right of it.
func along(heading geom.Vec3, forward, right float64) geom.Vec3 {
	return heading.Scale(forward).AddScaled(geom.Vec3{X: -heading.Z, Z: heading.X}, right)
}
