package engine

import (
	"slices"

	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/schema"
)

// Describe returns the declarations as JSON: {"components", "events", "settings"}. The panel, the JSON Schema and
// the reference are made from it. The <Name>Debugger components come last, each with "panelFor".
func (r *Registry) Describe() []byte {
	var e schema.Encoder
	e.Object(func() {
		e.Key("components").Array(func() {
			for _, d := range r.defined {
				e.Object(func() { d.describe(&e, r) })
			}
			for _, panel := range r.scene.Panels {
				if r.named[panel.Name] == nil {
					d := definition{Kind: panel, help: "Sets up the tuning panel for " + panel.PanelFor.Name + ". It has no effect on the game.", noHotkey: true}
					e.Object(func() { d.describe(&e, r) })
				}
			}
		})
		e.Key("events").Array(func() {
			for _, event := range r.events {
				e.Object(func() {
					e.Key("name").Text(event.Name())
					e.Key("help").Text(event.Help())
					e.Key("fields")
					e.Props(schema.Of(event.Payload()))
				})
			}
		})
		e.Key("settings")
		e.Props(schema.For[document.Settings]())
	})
	return e.Bytes
}

func (d *definition) describe(e *schema.Encoder, r *Registry) {
	e.Key("name").Text(d.Name)
	e.Key("help").Text(d.help)
	e.Key("priority").Int(d.priority)
	e.Key("props")
	e.Props(d.Type)
	e.Key("readouts")
	e.Readouts(d.Type)
	e.Key("emits").Texts(d.emits)
	e.Key("listens").Texts(d.listens)
	e.Key("requires").Array(func() {
		for _, name := range d.Requires {
			if name != Place {
				e.Text(name)
			} else if first := slices.IndexFunc(r.defined, func(d *definition) bool { return d.places }); first >= 0 {
				e.Text(r.defined[first].Name) // the one for an editor to add
			}
		}
	})
	e.Key("needsPlace").Bool(slices.Contains(d.Requires, Place))
	e.Key("places").Bool(d.places)
	e.Key("hotkey").Bool(!d.noHotkey)
	e.Key("pool").Bool(d.Pool != nil)
	if d.PanelFor != nil {
		e.Key("panelFor").Text(d.PanelFor.Name)
	}
	e.Key("actions").Array(func() {
		for _, action := range d.actions {
			e.Object(func() {
				e.Key("label").Text(action.Label)
				e.Key("help").Text(action.Help)
				e.Key("event").Text(action.Event.Info().Name())
				if action.Prop != "" {
					e.Key("prop").Text(action.Prop)
				}
			})
		}
	})
}
