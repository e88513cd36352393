package recording

import (
	"github.com/pitlane/pitlane/engine/internal/hosting"
	"github.com/pitlane/pitlane/engine/internal/journal"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/textf"
)

// Playback hands out a recording's inputs, and compares a world with its checkpoints.
type Playback struct {
	*Recording
	// Divergence is the first, after which nothing more is compared.
	Divergence *Divergence
	// Agreed counts the checkpoints that were met.
	Agreed int

	watcher    watcher
	agreedTick int
	due        []jsontree.Node
	text       string // the scene, as the last input that replaced it left it
}

// Play starts on a world that is at the recording's first tick.
func (r *Recording) Play(c Catalog, h *hosting.Host) *Playback {
	p := &Playback{Recording: r, watcher: watcher{catalog: c}, agreedTick: r.From, due: r.inputs, text: r.Scene}
	p.watcher.look(h)
	return p
}

// FirstArrivals picks the files that a run began without. A recording does not have what any other file replaced.
func FirstArrivals(entries []journal.Entry) (files []journal.Entry) {
	for _, entry := range entries {
		if entry.Kind == journal.File && !replaces(entry) {
			files = append(files, journal.Entry{Kind: journal.File, Name: entry.Name})
		}
	}
	return files
}

func replaces(file journal.Entry) bool { return file.Before != nil && file.Before.Data != nil }

// Next returns the kind of the next input, if that follows a tick.
func (p *Playback) Next(tick int) (kind journal.Kind, due bool) {
	if len(p.due) == 0 || tickOf(p.due[0]) > tick {
		return kind, false
	}
	name := p.due[0].At(1).Text()
	for _, verb := range verbs {
		if verb.name == name {
			kind = verb.kind
		}
	}
	return kind, true
}

// Take returns the input that [Playback.Next] has found, and moves on.
func (p *Playback) Take() journal.Entry {
	in, _ := readInput(p.due[0])
	if p.due = p.due[1:]; in.Kind == journal.Text {
		p.text = p.text[:in.head] + string(in.Data) + p.text[len(p.text)-in.tail:]
		in.Data = []byte(p.text)
	}
	return in.Entry
}

// Refused notes that an input could not be delivered.
func (p *Playback) Refused(entry journal.Entry, cause error) {
	if p.Divergence == nil {
		p.Divergence = &Divergence{Tick: entry.Tick + 1, Entity: entry.ID, Message: textf.Sprintf(
			"the run diverges at tick %d, where an input is refused: %v", entry.Tick+1, cause)}
	}
}

// Ticked compares a checkpoint if one is due. Call it after each tick, before the inputs that follow that.
func (p *Playback) Ticked(h *hosting.Host) {
	if p.Divergence != nil || p.Agreed == len(p.checkpoints) {
		return
	}
	checkpoint := p.checkpoints[p.Agreed]
	if tick, _ := checkpoint.At(0).Float(); int(tick) != h.Tick() {
		return
	}
	if found := p.differences(checkpoint, &p.watcher, p.watcher.changes(h)); found != nil {
		p.Divergence = diverged(h.Tick(), p.agreedTick, found)
	} else {
		p.Agreed, p.agreedTick = p.Agreed+1, h.Tick()
	}
}
