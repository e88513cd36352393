//go:build !js

package textf

import "fmt"

// go vet checks the calls of any function that passes its arguments on to fmt, even in code that never runs.

func vetSprintf(format string, args ...any) {
	if false {
		_ = fmt.Sprintf(format, args...)
	}
}

func vetErrorf(format string, args ...any) {
	if false {
		_ = fmt.Errorf(format, args...)
	}
}
