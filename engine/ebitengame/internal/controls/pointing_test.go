package controls

import (
	"fmt"
	"testing"

	"github.com/pitlane/pitlane/engine"
)

func TestPointersAreReportedAndAButtonKeepsItsPressFromTheCamera(t *testing.T) {
	c, l := newControls()
	c.Point = func(p engine.Pointer) (bool, error) {
		phase := [...]string{"press", "move", "release", "cancel", "wheel", "lost"}[p.Phase]
		l.lines = append(l.lines, fmt.Sprint(phase, p.Button, p.Touch, p.X))
		return p.X > 0.75, nil
	}
	for i, step := range []struct {
		State
		want string
	}{
		{State{Pointers: at(1, 80, 0)}, "press0 true 0.8"},
		{State{Pointers: at(1, 70, 0, 2, 10, 0)}, "move0 true 0.7 press0 true 0.1"},
		{State{Pointers: at(2, 20, 0)}, "release0 true 0.7 move0 true 0.2 orbit 10 0"},
		{State{Pointers: at(2, 20, 0), Unfocused: true}, "lost0 true 0.2"},
		{State{}, ""},
		{State{Pointers: at(RightMouse, 0, 0)}, "press2 false 0"},
		{State{Pointers: at(RightMouse, 30, 0), Cursor: Point{X: 30}}, "move2 false 0.3"},
		{State{Cursor: Point{X: 30}, Wheel: 100}, "release2 false 0.3 wheel0 false 0.3 zoom 100"},
		{State{Cursor: Point{X: 40}}, "move0 false 0.4"},
		{State{Pointers: at(Mouse, 40, 0), Cursor: Point{X: 40}, NoPointer: true}, ""},
	} {
		step.Size = Point{100, 100}
		err := c.Update(&step.State)
		if got := l.take(); err != nil || got != step.want {
			t.Errorf("step %d: got %q and %v, want %q", i, got, err, step.want)
		}
	}
}
