package vanrun

import (
	"math"

	"github.com/pitlane/pitlane/components/autopilot"
	"github.com/pitlane/pitlane/components/driving"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

// Buttons of the standard gamepad.
const padSouth, padBrake, padThrottle, padStart = 0, 6, 7, 9

func controls(in *engine.Input) (wheel, pedal float64) {
	held := func(letter, arrow string) float64 {
		if in.Held(letter, arrow) {
			return 1
		}
		return 0
	}
	wheel, pedal = in.Stick()
	if triggers := in.Button(padThrottle) - in.Button(padBrake); triggers != 0 {
		pedal = triggers
	}
	return geom.Clamp(wheel+held("KeyD", "ArrowRight")-held("KeyA", "ArrowLeft"), -1, 1),
		geom.Clamp(pedal+held("KeyW", "ArrowUp")-held("KeyS", "ArrowDown"), -1, 1)
}

// steer drives the player's car as an arcade cabinet would: the wheel moves it across the road, and left alone it
// keeps its line through the bends.
func (d *director) steer(w *ecs.World, r *run) {
	const settling, magnet, margin = 0.22, 2.4, 1.3
	var wheel, pedal, speed float64
	if d.phase == running {
		wheel, pedal = controls(engine.InputOf(w))
		speed = d.CruiseSpeed + float64(max(0, pedal)*(d.TopSpeed-d.CruiseSpeed)) + float64(min(0, pedal)*(d.CruiseSpeed-d.LowSpeed))
	}
	if r.stowed || speed == 0 && r.speed < 2 {
		driving.Drive(w, r.player, driving.Controls{})
		return
	}
	look := 4 + float64(0.4*math.Abs(r.speed))
	_, direction := r.road.At(r.along, 0)
	drift := 0.0
	if body := physics.Of(w, r.player); body != nil {
		drift = body.Velocity.Dot(geom.Vec3{X: -direction.Z, Z: direction.X})
	}
	const shoved = 2 // a car that is knocked this far off its line takes a new one
	line := geom.Clamp(d.line, r.side-shoved, r.side+shoved)
	if d.line = line; wheel != 0 {
		d.line, line = r.side+float64(drift*settling), r.side+float64(wheel*look*d.Swerve/max(r.speed, d.CruiseSpeed, 1))
	} else if ahead, right, waiting := d.vanFrom(w, r); waiting && ahead > 0 && ahead < 3*waitsAt && math.Abs(right) < magnet {
		d.line = r.side + right
	}
	edge := float64(r.road.Width/2) - margin
	aim, _ := r.road.At(r.along+look, geom.Clamp(line, -edge, edge))
	driving.Drive(w, r.player, autopilot.Toward(w, r.player, aim.Sub(w.Position(r.player)), speed))
}
