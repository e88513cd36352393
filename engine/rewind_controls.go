package engine

import (
	"errors"

	"github.com/pitlane/pitlane/engine/internal/journal"
	"github.com/pitlane/pitlane/engine/internal/textf"
)

// rewinder is a game as a [journal.Rewinder].
type rewinder struct{ game *Game }

func init() {
	journal.RewinderOf = func(game any) journal.Rewinder { return rewinder{game.(*Game)} }
}

var errNoHistory = errors.New("no history is being kept; open the panel, or call keepHistory(true) before playing")

func (r rewinder) KeepHistory(on bool) {
	switch g := r.game; {
	case g.busy || on == (g.history != nil):
	case on:
		g.history = new(history)
		g.keepUp()
	default:
		g.branch()
		g.history = nil
	}
}

// keptSpan checks the ticks that a host asks for. One that has just been forgotten stands for the first.
func (g *Game) keptSpan(from, to int) (journal.Span, error) {
	first, last, keeping := g.keptRange()
	switch {
	case g.busy:
		return journal.Span{}, errBusy
	case !keeping:
		return journal.Span{}, errNoHistory
	case g.stopped:
		return journal.Span{}, errors.New("the game is stopped, so it has no history; play it first")
	case from < 0 || max(from, to) > last:
		wrong := max(from, to)
		if from < 0 {
			wrong = from
		}
		return journal.Span{}, textf.Errorf("tick %d is not kept; the history runs from tick %d to %d", wrong, first, last)
	case to < from:
		return journal.Span{}, textf.Errorf("a range cannot end at tick %d, before it begins at %d", to, from)
	}
	return journal.Span{From: max(from, first), To: max(to, first)}, nil
}

func (r rewinder) Seek(tick int) (arrived bool, err error) {
	g := r.game
	span, err := g.keptSpan(tick, tick)
	if err != nil {
		return false, err
	}
	g.Pause()
	p := g.enterPast()
	g.goTo(span.From)
	g.workOnSeek(nanotime() + seekSlice)
	return !p.seeking, nil
}

func (r rewinder) Loop(from, to int) error {
	g := r.game
	span, err := g.keptSpan(from, to)
	if err != nil {
		return err
	} else if span.From == span.To {
		first, last, _ := g.keptRange()
		return textf.Errorf("a loop from tick %d to %d has nothing to play; the history runs from tick %d to %d", from, to, first, last)
	}
	p := g.enterPast()
	if p.loop, g.view.stale = span, true; p.at.tick < span.From || p.at.tick >= span.To {
		g.goTo(span.From)
		g.workOnSeek(nanotime() + seekSlice)
	}
	g.setPaused(false, resumed)
	return nil
}

func (r rewinder) EndLoop() {
	if p := r.game.past(); p != nil && p.looping() {
		p.loop, r.game.view.stale = journal.Span{}, true
		r.game.Pause()
	}
}

func (r rewinder) Trace(id string) {
	g := r.game
	if p := g.past(); p != nil && id != g.traced {
		p.before, p.after, p.former = path{}, path{}, path{}
	}
	g.traced, g.view.stale = id, true
}

func (r rewinder) Work() (seeking, working bool, err error) {
	g := r.game
	if g.busy {
		return false, false, errBusy
	}
	g.work(seekSlice)
	p := g.past()
	return p != nil && p.seeking, p != nil && g.progress() < 1, nil
}

func (r rewinder) Timeline() journal.Timeline {
	g := r.game
	t := journal.Timeline{Paused: g.Paused(), Tick: g.Tick(), Limit: g.limit, Working: 1}
	if t.First, t.Last, t.Keeping = g.keptRange(); t.Keeping {
		t.Bytes, t.Marks = g.history.size(), g.history.marksSince(t.First)
	}
	if p := g.past(); p != nil {
		t.Rewound, t.Tick, t.Loop, t.Working = true, p.at.tick, p.loop, g.progress()
	}
	return t
}

func (r rewinder) Paths() journal.Paths {
	g := r.game
	paths := journal.Paths{ID: g.traced, From: g.Tick(), To: g.Tick()}
	if p := g.past(); p != nil {
		span := p.span()
		paths.From, paths.To = span.From, span.To
		paths.Before, paths.After = inPlay(p.before.within(span)), inPlay(p.after.within(span))
	}
	if len(paths.Before)+len(paths.After) == 0 && g.host.Find(g.traced) == 0 {
		paths.ID = "" // there is no such entity
	}
	return paths
}
