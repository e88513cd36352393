package engine

import (
	"slices"

	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/library"
	"github.com/pitlane/pitlane/engine/internal/recording"
	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/scene"
)

// Check returns every mistake in a scene, without running it.
func Check(r *Registry, text []byte) []scene.Diagnostic {
	_, diagnostics, _ := document.Open(&r.scene, document.TextOf(text))
	return diagnostics
}

// Check is the function [Check], and also reads each file that the scene names, to warn of those that cannot be used.
// The running scene is left alone. It also takes a recording, which it does not play.
func (g *Game) Check(text []byte) []scene.Diagnostic {
	if recording.Is(jsontree.View(text)) {
		return g.checkRecording(document.TextOf(text))
	}
	return g.checkScene(text)
}

func (g *Game) checkScene(text []byte) []scene.Diagnostic {
	p := g.preload(document.TextOf(text), "", true)
	return withFileWarnings(p.diagnostics, p.document, p.shelf)
}

// Diagnostics returns the warnings about the document as it is now, and about the files that it names.
func (g *Game) Diagnostics() []scene.Diagnostic {
	return withFileWarnings(g.document.Warnings(), g.document, g.assets.shelf)
}

// withFileWarnings adds a warning for each file that cannot be used, where the document first names it.
func withFileWarnings(diagnostics []scene.Diagnostic, d *document.Document, shelf *library.Shelf) []scene.Diagnostic {
	if !slices.ContainsFunc(shelf.Entries(), func(entry *library.Entry) bool { return entry.Problem() != nil }) {
		return diagnostics
	}
	diagnostics = slices.Clone(diagnostics)
	var told []*library.Entry
	for entity := range d.WithInner() {
		for _, c := range entity.Components {
			c.Kind.Type.Assets(c.Value, func(named schema.Asset) {
				entry := shelf.Find(named.Kind, named.Src)
				if entry != nil && entry.Problem() != nil && len(diagnostics) < schema.MaxProblems && !slices.Contains(told, entry) {
					warning := d.Locate(entity.ID, c.Kind.Name, named.Path)
					warning.Severity, warning.Message = "warning", describeProblem(entry)
					diagnostics, told = append(diagnostics, warning), append(told, entry)
				}
			})
		}
	}
	return diagnostics
}

func describeProblem(entry *library.Entry) string {
	const longest = 120 // a data: URL may be megabytes
	name, outcome := entry.Src, " did not load: "
	if len(name) > longest {
		name = jsontree.Shorten(name)
	}
	if entry.Refused != nil {
		outcome = " stays as it was: "
	}
	return "the " + entry.Kind + " " + jsontree.Quote(name) + outcome + entry.Problem().Error()
}
