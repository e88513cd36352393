package light

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// PointLight is a bulb: it shines all round, and fades evenly to nothing at its range.
type PointLight struct {
	Position  geom.Vec3  `default:"[0,2,0]" slider:"-20..20" unit:"m" help:"Where it is."`
	Intensity float64    `default:"1" range:"0.." slider:"0..4" help:"Its brightness close by, on the scale of a DirectionalLight's."`
	Range     float64    `default:"10" range:"0.." slider:"0..50" unit:"m" help:"The distance at which it has faded to nothing."`
	Diffuse   geom.Color `default:"[1,1,1]" alias:"color" help:"Its colour."`
	Specular  geom.Color `help:"The colour of its highlights."`
	Ride      bool       `help:"Whether it moves and turns with its entity. Its position is then in the entity's own axes."`

	told lampTold
}

var pointEvents = newLampEvents("pointlight", "A point light")

func definePoint(r *engine.Registry) {
	engine.Define(r, engine.Component[PointLight]{
		Name:  "PointLight",
		Help:  "A bulb: light all round one place, which fades evenly with distance. It throws no shadows.",
		Emits: pointEvents.all(),
		Added: func(w *ecs.World, e ecs.Entity, l *PointLight) {
			pointEvents.added(w, lampEvent{w.ID(e), l.Position, l.Intensity}, &l.told)
		},
		Changed: func(w *ecs.World, e ecs.Entity, l *PointLight, _ func(prop string) bool) {
			pointEvents.changed(w, lampEvent{w.ID(e), l.Position, l.Intensity}, &l.told)
		},
		Draw: func(f *engine.Frame) {
			for e, l := range ecs.Each[PointLight](f.World) {
				shine(f, e, l.lamp(), l.Ride)
			}
		},
		Guides: func(f *engine.Frame, e ecs.Entity, l *PointLight) {
			lamp := place(f, e, l.lamp(), l.Ride)
			f.GuideSphere(lamp.Position, bulbRadius)
			f.GuideSphere(lamp.Position, lamp.Range)
		},
		Handles: func(l *PointLight) engine.Handles { return lampHandles(l.Ride) },
	})
}

func (l *PointLight) lamp() render.Lamp {
	return render.Lamp{
		Position: l.Position, Color: l.Diffuse, Specular: l.Specular, Intensity: l.Intensity, Range: l.Range, Even: true,
	}
}
