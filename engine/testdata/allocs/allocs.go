// Package allocs lets a test demand that code allocates nothing, or count the bytes that it does.
//
// [testing.AllocsPerRun] will not do. It counts the whole process, in which Go's runtime allocates now and then by
// itself, as when its scavenger sets a timer. It also rounds an average down, which hides a rare allocation
// of ours.
package allocs

import (
	"fmt"
	"runtime"
	"strings"
)

const module = "github.com/pitlane/pitlane/"

// T is the part of testing.T that is used.
type T interface {
	Helper()
	Errorf(format string, args ...any)
}

// None runs f once to let buffers grow, and then fails the test, naming the places, if any further run allocates.
// Nothing else of the test may be running meanwhile.
func None(t T, what string, runs int, f func()) {
	t.Helper()
	f()
	stop := Watch()
	for range runs {
		f()
	}
	for _, place := range stop() {
		t.Errorf("%s: %s", what, place)
	}
}

// Bytes returns how many the process allocates while f runs. In wasm, the memory grows by nearly all of a load's.
func Bytes(f func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

// Watch profiles every allocation until stop is called, which describes each place where our code made one.
func Watch() (stop func() (places []string)) {
	rate := runtime.MemProfileRate
	runtime.MemProfileRate = 1
	before := profile()
	stop = func() (places []string) {
		runtime.MemProfileRate = rate
		for stack, count := range profile() {
			if more := count - before[stack]; more > 0 {
				if frames := framesOf(stack); isOurs(frames) {
					places = append(places, fmt.Sprintf("%d allocations at%s", more, describe(frames)))
				}
			}
		}
		return places
	}
	// Tiny objects share a block, and only the first in it is profiled. A collection closes the open blocks.
	runtime.GC()
	return stop
}

// profile counts the allocations so far by their stacks.
func profile() map[runtime.MemProfileRecord]int64 {
	runtime.GC() // publishes them
	var records []runtime.MemProfileRecord
	n, complete := runtime.MemProfile(nil, true)
	for !complete {
		records = make([]runtime.MemProfileRecord, n+64)
		n, complete = runtime.MemProfile(records, true)
	}
	counts := make(map[runtime.MemProfileRecord]int64, n)
	for _, record := range records[:n] {
		counts[runtime.MemProfileRecord{Stack0: record.Stack0}] += record.AllocObjects
	}
	return counts
}

// framesOf lists a stack from the innermost call outwards.
func framesOf(stack runtime.MemProfileRecord) (frames []runtime.Frame) {
	for rest, more := runtime.CallersFrames(stack.Stack()), true; more; {
		var frame runtime.Frame
		frame, more = rest.Next()
		frames = append(frames, frame)
	}
	return frames
}

func isOurs(frames []runtime.Frame) bool {
	for _, frame := range frames {
		switch name := frame.Function; {
		case name == "runtime.buildTypeAssertCache", name == "runtime.buildInterfaceSwitchCache":
			return false // the runtime fills these at a random one in 1,024 misses
		case name == "runtime.allocm":
			return false // a new thread
		case strings.HasPrefix(name, module+"engine/testdata/allocs."):
			return false // the measuring itself
		case strings.HasPrefix(name, module), strings.HasPrefix(name, "main."):
			return true
		}
	}
	// This is one of the runtime's own goroutines, unless the profile cut the stack short.
	return len(frames) >= len(runtime.MemProfileRecord{}.Stack0)
}

func describe(frames []runtime.Frame) string {
	var text strings.Builder
	for _, frame := range frames[:min(len(frames), 8)] {
		fmt.Fprintf(&text, "\n\t%s (%s:%d)", strings.TrimPrefix(frame.Function, module), frame.File, frame.Line)
	}
	return text.String()
}
