package controls

import "math"

// The stick is at full tilt this far out, as a share of its radius, so a diagonal gives full throttle and lock.
const fullTilt = 0.7

type stick struct {
	held    bool
	pointer int
	tilt    Point // Y is forward
}

// Disc is a round part of the on-screen stick.
type Disc struct {
	Center Point
	Radius float64
}

func (d Disc) covers(p Point) bool { return math.Hypot(p.X-d.Center.X, p.Y-d.Center.Y) <= d.Radius }

func stickIn(size Point) Disc {
	const margin, largest = 16, 60
	radius := min(largest, size.Y/4)
	return Disc{Point{size.X - margin - radius, size.Y - margin - radius}, radius}
}

// Stick says where to draw the on-screen stick. It shows in a steered scene, once the screen has been touched.
func (c *Controls) Stick(s *State) (base, knob Disc, shown bool) {
	const knobSize, travel = 0.44, 0.6
	base, tilt := stickIn(s.Size), c.stick.tilt
	reach := base.Radius * travel / max(1, math.Hypot(tilt.X, tilt.Y))
	knob = Disc{Point{base.Center.X + float64(tilt.X*reach), base.Center.Y - float64(tilt.Y*reach)}, base.Radius * knobSize}
	return base, knob, c.touching && s.Steered
}

func (c *Controls) updateStick(s *State) {
	i := find(s.Pointers, c.stick.pointer)
	if !c.stick.held || i < 0 {
		c.releaseStick()
		return
	}
	base, finger := stickIn(s.Size), s.Pointers[i]
	axis := func(offset float64) float64 { return hundredths(max(-1, min(1, offset/(base.Radius*fullTilt)))) }
	c.tilt(Point{axis(finger.X - base.Center.X), axis(base.Center.Y - finger.Y)})
}

func (c *Controls) releaseStick() {
	c.stick.held = false
	c.tilt(Point{})
}

func (c *Controls) tilt(to Point) {
	if to != c.stick.tilt {
		c.stick.tilt = to
		c.emitStick()
	}
}

func (c *Controls) emitStick() {
	out := appendNumber(append(c.payload[:0], `{"x":`...), c.stick.tilt.X)
	out = appendNumber(append(out, `,"y":`...), c.stick.tilt.Y)
	c.send("touch.stick", append(out, '}'))
}
