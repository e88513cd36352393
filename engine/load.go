package engine

import (
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/hosting"
	"github.com/pitlane/pitlane/engine/scene"
)

// Load reads a new document and the files that it names, starts a fresh world, and returns its warnings.
// A file that cannot be used is a warning. If the scene has errors, they come as a
// [*scene.Error] and the old one runs on. Pause, stop and time scale stay as they are.
func (g *Game) Load(text []byte) ([]scene.Diagnostic, error) {
	if g.busy {
		return nil, errBusy
	}
	next, running := g.takePreloaded(text), g.assets.shelf
	if next.err != nil {
		return next.diagnostics, next.err
	}
	g.assets.shelf = next.shelf
	err := g.build(next.document)
	if g.document != next.document {
		g.assets.shelf = running
	}
	if g.assets.library.Keep(g.assets.shelf); err != nil {
		return next.diagnostics, err
	}
	g.revision++
	g.editor.outline++
	g.view.reset()
	g.tuning.markSaved(next.document.Text(), nil)
	return withFileWarnings(next.diagnostics, next.document, next.shelf), nil
}

// Restart starts a fresh world from the current document, edits included.
func (g *Game) Restart() error {
	if g.busy {
		return errBusy
	}
	g.view.camera.restart()
	return g.build(g.document)
}

// Source returns the document's text.
func (g *Game) Source() string { return g.document.Text() }

// build makes the world of a document, and puts both in place if all went well.
func (g *Game) build(from *document.Document) error { return g.buildAs(from, g.stopped) }

func (g *Game) buildAs(from *document.Document, stopped bool) error {
	heard := &tap{game: g, holding: true}
	next := stage{host: hosting.NewHost(&g.registry.world, heard), blueprints: map[string]string{}, pristine: true, stopped: stopped}
	next.host.Reserve(from.Len())
	g.shelve(next.host)
	var err error
	fault := next.host.Guard("", func() {
		for entity := range from.WithInner() {
			if err = next.add(entity); err != nil {
				return
			}
		}
	})
	if fault != nil {
		return fault
	} else if err != nil {
		return err
	}
	g.replaceStage(next)
	g.document, g.loaded = from, true
	return g.run("", heard.release)
}

func (g *Game) replaceStage(next stage) {
	g.busy = true
	g.restartHistory()
	_ = g.shutDown() // a fault in a world that is leaving must not stop the next
	g.stage, g.busy, g.clock.owed = next, false, 0
	g.worlds++
	g.view.clear()
	g.editor.surfaces = nil // they hold on to models
}

// poolOf returns the pool that an entity stands for in this world.
func (s *stage) poolOf(entity *document.Entity) (name string, size int, isBlueprint bool) {
	if s.stopped {
		return "", 0, false
	}
	return entity.Pool()
}

// add puts an authored entity in the world, as itself or as a pool.
func (s *stage) add(entity *document.Entity) (err error) {
	name, size, isBlueprint := s.poolOf(entity)
	if s.stopped && entity.IsInner {
		return nil // its host stands for it
	}
	if !isBlueprint {
		_, err = s.host.Populate(entity.ID, prefabOf(entity))
	} else if _, taken := s.blueprints[name]; !taken {
		s.host.RemovePool(name) // one that a component made, or that came with a snapshot
		if err = s.host.AddPool(name, size, prefabOf(entity)); err == nil {
			s.blueprints[name] = entity.ID
		}
	}
	return err
}

func prefabOf(entity *document.Entity) ecs.Prefab {
	prefab := ecs.Prefab{Tags: entity.Tags, Components: make([]any, 0, len(entity.Components))}
	for _, c := range entity.Components {
		if c.Kind.Pool == nil {
			prefab.Components = append(prefab.Components, c.Value.Addr().Interface())
		}
	}
	return prefab
}
