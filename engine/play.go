package engine

import (
	"errors"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/journal"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/scene"
)

// Spawn adds an entity, written as in a scene, to the world alone, and returns its id. An empty id picks one.
func (g *Game) Spawn(id string, entity []byte) (string, error) {
	node, err := parse("the entity", entity)
	if err != nil {
		return "", err
	}
	decoded, err := document.DecodeEntity(&g.registry.scene, id, node)
	if err != nil {
		return "", err
	}
	if _, _, isBlueprint := decoded.Pool(); isBlueprint || decoded.Inner != nil {
		return "", errors.New("a pool cannot be spawned; put it in the scene")
	}
	g.view.camera.reframe = g.view.camera.reframe || g.Tick() == 0
	askFor(g.assets.shelf, decoded, false)
	err = g.play(journal.Entry{Kind: journal.Spawn, ID: id, Data: entity}, func() error {
		e, err := g.host.Spawn(id, prefabOf(decoded))
		if id == "" {
			id = g.host.ID(e)
		}
		return err
	})
	return id, err
}

// Despawn removes an entity from the world alone, or parks it if it is a pool's. It reports whether it was in play.
func (g *Game) Despawn(id string) (removed bool, err error) {
	e := g.host.Find(id)
	removed = g.host.Active(e)
	return removed, g.play(journal.Entry{Kind: journal.Despawn, ID: id}, func() error {
		g.host.Remove(e)
		return nil
	})
}

// Emit delivers an event at once. Between ticks, that is just before the next tick's systems run.
// The data is JSON, and may be empty. An event that no component declares only reaches [Game.On], with a warning if
// its name looks misspelt.
func (g *Game) Emit(name string, data []byte) error {
	if len(data) > scene.MaxBytes {
		return errors.New("the data of " + name + overSize)
	}
	g.proofread(name, data)
	if g.withholds() {
		return g.withhold(name, data)
	}
	return g.play(journal.Entry{Name: name, Data: data}, func() error { return g.host.EmitJSON(name, data) })
}

// proofread warns of an event that is valid, and may not be what was meant.
func (g *Game) proofread(name string, data []byte) {
	if suggestion := g.registry.eventMeant(name); suggestion != "" {
		g.warn("no component knows the event " + jsontree.Quote(name) + "; " + suggestion)
	}
	isKey := name == KeyDown.Info().Name() || name == KeyUp.Info().Name()
	if !isKey && !strings.Contains(jsontree.View(data), ", ") {
		return
	}
	node, _ := parse("", data) // emitting it tells of a syntax error
	if doubt := node.DecimalComma(); doubt != nil {
		g.warn(doubt.Error())
	}
	if code := node.Get("code"); isKey && schema.KeyMeant(code.Text()) != "" {
		g.warn(name + " names no key: " + code.Raw() + "; " + schema.KeyMeant(code.Text()))
	}
}

// play runs a change to the world that is not the document's.
func (g *Game) play(entry journal.Entry, change func() error) (err error) {
	if g.replaying() { // the recording has what a page did, and the page would do it again
		return nil
	}
	g.touch()
	fault := g.run("", func() {
		if g.past() != nil { // a what-if, which need not come before what its listeners do
			if err = change(); err == nil {
				g.note(entry)
			}
			return
		}
		g.note(entry)
		if err = change(); err != nil {
			g.unnote()
		}
	})
	if fault != nil {
		return fault
	}
	return err
}
