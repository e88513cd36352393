package hud

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// Text is the HudText component: words over the picture, which can follow events.
type Text struct {
	Text     string     `default:"Text" help:"What it says. With events in on, {name} stands for a field of their payloads, and {name:1} gives a number one decimal."`
	On       []string   `help:"The events that fill in the text. Each field keeps the last value that it was given."`
	Initial  string     `default:"0" help:"What a field reads until an event gives it."`
	Visible  bool       `default:"true" help:"Whether it shows at the start. With showOn, the default is false."`
	ShowOn   []string   `help:"The events that show it."`
	HideOn   []string   `help:"The events that hide it."`
	OnlyFor  string     `ref:"entity" help:"If set, it heeds only events whose entityId, id or ownerEntity is this, or that have none of those."`
	Seconds  float64    `range:"0.." slider:"0..10" unit:"s" help:"How long it stays each time it is shown. 0 is for ever."`
	Device   string     `default:"any" options:"any,touch,mouse" help:"Shows it only to a player who uses fingers, or only to one who does not."`
	Anchor   string     `default:"top" options:"top-left,top,top-right,left,center,right,bottom-left,bottom,bottom-right" help:"Its place in the picture. Those that share one are stacked."`
	X        float64    `slider:"-200..200" unit:"px" help:"A shift to the right."`
	Y        float64    `slider:"-200..200" unit:"px" help:"A shift down."`
	Size     float64    `default:"18" range:"4..400" slider:"10..72" unit:"px" help:"The size of the font."`
	Color    geom.Color `default:"[1,1,1]" help:"The colour of the text."`
	Alpha    float64    `default:"1" range:"0..1" help:"Its opacity."`
	Backdrop bool       `help:"Puts it on a rounded plate."`

	shown    bool   `help:"Whether it is showing."`
	reads    string `help:"The text, filled in."`
	template string // what reads was made from
	fields   map[string]string
	left     float64
}

const fadeSeconds = 0.3

func defineText(r *engine.Registry) {
	engine.Define(r, engine.Component[Text]{
		Name:     "HudText",
		Help:     "Shows text over the picture. Events can fill it in, show it and hide it.",
		Priority: -200, // after the systems whose events it follows
		Listens:  []ecs.Listener{ecs.Overhear(textsHear, textsRead)},
		Resolve: func(t *Text, given func(string) bool) {
			if given("showOn") && !given("visible") {
				t.Visible = len(t.ShowOn) == 0
			}
		},
		Added: func(_ *ecs.World, _ ecs.Entity, t *Text) {
			t.shown, t.left = t.Visible, t.Seconds
			t.fill("")
		},
		Changed: func(_ *ecs.World, _ ecs.Entity, t *Text, wrote func(string) bool) {
			if wrote("visible") {
				t.shown = t.Visible
			}
			if wrote("visible") || wrote("seconds") {
				t.left = t.Seconds
			}
			t.fill("")
		},
		Update: func(w *ecs.World) {
			for _, t := range ecs.Each[Text](w) {
				if t.shown && t.Seconds > 0 && ecs.Countdown(&t.left) {
					t.shown = false
				}
				if t.template != t.Text {
					t.fill("")
				}
			}
		},
		Draw: drawTexts,
	})
}

func drawTexts(f *engine.Frame) {
	for e, t := range ecs.Each[Text](f.World) {
		if !t.shown || !isFor(f, e, t.Device) {
			continue
		}
		alpha := t.Alpha
		if t.Seconds > 0 {
			alpha *= min(1, t.left/min(fadeSeconds, t.Seconds))
		}
		f.Label(render.Label{
			Text: t.reads, Anchor: render.AnchorNamed(t.Anchor), X: t.X, Y: t.Y, Size: t.Size, Color: t.Color, Alpha: alpha, Backdrop: t.Backdrop,
		})
	}
}

func textsHear(w *ecs.World, event string) (wantsPayload bool) {
	for _, t := range ecs.Each[Text](w) {
		if t.OnlyFor == "" {
			t.follow(event)
		}
		wantsPayload = wantsPayload || t.needsPayload(event)
	}
	return wantsPayload
}

func (t *Text) needsPayload(event string) bool {
	return slices.Contains(t.On, event) || t.OnlyFor != "" && (slices.Contains(t.ShowOn, event) || slices.Contains(t.HideOn, event))
}

func textsRead(w *ecs.World, event string, payload ecs.JSON) {
	for _, t := range ecs.Each[Text](w) {
		if !t.needsPayload(event) || t.OnlyFor != "" && !isAbout(payload, t.OnlyFor) {
			continue
		}
		if t.follow(event); slices.Contains(t.On, event) {
			t.fill(payload)
		}
	}
}

func isAbout(payload ecs.JSON, entity string) bool {
	for _, field := range [...]string{"entityId", "id", "ownerEntity"} {
		if id, found := payload.Field(field); found {
			return id == entity
		}
	}
	return true
}

func (t *Text) follow(event string) {
	if follow(&t.shown, event, t.ShowOn, t.HideOn) {
		t.left = t.Seconds
	}
}

// fill takes the fields that the text names from a payload, which may be empty, and writes the text out.
func (t *Text) fill(payload ecs.JSON) {
	t.template, t.reads = t.Text, ""
	rest := t.Text
	for len(t.On) > 0 && len(t.reads) < render.MaxLabelText {
		before, after, _ := strings.Cut(rest, "{")
		if strings.HasPrefix(after, "{") {
			t.reads, rest = t.reads+before+"{", after[1:]
			continue
		}
		field, after, closed := strings.Cut(after, "}")
		if !closed {
			break
		}
		name, decimals, _ := strings.Cut(field, ":")
		if value, found := payload.Field(name); found {
			if t.fields == nil {
				t.fields = map[string]string{}
			}
			t.fields[name] = value
		}
		value, known := t.fields[name]
		if !known {
			value = t.Initial
		}
		t.reads, rest = t.reads+before+rounded(value, decimals), after
	}
	t.reads += rest
}

// rounded gives a number the decimals asked for, or else two at most. Other text is left as it is.
func rounded(value, decimals string) string {
	x, err := strconv.ParseFloat(value, 64)
	places, unasked := strconv.Atoi(decimals)
	switch {
	case err != nil || !(math.Abs(x) < 1e15):
	case unasked == nil:
		text := strconv.FormatFloat(x, 'f', min(max(places, 0), 9), 64)
		if strings.Trim(text, "-0.") == "" {
			return strings.TrimPrefix(text, "-")
		}
		return text
	case x != math.Trunc(x):
		return number(x)
	}
	return value
}

// number writes x with two decimals at most.
func number(x float64) string {
	if x = math.Round(x*100) / 100; x == 0 {
		return "0" // and not "-0"
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}
