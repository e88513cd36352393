package engine

import (
	"math"
	"slices"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// Input is what the player is holding. It is part of the world, and changes only through events, so a run can be
// recorded and a snapshot keeps it.
type Input struct {
	held    []string
	pressed []string // since the last tick
	touchX  float64
	touchY  float64
	pads    []gamepadEvent
	taps    []padTap // since the last tick

	withTaps [mostPads][]float64 `cache:"true"` // room for the answers of Gamepad
}

const mostPads, mostButtons = 16, 64

// padTap is a gamepad's button that went down.
type padTap struct {
	pad    int     `range:"0..15"`
	button int     `range:"0..63"`
	pushed float64 `range:"0..1"`
}

// InputOf returns the world's input.
func InputOf(w *ecs.World) *Input { return ecs.Resource[Input](w) }

// Held reports whether any of the keys is down. A tap shorter than a tick counts for one.
// Keys are named by their DOM codes, such as "KeyW".
func (in *Input) Held(codes ...string) bool { return anyOf(in.held, codes) || in.Pressed(codes...) }

// Pressed reports whether any of the keys went down since the last tick.
func (in *Input) Pressed(codes ...string) bool { return anyOf(in.pressed, codes) }

func anyOf(keys, codes []string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return slices.Contains(codes, key) })
}

// Stick returns the on-screen stick, or else the first gamepad's left stick that is pushed. Each axis runs from
// −1 to 1, with x to the right and y forward.
func (in *Input) Stick() (x, y float64) {
	x, y = in.touchX, in.touchY
	for _, pad := range in.pads {
		if x == 0 && y == 0 && len(pad.Axes) >= 2 {
			x, y = pastDeadZone(pad.Axes[0]), pastDeadZone(-pad.Axes[1])
		}
	}
	return x, y
}

// TouchStick returns the on-screen stick alone, as [Input.Stick] does.
func (in *Input) TouchStick() (x, y float64) { return in.touchX, in.touchY }

// Gamepad returns one gamepad's axes and buttons in the standard mapping, with no dead zone. Do not change them.
// A tap shorter than a tick counts for one.
func (in *Input) Gamepad(index int) (axes, buttons []float64) {
	if index >= 0 && index < len(in.pads) {
		axes, buttons = in.pads[index].Axes, in.pads[index].Buttons
	}
	for _, tap := range in.taps {
		if tap.pad == index {
			buttons = append(in.withTaps[index][:0], buttons...)
			for len(buttons) <= tap.button {
				buttons = append(buttons, 0)
			}
			buttons[tap.button], in.withTaps[index] = max(buttons[tap.button], tap.pushed), buttons
		}
	}
	return axes, buttons
}

func pastDeadZone(axis float64) float64 {
	const deadZone = 0.15
	if math.Abs(axis) <= deadZone {
		return 0
	}
	return geom.Clamp((axis-math.Copysign(deadZone, axis))/(1-deadZone), -1, 1)
}

// Button returns how far a button of the standard gamepad is pushed, from 0 to 1, on whichever pad it is most.
// A tap shorter than a tick counts for one.
func (in *Input) Button(number int) (pushed float64) {
	for _, pad := range in.pads {
		if number >= 0 && number < len(pad.Buttons) {
			pushed = max(pushed, pad.Buttons[number])
		}
	}
	for _, tap := range in.taps {
		if tap.button == number {
			pushed = max(pushed, tap.pushed)
		}
	}
	return pushed
}

func (in *Input) setPad(pad gamepadEvent) {
	const down = 0.5
	for len(in.pads) <= pad.Index {
		in.pads = append(in.pads, gamepadEvent{Index: len(in.pads)})
	}
	_, before := in.Gamepad(pad.Index)
	for button, pushed := range pad.Buttons[:min(len(pad.Buttons), mostButtons)] {
		if pushed > down && (button >= len(before) || before[button] <= down) {
			in.taps = append(in.taps, padTap{pad.Index, button, pushed})
		}
	}
	in.pads[pad.Index] = pad
}

// KeyEvent is the payload of [KeyDown] and [KeyUp].
type KeyEvent struct {
	Code string `required:"true" help:"The key's DOM code, such as KeyW."`
}

type gamepadEvent struct {
	Index   int       `range:"0..15" help:"Which gamepad."`
	Axes    []float64 `help:"Its axes in the standard mapping, from -1 to 1."`
	Buttons []float64 `range:"0..1" help:"Its buttons in the standard mapping, from 0 to 1."`
}

type stickEvent struct {
	X float64 `range:"-1..1" help:"Positive to the right."`
	Y float64 `range:"-1..1" help:"Positive forward."`
}

// The keyboard's events, for components that would rather listen than ask [Input].
var (
	KeyDown = ecs.NewEvent[KeyEvent]("keyboard.keydown", "A key went down.")
	KeyUp   = ecs.NewEvent[KeyEvent]("keyboard.keyup", "A key came up.")
)

var (
	gamepadChanged = ecs.NewEvent[gamepadEvent]("gamepad.changed", "A gamepad's sticks or buttons moved.")
	stickMoved     = ecs.NewEvent[stickEvent]("touch.stick", "The on-screen stick moved.")
	inputReleased  = ecs.NewEvent[struct{}]("input.released", "Every key, stick and button was let go.")
)

func defineInput(r *Registry) {
	const name = "Input"
	DefineResource[Input](r, name)
	r.addEvents(PointerDown, PointerMove, PointerUp, PointerWheel)
	r.addListeners(name,
		KeyDown.Listen(func(w *ecs.World, key KeyEvent) {
			if in := InputOf(w); !slices.Contains(in.held, key.Code) {
				in.held, in.pressed = append(in.held, key.Code), append(in.pressed, key.Code)
			}
		}),
		KeyUp.Listen(func(w *ecs.World, key KeyEvent) {
			in := InputOf(w)
			in.held = slices.DeleteFunc(in.held, func(code string) bool { return code == key.Code })
		}),
		gamepadChanged.Listen(func(w *ecs.World, pad gamepadEvent) { InputOf(w).setPad(pad) }),
		stickMoved.Listen(func(w *ecs.World, stick stickEvent) { InputOf(w).touchX, InputOf(w).touchY = stick.X, stick.Y }),
		inputReleased.Listen(func(w *ecs.World, _ struct{}) {
			in := InputOf(w)
			in.held, in.touchX, in.touchY, in.pads = nil, 0, 0, nil
		}),
	)
	r.world.AddSystem(name, math.MinInt, func(w *ecs.World) {
		in := InputOf(w)
		in.pressed, in.taps = in.pressed[:0], in.taps[:0]
	})
}
