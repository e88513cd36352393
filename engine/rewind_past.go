package engine

import (
	"slices"

	"github.com/pitlane/pitlane/engine/internal/access"
	"github.com/pitlane/pitlane/engine/internal/hosting"
	"github.com/pitlane/pitlane/engine/internal/journal"
)

// How long the simulating may hold up a call or a frame, in nanoseconds. It ends with a whole tick.
const (
	seekSlice     = 30e6
	shortestSlice = 8e6
	longestSlice  = 25e6
	workShare     = 0.6 // of a frame's time, within those
)

// past is a game that has been rewound. All simulating but a loop's is done on worlds that nobody sees or hears, and
// the game's own world becomes a copy of one when it has arrived.
type past struct {
	last    int
	at      place // where the game's world is, or is to be while seeking
	seeking bool
	jolted  bool // the world has jumped since the last frame
	loop    journal.Span
	hands   *hosting.Host // holds the player's real input

	trials   []trial
	supposed bool  // there has been a what-if since the last slice of work
	known    place // checkpoints and marks reach this far
	marking  bool

	current, original replayer // with the what-ifs, and without
	transfer          checkpoint
	before, after     path
	former            path // the last complete one of after
	workload          int  // the most ticks that were to do since there were none
}

func (p *past) looping() bool { return p.loop.To > p.loop.From }

func (g *Game) past() *past {
	if g.history == nil {
		return nil
	}
	return g.history.past
}

func (g *Game) enterPast() *past {
	h := g.history
	if h.past == nil {
		now, hands := place{g.Tick(), len(h.entries)}, g.copyHands()
		g.leaveReplay()
		h.past = &past{last: now.tick, at: now, known: now, hands: hands}
	}
	return h.past
}

func (h *history) placeOf(tick int) place { return placeOf(h.entries, tick, h.past.last) }

func (g *Game) goTo(tick int) {
	p, to := g.history.past, g.history.placeOf(tick)
	p.at, p.seeking, g.view.stale = to, p.seeking || to != p.at, true
}

// workOnSeek takes the game's world toward where it is to be.
func (g *Game) workOnSeek(deadline int64) {
	h := g.history
	p := h.past
	if !p.seeking {
		return
	}
	arrived := &h.checkpoints[h.latest(p.at)]
	if arrived.place != p.at {
		if !g.simulate(p.at, p.at, deadline) {
			return
		}
		arrived = &p.transfer
		arrived.save(&p.current.stage, p.at)
	}
	// The draw list is kept, so that the renderer keeps its meshes and textures.
	slots := g.loadCheckpoint(arrived, h.entries, func(component string) bool { return g.registry.named[component].viewers })
	for index := arrived.world.Slots; index < slots; index++ {
		g.view.list.Internal(access.Key{}).Hide(uint32(index))
	}
	g.warnOf(g.host.Guard("", func() { g.sync(true) }))
	g.view.camera.jumped = false // or it would lose sight of its subject while it glides there
	p.seeking, p.jolted, g.view.stale = false, true, true
}

// settle finishes a seek, however long that takes.
func (g *Game) settle() {
	if g.past() != nil && !g.rerunning {
		g.workOnSeek(never)
	}
}

// work simulates for some nanoseconds, the most urgent first.
func (g *Game) work(nanoseconds int64) {
	p := g.past()
	if p == nil || g.progress() == 1 {
		return
	}
	deadline := nanotime() + nanoseconds
	g.view.stale = true
	if g.workOnSeek(deadline); !p.seeking && g.workOnPaths(deadline) && p.known != g.history.placeOf(p.last) {
		g.simulate(p.known, g.history.placeOf(p.last), deadline)
	}
}

// progress returns the share of the work under way that is done.
func (g *Game) progress() float64 {
	p := g.history.past
	left := g.pathTicksLeft()
	if p.known != g.history.placeOf(p.last) {
		left += 1 + p.last - p.known.tick
	}
	if p.seeking {
		left++
	}
	if p.workload = max(p.workload, left); left == 0 {
		p.workload = 0
		return 1
	}
	return 1 - float64(left)/float64(p.workload)
}

func (g *Game) keepUpInPast() {
	h := g.history
	for h.grown && len(h.checkpoints) > 1 && h.size() > g.limit {
		h.checkpoints = slices.Delete(h.checkpoints, len(h.checkpoints)-1, len(h.checkpoints))
	}
	h.grown = false
	if p := h.past; p.supposed {
		if p.supposed = false; g.clock.paused { // so that the caller reads what it wrote
			g.workOnSeek(nanotime() + seekSlice)
		}
	}
}

// advance runs the next tick: a kept one in the past, unless a seek is under way, and otherwise a live one.
func (g *Game) advance() {
	p := g.past()
	switch {
	case p == nil:
		g.tick()
	case p.seeking:
	case p.looping() && (p.at.tick >= p.loop.To || p.at.tick < p.loop.From):
		g.goTo(p.loop.From)
		g.workOnSeek(nanotime() + shortestSlice)
	case p.at.tick == p.last:
		g.branch()
		g.tick()
	default:
		g.rerunning = true
		defer func() { g.rerunning = false }()
		for to := g.history.placeOf(p.at.tick + 1); p.at != to; {
			g.replayOne(g.history.entries, &p.at, true)
		}
	}
}

// branch makes the moment that is shown the present. The future is dropped, but for its edits and its files: the
// document and the shelf have those, so the world gets them now.
func (g *Game) branch() {
	h, p := g.history, g.past()
	if p == nil {
		return
	}
	at, entries := p.at, slices.Clone(h.entries[:p.at.next])
	for _, entry := range h.entries[at.next:] {
		if entry.Revision != nil || entry.Kind == journal.File {
			entry.Tick, entry.Prompt = at.tick, false
			entries = append(entries, entry)
		}
	}
	if g.startsAfresh(entries[:at.next], entries[at.next:], at.tick) {
		g.attachScene(entries[at.next:])
	}
	p.last, p.loop, p.trials, p.before, p.after = at.tick, journal.Span{}, nil, path{}, path{}
	g.rewrite(at, entries)
	g.goTo(at.tick)
	g.settle()
	h.past, g.view.stale = nil, true
	g.view.yaw = yawWatch{restored: true} // the camera may have been turned meanwhile
	if g.recordings.tape != nil {         // it has a future that never came
		g.Record()
	}
	g.takeHands(p.hands)
}

// rewrite replaces the entries, which are the same as they were up to a place.
func (g *Game) rewrite(from place, entries []journal.Entry) {
	h := g.history
	p := h.past
	h.setEntries(entries)
	h.checkpoints = slices.Delete(h.checkpoints, h.latest(from)+1, len(h.checkpoints))
	h.marks.dropAfter(from.tick)
	if p.known.after(from) {
		p.known = from
	}
	p.current.ready = false
}
