package command

import (
	"cmp"

	"github.com/pitlane/pitlane/tools/internal/program"
)

var versionWords = []string{"version", "-version", "--version"}

// distVersion is set by "make dist", through the linker.
var distVersion string

// version is Pitlane's own, also in the program of a project that imports it.
func version() string { return cmp.Or(distVersion, program.Version(), "(devel)") }
