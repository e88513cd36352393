package engine

import (
	"math"

	"github.com/pitlane/pitlane/engine/ecs"
)

// Pick returns the id of the nearest shape at a place in the picture, or "" if there is none. x and y run from 0 to 1,
// from the top left. A pool's entity gives its blueprint's id.
func (g *Game) Pick(x, y float64) (id string, err error) {
	if !g.editor.shown.wanted {
		g.editor.shown.wanted, g.view.stale = true, true
	}
	camera, err := g.camera()
	if err != nil {
		return "", err
	}
	direction := directionAt(camera, g.view.list.Aspect, x, y)

	var picked ecs.Entity
	err = g.run("", func() {
		nearest := math.Inf(1)
		try := func(e ecs.Entity, at placed) {
			s, from, along := g.editor.surfaceOf(at.part), at.toUnit(camera.Eye), at.directionToUnit(direction)
			if !(at.part.Material.Alpha > 0) || !passesNear(s.bounds, from, along) {
				return
			}
			if distance := s.hit(from, along, at.part.Surface != nil && at.part.Surface.DoubleSided); distance < nearest {
				picked, nearest = e, distance
			}
		}
		for e := range g.host.Entities() {
			pose, parts := g.drawnPose(e), g.lookOf(e).Parts
			for i := range parts {
				try(e, placed{&pose, &parts[i]})
			}
		}
		for i := range g.editor.shown.parts {
			shown := &g.editor.shown.parts[i]
			try(shown.owner, placed{&shown.pose, &shown.part})
		}
	})
	if pool, pooled := g.host.PoolOf(picked); pooled && g.blueprints[pool] != "" {
		return g.blueprints[pool], err
	}
	return g.host.ID(picked), err
}
