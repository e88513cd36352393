package engine

import (
	"reflect"
	"slices"

	"github.com/pitlane/pitlane/engine/internal/hosting"
	"github.com/pitlane/pitlane/engine/internal/journal"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
)

// copyHands returns an empty world that holds what the player holds. It gets the input while the game is rewound.
func (g *Game) copyHands() *hosting.Host {
	hands := hosting.NewHost(&g.registry.world, nil)
	if g.recordings.replay == nil { // what a recording holds down, nobody would ever let go
		schema.For[Input]().Copy(reflect.ValueOf(InputOf(hands.World)).Elem(), reflect.ValueOf(InputOf(g.host.World)).Elem())
	}
	return hands
}

// withhold takes an event that is kept from the world.
func (g *Game) withhold(name string, data []byte) (err error) {
	p := g.past()
	if p == nil {
		return nil
	} else if !isInput(name) {
		g.warn("the event " + jsontree.Quote(name) + " was not delivered, since the game is rewound; resume it first")
		return nil
	}
	if fault := p.hands.Guard("", func() { err = p.hands.EmitJSON(name, data) }); fault != nil {
		return fault
	}
	return err
}

// takeHands sends the world whatever events make it hold what the player really does.
func (g *Game) takeHands(hands *hosting.Host) {
	real, held := InputOf(hands.World), InputOf(g.host.World)
	g.view.pointing.dragging = false
	_ = g.run("", func() { // a fault pauses the game
		for _, key := range missingFrom(real.held, held.held) {
			input(g, KeyUp, KeyEvent{key})
		}
		for _, key := range missingFrom(held.held, real.held) {
			input(g, KeyDown, KeyEvent{key})
		}
		if real.touchX != held.touchX || real.touchY != held.touchY {
			input(g, stickMoved, stickEvent{real.touchX, real.touchY})
		}
		for i := range max(len(real.pads), len(held.pads)) {
			axes, buttons := real.heldPad(i)
			if heldAxes, heldButtons := held.heldPad(i); !slices.Equal(axes, heldAxes) || !slices.Equal(buttons, heldButtons) {
				input(g, gamepadChanged, gamepadEvent{Index: i, Axes: axes, Buttons: buttons})
			}
		}
		if drag, dragging := g.history.lastDrag(); dragging {
			drag.Cancelled = true
			input(g, PointerUp, drag)
		}
	})
}

func (in *Input) heldPad(index int) (axes, buttons []float64) {
	if index >= len(in.pads) {
		return nil, nil
	}
	return in.pads[index].Axes, in.pads[index].Buttons
}

// lastDrag returns the last event of a press that the entries leave unfinished.
func (h *history) lastDrag() (drag PointerEvent, dragging bool) {
	for _, entry := range slices.Backward(h.entries) {
		if entry.Kind != journal.Event {
			continue
		}
		switch entry.Name {
		case PointerUp.Info().Name():
			return drag, false
		case PointerDown.Info().Name(), PointerMove.Info().Name():
			node, _ := parse("", entry.Data)
			decoder := schema.Decoder{Mode: schema.Payload}
			decoder.Into(entry.Name, node, &drag)
			return drag, true
		}
	}
	return drag, false
}
