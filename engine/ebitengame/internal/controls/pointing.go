package controls

import (
	"cmp"
	"slices"

	"github.com/pitlane/pitlane/engine"
)

// The [Pointer.ID] of the mouse's other buttons, which do not move the camera.
const (
	MiddleMouse = Mouse - 1
	RightMouse  = Mouse - 2
)

// point tells [Controls.Point] what the pointers did. A press that a button takes no longer counts as new.
func (c *Controls) point(s *State, leaving bool) {
	if c.Point == nil || s.Size.X <= 0 || s.Size.Y <= 0 {
		return
	}
	report := func(phase engine.PointerPhase, p Pointer) (onButton bool) {
		onButton, err := c.Point(engine.Pointer{
			Phase: phase, ID: p.ID, X: p.X / s.Size.X, Y: p.Y / s.Size.Y, Button: max(0, Mouse-p.ID), Touch: p.ID > Mouse, Delta: s.Wheel,
		})
		c.err = cmp.Or(c.err, err)
		return onButton
	}
	if leaving {
		if len(c.pointing) > 0 {
			report(engine.PointerLost, c.pointing[0])
		}
		c.pointing = c.pointing[:0]
		return
	}
	mouse, kept := Pointer{Mouse, s.Cursor}, c.pointing[:0]
	for _, p := range c.pointing {
		if i := find(s.Pointers, p.ID); i >= 0 {
			if kept = append(kept, s.Pointers[i]); s.Pointers[i] != p {
				report(engine.PointerMoved, s.Pointers[i])
			}
			continue
		}
		if p.ID <= Mouse {
			p.Point = s.Cursor
		}
		report(engine.PointerReleased, p)
	}
	c.pointing = kept
	if len(kept) == 0 && s.Cursor != c.cursor && s.reaches(s.Cursor) {
		report(engine.PointerMoved, mouse)
	}
	c.cursor = s.Cursor
	for _, p := range s.Pointers {
		if slices.Contains(c.pressed, p.ID) || !s.reaches(p.Point) || c.onStick(s, p) {
			continue
		}
		if c.pointing = append(c.pointing, p); report(engine.PointerPressed, p) || p.ID < Mouse {
			c.pressed, c.touching = append(c.pressed, p.ID), p.ID > Mouse
		}
	}
	if s.Wheel != 0 && s.reaches(s.Cursor) {
		report(engine.PointerWheeled, mouse)
	}
}
