package engine

import (
	"slices"

	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/journal"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

// trial is the what-ifs that were made at one place. The history is made anew from them after each, so that one which
// is taken back leaves no trace.
type trial struct {
	place
	original []journal.Entry // the history without them
	text     string          // the document without them
	edits    []journal.Entry
	others   []journal.Entry
}

func (t *trial) empty() bool { return len(t.edits)+len(t.others) == 0 }

// firstTrial returns the earliest place of a what-if.
func (p *past) firstTrial() (first place, found bool) {
	for i := range p.trials {
		if t := &p.trials[i]; !t.empty() && (!found || first.after(t.place)) {
			first, found = t.place, true
		}
	}
	return first, found
}

// openTrial has the next what-if made where it belongs: at the start of the loop, or at the tick that is shown. Undo
// and redo belong where the last one was made. Call it before the document changes.
func (g *Game) openTrial(undoing, redoing bool) {
	p := g.past()
	if p == nil || g.rerunning {
		return
	}
	tick := p.at.tick
	if p.looping() {
		tick = p.loop.From
	}
	for last := len(p.trials) - 1; last >= 0; last-- {
		t := &p.trials[last]
		if undoing && len(t.edits) > 0 || redoing || !undoing && t.tick == tick {
			return
		} else if !t.empty() {
			break
		}
		p.trials = p.trials[:last]
	}
	p.trials = append(p.trials, trial{place: g.history.placeOf(tick), original: g.history.entries, text: g.Source()})
}

// suppose puts an entry into the past, and has all that follows simulated again.
func (g *Game) suppose(entry journal.Entry) {
	p := g.history.past
	if entry.Revision == nil {
		g.openTrial(false, false)
	}
	t := &p.trials[len(p.trials)-1]
	switch last := len(t.edits) - 1; {
	case entry.Revision == nil:
		t.others = append(slices.DeleteFunc(t.others, func(old journal.Entry) bool { return overwrites(entry, old) }), entry)
	case entry.Revision.Text && g.Source() == t.text:
		t.edits = nil
	case last >= 0 && tunes(entry) && tunes(t.edits[last]):
		t.edits[last] = joined(t.edits[last].Revision, entry.Revision)
	default:
		t.edits = append(t.edits, entry)
	}
	g.rewrite(t.place, g.entriesWith(t))
	if _, found := p.firstTrial(); !found {
		p.former = path{}
	} else if p.after.covers(p.span()) {
		p.former = p.after
	}
	p.after, p.seeking, p.supposed = path{}, true, true
	if _, after := g.wantedPaths(); !p.after.covers(after) {
		p.after.prepare(after) // so that the seek finds the first of it on its way
	}
	g.goTo(p.at.tick)
}

// entriesWith returns the history under a trial. The document has only its newest text, so a what-if overrules the
// later edits of the same props, and the rest stay at their ticks. That cannot be told apart once an edit does more
// than tune: then all the later edits are made at the what-if, ahead of it.
func (g *Game) entriesWith(t *trial) []journal.Entry {
	earlier, now, later := t.original[:t.next], slices.Clone(t.edits), slices.Clone(t.original[t.next:])
	isEdit := func(entry journal.Entry) bool { return entry.Revision != nil }
	alters := func(entry journal.Entry) bool { return isEdit(entry) && !tunes(entry) }
	switch afresh := g.startsAfresh(earlier, now, t.tick); {
	case len(now) == 0:
	case afresh || slices.ContainsFunc(now, alters) || slices.ContainsFunc(later, alters):
		now = append(slices.DeleteFunc(slices.Clone(later), func(entry journal.Entry) bool { return !isEdit(entry) }), now...)
		if later = slices.DeleteFunc(later, isEdit); g.startsAfresh(earlier, now, t.tick) {
			g.attachScene(now)
		}
	default:
		now[0], later = overrule(now[0].Revision, later)
	}
	for _, entry := range t.others {
		if entry.Kind == journal.File { // likewise, the shelf has only the newest version
			sameFile := func(other journal.Entry) bool { return other.Kind == journal.File && other.Name == entry.Name }
			if i := slices.IndexFunc(later, sameFile); i >= 0 {
				entry.Before = later[i].Before
			}
			later = slices.DeleteFunc(later, sameFile)
		}
		now = append(now, entry)
	}
	for i := range now {
		now[i].Tick, now[i].Prompt = t.tick, true
	}
	return slices.Concat(earlier, now, later)
}

// startsAfresh reports whether entries have an edit that would build the world anew, had it been made live.
func (g *Game) startsAfresh(earlier, entries []journal.Entry, tick int) bool {
	unplayed := tick == 0 && g.history.checkpoints[0].pristine &&
		!slices.ContainsFunc(earlier, func(entry journal.Entry) bool { return entry.Revision == nil })
	return unplayed && slices.ContainsFunc(entries, func(entry journal.Entry) bool {
		return entry.Revision != nil && needsNewWorld(entry.Revision.Change)
	})
}

// attachScene has the last edit among entries build the document as it now is.
func (g *Game) attachScene(entries []journal.Entry) {
	for i, entry := range slices.Backward(entries) {
		if entry.Revision != nil {
			scene := slices.AppendSeq([]*document.Entity{}, g.document.WithInner())
			entries[i].Revision = &journal.Revision{Change: entry.Revision.Change, Scene: scene}
			return
		}
	}
}

// overwrites reports whether a patch leaves nothing of an earlier one, as each does while a slider is dragged.
func overwrites(entry, old journal.Entry) bool {
	isPatch := entry.Kind == journal.Patch || entry.Kind == journal.PatchAll
	if !isPatch || old.Kind != entry.Kind || old.Name != entry.Name || old.ID != entry.ID || !slices.Equal(old.IDs, entry.IDs) {
		return false
	}
	props, _ := parse("", entry.Data)
	oldProps, _ := parse("", old.Data)
	return hasKeysOf(props, oldProps)
}

func hasKeysOf(node, other jsontree.Node) bool {
	if node.Kind() != jsontree.Object || other.Kind() != jsontree.Object {
		return node.Kind() != jsontree.Missing && node.Kind() != jsontree.Object
	}
	for key, value := range other.Members() {
		if !hasKeysOf(node.Get(key.Text()), value) {
			return false
		}
	}
	return true
}
