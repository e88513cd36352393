package driving

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/geom"
)

// Vehicle is a rigid chassis on four sprung wheels. It drives toward its local −Z, with its model turned half round.
type Vehicle struct {
	Model    string     `asset:"model" help:"A GLB or glTF file, a published model:NAME or a model source. Without one it has a built-in body."`
	Position geom.Vec3  `default:"[0,1,0]" unit:"m" slider:"-50..50" help:"Where the centre of the chassis starts, unless a MeshPrimitive says. Changing this teleports it."`
	Rotation geom.Vec3  `unit:"rad" slider:"-3.1416..3.1416" help:"How it starts turned: pitch, yaw and roll. At yaw 0 it faces -Z."`
	Chassis  geom.Vec3  `default:"[1.9,1.1,4.4]" range:"0.1..100" slider:"0.5..12" unit:"m" help:"The width, height and length of the box that collides. The model is scaled to this length."`
	Color    geom.Color `default:"[0.85,0.16,0.12]" when:"model=" help:"The paint of the built-in body."`

	Mass         float64 `default:"1200" range:"1..1000000" slider:"300..6000" unit:"kg" help:"How heavy it is. The springs, brakes and tires keep up with it, and the engine does not."`
	Power        float64 `default:"220" range:"0..1000000" slider:"20..800" unit:"kW" help:"The engine's strength."`
	TopSpeed     float64 `default:"36" range:"0..200" slider:"5..80" unit:"m/s" help:"Its top speed."`
	ReverseSpeed float64 `default:"10" range:"0..200" slider:"0..30" unit:"m/s" help:"Its top speed in reverse."`
	Braking      float64 `default:"18" range:"0..1000" slider:"4..30" unit:"m/s²" help:"How hard it brakes, as far as grip allows."`
	Grip         float64 `default:"1.7" range:"0..20" slider:"0.2..4" unit:"g" help:"How hard it can corner before it slides. 0.2 is ice."`
	SteeringLock float64 `default:"0.6" range:"0..1.2" slider:"0.1..1" unit:"rad" help:"How far the front wheels turn at low speed. Speed narrows it to what the tires can hold."`
	Stiffness    float64 `default:"70" range:"1..10000" slider:"30..300" unit:"1/s²" help:"The springs' rate for each kilogram that they carry. It sags by gravity over this."`
	Damping      float64 `default:"0.5" range:"0..10" slider:"0.1..1.5" help:"How fast a bounce dies away. At 1 there is none."`
	RestLength   float64 `default:"0.35" range:"0.01..10" slider:"0.2..0.8" unit:"m" help:"The length of a spring with no load. A longer one stands the car higher."`

	RecoverSeconds float64 `default:"1.5" range:"0.." slider:"0..10" unit:"s" help:"How long it lies on its side or roof before it is put back on its wheels. 0 is never."`
	BreakSpeed     float64 `default:"24" range:"0.." slider:"0..60" unit:"m/s" help:"A hit that changes its speed by this much tears off the nearest wheel. 0 is never."`
	Headlights     bool    `help:"Whether the two generic headlights are on. A model with lights of its own shows those instead, always."`
	Seats          int     `default:"2" range:"0..64" slider:"0..8" help:"How many riders it takes."`
	Controlled     bool    `default:"true" help:"Whether the player drives it. If not, it coasts and then parks."`
	Speed          float64 `range:"-200..200" slider:"-15..60" unit:"m/s" help:"How fast it is going now. Negative is backward."`
}

func defineVehicle(r *engine.Registry) {
	engine.Define(r, engine.Component[Vehicle]{Name: "Vehicle", Help: "A car with suspension and tires."})
}
