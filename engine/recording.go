package engine

import (
	"errors"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/journal"
	"github.com/pitlane/pitlane/engine/internal/recording"
	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/internal/textf"
)

// recordings is the run that a game is recording, and the one that it is replaying.
type recordings struct {
	tape   *journal.Range
	replay *replay
	tell   func(recording.Status)
	world  int // the generation that they belong to
	// deadline is when a replay stops delivering inputs, and holds its tick for the next frame. With 0 it never does.
	deadline int64
}

// Record starts keeping all that is done to the game, for [Game.Recording]. It starts again whenever the world is
// replaced. Changes made through [Game.World] are not kept.
func (g *Game) Record() {
	g.noticeNewWorld()
	tape := &journal.Range{Tick: g.Tick(), Text: g.Source()}
	if !g.pristine {
		tape.Snapshot = g.host.Snapshot()
	}
	g.recordings.tape, g.recorder = tape, &tape.Entries
}

// Recording returns the run since [Game.Record] as versioned JSON, which [Game.Replay] plays. It simulates the run once
// more, aside. scenePath is the URL of the scene's file relative to where the recording will be kept, or empty.
func (g *Game) Recording(scenePath string) ([]byte, error) {
	if g.recordings.tape == nil {
		return nil, errors.New("nothing has been recorded; call Record first")
	}
	run := *g.recordings.tape
	run.To = g.Tick()
	more, err := g.export(run, scenePath)
	var text []byte
	for text == nil && err == nil {
		text, err = more()
	}
	return text, err
}

// noticeNewWorld starts the tape again and leaves the replay, if the world is not theirs.
func (g *Game) noticeNewWorld() {
	if r := &g.recordings; r.world != g.worlds {
		if r.world = g.worlds; !g.redoing {
			g.leaveReplay()
		}
		if r.tape != nil {
			g.Record()
		}
	}
}

// export takes its checkpoints from a second game, so that they are what a replay will see. See [recording.Host].
func (g *Game) export(run journal.Range, scenePath string) (more func() ([]byte, error), err error) {
	if run.To-run.Tick > recording.MaxTicks {
		return nil, textf.Errorf("a recording holds at most %d ticks, not %d", recording.MaxTicks, run.To-run.Tick)
	}
	aside := New(g.registry)
	aside.clock.paused = true // or a fault would tell its world of a pause, which the run has among its entries
	aside.assets.library, aside.assets.shelf = g.assets.library, g.assets.library.Shelf(g.assets.shelf.Base())
	for _, file := range g.assets.shelf.Entries() {
		aside.assets.shelf.Ask(file.Kind, file.Src)
	}
	aside.assets.shelf.Update()
	opened, _, err := document.Open(&g.registry.scene, run.Text)
	if err == nil {
		err = aside.build(opened)
	}
	if err == nil && run.Snapshot != nil {
		err = aside.Restore(run.Snapshot)
	}
	if err != nil {
		return nil, err
	}
	aside.expectFiles(recording.FirstArrivals(run.Entries))
	writer, due := recording.NewWriter(run, g.registry.checked(), aside.host), run.Entries
	return func() (text []byte, err error) {
		for ; len(due) > 0 && due[0].Tick <= aside.Tick(); due = due[1:] {
			// Under a what-if, the entity of a patch may not be there. Rewinding passes over that too.
			if err := aside.redo(due[0]); err == nil || isFault(err) {
				writer.Delivered(due[0])
			} else if due[0].Revision != nil {
				return nil, textf.Errorf("the run cannot be recorded past tick %d: %w", aside.Tick(), err)
			}
		}
		if aside.Tick() >= run.To {
			aside.Close()
			return writer.Finish(scenePath, aside.assets.shelf)
		}
		tick := aside.Tick()
		// A fault is part of the run, and the best reason to record one.
		if err := aside.Step(1); aside.Tick() == tick {
			return nil, textf.Errorf("the run cannot be recorded past tick %d: %w", tick, err)
		}
		writer.Ticked(aside.host)
		return nil, nil
	}, nil
}

func isFault(err error) bool {
	_, is := errors.AsType[*ecs.Fault](err)
	return is
}

// checked is what checkpoints look at.
func (r *Registry) checked() recording.Catalog {
	return recording.Catalog{Resources: r.resources, Component: func(name string) *schema.Type {
		if d := r.named[name]; !d.view {
			return d.Type
		}
		return nil
	}}
}

// recordingHost is a game as a [recording.Host].
type recordingHost struct{ game *Game }

func init() {
	recording.HostOf = func(game any) recording.Host { return recordingHost{game.(*Game)} }
}

func (h recordingHost) Watch(tell func(recording.Status)) { h.game.recordings.tell = tell }

func (h recordingHost) Export(from, to int, path string) (func() ([]byte, error), error) {
	first, last, keeping := h.game.keptRange()
	if !keeping {
		return nil, errors.New("no run has been kept to record; open the panel, or call keepHistory(true), before playing")
	}
	if from < 0 {
		from = first
	}
	if to < 0 {
		to = last
	}
	run, err := h.game.kept(from, to)
	if err != nil {
		return nil, err
	}
	return h.game.export(run, path)
}
