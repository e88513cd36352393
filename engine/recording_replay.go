package engine

import (
	"errors"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/hosting"
	"github.com/pitlane/pitlane/engine/internal/journal"
	"github.com/pitlane/pitlane/engine/internal/recording"
	"github.com/pitlane/pitlane/engine/scene"
)

// Divergence is the first place where a replay is not the run that was recorded.
type Divergence struct {
	// Tick is that of the checkpoint, or of an input that was refused.
	Tick int
	// Entity is an id, and Field is such as "position" or "Health.hp". State that is no entity's has no Entity, and a
	// refused input has no Field.
	Entity, Field string
	// Expected and Actual are JSON. Expected is empty if the recording has only a digest of the value.
	Expected, Actual string
	// Message says all of that, and what else differs.
	Message string
}

// Error returns the Message.
func (d *Divergence) Error() string { return d.Message }

// replay is a recording in play.
type replay struct {
	*recording.Playback
	instead *document.Document // the scene that takes the place of the recording's, if any does
	ended   bool
	inTick  bool // still set between ticks if a fault cut the last one short
	told    *recording.Divergence
}

// Replay loads a recording, as [Game.Load] does a scene. Ticks then deliver its inputs and compare its checkpoints, and
// the game pauses after its last. Until then Emit, Point, Spawn, Despawn and Patch leave the world alone.
// A non-nil sceneText takes the place of the recording's own scene.
//
// A damaged or newer recording is a [*scene.Error], and the old world runs on.
func (g *Game) Replay(text, sceneText []byte) ([]scene.Diagnostic, error) {
	r, err := recording.Read(document.TextOf(text))
	if err != nil {
		return nil, err
	}
	next := &replay{}
	if sceneText != nil {
		if next.instead, _, err = document.Open(&g.registry.scene, document.TextOf(sceneText)); err != nil {
			return nil, err
		}
	}
	var diagnostics []scene.Diagnostic
	switch {
	case r.Start != nil:
		if diagnostics, err = g.resumeFrom(r); err == nil && sceneText != nil {
			diagnostics, err = g.Reload(sceneText)
		}
	case sceneText != nil:
		diagnostics, err = g.Load(sceneText)
	default:
		diagnostics, err = g.loadSceneOf(r)
	}
	if err == nil {
		err = g.start()
	}
	if err != nil {
		return diagnostics, err
	}
	g.expectFiles(r.Arrivals)
	g.noticeNewWorld()
	next.Playback, g.recordings.replay = r.Play(g.registry.checked(), g.host), next
	g.tellReplay("playing")
	return diagnostics, g.paced(g.endReplayIfDue)
}

// paced runs code for which a frame is waiting. A recording may have any number of costly inputs in one tick.
func (g *Game) paced(code func()) error {
	if g.recordings.replay != nil {
		g.recordings.deadline = nanotime() + longestFrame*1e9
	}
	err := g.run("", code)
	g.recordings.deadline = 0
	return err
}

// loadSceneOf turns the places in a recording's scene into words, since they are no places in the recording's file.
func (g *Game) loadSceneOf(r *recording.Recording) ([]scene.Diagnostic, error) {
	diagnostics, err := g.Load([]byte(r.Scene))
	diagnostics = recording.InScene(diagnostics)
	if _, refused := errors.AsType[*scene.Error](err); refused {
		err = &scene.Error{Diagnostics: diagnostics}
	}
	return diagnostics, err
}

// resumeFrom loads a recording's scene unheard, since the world that matters is its snapshot's.
func (g *Game) resumeFrom(r *recording.Recording) ([]scene.Diagnostic, error) {
	if _, err := hosting.Restore(&g.registry.world, &tap{game: g}, r.Start); err != nil {
		return nil, r.BadStart(err)
	}
	listeners := g.subscriptions
	g.subscriptions = nil
	diagnostics, err := g.loadSceneOf(r)
	if g.subscriptions = listeners; err != nil {
		return diagnostics, err
	}
	for _, file := range r.Loaded {
		g.assets.shelf.Ask(file[0], file[1])
	}
	return diagnostics, g.Restore(r.Start)
}

