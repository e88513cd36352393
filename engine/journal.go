package engine

import (
	"bytes"
	"slices"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/internal/access"
	"github.com/pitlane/pitlane/engine/internal/journal"
	"github.com/pitlane/pitlane/engine/internal/schema"
)

// journalling is where a game writes what is done to it from outside.
type journalling struct {
	recorder *[]journal.Entry // gets every entry, unless it is nil
	ticking  bool             // a live tick is running
	redoing  bool             // an entry is being applied again, so it is not the player's input
}

func (g *Game) journals() bool { return !g.rerunning && (g.recorder != nil || g.history != nil) }

// note is the one hook that every entry passes, just before it takes effect. What a listener does in the middle of a
// tick is noted as if at its end.
func (g *Game) note(entry journal.Entry) {
	if !g.journals() {
		return
	}
	entry.Tick, entry.Prompt = g.Tick(), g.ticking
	entry.Data, entry.IDs = bytes.Clone(entry.Data), slices.Clone(entry.IDs)
	if g.past() != nil {
		g.suppose(entry)
		return
	}
	if g.history != nil {
		g.history.add(entry)
	}
	if g.recorder != nil {
		*g.recorder = append(*g.recorder, entry)
	}
}

// unnote takes back the last entry, which was refused.
func (g *Game) unnote() {
	if !g.journals() {
		return
	}
	if h := g.history; h != nil {
		h.dropLast()
	}
	if g.recorder != nil {
		*g.recorder = (*g.recorder)[:len(*g.recorder)-1]
	}
}

// withholds reports whether an event from the player or the page is kept from the world.
func (g *Game) withholds() bool { return g.replaying() || g.past() != nil }

// input emits an event that the engine makes of what the player did.
func input[T any](g *Game, event *ecs.Event[T], payload T) {
	if p := g.past(); p != nil {
		event.Emit(p.hands.World, payload)
	}
	if !g.withholds() {
		emitNoted(g, event, payload, g.journals())
	}
}

// announceClock emits one of the clock's events, which a scene may overhear like any other.
func announceClock[T any](g *Game, event *ecs.Event[T], payload T) {
	// The past stays as it was, and a recording has the pauses of its own run.
	if r := g.recordings.replay; g.past() != nil || r != nil && !r.ended {
		(&tap{game: g}).Observe(event.Info().Name(), schema.Encode(new(payload)))
		return
	}
	emitNoted(g, event, payload, g.journals() && !g.pristine) // an entry would make a fresh world a played one
}

// emitNoted emits an event, after making an entry of it if noted. Only the entry allocates.
func emitNoted[T any](g *Game, event *ecs.Event[T], payload T, noted bool) {
	if noted {
		escaping := payload
		g.note(journal.Entry{Name: event.Info().Name(), Data: schema.Encode(&escaping)})
	}
	event.Emit(g.host.World, payload)
}

// isClockEvent reports whether an event is one that [announceClock] emits.
func isClockEvent(name string) bool {
	return name == paused.Info().Name() || name == resumed.Info().Name() || name == timeScaled.Info().Name()
}

// redo does what an entry did.
func (g *Game) redo(entry journal.Entry) (err error) {
	was := g.redoing
	g.redoing = true
	defer func() { g.redoing = was }()
	switch entry.Kind {
	case journal.Event:
		err = g.play(entry, func() error { return g.host.EmitJSON(entry.Name, entry.Data) })
	case journal.Spawn:
		_, err = g.Spawn(entry.ID, entry.Data)
	case journal.Despawn:
		_, err = g.Despawn(entry.ID)
	case journal.Patch:
		err = g.Patch(entry.ID, entry.Name, entry.Data)
	case journal.PatchAll:
		_, err = tooling{g}.PatchAll(access.Scope{Component: entry.Name, IDs: entry.IDs}, entry.Data)
	case journal.Edit:
		_, err = g.Edit(entry.Data, "")
	case journal.Text:
		err = g.retext(entry.Data)
	case journal.File:
		err = g.play(entry, func() error {
			ecs.Scratch[worldFiles](g.host.World).arrive(entry.Name)
			g.restyleAssets()
			announce(g.host.World, g.assets.shelf, AssetEvent{entry.Name, string(entry.Data)})
			return nil
		})
	}
	return err
}

// retext is [Game.Reload] as undo is: it never starts a played world again.
func (g *Game) retext(text []byte) error {
	change, _, err := g.document.Reload(string(text))
	if err == nil {
		_, err = g.follow(change, nil)
	}
	return err
}

// expectFiles has the world see each file as it was before its next arrival among entries, until that is redone.
func (g *Game) expectFiles(entries []journal.Entry) {
	files := ecs.Scratch[worldFiles](g.host.World)
	files.coming = files.coming[:0]
	for i := range entries {
		if entry := &entries[i]; entry.Kind == journal.File {
			files.coming = append(files.coming, arrival{entry.Name, entry.Before})
		}
	}
}
