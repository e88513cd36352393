package controls

import (
	"math"
	"slices"
)

const (
	// Mouse is the mouse's [Pointer.ID].
	Mouse = -1

	// pinchPixels is the wheel travel that equals spreading two fingers by a factor of e.
	pinchPixels = 700
	// A trackpad's pinch arrives as a wheel with Control held, in much smaller steps.
	trackpadPinchGain, largestPinchStep = 6, 50
)

// Pointer is a finger or the mouse, while it presses.
type Pointer struct {
	ID int
	Point
}

func find(pointers []Pointer, id int) int {
	return slices.IndexFunc(pointers, func(p Pointer) bool { return p.ID == id })
}

func (s *State) reaches(p Point) bool {
	return !s.NoPointer && 0 <= p.X && p.X < s.Size.X && 0 <= p.Y && p.Y < s.Size.Y
}

func (c *Controls) updatePointers(s *State, leaving bool) {
	c.drags = slices.DeleteFunc(c.drags, func(p Pointer) bool { return leaving || find(s.Pointers, p.ID) < 0 })
	c.drag(s.Pointers)
	if !leaving {
		for _, p := range s.Pointers {
			if !slices.Contains(c.pressed, p.ID) && s.reaches(p.Point) && p.ID >= Mouse {
				c.press(s, p)
			}
		}
		c.updateStick(s)
		c.turnWheel(s)
	}
	// A press that comes just before the focus that it gives must still count as new then.
	if !s.Unfocused {
		c.pressed = c.pressed[:0]
		for _, p := range s.Pointers {
			c.pressed = append(c.pressed, p.ID)
		}
	}
}

func (c *Controls) onStick(s *State, p Pointer) bool {
	return c.touching && p.ID > Mouse && s.Steered && stickIn(s.Size).covers(p.Point)
}

func (c *Controls) press(s *State, p Pointer) {
	onStick := c.onStick(s, p)
	c.touching = p.ID != Mouse
	if !onStick {
		c.drags = append(c.drags, p)
	} else if !c.stick.held {
		c.stick.held, c.stick.pointer = true, p.ID
	}
}

// drag orbits with one pointer, and zooms with two.
func (c *Controls) drag(now []Pointer) {
	if len(c.drags) == 0 {
		return
	}
	from, spread := c.drags[0].Point, c.spread()
	for i, p := range c.drags {
		c.drags[i] = now[find(now, p.ID)]
	}
	if to := c.drags[0].Point; len(c.drags) == 1 && to != from {
		c.Target.Orbit(to.X-from.X, to.Y-from.Y)
	} else if after := c.spread(); after != spread {
		c.Target.Zoom(math.Log(spread/after) * pinchPixels)
	}
}

func (c *Controls) spread() float64 {
	if len(c.drags) < 2 {
		return 1
	}
	a, b := c.drags[0], c.drags[1]
	return max(1, math.Hypot(a.X-b.X, a.Y-b.Y))
}

func (c *Controls) turnWheel(s *State) {
	if s.Wheel == 0 || !s.reaches(s.Cursor) {
		return
	}
	if inUse(s.Keys, "Control") && math.Abs(s.Wheel) < largestPinchStep {
		c.Target.Zoom(s.Wheel * trackpadPinchGain)
	} else {
		c.Target.Zoom(s.Wheel)
	}
}
