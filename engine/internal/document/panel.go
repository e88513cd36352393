package document

import "reflect"

const panelSuffix = "Debugger"

// panelRequest is the props of every <Name>Debugger.
type panelRequest struct {
	Visible       bool   `help:"Whether the panel starts open."`
	ActivationKey string `help:"The key that shows and hides the panel, as a DOM key code such as F2 or KeyP. If it is empty, or a key that browsers or steering use, a free one is picked."`
	Position      string `default:"top-right" options:"top-right,top-left,bottom-right,bottom-left" help:"The corner that the panel opens in."`
	PanelID       string `help:"The name that the panel's layout is remembered under. If empty, the component's."`
}

// Closed returns a <Name>Debugger that does not ask for its panel to start open.
func (c Component) Closed() Component {
	request := *c.Value.Addr().Interface().(*panelRequest)
	request.Visible = false
	return Component{c.Kind, reflect.ValueOf(&request).Elem()}
}
