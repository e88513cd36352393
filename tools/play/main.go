// Play shows a scene in a desktop window. Run it with --help for its flags and keys.
package main

import (
	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/tools/play/desktop"
)

func main() { desktop.Main(components.Registry()) }
