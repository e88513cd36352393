package engine

import (
	"slices"
	"strings"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/access"
	"github.com/pitlane/pitlane/engine/render"
)

// PointerEvent is the payload of the pointer's events. It has a ray and no pixels, so that a recording replays at any
// size and through any camera.
type PointerEvent struct {
	Origin    geom.Vec3 `help:"Where the pointer's ray starts: the camera's eye."`
	Direction geom.Vec3 `help:"The ray's direction in the world, of length 1."`
	Button    int       `range:"0..2" help:"The button that began the press: 0 is the main one or a finger, 1 the middle, 2 the right."`
	Touch     bool      `help:"Whether the pointer is a finger."`
	Delta     float64   `unit:"px" help:"How far the wheel turned. Positive is toward the player, and a notch is about 100."`
	Cancelled bool      `help:"Whether the press was taken away, as by a second finger or the loss of focus."`
}

// The pointer's events. They are sent while an entity has a component that listens to any of them, for one press at a
// time, and never for a press on a button.
var (
	PointerDown  = ecs.NewEvent[PointerEvent]("pointer.down", "A mouse button or a finger went down.")
	PointerMove  = ecs.NewEvent[PointerEvent]("pointer.move", "The pointer moved while it was down.")
	PointerUp    = ecs.NewEvent[PointerEvent]("pointer.up", "The press ended.")
	PointerWheel = ecs.NewEvent[PointerEvent]("pointer.wheel", "The wheel turned.")
)

// PointerPhase is what a [Pointer] has just done.
type PointerPhase int

// The phases. PointerLost cancels every press, as when the game loses the focus. With it and with a press,
// Touch sets [Frame.Touch].
const (
	PointerPressed PointerPhase = iota
	PointerMoved
	PointerReleased
	PointerCancelled
	PointerWheeled
	PointerLost
)

// Pointer is a host's report of the mouse or a finger.
type Pointer struct {
	Phase PointerPhase
	// ID tells fingers apart.
	ID int
	// X and Y run from 0 to 1, from the top left of the picture.
	X, Y float64
	// Button, Touch and Delta are as in [PointerEvent].
	Button int
	Touch  bool
	Delta  float64
}

// pointing is what the host's pointers are doing. The world knows only the events that come of it.
type pointing struct {
	holds    []hold
	dragging bool
	dragger  int
	drag     PointerEvent // the last one sent
	hovering bool
	x, y     float64
}

// hold is a pointer on a button.
type hold struct {
	id  int
	key string
}

// Point passes on what a pointer did: as a key if it pressed a button, and otherwise as a pointer event, if any
// component wants those. It reports whether the pointer is on a button, and so should not move the camera.
func (g *Game) Point(p Pointer) (onButton bool, err error) {
	s, f := &g.view.pointing, &g.view.frame
	p.X, p.Y = finite(p.X), finite(p.Y)
	wanted := g.WantsPointer()
	s.hovering, s.x, s.y = wanted && !p.Touch && p.Phase != PointerLost && p.Phase != PointerCancelled, p.X, p.Y
	if f.Touch != p.Touch && (p.Phase == PointerPressed || p.Phase == PointerLost) {
		f.Touch, g.view.stale = p.Touch, true
	}
	g.view.stale = g.view.stale || wanted
	held := slices.IndexFunc(s.holds, func(h hold) bool { return h.id == p.ID })
	key, ours := g.view.list.Internal(access.Key{}).KeyAt(p.X, p.Y), s.dragging && s.dragger == p.ID
	event := PointerEvent{Button: min(max(p.Button, 0), 2), Touch: p.Touch}
	origin, direction := g.view.rayAt(p.X, p.Y)
	event.Origin, event.Direction = origin.Add(geom.Vec3{}), direction.Add(geom.Vec3{}) // no −0, which a replay would lose
	if ours && p.Phase != PointerWheeled {
		s.drag.Origin, s.drag.Direction = event.Origin, event.Direction
	}

	var send func()
	switch ending := p.Phase == PointerReleased || p.Phase == PointerCancelled; {
	case p.Phase == PointerLost && (s.dragging || len(s.holds) > 0):
		send = func() {
			for s.endDrag(g, true); len(s.holds) > 0; {
				s.lift(g, 0)
			}
		}
	case ending && held >= 0:
		send = func() { s.lift(g, held) }
	case ending && ours:
		send = func() { s.endDrag(g, p.Phase == PointerCancelled) }
	case p.Phase == PointerMoved && ours:
		send = func() { input(g, PointerMove, s.drag) }
	case p.Phase == PointerWheeled && wanted:
		event.Delta = finite(p.Delta) + 0
		send = func() { input(g, PointerWheel, event) }
	case p.Phase != PointerPressed || held >= 0 || ours:
	case key != "":
		if p.Button == 0 && !g.stopped {
			s.holds = append(s.holds, hold{p.ID, key})
			send = func() { input(g, KeyDown, KeyEvent{key}) }
		}
	case s.dragging: // a second finger makes it a pinch
		send = func() { s.endDrag(g, true) }
	case wanted:
		s.dragging, s.dragger, s.drag = true, p.ID, event
		send = func() { input(g, PointerDown, event) }
	}
	if send != nil {
		g.touch()
		err = g.run("", send)
	}
	return held >= 0 || key != "" && !ours, err
}

