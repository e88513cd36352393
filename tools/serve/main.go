// Serve is the dev server: "go run ./tools/serve" is "pitlane serve".
package main

import (
	"os"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/tools/internal/command"
)

func main() {
	os.Exit(command.Main(components.Registry(), "", append([]string{"serve"}, os.Args[1:]...)))
}
