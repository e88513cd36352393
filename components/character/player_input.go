package character

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"sort"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// PlayerInput turns keys, buttons and sticks into named actions and a direction, and drives the entity's [Movement].
type PlayerInput struct {
	Enabled         bool                `default:"true" help:"Whether it listens. Turning it off lets go of everything."`
	CameraRelative  bool                `default:"true" help:"Has the entity's Movement take forward as away from the camera. Otherwise forward is −Z, and right is +X."`
	KeyBindings     map[string][]string `keyCode:"true" default:"{'moveForward':['KeyW','ArrowUp'],'moveBackward':['KeyS','ArrowDown'],'moveLeft':['KeyA','ArrowLeft'],'moveRight':['KeyD','ArrowRight'],'jump':['Space'],'attack':['KeyE','Enter'],'interact':['KeyF']}" help:"The key codes of each action. One that is left out keeps its default, and any name may be added."`
	GamepadBindings map[string][]int    `default:"{'jump':[0],'attack':[2],'interact':[3]}" help:"The same for the buttons of the standard gamepad."`
	GamepadIndex    int                 `range:"0..15" slider:"0..3" help:"Which gamepad it reads."`
	Deadzone        float64             `default:"0.15" range:"0..1" help:"How far the stick must be pushed along an axis to count."`

	actions []action  // in the order of their names
	move    geom.Vec3 `help:"The direction that is held: x to the right, and z forward."`
	source  string    `help:"The device that was used last."`
}

// action is a name with its bindings, and the device that holds it, if any does.
type action struct {
	name, heldBy string
	keys         []string
	buttons      []int
}

const keyboard, gamepad, touch = "keyboard", "gamepad", "touch"

type actionEvent struct {
	EntityID string `ref:"entity" help:"The player."`
	Action   string `help:"The action's name."`
	Source   string `options:"keyboard,gamepad" help:"The device. An on-screen button counts as its key."`
}

type moveEvent struct {
	EntityID string  `ref:"entity" help:"The player."`
	X        float64 `help:"To the right."`
	Z        float64 `help:"Forward. Together they have a length of 1 at most."`
}

type sourceEvent struct {
	EntityID string `ref:"entity" help:"The player."`
	Source   string `options:"keyboard,gamepad,touch" help:"The device."`
}

type enabledEvent struct {
	Enabled bool `required:"true" help:"Whether they listen."`
}

var (
	actionPressed  = ecs.NewEvent[actionEvent]("playerInput.actionPressed", "An action's key or button went down.")
	actionReleased = ecs.NewEvent[actionEvent]("playerInput.actionReleased", "An action was let go.")
	moveChanged    = ecs.NewEvent[moveEvent]("playerInput.moveChanged", "The direction that is held changed.")
	sourceChanged  = ecs.NewEvent[sourceEvent]("playerInput.sourceChanged", "The player took up another device.")
	setEnabled     = ecs.NewEvent[enabledEvent]("playerInput.setEnabled", "Turns every PlayerInput on or off.")
)

func definePlayerInput(r *engine.Registry) {
	defaults := ecs.Defaults[PlayerInput]()
	engine.Define(r, engine.Component[PlayerInput]{
		Name:     "PlayerInput",
		Help:     "Turns keys, gamepad buttons and sticks into named actions and a direction. It walks and jumps a Movement on the same entity.",
		Priority: 10,
		Steered:  true,
		Update:   updatePlayerInputs,
		Added: func(_ *ecs.World, _ ecs.Entity, p *PlayerInput) {
			p.source = keyboard
			p.bind(defaults)
		},
		Changed: func(_ *ecs.World, _ ecs.Entity, p *PlayerInput, _ func(string) bool) { p.bind(defaults) },
		Listens: []ecs.Listener{setEnabled.Listen(func(w *ecs.World, request enabledEvent) {
			for _, p := range ecs.Each[PlayerInput](w) {
				p.Enabled = request.Enabled
			}
		})},
		Emits: []ecs.AnyEvent{actionPressed, actionReleased, moveChanged, sourceChanged},
	})
}

