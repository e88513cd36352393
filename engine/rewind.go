package engine

import (
	"maps"
	"slices"
	"sort"
	"unsafe"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/internal/imprint"
	"github.com/pitlane/pitlane/engine/internal/journal"
	"github.com/pitlane/pitlane/engine/internal/textf"
)

const (
	keptTicks    = 60 * ecs.TicksPerSecond
	historyLimit = 64 << 20
	// A seek simulates up to this many ticks, unless the world is too large to have checkpoints so close.
	closestCheckpoints = 20
)

// rewinding is a game's history, and what outlasts it.
type rewinding struct {
	history   *history // nil while none is kept
	limit     int      // of its size in bytes
	traced    string
	rerunning bool // what is running has happened before, so nobody outside hears of it
	drawing   bool
}

// history is the last minute of a run: checkpoints of the world, and the entries that lead from each to the next.
type history struct {
	entries     []journal.Entry
	checkpoints []checkpoint // in order; none until the first is due
	spare       imprint.Imprint
	entryBytes  int
	grown       bool // since the limit was last checked

	source source
	marks  marks
	past   *past // nil in the present
}

// place is a moment of a history: a tick has run, and the entries before next have been applied.
type place struct{ tick, next int }

func (p place) after(other place) bool { return p.tick > other.tick || p.next > other.next }

// placeOf returns the moment at which a tick has just run. At the last, it is the present as it was left.
func placeOf(entries []journal.Entry, tick, last int) place {
	if tick >= last {
		return place{last, len(entries)}
	}
	next := sort.Search(len(entries), func(i int) bool { return entries[i].Tick >= tick })
	for next < len(entries) && entries[next].Tick == tick && entries[next].Prompt {
		next++
	}
	return place{tick, next}
}

// checkpoint is a copy of a stage.
type checkpoint struct {
	place
	world      imprint.Imprint
	blueprints map[string]string
	pristine   bool
	pinned     bool // it is for a loop or a what-if, and not one of the regular ones
}

func (c *checkpoint) save(s *stage, at place) {
	s.host.SaveImprint(&c.world)
	if c.place, c.pristine = at, s.pristine; !maps.Equal(c.blueprints, s.blueprints) {
		c.blueprints = maps.Clone(s.blueprints)
	}
}

// loadCheckpoint makes the game's stage the checkpoint's. It returns how many entity indexes the stage had used before.
func (g *Game) loadCheckpoint(c *checkpoint, entries []journal.Entry, keeps func(component string) bool) (slots int) {
	slots = g.host.LoadImprint(&c.world, keeps)
	clear(g.blueprints)
	maps.Copy(g.blueprints, c.blueprints)
	g.pristine = c.pristine
	g.expectFiles(entries[c.next:])
	return slots
}

// latest returns the index of the last checkpoint that is not after a place.
func (h *history) latest(at place) int {
	return max(0, sort.Search(len(h.checkpoints), func(i int) bool { return h.checkpoints[i].after(at) })-1)
}

// addCheckpoint saves the game's stage, and returns the checkpoint's index.
func (g *Game) addCheckpoint(at place) int {
	h, index := g.history, 0
	c := checkpoint{world: h.spare}
	if h.spare = (imprint.Imprint{}); len(h.checkpoints) > 0 {
		index = h.latest(at) + 1
		previous := &h.checkpoints[index-1]
		if c.blueprints = previous.blueprints; c.world.Size() == 0 {
			c.world = imprint.Like(&previous.world)
		}
	}
	h.checkpoints, h.grown = slices.Insert(h.checkpoints, index, c), true
	h.checkpoints[index].save(&g.stage, at)
	return index
}

// checkpointDue spaces checkpoints so that a minute of them takes up three quarters of the limit at most.
func (g *Game) checkpointDue(tick int) bool {
	last := &g.history.checkpoints[len(g.history.checkpoints)-1]
	if tick-last.tick < closestCheckpoints {
		return false
	}
	room := g.limit / 4 * 3 / last.world.Size()
	return tick-last.tick >= keptTicks/max(1, room-2)
}

