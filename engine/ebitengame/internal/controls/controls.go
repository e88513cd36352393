// Package controls turns the state of a player's devices into the events and camera moves that <pitlane-game> gives.
// It does not know where that state comes from, so it runs without a display.
package controls

import (
	"math"
	"strconv"

	"github.com/pitlane/pitlane/engine"
)

// Target is what the controls move. *engine.Game is one.
type Target interface {
	Emit(name string, data []byte) error
	Orbit(dx, dy float64)
	Zoom(delta float64)
}

// Point is a place in CSS pixels from the top left of the picture.
type Point struct{ X, Y float64 }

// State is every device at one moment.
type State struct {
	// Size is the picture's.
	Size Point
	// NoKeys withholds the keyboard and the gamepads. NoPointer withholds presses and the wheel, and lets a drag that
	// has begun go on. Unfocused withholds everything.
	NoKeys, NoPointer, Unfocused bool
	// Steered says that the scene reads the on-screen stick.
	Steered bool

	// Keys lists those that are down, or went down or up since the last state.
	Keys []Key
	// Pointers lists the fingers, and each button of the mouse that is down.
	Pointers []Pointer
	Cursor   Point
	// Wheel is in pixels; positive is away from the scene.
	Wheel float64
	Pads  []Pad
}

// Controls remembers what its target was last told.
type Controls struct {
	Target Target
	// Point, if set, is [engine.Game.Point].
	Point func(engine.Pointer) (onButton bool, err error)

	held     []string
	tapped   []string // in the last state, which cannot tell a tap from a tap and a press
	drags    []Pointer
	stick    stick
	touching bool // the last press was a finger's
	pressed  []int
	pointing []Pointer // those that Point was told of
	cursor   Point
	pads     []Pad // those that are not at rest
	payload  []byte
	err      error
}

// Update tells the target what has changed since the last state. It returns the first error that an event caused.
func (c *Controls) Update(s *State) error {
	leaving := s.Unfocused || !s.NoKeys && wentDown(s.Keys, "Escape")
	if leaving || s.NoKeys {
		c.release(leaving)
	} else {
		c.updateKeys(s.Keys)
		c.updatePads(s.Pads)
	}
	c.point(s, leaving)
	c.updatePointers(s, leaving)
	err := c.err
	c.err = nil
	return err
}

// Resend tells a new world what is being held. One from a snapshot first lets go of what that held.
func (c *Controls) Resend(restored bool) {
	if restored {
		c.emit("input.released", "{}")
	}
	for _, code := range c.held {
		c.emitKey("keyboard.keydown", code)
	}
	if c.stick.held {
		c.emitStick()
	}
	for _, pad := range c.pads {
		c.emitPad(pad)
	}
}

// release is silent when nothing is held, so that a stray click leaves a scripted run alone.
func (c *Controls) release(stickToo bool) {
	wasHeld := len(c.held) > 0 || len(c.pads) > 0 || stickToo && c.stick.held
	c.releaseKeys()
	if stickToo {
		c.releaseStick()
	}
	c.updatePads(nil)
	if wasHeld && !c.stick.held {
		c.emit("input.released", "{}")
	}
}

func (c *Controls) emit(name, payload string) { c.send(name, append(c.payload[:0], payload...)) }

func (c *Controls) send(name string, payload []byte) {
	c.payload = payload
	if err := c.Target.Emit(name, payload); c.err == nil {
		c.err = err
	}
}

// hundredths rounds halves upward, as JavaScript does.
func hundredths(x float64) float64 { return math.Floor(float64(x*100)+0.5) / 100 }

func appendNumber(out []byte, x float64) []byte { return strconv.AppendFloat(out, x, 'f', -1, 64) }