// Replayed returns how many ticks of a replay are left, and where it has diverged, if it has. It has nothing to tell
// once the world has been replaced, or played on past the end.
func (g *Game) Replayed() (left int, diverged *Divergence) {
	if r := g.recordings.replay; r != nil {
		if left = r.To - g.Tick(); !r.ended {
			left = max(left, 1) // a fault cut the last tick short, or inputs follow it; a step ends the replay
		}
		return left, (*Divergence)(r.Divergence)
	}
	return 0, nil
}

// replaying reports whether the world takes nothing but a recording's inputs.
func (g *Game) replaying() bool {
	r := g.recordings.replay
	return r != nil && !r.ended && !g.redoing
}

func (g *Game) tellReplay(state string) {
	r := g.recordings.replay
	if r.told = r.Divergence; g.recordings.tell != nil {
		g.recordings.tell(recording.Status{State: state, From: r.From, To: r.To, Tick: g.Tick(), Divergence: r.Divergence})
	}
}

func (g *Game) leaveReplay() {
	if g.recordings.replay != nil {
		g.tellReplay("left")
		g.recordings.replay = nil
	}
}

// beforeReplayTick delivers the inputs that are due. It reports false while the tick must wait for them.
func (g *Game) beforeReplayTick() (ready bool) {
	r := g.recordings.replay
	if r.ended {
		g.leaveReplay()
		return true
	}
	if r.inTick { // its checkpoint has yet to be compared
		g.afterReplayTick()
	} else {
		g.endReplayIfDue()
	}
	if g.Tick() >= r.To {
		return false
	}
	if r.Loaded != nil && g.Tick() == r.From && g.assets.shelf.Waiting() {
		return false
	}
	r.inTick = g.deliverReplayInputs()
	return r.inTick
}

// deliverReplayInputs reports false if it stopped at a file that is still on its way, or ran out of time.
func (g *Game) deliverReplayInputs() (done bool) {
	r, wasBusy := g.recordings.replay, g.busy
	g.busy = false // this is between ticks
	defer func() { g.busy = wasBusy }()
	for {
		kind, due := r.Next(g.Tick())
		if !due || kind == journal.File && g.assets.shelf.Waiting() && g.Tick() < r.To {
			return !due
		}
		if deadline := g.recordings.deadline; deadline != 0 && nanotime() > deadline {
			return false
		}
		entry := r.Take()
		if entry.Kind == journal.Text && r.instead != nil {
			if merged, _, err := r.instead.Merged(r.Scene, string(entry.Data), func(int) bool { return true }); err == nil {
				entry.Data = []byte(merged)
			}
		}
		if err := g.redo(entry); err != nil {
			r.Refused(entry, err)
		}
	}
}

func (g *Game) afterReplayTick() {
	r := g.recordings.replay
	r.inTick = false
	r.Ticked(g.host)
	if g.endReplayIfDue(); !r.ended && (r.told != r.Divergence || (g.Tick()-r.From)%ecs.TicksPerSecond == 0) {
		g.tellReplay("playing")
	}
}

// endReplayIfDue also delivers what followed the last tick, so that the world is as it was when it was recorded.
func (g *Game) endReplayIfDue() {
	if r := g.recordings.replay; g.Tick() >= r.To && g.deliverReplayInputs() {
		g.expectFiles(nil)
		r.ended = true
		g.Pause()
		g.tellReplay("ended")
	}
}

// checkRecording is [Game.Check] for a recording.
func (g *Game) checkRecording(text string) []scene.Diagnostic {
	r, err := recording.Read(text)
	if err == nil && r.Start != nil {
		if _, err = hosting.Restore(&g.registry.world, &tap{game: g}, r.Start); err != nil {
			err = r.BadStart(err)
		}
	}
	if refused, is := errors.AsType[*scene.Error](err); is {
		return refused.Diagnostics
	}
	return recording.InScene(g.checkScene([]byte(r.Scene)))
}
