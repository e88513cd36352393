//go:build js && wasm

package host

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/render"
)

var _, _ = point, cover

// point is [engine.Game.Point]. Its result has 1 set for a pointer on a button, and 2 if the game wants pointers.
//
//go:wasmexport pitlanePoint
func point(phase, id int32, x, y float64, button int32, touch bool, delta float64) (flags int32) {
	onButton, err := running.game.Point(engine.Pointer{
		Phase: engine.PointerPhase(phase), ID: int(id), X: x, Y: y, Button: int(button), Touch: touch, Delta: delta,
	})
	ReportFault(err)
	Flush()
	if onButton {
		flags = 1
	}
	if running.game.WantsPointer() {
		flags |= 2
	}
	return flags
}

// cover sets one of the list's covered parts, and drops those after it. It reports whether there are labels to move.
//
//go:wasmexport pitlaneCover
func cover(index int32, left, top, right, bottom float64) bool {
	list := running.screen.list
	list.Covered = append(list.Covered[:index], render.Rect{Left: left, Top: top, Right: right, Bottom: bottom})
	return len(list.Labels) > 0
}
