package ecs

import "math"

// The fixed step. Time scale changes how often ticks come, never their length.
const (
	TicksPerSecond = 60
	Dt             = 1.0 / TicksPerSecond
)

// Tick returns the number of the tick that is running, or of the last one. The first is 1.
func (w *World) Tick() int { return w.tick }

// Countdown takes a tick off a timer, and reports whether it has run out. Rounding never adds a tick:
// 0.9 seconds run out on the 54th call.
func Countdown(seconds *float64) (over bool) {
	const roundingError = 1e-4 // in ticks: it covers seconds written to six places, as an exported scene has them
	ticks := float64(*seconds * TicksPerSecond)
	if whole := math.Floor(ticks + 0.5); math.Abs(ticks-whole) < roundingError {
		ticks = whole
	}
	if !(ticks > 1) {
		*seconds = 0
		return true
	}
	if !math.IsInf(ticks, 1) {
		*seconds = (ticks - 1) / TicksPerSecond
	}
	return false
}
