package light

import (
	"math"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// SpotLight is a cone of light, which fades evenly to nothing at its range.
type SpotLight struct {
	Position  geom.Vec3  `default:"[0,3,0]" slider:"-20..20" unit:"m" help:"Where it is."`
	Direction geom.Vec3  `default:"[0,-1,0]" slider:"-1..1" help:"The way it points, at any length. Zero is straight down."`
	Angle     float64    `default:"1.0471975511965976" range:"0..6.2832" slider:"0..3.14" unit:"rad" help:"The width of the whole cone."`
	Exponent  float64    `default:"2" range:"0.." slider:"0..64" help:"How much it dims away from its axis: the power of the cosine. 0 is even."`
	Intensity float64    `default:"1" range:"0.." slider:"0..4" help:"Its brightness close by, on the scale of a DirectionalLight's."`
	Range     float64    `default:"10" range:"0.." slider:"0..50" unit:"m" help:"The distance at which it has faded to nothing."`
	Diffuse   geom.Color `default:"[1,1,1]" alias:"color" help:"Its colour."`
	Specular  geom.Color `help:"The colour of its highlights."`
	Ride      bool       `help:"Whether it moves and turns with its entity. Its position and direction are then in the entity's own axes."`

	told lampTold
}

var spotEvents = newLampEvents("spotlight", "A spot light")

func defineSpot(r *engine.Registry) {
	engine.Define(r, engine.Component[SpotLight]{
		Name:  "SpotLight",
		Help:  "A cone of light from one place, which fades evenly with distance. It throws no shadows.",
		Emits: spotEvents.all(),
		Added: func(w *ecs.World, e ecs.Entity, l *SpotLight) {
			spotEvents.added(w, lampEvent{w.ID(e), l.Position, l.Intensity}, &l.told)
		},
		Changed: func(w *ecs.World, e ecs.Entity, l *SpotLight, _ func(prop string) bool) {
			spotEvents.changed(w, lampEvent{w.ID(e), l.Position, l.Intensity}, &l.told)
		},
		Draw: func(f *engine.Frame) {
			for e, l := range ecs.Each[SpotLight](f.World) {
				shine(f, e, l.lamp(), l.Ride)
			}
		},
		Guides:  func(f *engine.Frame, e ecs.Entity, l *SpotLight) { guideCone(f, place(f, e, l.lamp(), l.Ride)) },
		Handles: func(l *SpotLight) engine.Handles { return lampHandles(l.Ride) },
	})
}

func (l *SpotLight) lamp() render.Lamp {
	const full = 0.45 // of the whole angle; the rest of each half is a soft edge
	return render.Lamp{
		Position: l.Position, Direction: unit(l.Direction, geom.Vec3{Y: -1}),
		Inner: l.Angle * full, Outer: l.Angle / 2, Exponent: l.Exponent,
		Color: l.Diffuse, Specular: l.Specular, Intensity: l.Intensity, Range: l.Range, Even: true,
	}
}

// guideCone draws a spot light's cone out to its range.
func guideCone(f *engine.Frame, lamp render.Lamp) {
	const sides, ribs = 48, 4
	sin, cos := geom.SinCos(lamp.Outer)
	center, radius := lamp.Position.AddScaled(lamp.Direction, lamp.Range*cos), lamp.Range*sin
	across := unit(lamp.Direction.Cross(geom.Vec3{Y: 1}), geom.Vec3{X: 1})
	up := lamp.Direction.Cross(across)
	var rim [sides + 1]geom.Vec3
	for i := range rim {
		sin, cos := geom.SinCos(2 * math.Pi * float64(i) / sides)
		rim[i] = center.AddScaled(across, radius*cos).AddScaled(up, radius*sin)
	}
	f.GuideSphere(lamp.Position, bulbRadius)
	f.Guide(rim[:]...)
	for i := 0; i < sides; i += sides / ribs {
		f.Guide(lamp.Position, rim[i])
	}
}
