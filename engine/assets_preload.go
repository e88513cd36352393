package engine

import (
	"reflect"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/hosting"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/library"
	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/scene"
)

// preloaded is a scene that has been read, and whose files have been asked for.
type preloaded struct {
	text        string
	document    *document.Document
	diagnostics []scene.Diagnostic
	err         error
	shelf       *library.Shelf
}

func (g *Game) preload(text, base string, deferredToo bool) *preloaded {
	p := &preloaded{text: text, shelf: g.assets.library.Shelf(base)}
	if p.document, p.diagnostics, p.err = document.Open(&g.registry.scene, text); p.err == nil {
		g.assets.library.Retry()
		for entity := range p.document.Entities() {
			askFor(p.shelf, entity, deferredToo)
		}
		p.shelf.Update()
	}
	return p
}

// takePreloaded returns a scene with as many of its files as can be had now.
func (g *Game) takePreloaded(text []byte) *preloaded {
	p := g.assets.next
	if g.assets.next = nil; p == nil || !jsontree.Same(p.text, jsontree.View(text)) {
		return g.preload(document.TextOf(text), g.assets.shelf.Base(), false)
	}
	p.shelf.Update()
	return p
}

// askForLive asks for the files of a restored world, whose hooks have not run. What can be had at once is no arrival.
func (g *Game) askForLive() {
	g.askForFilesOf(g.host)
	g.assets.shelf.Update()
}

func (g *Game) askForFilesOf(host *hosting.Host) {
	for e := range host.Entities() {
		for name, component := range host.Components(e) {
			g.registry.named[name].Type.Assets(reflect.ValueOf(component).Elem(), func(named schema.Asset) {
				if !named.Deferred {
					g.assets.shelf.Ask(named.Kind, named.Src)
				}
			})
		}
	}
}

// fileHost is a game as a [library.Host].
type fileHost struct{ game *Game }

func init() {
	library.HostOf = func(game any) library.Host { return fileHost{game.(*Game)} }
}

func (h fileHost) Preload(text []byte, base string) {
	h.game.assets.next = h.game.preload(document.TextOf(text), base, false)
}

func (h fileHost) Preloading() bool {
	next := h.game.assets.next
	if next != nil && next.shelf.Due() {
		next.shelf.Update()
	}
	return next != nil && next.shelf.Waiting()
}

func (h fileHost) Rebase(base string) error {
	h.game.assets.shelf.Rebase(base)
	return h.game.run("", func() {})
}

func (h fileHost) Refused() (refused []*library.Entry) {
	for _, entry := range h.game.assets.shelf.Entries() {
		if entry.Refused != nil && h.game.names(entry) {
			refused = append(refused, entry)
		}
	}
	return refused
}

// names reports whether anything in the world names a file. A parked entity has its blueprint's props.
func (g *Game) names(entry *library.Entry) (found bool) {
	g.eachLiveAsset(func(_ ecs.Entity, t *schema.Type, component any) {
		t.Assets(reflect.ValueOf(component).Elem(), func(named schema.Asset) {
			found = found || named.Kind == entry.Kind && named.Src == entry.Src
		})
	})
	return found
}

func (h fileHost) Files() (*library.Library, *library.Shelf) {
	return h.game.assets.library, h.game.assets.shelf
}
