package driving

import (
	"math"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// Controls is what a driver asks of a [CarDrive] or a [Vehicle].
type Controls struct {
	// Pedal and Wheel run from −1 to 1: forward and right are positive.
	Pedal, Wheel float64
	Handbrake    bool
}

// Drive holds the controls of e's [CarDrive] or [Vehicle], in place of the player, until the next call or [Release].
// It reports whether e has either.
func Drive(w *ecs.World, e ecs.Entity, asked Controls) bool {
	d := driverOf(w, e)
	if d != nil {
		d.orders = ecs.Some(Controls{withinOne(asked.Pedal), withinOne(asked.Wheel), asked.Handbrake})
	}
	return d != nil
}

// Release undoes [Drive]: the car is the player's again if it is controlled, and otherwise coasts.
func Release(w *ecs.World, e ecs.Entity) {
	if d := driverOf(w, e); d != nil {
		d.orders = ecs.Optional[Controls]{}
	}
}

// Slip leaves e's [CarDrive] or [Vehicle] a share of its grip, from 0 to 1, for some seconds. It replaces an earlier slip.
func Slip(w *ecs.World, e ecs.Entity, grip, seconds float64) {
	if d := driverOf(w, e); d != nil {
		d.gripLost, d.slipSeconds = 1-geom.Clamp(grip, 0, 1), geom.Clamp(seconds, 0, math.MaxFloat32)
	}
}

// driver is what both kinds of car keep of the orders that others give them.
type driver struct {
	orders                ecs.Optional[Controls]
	gripLost, slipSeconds float64
}

func driverOf(w *ecs.World, e ecs.Entity) *driver {
	if v := ecs.Get[Vehicle](w, e); v != nil {
		return &v.driver
	}
	if car := ecs.Get[CarDrive](w, e); car != nil {
		return &car.driver
	}
	return nil
}

// controls returns what is asked of the car in this tick. Call it once a tick, since it also times the slip.
func (d *driver) controls(controlled bool, player Controls) Controls {
	if d.slipSeconds == 0 {
		d.gripLost = 0
	}
	ecs.Countdown(&d.slipSeconds)
	if !controlled {
		player = Controls{}
	}
	return d.orders.Or(player)
}

func (d *driver) grip() float64 { return 1 - d.gripLost }

func withinOne(x float64) float64 {
	if math.IsNaN(x) {
		return 0
	}
	return geom.Clamp(x, -1, 1)
}

type driveEvent struct {
	EntityID  string  `required:"true" ref:"entity" help:"The car."`
	Pedal     float64 `range:"-1..1" help:"The share of its top speed to make for. Negative brakes, then reverses."`
	Wheel     float64 `range:"-1..1" help:"From -1 at full left to 1 at full right."`
	Handbrake bool    `help:"Whether the handbrake is on."`
}

type slipEvent struct {
	EntityID string  `required:"true" ref:"entity" help:"The car."`
	Grip     float64 `default:"0.15" range:"0..1" help:"The share of its grip that it keeps."`
	Seconds  float64 `default:"1.5" range:"0.." unit:"s" help:"For how long."`
}

var driverRequests = []ecs.Listener{
	ecs.NewEvent[driveEvent]("car.drive", "Holds the controls of a CarDrive or Vehicle, in place of the player, until the next car.drive or car.release.").
		Listen(func(w *ecs.World, order driveEvent) {
			Drive(w, w.Find(order.EntityID), Controls{order.Pedal, order.Wheel, order.Handbrake})
		}),
	ecs.NewEvent[ecs.EntityEvent]("car.release", "Lets go of the controls that car.drive took.").
		Listen(func(w *ecs.World, order ecs.EntityEvent) { Release(w, w.Find(order.EntityID)) }),
	ecs.NewEvent[slipEvent]("car.slip", "Lowers the grip of a CarDrive or Vehicle for a while, as oil does.").
		Listen(func(w *ecs.World, order slipEvent) { Slip(w, w.Find(order.EntityID), order.Grip, order.Seconds) }),
}

// Buttons of the standard gamepad.
const padHandbrake, padLights, padRecover, padBrake, padThrottle = 1, 2, 3, 6, 7

func playerControls(in *engine.Input) Controls {
	held := func(letter, arrow string) float64 {
		if in.Held(letter, arrow) {
			return 1
		}
		return 0
	}
	wheel, pedal := in.Stick()
	if triggers := in.Button(padThrottle) - in.Button(padBrake); triggers != 0 {
		pedal = triggers // a thumb that steers is never quite level
	}
	return Controls{
		Pedal:     withinOne(pedal + held("KeyW", "ArrowUp") - held("KeyS", "ArrowDown")),
		Wheel:     withinOne(wheel + held("KeyD", "ArrowRight") - held("KeyA", "ArrowLeft")),
		Handbrake: in.Held("ShiftLeft", "ShiftRight") || in.Button(padHandbrake) > 0.5,
	}
}

// turnWheel moves a steering wheel for one tick. A tap nudges the car, and letting go straightens it sooner than it
// turned in.
func turnWheel(wheel, asked float64) float64 {
	const turnRate, returnRate = 3.5, 8 // full locks a second
	if (asked-wheel)*wheel < 0 {
		return approach(wheel, asked, returnRate)
	}
	return approach(wheel, asked, turnRate)
}
