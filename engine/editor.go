package engine

import (
	"slices"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/render"
)

// editor is what an editor has asked of the picture. None of it is in the world, so none of it is in the hash.
type editor struct {
	selection []string
	camera    render.Camera
	free      bool // camera takes the place of the scene's
	outline   int  // counts changes to what Outline returns
	surfaces  map[form]*surface
	shown     shown
	pose      geom.Transform // of the entity whose parts are being visited, here so that it is not allocated
	facesLeft int            // of models that this frame may still outline; the rest get boxes
}

// Outline lists the document's entities in written order, as JSON: [{"id", "tags", "components", "pool"}].
// The components are names, and pool is the name of a blueprint's pool, or null.
func (g tooling) Outline() []byte {
	var out jsontree.Writer
	out.Array(func() {
		for entity := range g.document.Entities() {
			out.Object(func() {
				out.Key("id").Text(entity.ID)
				out.Key("tags").Texts(entity.Tags)
				out.Key("components").Array(func() {
					for _, c := range slices.Concat(entity.Components, entity.Panels) {
						out.Text(c.Kind.Name)
					}
				})
				if pool, _, isBlueprint := entity.Pool(); isBlueprint {
					out.Key("pool").Text(pool)
				} else {
					out.Key("pool").Raw("null")
				}
			})
		}
	})
	return out.Bytes
}

func altersOutline(pair document.Pair) bool {
	before, after := pair.Old, pair.New
	if !before.SameKinds(after) {
		return true
	}
	poolBefore, _, _ := before.Pool()
	poolAfter, _, _ := after.Pool()
	return before.ID != after.ID || poolBefore != poolAfter || !slices.Equal(before.Tags, after.Tags)
}

// Stop pauses the game and shows the document as it is written: tick 0, with each pool's blueprint as an ordinary
// entity. That world is only for looking at. [Game.Resume] and [Game.Step] replace it with a fresh one.
func (g tooling) Stop() error {
	if g.busy {
		return errBusy
	}
	g.Pause()
	g.view.camera.restart()
	return g.buildAs(g.document, true)
}

// start ends a stop.
func (g *Game) start() error {
	if !g.stopped {
		return nil
	} else if g.busy {
		return errBusy
	}
	g.view.camera.restart()
	return g.buildAs(g.document, false)
}

// Select outlines entities and draws their components' guides. A blueprint stands for its pool's live entities.
// An id that names nothing shows nothing until it does.
func (g *Game) Select(ids []string) {
	g.editor.selection, g.editor.shown.wanted, g.view.stale = slices.Clone(ids), true, true
}
