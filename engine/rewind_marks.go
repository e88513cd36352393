package engine

import (
	"slices"
	"strings"
	"unsafe"

	"github.com/pitlane/pitlane/engine/internal/journal"
)

const (
	mostMarksKept, mostMarksListed = 4096, 300
	// An event is marked only after this many ticks without it, so that a burst has one mark.
	quietTicks = 20
)

// marks are the events that are worth finding on a timeline.
type marks struct {
	list  []journal.Mark
	heard map[string]int // the last tick of each
}

func familyOf(event string) string {
	family, _, _ := strings.Cut(event, ".")
	return family
}

// isInput reports whether an event is one of those that the player's devices send.
func isInput(event string) bool {
	switch familyOf(event) {
	case "keyboard", "pointer", "gamepad", "touch", "input", "camera":
		return true
	}
	return false
}

// markEvent hears every event.
func (g *Game) markEvent(event string) {
	h := g.history
	if g.drawing || g.rerunning != (h.past != nil) || h.past != nil && !h.past.marking || isInput(event) {
		return
	}
	switch familyOf(event) {
	case "tick", "world", "entity", "pool", "cameraShake": // they only echo what else happens
		return
	}
	m, tick := &h.marks, g.Tick()
	if m.heard == nil {
		m.heard = map[string]int{}
	}
	if last, heard := m.heard[event]; !heard || tick-last > quietTicks {
		if len(m.list) == mostMarksKept {
			m.list = slices.Delete(m.list, 0, mostMarksKept/8)
		}
		if len(m.heard) >= mostMarksKept {
			clear(m.heard) // a page may make up any number of names
		}
		m.list, h.grown = append(m.list, journal.Mark{Tick: tick, Event: event}), true
	}
	m.heard[event] = tick
}

func (m *marks) size() int { return cap(m.list) * int(unsafe.Sizeof(journal.Mark{})) }

func (m *marks) dropBefore(tick int) {
	m.list = slices.DeleteFunc(m.list, func(mark journal.Mark) bool { return mark.Tick < tick })
}

func (m *marks) dropAfter(tick int) {
	m.list = slices.DeleteFunc(m.list, func(mark journal.Mark) bool { return mark.Tick > tick })
	clear(m.heard)
	for _, mark := range m.list {
		m.heard[mark.Event] = mark.Tick
	}
}

// marksSince lists the marks and the edits in order. If they are too many, the commonest events lose their oldest.
func (h *history) marksSince(first int) []journal.Mark {
	var edits []journal.Mark
	for i := range h.entries {
		if entry := &h.entries[i]; entry.Revision != nil && (edits == nil || entry.Tick-edits[len(edits)-1].Tick > quietTicks) {
			edits = append(edits, journal.Mark{Tick: entry.Tick, Event: "edit"})
		}
	}
	all, counts := make([]journal.Mark, 0, len(h.marks.list)+len(edits)), map[string]int{}
	for rest := h.marks.list; len(rest)+len(edits) > 0; {
		next := &rest
		if len(rest) == 0 || len(edits) > 0 && edits[0].Tick < rest[0].Tick {
			next = &edits
		}
		mark := (*next)[0]
		if *next = (*next)[1:]; mark.Tick >= first {
			all = append(all, mark)
			counts[mark.Event]++
		}
	}
	quota := mostMarksListed
	for listed := len(all); listed > mostMarksListed && quota > 1; {
		quota, listed = quota*9/10, 0
		for _, count := range counts {
			listed += min(count, quota)
		}
	}
	all = slices.DeleteFunc(all, func(mark journal.Mark) bool {
		counts[mark.Event]--
		return counts[mark.Event] >= quota
	})
	return all[max(0, len(all)-mostMarksListed):]
}