// bind lays the bindings over the defaults. An action that is no longer named stays, unbound, so that it is let go.
func (p *PlayerInput) bind(defaults *PlayerInput) {
	var names []string
	for _, a := range p.actions {
		names = append(names, a.name)
	}
	for _, from := range [...]*PlayerInput{defaults, p} {
		names = slices.AppendSeq(slices.AppendSeq(names, maps.Keys(from.KeyBindings)), maps.Keys(from.GamepadBindings))
	}
	slices.Sort(names) // making room for each in turn would take quadratic time
	before := slices.Clone(p.actions)
	p.actions = p.actions[:0]
	for _, name := range slices.Compact(names) {
		p.actions = append(p.actions, action{name: name})
	}
	for _, a := range before {
		p.action(a.name).heldBy = a.heldBy
	}
	for _, from := range [...]*PlayerInput{defaults, p} {
		for name, keys := range from.KeyBindings {
			p.action(name).keys = slices.Clone(keys)
		}
		for name, buttons := range from.GamepadBindings {
			p.action(name).buttons = slices.Clone(buttons)
		}
	}
}

// action finds an action by its name, or makes room for it in order.
func (p *PlayerInput) action(name string) *action {
	at := sort.Search(len(p.actions), func(i int) bool { return p.actions[i].name >= name })
	if at == len(p.actions) || p.actions[at].name != name {
		p.actions = append(p.actions, action{})
		copy(p.actions[at+1:], p.actions[at:])
		p.actions[at] = action{name: name}
	}
	return &p.actions[at]
}

func updatePlayerInputs(w *ecs.World) {
	for e, p := range ecs.Each[PlayerInput](w) {
		in := engine.InputOf(w)
		if !p.Enabled {
			in = &nothingHeld
		}
		// Any listener may remove the entity.
		for i := 0; w.Active(e) && i < len(p.actions); i++ {
			p.readAction(w, e, in, &p.actions[i])
		}
		if w.Active(e) {
			p.readMove(w, e, in)
		}
	}
}

var nothingHeld engine.Input

func (p *PlayerInput) readAction(w *ecs.World, e ecs.Entity, in *engine.Input, a *action) {
	was, now := a.heldBy, ""
	_, buttons := in.Gamepad(p.GamepadIndex)
	for _, number := range a.buttons {
		if number >= 0 && number < len(buttons) && buttons[number] > 0.5 {
			now = gamepad
		}
	}
	if in.Held(a.keys...) {
		now = keyboard
	}
	a.heldBy = now
	if event := (actionEvent{w.ID(e), a.name, cmp.Or(now, was)}); now == "" && was != "" {
		actionReleased.Emit(w, event)
	} else if now != "" && was == "" {
		if m := ecs.Get[Movement](w, e); m != nil && a.name == "jump" {
			m.jumping = true
		}
		p.use(w, e, now)
		actionPressed.Emit(w, event)
	}
}

func (p *PlayerInput) readMove(w *ecs.World, e ecs.Entity, in *engine.Input) {
	held := func(name string) bool { return p.action(name).heldBy != "" }
	move, source := geom.Vec3{X: axis(held("moveRight"), held("moveLeft")), Z: axis(held("moveForward"), held("moveBackward"))}, p.source
	if axes, _ := in.Gamepad(p.GamepadIndex); len(axes) >= 2 {
		if math.Abs(axes[0]) > p.Deadzone {
			move.X, source = axes[0], gamepad
		}
		if math.Abs(axes[1]) > p.Deadzone {
			move.Z, source = -axes[1], gamepad
		}
	}
	if x, y := in.TouchStick(); x != 0 || y != 0 {
		move, source = geom.Vec3{X: x, Z: y}, touch
	}
	move = atMost(move, 1)
	changed := move != p.move
	// While nothing is held, the Movement is left to whatever else steers it.
	if m := ecs.Get[Movement](w, e); m != nil && (changed || move != geom.Vec3{}) {
		if m.way = (geom.Vec3{X: move.X, Z: 0 - move.Z}); p.CameraRelative {
			m.way = fromCamera(w, move.X, move.Z)
		}
	}
	if p.move = move; changed {
		event := moveEvent{w.ID(e), move.X, move.Z}
		p.use(w, e, source)
		moveChanged.Emit(w, event)
	}
}

func (p *PlayerInput) use(w *ecs.World, e ecs.Entity, source string) {
	if source != p.source {
		p.source = source
		sourceChanged.Emit(w, sourceEvent{w.ID(e), source})
	}
}
