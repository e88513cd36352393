package engine

import (
	"math"
	"slices"

	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/hosting"
	"github.com/pitlane/pitlane/engine/internal/journal"
)

const never = math.MaxInt64

// replayer is a world that goes through a history unseen.
type replayer struct {
	stage
	at    place
	ready bool // the stage is the history's at that place
}

// course is what a replayer is to do.
type course struct {
	entries    []journal.Entry
	start      *checkpoint
	from, to   place  // it must pass both
	step, stop func() // called before each step, and at each place; either may be nil
}

func (g *Game) newStage() stage {
	s := stage{host: hosting.NewHost(&g.registry.world, &tap{game: g}), blueprints: map[string]string{}}
	g.shelve(s.host)
	return s
}

// backstage runs code with a replayer's stage in the place of the game's.
func (g *Game) backstage(r *replayer, code func()) {
	if r.host == nil {
		r.stage = g.newStage()
	}
	busy, reframe := g.busy, g.view.camera.reframe
	g.stage, r.stage, g.busy, g.rerunning = r.stage, g.stage, true, true
	defer func() {
		g.stage, r.stage, g.busy, g.rerunning = r.stage, g.stage, busy, false
		g.view.camera.reframe = reframe
	}()
	code()
}

// pursue takes a replayer along a course until a deadline, and reports whether it has got to the end.
func (g *Game) pursue(r *replayer, c course, deadline int64) bool {
	g.backstage(r, func() {
		if !r.ready || r.at.after(c.from) || c.start.after(r.at) {
			g.loadCheckpoint(c.start, c.entries, nil)
			r.at, r.ready = c.start.place, true
		}
		for late := false; ; late = deadline != never && nanotime() > deadline {
			if c.stop != nil {
				c.stop()
			}
			if late || r.at == c.to {
				return
			}
			if c.step != nil {
				c.step()
			}
			g.replayOne(c.entries, &r.at, false)
		}
	})
	return r.at == c.to
}

// simulate pursues the history as it now is. On the way it makes the checkpoints, the marks and the path that a
// what-if has left to be made.
func (g *Game) simulate(from, to place, deadline int64) bool {
	h := g.history
	p := h.past
	r := &p.current
	defer func() { p.marking = false }()
	return g.pursue(r, course{
		entries: h.entries, start: &h.checkpoints[h.latest(from)], from: from, to: to,
		step: func() { p.marking = !p.known.after(r.at) },
		stop: func() {
			settled := r.at == h.placeOf(r.at.tick)
			if settled && p.after.begun {
				p.after.extend(g)
			}
			if r.at.after(p.known) {
				if p.known = r.at; settled && g.checkpointDue(r.at.tick) {
					g.addPastCheckpoint(r.at, false)
				}
			}
			if h.pins(r.at) && h.checkpoints[h.latest(r.at)].place != r.at {
				h.checkpoints = slices.DeleteFunc(h.checkpoints, func(c checkpoint) bool {
					return c.pinned && c.place != h.checkpoints[0].place && !h.pins(c.place)
				})
				g.addPastCheckpoint(r.at, true)
			}
		},
	}, deadline)
}

// pins reports whether a place is where a loop or a what-if starts, and so will be sought again and again.
func (h *history) pins(at place) bool {
	p := h.past
	return p.looping() && at == h.placeOf(p.loop.From) || len(p.trials) > 0 && at == p.trials[len(p.trials)-1].place
}

// addPastCheckpoint makes no room, since the start of the history must stay while it is being looked at.
func (g *Game) addPastCheckpoint(at place, pinned bool) {
	h := g.history
	if h.size()+h.checkpoints[h.latest(at)].world.Size() > g.limit {
		return
	}
	i := g.addCheckpoint(at)
	if h.checkpoints[i].pinned = pinned; h.size() > g.limit {
		h.checkpoints = slices.Delete(h.checkpoints, i, i+1)
	}
}

// replayOne applies the entry that follows a place, or else runs the tick. A fault cuts that short, as it did when it
// was live, and the replay goes on.
func (g *Game) replayOne(entries []journal.Entry, at *place, shown bool) {
	if at.next == len(entries) || entries[at.next].Tick > at.tick {
		at.tick++
		g.touch()
		g.warnOf(g.host.Guard("", func() {
			g.host.Step(nil)
			ticked.Emit(g.host.World, tickEvent{g.Tick()})
		}))
		return
	}
	entry := &entries[at.next]
	switch at.next++; {
	case entry.Revision == nil:
		_ = g.redo(*entry) // under a what-if, its entity may not be there
	case entry.Revision.Scene != nil:
		g.rebuild(entry.Revision.Scene, entries[at.next:])
	default:
		u := update{Game: g, change: entry.Revision, sparesViewers: shown}
		g.warnOf(g.host.Guard("", u.apply))
	}
}

// rebuild gives a replayer a fresh world, as an edit does to one that has not been played.
func (g *Game) rebuild(scene []*document.Entity, later []journal.Entry) {
	g.stage = g.newStage()
	g.pristine = true
	g.expectFiles(later)
	g.warnOf(g.host.Guard("", func() {
		for _, entity := range scene {
			g.warnOf(g.add(entity))
		}
	}))
}

func (g *Game) warnOf(err error) {
	if err != nil {
		g.warn("in the replay, " + err.Error())
	}
}
