package controls

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

// log notes what a game is told, and checks that the game accepts it.
type log struct {
	game  *engine.Game
	lines []string
}

func (l *log) Emit(name string, data []byte) error {
	l.lines = append(l.lines, name+string(data))
	return l.game.Emit(name, data)
}
func (l *log) Orbit(dx, dy float64) { l.lines = append(l.lines, fmt.Sprint("orbit ", dx, dy)) }
func (l *log) Zoom(delta float64)   { l.lines = append(l.lines, fmt.Sprintf("zoom %.0f", delta)) }

func (l *log) take() string {
	defer func() { l.lines = nil }()
	return strings.Join(l.lines, " ")
}

func newControls() (*Controls, *log) {
	l := &log{game: engine.New(engine.NewRegistry())}
	return &Controls{Target: l}, l
}

// keys reads "+KeyW" as gone down, "-KeyW" as come up and pressed again or tapped, and "KeyW" as held.
func keys(words string) (keys []Key) {
	for word := range strings.FieldsSeq(words) {
		keys = append(keys, Key{Code: strings.TrimLeft(word, "+-"), Down: true, WentDown: word[0] < 'A', CameUp: word[0] == '-'})
	}
	return keys
}

func down(code string) string { return `keyboard.keydown{"code":"` + code + `"}` }
func up(code string) string   { return `keyboard.keyup{"code":"` + code + `"}` }

func at(places ...float64) (pointers []Pointer) {
	for ; len(places) > 0; places = places[3:] {
		pointers = append(pointers, Pointer{int(places[0]), Point{places[1], places[2]}})
	}
	return pointers
}

func pad(axes, first string) string {
	return `gamepad.changed{"index":1,"axes":[` + axes + `],"buttons":[` + first + strings.Repeat(",0", 16) + `]}`
}

