// Package cli is the pitlane command line, for a module that has components of its own.
//
// One main package is both the command and the browser program. A file constrained to !js calls [Main],
// and one constrained to js hands the same registry to the bridge. "pitlane new --go" writes such a package.
package cli

import (
	"os"
	"path/filepath"
	"runtime"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/tools/internal/command"
)

// Main runs the command named in os.Args with the registry's components, and exits the process:
// with 0 on success, 1 on a failure, and 2 on a mistake in the arguments.
//
// Call it from package main. The serve and build commands compile the caller's package for js/wasm.
func Main(registry *engine.Registry) {
	_, file, _, _ := runtime.Caller(1)
	os.Exit(command.Main(registry, filepath.Dir(file), os.Args[1:]))
}
