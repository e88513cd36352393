package ebitengame

import (
	"image"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/pitlane/pitlane/engine/ebitengame/internal/controls"
)

// devices reads Ebitengine's input, and keeps its buffers between frames.
type devices struct {
	keys    []ebiten.Key
	touches []ebiten.TouchID
	pads    []ebiten.GamepadID
}

var keyCodes = func() (codes [ebiten.KeyMax + 1]string) {
	for key := range codes {
		codes[key] = controls.Code(ebiten.Key(key).String())
	}
	return codes
}()

func (d *devices) readKeys(s *controls.State) {
	// A key that was tapped between two updates is among the pressed ones.
	d.keys, s.Keys = inpututil.AppendPressedKeys(d.keys[:0]), s.Keys[:0]
	for _, key := range d.keys {
		if code := keyCodes[key]; code != "" {
			s.Keys = append(s.Keys, controls.Key{
				Code: code, Down: true, WentDown: inpututil.IsKeyJustPressed(key), CameUp: inpututil.IsKeyJustReleased(key),
			})
		}
	}
}

func (d *devices) readPointers(s *controls.State, origin image.Point, pixelRatio float64) {
	place := func(x, y float64) controls.Point {
		return controls.Point{X: (x - float64(origin.X)) / pixelRatio, Y: (y - float64(origin.Y)) / pixelRatio}
	}
	s.Cursor, s.Pointers = place(ebiten.CursorPositionF()), s.Pointers[:0]
	for i, button := range [...]ebiten.MouseButton{ebiten.MouseButtonLeft, ebiten.MouseButtonMiddle, ebiten.MouseButtonRight} {
		if ebiten.IsMouseButtonPressed(button) {
			s.Pointers = append(s.Pointers, controls.Pointer{ID: controls.Mouse - i, Point: s.Cursor})
		}
	}
	d.touches = ebiten.AppendTouchIDs(d.touches[:0])
	for _, id := range d.touches {
		s.Pointers = append(s.Pointers, controls.Pointer{ID: int(id), Point: place(ebiten.TouchPositionF(id))})
	}
	_, turned := ebiten.Wheel()
	s.Wheel = -turned * wheelPixels()
}

// wheelPixels is how far a page scrolls for one unit of [ebiten.Wheel].
func wheelPixels() float64 {
	switch runtime.GOOS {
	case "js":
		return 1
	case "darwin":
		return 10 // a tenth of the distance that a trackpad reports
	}
	return 100 // a notch
}

func (d *devices) readPads(s *controls.State) {
	d.pads, s.Pads = ebiten.AppendGamepadIDs(d.pads[:0]), s.Pads[:0]
	for _, id := range d.pads {
		// Ebitengine numbers standard axes and buttons as browsers do. Like them, pass on an unknown pad's as they are.
		pad, standard := controls.Pad{Index: int(id)}, ebiten.IsStandardGamepadLayoutAvailable(id)
		for i := range pad.Axes {
			if standard {
				pad.Axes[i] = ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxis(i))
			} else {
				pad.Axes[i] = ebiten.GamepadAxisValue(id, i)
			}
		}
		for i := range pad.Buttons {
			if standard {
				pad.Buttons[i] = ebiten.StandardGamepadButtonValue(id, ebiten.StandardGamepadButton(i))
			} else if ebiten.IsGamepadButtonPressed(id, ebiten.GamepadButton(i)) {
				pad.Buttons[i] = 1
			}
		}
		s.Pads = append(s.Pads, pad)
	}
}