func (s *pointing) endDrag(g *Game, cancelled bool) {
	if s.dragging {
		s.dragging, s.drag.Cancelled = false, cancelled
		input(g, PointerUp, s.drag)
	}
}

func (s *pointing) lift(g *Game, i int) {
	key := s.holds[i].key
	s.holds = slices.Delete(s.holds, i, i+1)
	if !slices.ContainsFunc(s.holds, func(h hold) bool { return h.key == key }) {
		input(g, KeyUp, KeyEvent{key})
	}
}

// WantsPointer reports whether [Game.Point] would send pointer events, and so whether a right click is the game's.
func (g *Game) WantsPointer() bool {
	return !g.editor.free && !g.stopped && slices.ContainsFunc(g.registry.defined, func(d *definition) bool {
		return slices.ContainsFunc(d.listens, func(name string) bool { return strings.HasPrefix(name, "pointer.") }) &&
			d.count(g.host.World) > 0
	})
}

// rayAt returns the ray through a place in the picture that was last drawn.
func (v *view) rayAt(x, y float64) (origin, direction geom.Vec3) {
	camera := v.seen
	if camera.FOV == 0 {
		camera.FOV = fallbackFOV
	}
	return camera.Eye, directionAt(camera, v.list.Aspect, x, y).Normalize()
}

func directionAt(camera render.Camera, aspect, x, y float64) geom.Vec3 {
	forward := camera.Target.Sub(camera.Eye).Normalize()
	right := forward.Cross(geom.Vec3{Y: 1}).Normalize()
	if right == (geom.Vec3{}) {
		right.X = 1
	}
	height := 2 * geom.Tan(camera.FOV/2)
	return forward.AddScaled(right, (x-0.5)*height*aspect).AddScaled(right.Cross(forward), (0.5-y)*height)
}

// Hover returns the ray under the mouse, for a highlight. There is none unless a component listens to the pointer.
func (f *Frame) Hover() (origin, direction geom.Vec3, ok bool) {
	s := &f.game.view.pointing
	origin, direction = f.game.view.rayAt(s.x, s.y)
	return origin, direction, s.hovering
}

// Label adds a label to the picture.
func (f *Frame) Label(label render.Label) { f.List.Labels = append(f.List.Labels, label) }

// Button adds a label that holds a key, named by its DOM code, for as long as the mouse or a finger presses it.
func (f *Frame) Button(label render.Label, key string) {
	label.Key, label.Held = key, slices.Contains(InputOf(f.World).held, key)
	f.Label(label)
}