func sizeOf(entries ...journal.Entry) (bytes int) {
	const perComponent = 256 // a rough count of what an authored entity keeps alive
	for i := range entries {
		entry := &entries[i]
		bytes += int(unsafe.Sizeof(*entry)) + len(entry.Name) + len(entry.ID) + len(entry.Data) + 32*len(entry.IDs)
		if entry.Before != nil {
			bytes += len(entry.Before.Data)
		}
		if entry.Revision != nil {
			for _, pair := range entry.Revision.Entities {
				if bytes += perComponent; pair.Old != nil {
					bytes += perComponent * len(pair.Old.Components)
				}
			}
		}
	}
	return bytes
}

func (h *history) size() int {
	bytes := h.entryBytes + h.spare.Size() + h.source.size() + h.marks.size()
	for i := range h.checkpoints {
		bytes += h.checkpoints[i].world.Size()
	}
	return bytes
}

func (h *history) add(entry journal.Entry) {
	h.entries, h.entryBytes, h.grown = append(h.entries, entry), h.entryBytes+sizeOf(entry), true
}

func (h *history) dropLast() {
	last := len(h.entries) - 1
	h.entries, h.entryBytes = h.entries[:last], h.entryBytes-sizeOf(h.entries[last])
}

func (h *history) setEntries(entries []journal.Entry) {
	h.entries, h.entryBytes, h.grown = entries, sizeOf(entries...), true
}

// keepUp does what a history needs between ticks.
func (g *Game) keepUp() {
	switch h := g.history; {
	case h == nil:
	case h.past != nil:
		g.keepUpInPast()
	case len(h.checkpoints) == 0:
		g.beginHistory()
	default:
		if g.checkpointDue(g.Tick()) {
			g.addCheckpoint(place{g.Tick(), len(h.entries)})
		}
		if h.grown {
			g.forgetOldest()
		}
	}
}

// restartHistory forgets a world that is being replaced.
func (g *Game) restartHistory() {
	if g.history != nil {
		*g.history = history{}
	}
}

func (g *Game) beginHistory() {
	h := g.history
	*h = history{source: source{text: g.Source()}}
	if g.addCheckpoint(place{tick: g.Tick()}); h.size() > g.limit {
		g.history = nil
		g.warn(textf.Sprintf("this scene cannot be rewound: one copy of it takes %d MiB, and the limit is %d", h.size()>>20+1, g.limit>>20))
	}
}

// forgetOldest keeps the history within its minute and its limit.
func (g *Game) forgetOldest() {
	h := g.history
	for len(h.checkpoints) > 1 && h.checkpoints[1].tick <= g.Tick()-keptTicks {
		h.spare = g.dropFirstCheckpoint()
	}
	for h.grown = false; h.size() > g.limit; {
		switch {
		case h.spare.Size() > 0:
			h.spare = imprint.Imprint{}
		case len(h.checkpoints) > 1:
			g.dropFirstCheckpoint()
		default:
			g.beginHistory()
			return
		}
	}
}

func (g *Game) dropFirstCheckpoint() imprint.Imprint {
	h := g.history
	room, first := h.checkpoints[0].world, h.checkpoints[1].place
	g.passSource(h.entries[:first.next], h.entries[first.next:])
	h.entryBytes -= sizeOf(h.entries[:first.next]...)
	h.entries, h.checkpoints = slices.Delete(h.entries, 0, first.next), slices.Delete(h.checkpoints, 0, 1)
	for i := range h.checkpoints {
		h.checkpoints[i].next -= first.next
	}
	h.marks.dropBefore(first.tick)
	return room
}

// keptRange returns the first and the last tick that can be sought.
func (g *Game) keptRange() (first, last int, keeping bool) {
	h := g.history
	if last = g.Tick(); h == nil || len(h.checkpoints) == 0 {
		return last, last, false
	} else if h.past != nil {
		last = h.past.last
	}
	return max(h.checkpoints[0].tick, last-keptTicks), last, true
}
