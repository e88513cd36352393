package engine

import (
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// Show is [render.List.Add] for something that belongs to e, so that the editor picks and outlines it with e.
func (f *Frame) Show(e ecs.Entity, look *render.Appearance, pose *geom.Transform) {
	f.List.Add(look, pose)
	if shown := &f.game.editor.shown; shown.wanted {
		for i := range look.Parts {
			shown.parts = append(shown.parts, shownPart{e, *pose, look.Parts[i]})
		}
	}
}

// shown is what [Frame.Show] added to the last frame. It is kept only once an editor has been at work.
type shown struct {
	wanted bool
	parts  []shownPart
}

type shownPart struct {
	owner ecs.Entity
	pose  geom.Transform
	part  render.Part
}

func (s *shown) reset() {
	clear(s.parts)
	s.parts = s.parts[:0]
}

// eachPart visits all that is drawn of an entity.
func (g *Game) eachPart(e ecs.Entity, visit func(placed)) {
	pose, parts := &g.editor.pose, g.lookOf(e).Parts
	*pose = g.drawnPose(e)
	for i := range parts {
		visit(placed{pose, &parts[i]})
	}
	for i := range g.editor.shown.parts {
		if shown := &g.editor.shown.parts[i]; shown.owner == e {
			visit(placed{&shown.pose, &shown.part})
		}
	}
}
