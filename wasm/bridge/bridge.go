//go:build js && wasm

package bridge

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/render/webgl"
	"github.com/pitlane/pitlane/wasm/internal/host"
)

// Run serves one game with the registry's components to the element that started this program.
// It returns when the element is removed from its page.
func Run(registry *engine.Registry) {
	host.Serve(registry, func(*engine.Game) host.Renderer { return webgl.New() })
}
