package engine

import "github.com/pitlane/pitlane/engine/scene"

// Diagnostics returns the warnings about the document as it is now, and about the files that it names.
func (g *Game) Diagnostics() []scene.Diagnostic {
	return withFileWarnings(g.document.Warnings(), g.document, g.assets.shelf)
}
