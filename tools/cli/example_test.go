package cli_test

import (
	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/tools/cli"
)

// This is all of func main. Add components of your own to the registry with engine.Define.
func ExampleMain() {
	registry := components.Registry()
	cli.Main(registry)
}
