package engine

import (
	"math"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/access"
	"github.com/pitlane/pitlane/engine/internal/hosting"
	"github.com/pitlane/pitlane/engine/render"
)

// view is the picture of the world, and what is kept between frames to make it.
type view struct {
	list   *render.List
	frame  Frame
	look   render.Appearance
	moves  [128]access.Move // scratch for sync
	camera fallbackCamera
	yaw    yawWatch
	warned map[string]bool
	stale  bool // the list may not show the world as it is

	seen     render.Camera // the last frame's
	pointing pointing
}

// clear forgets the world that was drawn.
func (v *view) clear() {
	v.list.Internal(access.Key{}).Reset()
	clear(v.moves[:])
	v.yaw = yawWatch{}
	v.stale, v.camera.reframe = true, true
}

// reset also forgets how the last scene was looked at.
func (v *view) reset() {
	v.camera, v.warned = fallbackCamera{}, map[string]bool{}
	v.clear()
}

// List returns the draw list, which is the same one for the life of the game. [Game.Draw] brings it up to date.
func (g *Game) List() *render.List { return g.view.list }

// Orbit passes a drag of the pointer to the camera, in CSS pixels to the right and down.
func (g *Game) Orbit(dx, dy float64) {
	g.view.frame.OrbitX += finite(dx)
	g.view.frame.OrbitY += finite(dy)
	g.view.stale = true
}

// Zoom passes a turn of the wheel to the camera, in pixels. Positive moves away.
func (g *Game) Zoom(delta float64) {
	g.view.frame.Zoom += finite(delta)
	g.view.stale = true
}

// SetReducedMotion passes on the viewer's wish for less motion, as [Frame.ReducedMotion].
func (g *Game) SetReducedMotion(reduced bool) { g.view.frame.ReducedMotion = reduced }

func finite(x float64) float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return 0
	}
	return x
}

// Draw brings the draw list up to date for a picture whose width over height is aspect. It reports false if the
// list is as it was, and so need not be rendered.
func (g *Game) Draw(aspect float64) (changed bool, err error) {
	v, list := &g.view, g.view.list
	if !(finite(aspect) > 0) {
		aspect = 1
	}
	if g.busy || !v.stale && aspect == list.Aspect {
		return false, nil
	}
	v.stale, list.Aspect, list.Blend = false, aspect, 1
	if !g.clock.paused {
		list.Blend = geom.Clamp(g.clock.owed, 0, 1)
	}
	g.drawing = true
	list.Internal(access.Key{}).BeginFrame()
	list.Hushed = g.clock.paused || g.clock.scale == 0
	g.editor.shown.reset()
	list.Clear, list.ClearAlpha = background(g.document.Settings().ClearColor)
	f := &v.frame
	f.World, f.List, f.game = g.host.World, list, g
	if g.editor.free {
		f.OrbitX, f.OrbitY, f.Zoom = 0, 0, 0 // the scene's camera is not the one being looked through
	}

	err = g.run("", func() { g.sync(true) })
	for _, d := range g.registry.drawers {
		if fault := g.run(d.Name, func() { d.draw(f) }); fault != nil {
			err = fault
		}
	}
	g.addFallbacks(f)
	if fault := g.reportYaw(); fault != nil {
		err = fault
	}
	if fault := g.addEditorView(f); fault != nil {
		err = fault
	}
	g.addPast(f)
	g.drawing = false
	if list.Internal(access.Key{}).Coarsened() {
		g.warn("the different shapes are over the limit of 8 million triangles, so the rest are drawn coarsely; " +
			"give tori and capsules the same proportions, or use fewer segments")
	}
	if v.seen = list.Camera; g.editor.free {
		list.Labels = list.Labels[:0]
	}
	f.Seconds, f.OrbitX, f.OrbitY, f.Zoom = 0, 0, 0, 0
	return true, err
}

func background(color []float64) (geom.Color, float64) {
	switch len(color) {
	case 3:
		return geom.Color{R: color[0], G: color[1], B: color[2]}, 1
	case 4:
		return geom.Color{R: color[0], G: color[1], B: color[2]}, color[3]
	}
	return geom.Color{R: 0.2, G: 0.2, B: 0.3}, 1
}

// sync carries the world's changes to the draw list. With jump, no frame shows them on the way.
func (g *Game) sync(jump bool) {
	v, waiting := &g.view, uint(0)
	for change := range g.host.TakeChanges() {
		plain := !jump && !change.Jumped && !change.Restyled
		if plain {
			v.moves[waiting] = access.Move{Key: change.Entity.Index(), To: change.Pose}
			if waiting++; waiting < uint(len(v.moves)) {
				continue
			}
		}
		v.list.Internal(access.Key{}).MoveAll(v.moves[:waiting])
		if waiting = 0; !plain {
			g.show(change, jump)
		}
	}
	v.list.Internal(access.Key{}).MoveAll(v.moves[:waiting])
}

func (g *Game) show(change hosting.Change, jump bool) {
	if change.Restyled {
		g.restyle(change.Entity, change.Pose)
	}
	g.view.list.Internal(access.Key{}).Move(change.Entity.Index(), change.Pose, jump || change.Jumped)
	if change.Jumped && change.Entity == g.view.camera.subject {
		g.view.camera.jumped = true
	}
}

func (g *Game) restyle(e ecs.Entity, pose *geom.Transform) {
	// One that shows nothing still has a pose between ticks, for the camera or the model that follows it.
	_, stowed := g.host.StowedIn(e)
	if look := g.lookOf(e); len(look.Parts) == 0 && (stowed || !g.host.Placed(e) || !g.host.Active(e)) {
		g.view.list.Internal(access.Key{}).Hide(e.Index())
	} else {
		g.view.list.Internal(access.Key{}).Show(e.Index(), look, pose)
	}
}

// lookOf asks an entity's components how it looks. The result is valid until the next call.
func (g *Game) lookOf(e ecs.Entity) *render.Appearance {
	look := &g.view.look
	*look = render.Appearance{Parts: look.Parts[:0]}
	if g.host.Visible(e) {
		for name, value := range g.host.Components(e) {
			if d := g.registry.named[name]; d.look != nil {
				g.host.As(name, func() { d.look(g.host.World, e, value, look) })
			}
		}
	}
	return look
}
