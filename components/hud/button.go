package hud

import (
	"cmp"
	"strings"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// Button is the HudButton component: a button over the picture, for the mouse or a finger.
type Button struct {
	Text    string     `default:"Button" help:"What it says."`
	Key     string     `keyCode:"true" help:"The key that it holds while it is pressed, as a DOM code such as Space. That key presses it too."`
	Event   string     `help:"An event to emit when it is pressed."`
	Data    ecs.JSON   `help:"That event's payload."`
	Visible bool       `default:"true" help:"Whether it shows at the start. With showOn, the default is false."`
	ShowOn  []string   `help:"The events that show it."`
	HideOn  []string   `help:"The events that hide it. A hidden button emits nothing."`
	Device  string     `default:"any" options:"any,touch,mouse" help:"Shows it only to a player who uses fingers, or only to one who does not."`
	Anchor  string     `default:"bottom" options:"top-left,top,top-right,left,center,right,bottom-left,bottom,bottom-right" help:"Its place in the picture. Those that share one are stacked."`
	Beside  bool       `help:"Puts it to the right of the last one with the same anchor, if there is room."`
	X       float64    `slider:"-200..200" unit:"px" help:"A shift to the right."`
	Y       float64    `slider:"-200..200" unit:"px" help:"A shift down."`
	Size    float64    `default:"18" range:"4..400" slider:"10..72" unit:"px" help:"The size of the font."`
	Color   geom.Color `default:"[1,1,1]" help:"The colour of the text."`

	shown   bool   `help:"Whether it is showing."`
	ownKey  string // what it holds if it has no Key, so that every press is a key that a recording keeps
	problem string `cache:"true"`
}

const ownKeyPrefix = "Button:"

var buttonPressed = ecs.NewEvent[ecs.EntityEvent]("hudButton.pressed", "A button was pressed, or its key.")

func defineButton(r *engine.Registry) {
	engine.Define(r, engine.Component[Button]{
		Name:     "HudButton",
		Help:     "A button over the picture that holds a key, emits an event, or both.",
		Priority: -200,
		Emits:    []ecs.AnyEvent{buttonPressed},
		Listens:  []ecs.Listener{engine.KeyDown.Listen(pressButtons), ecs.Overhear(buttonsHear, nil)},
		Resolve: func(b *Button, given func(string) bool) {
			if given("showOn") && !given("visible") {
				b.Visible = len(b.ShowOn) == 0
			}
		},
		Added: func(w *ecs.World, e ecs.Entity, b *Button) { b.shown, b.ownKey = b.Visible, ownKeyPrefix+w.ID(e) },
		Changed: func(_ *ecs.World, _ ecs.Entity, b *Button, wrote func(string) bool) {
			if b.problem = ""; wrote("visible") {
				b.shown = b.Visible
			}
		},
		Update: func(w *ecs.World) {
			for e, b := range ecs.Each[Button](w) {
				if id := w.ID(e); strings.TrimPrefix(b.ownKey, ownKeyPrefix) != id { // it was renamed
					b.ownKey = ownKeyPrefix + id
				}
			}
		},
		Draw: drawButtons,
	})
}

func drawButtons(f *engine.Frame) {
	for e, b := range ecs.Each[Button](f.World) {
		if b.problem != "" {
			f.Warn(b.problem)
		}
		if b.shown && isFor(f, e, b.Device) {
			f.Button(render.Label{
				Text: b.Text, Anchor: render.AnchorNamed(b.Anchor), Beside: b.Beside, X: b.X, Y: b.Y, Size: b.Size, Color: b.Color, Alpha: 1,
			}, cmp.Or(b.Key, b.ownKey))
		}
	}
}

func buttonsHear(w *ecs.World, event string) bool {
	for _, b := range ecs.Each[Button](w) {
		follow(&b.shown, event, b.ShowOn, b.HideOn)
	}
	return false
}

func pressButtons(w *ecs.World, key engine.KeyEvent) {
	// They are all found first, since one's event may show another that has the same key.
	var room [4]ecs.Entity
	pressed := room[:0]
	for e, b := range ecs.Each[Button](w) {
		if b.shown && w.Visible(e) && cmp.Or(b.Key, b.ownKey) == key.Code {
			pressed = append(pressed, e)
		}
	}
	for _, e := range pressed {
		b := ecs.Get[Button](w, e)
		if b == nil {
			continue
		}
		id, event, data := w.ID(e), b.Event, b.Data
		if buttonPressed.Emit(w, ecs.EntityEvent{EntityID: id}); event == "" {
			continue
		}
		err := w.EmitNamed(event, data)
		if b = ecs.Get[Button](w, e); b != nil && err != nil {
			b.problem = "the HudButton of " + id + " cannot emit its event: " + err.Error()
		}
	}
}
