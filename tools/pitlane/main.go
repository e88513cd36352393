// Pitlane serves, checks, simulates and publishes scenes. Run "pitlane help" for its commands.
package main

import (
	"os"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/tools/internal/command"
)

func main() { os.Exit(command.Main(components.Registry(), "", os.Args[1:])) }
