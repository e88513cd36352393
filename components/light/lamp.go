package light

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// bulbRadius is the size of the guide that marks where a point or spot light is.
const bulbRadius = 0.2

type lampEvent struct {
	EntityID  string    `ref:"entity" help:"The light."`
	Position  geom.Vec3 `help:"Its position prop."`
	Intensity float64   `help:"Its brightness."`
}

type movedEvent struct {
	EntityID string    `ref:"entity" help:"The light."`
	Position geom.Vec3 `help:"Its position prop."`
}

// lampEvents are the events that point and spot lights each have.
type lampEvents struct {
	created   *ecs.Event[lampEvent]
	intensity *ecs.Event[intensityEvent]
	moved     *ecs.Event[movedEvent]
}

func newLampEvents(prefix, subject string) lampEvents {
	return lampEvents{
		ecs.NewEvent[lampEvent](prefix+".created", subject+" came on."),
		ecs.NewEvent[intensityEvent](prefix+".intensity.changed", subject+"'s intensity changed by more than 0.001."),
		ecs.NewEvent[movedEvent](prefix+".moved", subject+"'s position changed by more than 0.001. Riding does not count."),
	}
}

func (v lampEvents) all() []ecs.AnyEvent { return []ecs.AnyEvent{v.created, v.intensity, v.moved} }

// lampTold is what a lamp's events last said.
type lampTold struct{ intensity, position told }

func (v lampEvents) added(w *ecs.World, now lampEvent, last *lampTold) {
	*last = lampTold{number(now.Intensity), told{now.Position}}
	v.created.Emit(w, now)
}

func (v lampEvents) changed(w *ecs.World, now lampEvent, last *lampTold) {
	if last.intensity.isNews(w, number(now.Intensity)) {
		v.intensity.Emit(w, intensityEvent{now.EntityID, now.Intensity})
	}
	if last.position.isNews(w, told{now.Position}) {
		v.moved.Emit(w, movedEvent{now.EntityID, now.Position})
	}
}

// place puts a lamp in the world. One that rides goes where its entity is drawn.
func place(f *engine.Frame, e ecs.Entity, lamp render.Lamp, rides bool) render.Lamp {
	if !rides {
		return lamp
	}
	pose := f.Transform(e)
	return lamp.At(&pose)
}

// shine adds a lamp to the frame. One that rides is off while its entity is stowed away.
func shine(f *engine.Frame, e ecs.Entity, lamp render.Lamp, rides bool) {
	f.List.Lit = true
	if _, stowed := f.World.StowedIn(e); lamp.Range > 0 && (!rides || !stowed) {
		f.List.Lamps = append(f.List.Lamps, place(f, e, lamp, rides))
	}
}

// lampHandles gives a riding lamp no gizmo of its own: moving its entity moves it.
func lampHandles(rides bool) engine.Handles {
	if rides {
		return engine.Handles{}
	}
	return engine.Handles{Position: "position"}
}
