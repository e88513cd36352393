package ecs

import (
	"runtime"
	"strconv"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/textf"
)

// Fault is a panic in a component's code.
type Fault struct {
	System string // the component's name, or "" if none was running
	Tick   int
	Cause  any
	Place  string // "file:line" of the panic, or "" in a program without line tables
}

func (f *Fault) Error() string {
	if f.System == "" {
		return textf.Sprintf("the game failed at tick %d: %v", f.Tick, f.Cause)
	}
	return textf.Sprintf("the %s system failed at tick %d: %v", f.System, f.Tick, f.Cause)
}

// Guard runs code on behalf of a system, or of nobody for "", and turns a panic into a [*Fault].
func (h host) Guard(system string, code func()) (err error) {
	depth, caller := h.depth, h.running
	defer func() {
		if cause := recover(); cause != nil {
			err = &Fault{h.running, h.tick, cause, panicPlace()}
		}
		h.depth, h.running = depth, caller
	}()
	h.running = system
	code()
	return nil
}

// As runs code on behalf of a system, so that an enclosing [host.Guard] blames it for a panic.
func (h host) As(system string, code func()) {
	caller := h.running
	h.running = system
	code()
	h.running = caller
}

// panicPlace returns the innermost line outside the runtime. Call it from the deferred function that recovers.
func panicPlace() string {
	const ownFrames = 3 // Callers, this and its caller
	callers := make([]uintptr, 16)
	for frames, more := runtime.CallersFrames(callers[:runtime.Callers(ownFrames, callers)]), true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if frame.Line > 0 && !strings.HasPrefix(frame.Function, "runtime.") && !strings.HasPrefix(frame.Function, "internal/") {
			return frame.File + ":" + strconv.Itoa(frame.Line)
		}
	}
	return ""
}
