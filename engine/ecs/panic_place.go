package ecs

import (
	"runtime"
	"strconv"
	"strings"
)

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
