package engine

import "github.com/pitlane/pitlane/engine/scene"

// Diagnostics returns the warnings about the document as it is now.
func (g *Game) Diagnostics() []scene.Diagnostic { return g.document.Warnings() }
