package driving

import (
	"github.com/pitlane/pitlane/components/internal/placing"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

// Vehicle is a rigid chassis on four sprung wheels. It drives toward its local −Z, with its model turned half round.
type Vehicle struct {
	Model    string     `asset:"model" help:"A GLB or glTF file, a published model:NAME or a model source. Without one it has a built-in body."`
	Position geom.Vec3  `default:"[0,1,0]" unit:"m" slider:"-50..50" help:"Where the centre of the chassis starts, unless a MeshPrimitive or a Mesh says. Changing this teleports it."`
	Rotation geom.Vec3  `unit:"rad" slider:"-3.1416..3.1416" help:"How it starts turned: pitch, yaw and roll. At yaw 0 it faces -Z."`
	Chassis  geom.Vec3  `default:"[1.9,1.1,4.4]" range:"0.1..100" slider:"0.5..12" unit:"m" help:"The width, height and length of the box that collides. The model is scaled to this length."`
	Color    geom.Color `default:"[0.85,0.16,0.12]" when:"model=" help:"The paint of the built-in body."`
	Tint     geom.Color `default:"[1,1,1]" when:"model!=" help:"Multiplies the model's colours, so a white car takes this one. Bound wheels keep theirs."`

	Mass         float64 `default:"1200" range:"1..1000000" slider:"300..6000" unit:"kg" help:"How heavy it is. The springs, brakes and tires keep up with it, and the engine does not."`
	Power        float64 `default:"300" range:"0..1000000" slider:"20..1200" unit:"kW" help:"The engine's strength."`
	TopSpeed     float64 `default:"36" range:"0..200" slider:"5..80" unit:"m/s" help:"Its top speed."`
	ReverseSpeed float64 `default:"10" range:"0..200" slider:"0..30" unit:"m/s" help:"Its top speed in reverse."`
	Braking      float64 `default:"26" range:"0..1000" slider:"4..40" unit:"m/s²" help:"How hard it brakes, as far as grip allows."`
	Grip         float64 `default:"0.9" range:"0..20" slider:"0.05..2" help:"The tires' friction: it corners at up to this times gravity. 0.1 is ice."`
	SteeringLock float64 `default:"0.6" range:"0..1.2" slider:"0.1..1" unit:"rad" help:"How far the front wheels turn at low speed. Speed narrows it to what the tires can hold."`
	Stiffness    float64 `default:"160" range:"1..10000" slider:"80..600" unit:"1/s²" help:"The springs' rate for each kilogram that they carry. They sag by gravity over this."`
	Damping      float64 `default:"0.4" range:"0..10" slider:"0.05..1.5" help:"How fast a bounce dies away. At 1 there is none."`
	RestLength   float64 `default:"0.4" range:"0.01..10" slider:"0.25..0.8" unit:"m" help:"The length of a spring with no load. A longer one stands the car higher."`

	RecoverSeconds float64 `default:"1.5" range:"0.." slider:"0..10" unit:"s" help:"How long it lies on its side or roof before it is put back on its wheels. 0 is never."`
	BreakSpeed     float64 `default:"24" range:"0.." slider:"0..60" unit:"m/s" help:"A hit that changes its speed by this much tears off the nearest wheel. 0 is never."`
	Headlights     bool    `help:"Whether the two generic headlights are on. A model with lights of its own shows those instead, always."`
	Seats          int     `default:"2" range:"0..64" slider:"0..8" help:"How many riders it takes."`
	Controlled     bool    `default:"true" help:"Whether the player drives it. If not, it coasts and then parks."`
	Speed          float64 `range:"-1000..1000" slider:"-15..60" unit:"m/s" help:"How fast it is going now. Negative is backward."`

	steering   float64 `help:"Where the wheel is, from -1 at full left to 1 at full right."`
	steerAngle float64 `unit:"rad" help:"How far the front wheels are turned to the right."`
	slide      float64 `unit:"m/s" help:"How fast it is sliding to its right."`
	grounded   int     `help:"How many corners are on the ground."`
	wheelsLost int     `help:"How many wheels have come off."`

	wheels         []wheel
	drop           float64   // from the centre of the chassis down to the road, at rest
	ground         geom.Vec3 // the velocity of what it stands on, which Speed is measured against
	driver         driver
	lastSteerAngle float64
	lastPosition   geom.Vec3
	flippedSeconds float64
	parking        parking
	// Whether the gamepad's buttons were down in the last tick.
	padLights, padRecover bool
}

const (
	maxSpeed = 1000 // the range of Vehicle.Speed
	tipped   = 0.6  // the cosine of the tilt past which a car is on its side
)

func defineVehicle(r *engine.Registry) {
	engine.Define(r, engine.Component[Vehicle]{
		Name: "Vehicle",
		Help: "A car with suspension and tires, which needs ground with Physics. WASD or the arrows drive it, Shift is the handbrake, " +
			"R puts it back on its wheels and H switches the headlights.",
		Places:   true,
		Steered:  true,
		Priority: 10, // before the physics step
		Update:   driveVehicles,
		Listens:  vehicleRequests,
		Emits:    []ecs.AnyEvent{VehicleWheelLost, vehicleRepaired, vehicleRecovered, vehicleFailed},
		Added:    vehicleAdded,
		Changed:  vehicleChanged,
		Removed:  vehicleRemoved,
		Look:     lookOfVehicle,
		Draw:     drawVehicles,
		Guides:   drawVehicleGuides,
		Handles: func(*Vehicle) engine.Handles {
			return engine.Handles{Position: "position", Rotation: "rotation", Size: [3]string{"chassis.x", "chassis.y", "chassis.z"}}
		},
		Export: exportVehicle,
		Actions: []engine.Action{
			{Label: "Recover", Help: "Put it back on its wheels.", Event: vehicleRecover},
			{Label: "Lose a wheel", Help: "Take off the next wheel.", Event: vehicleDetachWheel},
			{Label: "Repair", Help: "Put every wheel back.", Event: vehicleRepair},
		},
	})
}

func vehicleAdded(w *ecs.World, e ecs.Entity, v *Vehicle) {
	if !hasOtherBody(w, e) {
		w.Place(e, geom.Transform{Position: v.Position, Rotation: geom.FromEuler(v.Rotation), Scale: unitScale})
	}
	w.SetFacesMinusZ(e, true)
	err := v.refit(w, e)
	v.takeSpeed(w, e, false)
	v.report(w, e, err)
}

func vehicleChanged(w *ecs.World, e ecs.Entity, v *Vehicle, wrote func(prop string) bool) {
	if !hasOtherBody(w, e) {
		if wrote("position") {
			w.Teleport(e, v.Position)
		}
		if wrote("rotation") {
			w.SetRotation(e, geom.FromEuler(v.Rotation))
		}
	}
	var err error
	if wrote("model") || wrote("chassis") {
		err = v.refit(w, e)
	}
	moved := wrote("position") || wrote("rotation")
	if moved {
		v.ground = geom.Vec3{}
	}
	if wrote("speed") {
		v.takeSpeed(w, e, moved || v.Speed == 0)
	}
	if wrote("model") {
		v.report(w, e, err)
	}
}

func vehicleRemoved(w *ecs.World, e ecs.Entity, _ *Vehicle) {
	physics.Detach(w, e)
	w.SetFacesMinusZ(e, false)
	if !hasOtherBody(w, e) {
		w.Unplace(e)
	}
}

func exportVehicle(w *ecs.World, e ecs.Entity, v *Vehicle) {
	pose := w.Transform(e)
	v.Position, v.Rotation = pose.Position, placing.Angles(pose.Rotation, v.Rotation)
}

// ready is false for a vehicle that has lost its place, or whose wheels a snapshot lacked.
func (v *Vehicle) ready(w *ecs.World, e ecs.Entity) bool {
	return len(v.wheels) >= corners && w.Placed(e)
}

func (v *Vehicle) attachBody(w *ecs.World, e ecs.Entity) *physics.Body {
	friction := 0.02 // so that it scrapes along a wall or up a ramp, and cannot wedge itself under one
	if w.Rotation(e).Rotate(up).Y < tipped {
		friction = 0.8 // so that a wreck soon stops
	}
	return physics.Attach(w, e, physics.Solid{
		HalfExtents: v.Chassis.Scale(0.5), CenterOfMass: v.centerOfMass(), Mass: v.Mass, Friction: friction,
	})
}

// takeSpeed gives the body the speed of the prop. Afresh, it also ends any slide, spin or fall.
func (v *Vehicle) takeSpeed(w *ecs.World, e ecs.Entity, afresh bool) {
	body := physics.Of(w, e)
	if body == nil {
		return
	}
	if afresh {
		body.Velocity, body.AngularVelocity, v.slide = v.ground, geom.Vec3{}, 0
	}
	forward := w.Rotation(e).Rotate(geom.Vec3{Z: -1})
	body.Velocity = body.Velocity.AddScaled(forward, v.Speed-body.Velocity.Sub(v.ground).Dot(forward))
}

func driveVehicles(w *ecs.World) {
	in := engine.InputOf(w)
	player := playerControls(in)
	for e, v := range ecs.Each[Vehicle](w) {
		if !w.Placed(e) { // Go code dropped the mesh that placed it
			w.Place(e, w.Transform(e))
		}
		if !v.ready(w, e) || physics.SettingsOf(w).Paused {
			continue
		}
		v.attachBody(w, e)
		body, asked := physics.Of(w, e), v.driver.controls(v.Controlled, player)
		v.steering, v.lastSteerAngle = turnWheel(v.steering, asked.Wheel), v.steerAngle
		if _, stowed := w.StowedIn(e); stowed {
			v.glide(w, e, body, asked)
		} else {
			v.roll(w, e, body, asked)
		}
		for corner := range corners {
			if wheel := &v.wheels[corner]; wheel.lost {
				wheel.rollAway(w, e)
			}
		}

		lights := pushed(in, "KeyH", padLights, &v.padLights) && v.Controlled
		righting := pushed(in, "KeyR", padRecover, &v.padRecover) && v.Controlled
		if lights {
			v.toggleHeadlights(w, e)
		}
		// These come last, and one at most, since they emit events.
		if hit := body.Impact(); v.BreakSpeed > 0 && hit.Impulse >= v.BreakSpeed*v.Mass {
			v.detachWheel(w, e, v.nearestWheel(w, e, hit.Point))
		} else if v.liesFlipped(w, e, body) || righting {
			v.putOnWheels(w, e)
		}
	}
}

// pushed reports whether a key or a gamepad's button has just gone down.
func pushed(in *engine.Input, key string, button int, wasDown *bool) bool {
	was := *wasDown
	*wasDown = in.Button(button) > 0.5
	return in.Pressed(key) || *wasDown && !was
}

func (v *Vehicle) toggleHeadlights(w *ecs.World, e ecs.Entity) {
	v.Headlights = !v.Headlights
	w.Restyle(e)
}

// liesFlipped times a car that rests on its side or roof, and reports when it has done so for long enough.
func (v *Vehicle) liesFlipped(w *ecs.World, e ecs.Entity, body *physics.Body) bool {
	const slow = 4
	if v.grounded == corners || w.Rotation(e).Rotate(up).Y > tipped || body.Velocity.Sub(v.ground).Len() > slow || v.RecoverSeconds == 0 {
		v.flippedSeconds = 0
		return false
	}
	v.flippedSeconds += ecs.Dt
	return v.flippedSeconds > v.RecoverSeconds-ecs.Dt/2
}

// putOnWheels sets the car down where it is, still and upright, facing the way it was.
func (v *Vehicle) putOnWheels(w *ecs.World, e ecs.Entity) {
	if _, stowed := w.StowedIn(e); physics.Of(w, e) == nil || stowed {
		return
	}
	const walkable = 0.7
	at, rotation := w.Position(e), levelRotation(w.Heading(e))
	if hit, found := physics.Raycast(w, at, geom.Vec3{Y: -1}, v.Chassis.Len()+v.drop, e); found && hit.Normal.Y > walkable {
		at = hit.Point.Add(geom.Vec3{Y: 1.25 * v.drop / hit.Normal.Y})
		rotation = geom.Quat{X: hit.Normal.Z, Z: -hit.Normal.X, W: 1 + hit.Normal.Y}.Normalize().Mul(rotation)
	}
	w.SetRotation(e, rotation)
	w.Teleport(e, at)
	v.Speed, v.flippedSeconds = 0, 0
	v.takeSpeed(w, e, true)
	vehicleRecovered.Emit(w, ecs.EntityEvent{EntityID: w.ID(e)})
}

var up = geom.Vec3{Y: 1}

// levelRotation is that of a level chassis whose nose points along heading.
func levelRotation(heading geom.Vec3) geom.Quat {
	return geom.FromYaw(geom.Atan2(-heading.X, -heading.Z))
}
