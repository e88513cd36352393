package ebitengame

import (
	"bytes"
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ebitengame/internal/controls"
)

// Input gives a scene the keyboard, mouse, touches and gamepads that Ebitengine sees, as the events and camera moves
// that a page gives. A [Game] has one. Make your own only if you also advance and render the scene yourself.
type Input struct {
	// IgnoreKeys keeps the keyboard and the gamepads from the scene, which sees what was held as let go.
	IgnoreKeys bool
	// IgnorePointer keeps clicks, touches and the wheel from the scene. A drag that began on the scene goes on, so
	// it is enough to set this while the pointer is over your interface.
	IgnorePointer bool
	// CameraOnly lets the pointer move the camera and nothing else, for a program that calls [engine.Game.Point] itself.
	CameraOnly bool

	scene    *engine.Game
	world    int  // the scene's generation at the last update, or -1
	restored bool // it came from a snapshot, and has not been told what is held
	devices  devices
	state    controls.State
	controls controls.Controls
	touches  []ebiten.TouchID
	disc     *ebiten.Shader
	point    func(engine.Pointer) (bool, error)
}

// NewInput returns the input for a scene.
func NewInput(scene *engine.Game) *Input {
	return &Input{scene: scene, world: -1, point: scene.Point, controls: controls.Controls{Target: scene}}
}

// Update passes on what has changed. Call it once in each Update, before [engine.Game.Advance]. The scene is shown in
// area of the screen, which has pixelRatio pixels for each device-independent one.
func (in *Input) Update(area image.Rectangle, pixelRatio float64) error {
	s, ratio := &in.state, orOne(pixelRatio)
	s.Size = controls.Point{X: float64(area.Dx()) / ratio, Y: float64(area.Dy()) / ratio}
	s.NoKeys, s.NoPointer, s.Unfocused = in.IgnoreKeys, in.IgnorePointer, !ebiten.IsFocused()
	in.devices.readKeys(s)
	in.devices.readPointers(s, area.Min, ratio)
	in.devices.readPads(s)

	world := in.scene.Generation()
	if in.touches = inpututil.AppendJustPressedTouchIDs(in.touches[:0]); len(in.touches) > 0 || world != in.world {
		s.Steered = bytes.Contains(in.scene.Settings(), []byte(`"input":{"drives":true`))
	}
	if world != in.world {
		in.world, in.restored = world, in.world >= 0 && in.scene.Tick() > 0
		if !in.restored {
			in.controls.Resend(false)
		}
	}
	// A restored world keeps its snapshot's keys until a player is at the controls.
	if in.restored && !s.Unfocused && !s.NoKeys {
		in.restored = false
		in.controls.Resend(true)
	}
	if in.controls.Point = in.point; in.CameraOnly {
		in.controls.Point = nil
	}
	return in.controls.Update(s)
}

func orOne(ratio float64) float64 {
	if ratio > 0 {
		return ratio
	}
	return 1
}
