package gravity

import (
	"math"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// PointerDrag lets the mouse or a finger drag tagged entities over a level plane. One serves the whole scene.
type PointerDrag struct {
	Tag          string  `default:"draggable" ref:"tag" help:"The tag of the entities that can be dragged."`
	Radius       float64 `default:"2" range:"0..1e9" slider:"0.2..10" unit:"m" help:"How close to an entity's centre the mouse must point."`
	TouchRadius  float64 `default:"4" range:"0..1e9" slider:"0.2..10" unit:"m" help:"The same for a finger."`
	Height       float64 `range:"-1e9..1e9" slider:"-10..10" unit:"m" help:"The height at which a click on nothing lands. A dragged entity keeps its own."`
	ClickOnPress bool    `help:"Whether a press on nothing is a click at once, and grabs what the click puts there. If not, a drag on nothing is the camera's."`

	held     ecs.Entity `help:"What is being dragged."`
	grip     geom.Vec3  // from the pointer to its centre
	clicking bool       // a press on nothing has not yet become a drag
	pressed  geom.Vec3  // the direction of that press

	hovered string `cache:"true"` // which follows frames, and not ticks
}

// DragEvent is the payload of [DragStarted] and [DragMoved].
type DragEvent struct {
	EntityID string  `ref:"entity" help:"The entity."`
	X, Y, Z  float64 `unit:"m" help:"Where it is."`
}

// ClickEvent is the payload of [EmptyClicked].
type ClickEvent struct {
	X, Y, Z float64 `unit:"m" help:"Where the pointer meets the plane."`
}

type wheelEvent struct {
	EntityID string  `ref:"entity" help:"The entity."`
	Delta    float64 `unit:"px" help:"How far the wheel turned. Positive is toward the player."`
}

type hoverEvent struct {
	EntityID ecs.Optional[string] `help:"The entity's id, or null."`
}

// The events of a [PointerDrag].
var (
	DragStarted  = ecs.NewEvent[DragEvent]("pointerdrag.started", "The pointer took hold of an entity.")
	DragMoved    = ecs.NewEvent[DragEvent]("pointerdrag.moved", "The pointer moved the entity that it holds.")
	DragContext  = ecs.NewEvent[ecs.EntityEvent]("pointerdrag.context", "The right button went down on an entity.")
	EmptyClicked = ecs.NewEvent[ClickEvent]("pointerdrag.empty.clicked", "A click or a tap hit nothing that can be dragged.")
)

var (
	dragEnded    = ecs.NewEvent[DragEvent]("pointerdrag.ended", "The pointer let go of an entity.")
	dragWheel    = ecs.NewEvent[wheelEvent]("pointerdrag.wheel", "The wheel turned over an entity, or while it was held.")
	hoverChanged = ecs.NewEvent[hoverEvent]("pointerdrag.hover.changed", "The mouse is over another entity, or none. It comes with frames, so it is for pages alone.")
)

func definePointerDrag(r *engine.Registry) {
	on := func(event *ecs.Event[engine.PointerEvent], act func(*PointerDrag, *ecs.World, engine.PointerEvent)) ecs.Listener {
		return event.Listen(func(w *ecs.World, p engine.PointerEvent) {
			if d := firstDrag(w); d != nil {
				p.Direction = p.Direction.Normalize()
				act(d, w, p)
			}
		})
	}
	engine.Define(r, engine.Component[PointerDrag]{
		Name:     "PointerDrag",
		Help:     "Lets the mouse or a finger drag tagged entities, and announces clicks and the wheel. The first one serves the scene.",
		Priority: 10, // draws before the cameras, to keep a drag from them
		Listens: []ecs.Listener{
			on(engine.PointerDown, (*PointerDrag).press), on(engine.PointerMove, (*PointerDrag).move),
			on(engine.PointerUp, (*PointerDrag).release), on(engine.PointerWheel, (*PointerDrag).turn),
		},
		Emits: []ecs.AnyEvent{DragStarted, DragMoved, dragEnded, hoverChanged, dragWheel, DragContext, EmptyClicked},
		Draw:  drawHover,
	})
}

func firstDrag(w *ecs.World) *PointerDrag {
	for _, d := range ecs.Each[PointerDrag](w) {
		return d
	}
	return nil
}

// pointAt returns where the ray meets a level plane, unless that is behind it or at the horizon.
func pointAt(p engine.PointerEvent, height float64) (geom.Vec3, bool) {
	const furthest = 1e6
	distance := (height - p.Origin.Y) / p.Direction.Y
	at := p.Origin.AddScaled(p.Direction, distance)
	at.Y = height
	return at, distance >= 0 && distance < furthest
}

// under returns the entity that is held, or else the nearest to the ray that is within reach.
func (d *PointerDrag) under(w *ecs.World, p engine.PointerEvent) (found ecs.Entity) {
	if w.Active(d.held) {
		return d.held
	}
	reach := d.Radius
	if p.Touch {
		reach = d.TouchRadius
	}
	for e := range w.Tagged(d.Tag) {
		to := w.Position(e).Sub(p.Origin)
		if off := to.Cross(p.Direction).Len(); off <= reach && to.Dot(p.Direction) > 0 && w.Placed(e) && w.Visible(e) {
			found, reach = e, off
		}
	}
	return found
}

func (d *PointerDrag) press(w *ecs.World, p engine.PointerEvent) {
	d.letGo(w)
	e := d.under(w, p)
	if p.Button == 2 && e != 0 {
		DragContext.Emit(w, ecs.EntityEvent{EntityID: w.ID(e)})
	}
	if p.Button != 0 {
		return
	}
	if e == 0 && d.ClickOnPress {
		d.click(w, p)
		e = d.under(w, p)
	}
	if e == 0 {
		d.clicking, d.pressed = !d.ClickOnPress, p.Direction
	} else if at, meets := pointAt(p, w.Position(e).Y); meets {
		d.held, d.grip = e, w.Position(e).Sub(at)
		announceDrag(w, DragStarted, e)
	}
}

func (d *PointerDrag) move(w *ecs.World, p engine.PointerEvent) {
	const slip = 0.01 // radians: a few pixels
	d.clicking = d.clicking && p.Direction.Sub(d.pressed).Len() < slip
	if at, meets := pointAt(p, w.Position(d.held).Y); meets && w.Active(d.held) {
		w.Teleport(d.held, at.Add(d.grip))
		announceDrag(w, DragMoved, d.held)
	}
}

func (d *PointerDrag) release(w *ecs.World, p engine.PointerEvent) {
	clicked := d.clicking && !p.Cancelled
	if d.letGo(w); clicked {
		d.click(w, p)
	}
}

func (d *PointerDrag) turn(w *ecs.World, p engine.PointerEvent) {
	if e := d.under(w, p); e != 0 {
		dragWheel.Emit(w, wheelEvent{w.ID(e), p.Delta})
	}
}

func (d *PointerDrag) click(w *ecs.World, p engine.PointerEvent) {
	if at, meets := pointAt(p, d.Height); meets {
		EmptyClicked.Emit(w, ClickEvent(at))
	}
}

func (d *PointerDrag) letGo(w *ecs.World) {
	e := d.held
	if d.held, d.clicking = 0, false; w.Active(e) {
		announceDrag(w, dragEnded, e)
	}
}

func announceDrag(w *ecs.World, event *ecs.Event[DragEvent], e ecs.Entity) {
	at := w.Position(e)
	event.Emit(w, DragEvent{w.ID(e), at.X, at.Y, at.Z})
}

// drawHover rings what the pointer holds or is over, and keeps the drag and the wheel on it from the camera.
func drawHover(f *engine.Frame) {
	w, d := f.World, firstDrag(f.World)
	if d == nil {
		return
	}
	e := d.held
	if origin, direction, hovering := f.Hover(); hovering {
		e = d.under(w, engine.PointerEvent{Origin: origin, Direction: direction})
	}
	if id := w.ID(e); id != d.hovered {
		d.hovered = id
		hoverChanged.Emit(w, hoverEvent{ecs.Optional[string]{Value: id, Set: id != ""}})
	}
	if w.Active(d.held) {
		f.OrbitX, f.OrbitY = 0, 0
	}
	if w.Active(e) {
		f.Zoom = 0
		var ring [33]geom.Vec3
		for i := range ring {
			sin, cos := geom.SinCos(float64(i) * math.Pi / 16)
			ring[i] = f.Position(e).AddScaled(geom.Vec3{X: cos, Z: sin}, d.Radius)
		}
		f.List.Line(ring[:], render.LineStyle{Color: geom.Color{R: 1, G: 1, B: 1}, Width: 1.5, StartAlpha: 0.5, EndAlpha: 0.5})
	}
}
