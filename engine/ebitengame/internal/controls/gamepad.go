package controls

import (
	"math"
	"slices"
	"strconv"
)

const (
	// Sticks at rest wander a little, which would otherwise be an event on every frame.
	noise = 0.04
	// The event has room for this many.
	mostPads = 16
)

// Pad is a gamepad in the W3C's standard mapping.
type Pad struct {
	Index   int
	Axes    [4]float64
	Buttons [17]float64
}

func settle(values []float64, least float64) {
	for i, value := range values {
		if values[i] = 0; math.Abs(value) >= noise {
			values[i] = hundredths(max(least, min(1, value)))
		}
	}
}

func findPad(pads []Pad, index int) int {
	return slices.IndexFunc(pads, func(p Pad) bool { return p.Index == index })
}

func (c *Controls) updatePads(pads []Pad) {
	for _, pad := range pads {
		if pad.Index < mostPads {
			settle(pad.Axes[:], -1)
			settle(pad.Buttons[:], 0)
			c.setPad(pad)
		}
	}
	for i := 0; i < len(c.pads); {
		if index := c.pads[i].Index; findPad(pads, index) < 0 {
			c.setPad(Pad{Index: index})
		} else {
			i++
		}
	}
}

func (c *Controls) setPad(pad Pad) {
	i, atRest := findPad(c.pads, pad.Index), pad == Pad{Index: pad.Index}
	switch {
	case i < 0 && atRest, i >= 0 && c.pads[i] == pad:
		return
	case i < 0:
		c.pads = append(c.pads, pad)
	case atRest:
		c.pads = slices.Delete(c.pads, i, i+1)
	default:
		c.pads[i] = pad
	}
	c.emitPad(pad)
}

func (c *Controls) emitPad(pad Pad) {
	out := strconv.AppendInt(append(c.payload[:0], `{"index":`...), int64(pad.Index), 10)
	out = appendNumbers(append(out, `,"axes":[`...), pad.Axes[:])
	out = appendNumbers(append(out, `],"buttons":[`...), pad.Buttons[:])
	c.send("gamepad.changed", append(out, "]}"...))
}

func appendNumbers(out []byte, values []float64) []byte {
	for i, value := range values {
		if i > 0 {
			out = append(out, ',')
		}
		out = appendNumber(out, value)
	}
	return out
}