func TestDevicesGiveWhatTheElementGives(t *testing.T) {
	const released = " input.released{}"
	pushed := []Pad{{Index: 1, Axes: [4]float64{0.456, -0.125, 0.03}, Buttons: [17]float64{1}}}
	type step struct {
		State
		want string
	}
	for name, steps := range map[string][]step{
		"a key is told once, however it repeats": {
			{State{Keys: keys("+KeyW")}, down("KeyW")}, {State{Keys: keys("+KeyW")}, ""}, {State{Keys: keys("KeyW")}, ""}, {State{}, up("KeyW")},
		},
		"a tap between two frames": {{State{Keys: keys("-Space")}, down("Space") + " " + up("Space")}, {State{}, ""}},
		"a tap and a press between two frames": {
			{State{Keys: keys("-KeyW")}, down("KeyW") + " " + up("KeyW")}, {State{Keys: keys("KeyW")}, down("KeyW")},
		},
		"a held key is let go and pressed again between two frames": {
			{State{Keys: keys("+KeyW")}, down("KeyW")}, {State{Keys: keys("-KeyW")}, up("KeyW") + " " + down("KeyW")}, {State{Keys: keys("KeyW")}, ""},
		},
		"shortcuts and function keys are not the game's": {
			{State{Keys: keys("+F5 +Tab +KeyF +ShiftLeft")}, down("KeyF") + " " + down("ShiftLeft")},
			{State{Keys: keys("+ControlLeft +KeyS KeyF")}, up("ShiftLeft")},
			{State{Keys: keys("KeyS KeyF")}, ""},
			{State{Keys: keys("+MetaLeft KeyF")}, up("KeyF")},
		},
		"losing the focus lets go, once": {
			{State{Keys: keys("+KeyW"), Pads: pushed}, down("KeyW") + " " + pad("0.46,-0.12,0,0", "1")},
			{State{Keys: keys("KeyW"), Pads: pushed, Unfocused: true}, up("KeyW") + " " + pad("0,0,0,0", "0") + released},
			{State{Keys: keys("+KeyA"), Pads: pushed, Unfocused: true, Wheel: 9}, ""},
		},
		"Escape lets go": {{State{Keys: keys("+KeyW")}, down("KeyW")}, {State{Keys: keys("KeyW +Escape")}, up("KeyW") + released}},
		"the host takes the keys": {
			{State{Keys: keys("+KeyW")}, down("KeyW")},
			{State{Keys: keys("KeyW +Enter"), NoKeys: true, Wheel: 5}, up("KeyW") + released + " zoom 5"},
			{State{Keys: keys("Enter")}, ""},
		},
		"a pad is silent at rest, and centred when it is unplugged": {
			{State{Pads: []Pad{{Index: 1, Axes: [4]float64{0.03}}, {Index: 16, Axes: [4]float64{1}}}}, ""},
			{State{Pads: pushed}, pad("0.46,-0.12,0,0", "1")}, {State{Pads: pushed}, ""}, {State{}, pad("0,0,0,0", "0")},
		},
		"a drag goes on over the host's interface, and outside": {
			{State{Pointers: at(Mouse, 10, 10)}, ""},
			{State{Pointers: at(Mouse, -5, 30), NoPointer: true}, "orbit -15 20"},
			{State{}, ""},
		},
		"a press that is not the scene's never becomes a drag": {
			{State{Pointers: at(Mouse, 10, 10), NoPointer: true, Wheel: 9}, ""}, {State{Pointers: at(Mouse, 20, 10, 3, 500, 10)}, ""},
			{State{Pointers: at(Mouse, 30, 10, 3, 40, 10)}, ""}, {State{Pointers: at(Mouse, 40, 10, 3, 90, 10)}, ""},
		},
		"the wheel": {
			{State{Wheel: 100}, "zoom 100"}, {State{Wheel: 100, Cursor: Point{400, 0}}, ""},
			{State{Wheel: -3, Keys: keys("ControlLeft")}, "zoom -18"},
		},
		"a pinch, and then one finger": {
			{State{Pointers: at(1, 100, 100, 2, 150, 100)}, ""},
			{State{Pointers: at(1, 75, 100, 2, 175, 100)}, "zoom -485"},
			{State{Pointers: at(2, 180, 100)}, "orbit 5 0"},
		},
		"the stick shows at the first touch, and its finger does not turn the camera": {
			{State{Steered: true, Pointers: at(1, 10, 10)}, ""},
			{State{Steered: true, Pointers: at(1, 10, 10, 2, 324+21, 224)}, `touch.stick{"x":0.5,"y":0}`},
			{State{Steered: true, Pointers: at(1, 12, 10, 2, 0, 0)}, `orbit 2 0 touch.stick{"x":-1,"y":1}`},
			{State{Steered: true}, `touch.stick{"x":0,"y":0}`},
		},
		"a scene that is not steered has no stick": {
			{State{Pointers: at(1, 10, 10)}, ""}, {State{Pointers: at(2, 324, 224)}, ""}, {State{Pointers: at(2, 330, 224)}, "orbit 6 0"},
		},
	} {
		c, l := newControls()
		for i, s := range steps {
			s.Size = Point{400, 300}
			if err := c.Update(&s.State); err != nil {
				t.Errorf("%s, step %d: %v", name, i+1, err)
			}
			if got := l.take(); got != s.want {
				t.Errorf("%s, step %d:\n got %s\nwant %s", name, i+1, got, s.want)
			}
		}
	}
}

func TestANewWorldIsToldWhatIsHeld(t *testing.T) {
	c, l := newControls()
	_ = c.Update(&State{Keys: keys("+KeyW"), Pads: []Pad{{Index: 1, Axes: [4]float64{1}}}})
	held := l.take()
	if c.Resend(false); l.take() != held {
		t.Error("a fresh world was not told", held)
	}
	if c.Resend(true); l.take() != "input.released{} "+held {
		t.Error("a restored world did not let go first")
	}
}

func TestKeysHaveTheirDOMCodes(t *testing.T) {
	for name, want := range map[string]string{"W": "KeyW", "Digit1": "Digit1", "ShiftLeft": "ShiftLeft", "Shift": "", "": ""} {
		if got := Code(name); got != want {
			t.Errorf("Code(%q) = %q", name, got)
		}
	}
}

func TestSteadyInputAllocatesNothing(t *testing.T) {
	c, _ := newControls()
	s := &State{Size: Point{9, 9}, Keys: keys("+KeyW"), Pointers: at(1, 1, 1), Pads: []Pad{{Axes: [4]float64{1}}}}
	allocs.None(t, "an update", 10, func() { _ = c.Update(s) })
}
