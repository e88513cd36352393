// Package journal names what shapes a world from outside. A world, and the entries that follow it, make the same run
// again.
package journal

import (
	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/library"
)

// Kind says what an entry did, and so what its fields hold.
type Kind uint8

// The kinds of entry.
const (
	Event    Kind = iota // Name, with the payload in Data, which may be empty
	Spawn                // the entity in Data, as ID, which may be empty
	Despawn              // ID
	Patch                // the props in Data, to the component Name of ID
	PatchAll             // likewise, to each of IDs, or to every entity if that is nil
	Edit                 // the document's operations in Data
	Text                 // the document's whole text in Data
	File                 // the file Name arrived, or failed for the reason in Data
)

// Entry is one thing that was done to a world between two ticks.
type Entry struct {
	Tick int // the last that had run
	Kind Kind
	// Prompt says that it came with its tick, so that the world "at" that tick includes it.
	Prompt   bool
	Name, ID string
	IDs      []string
	Data     []byte

	// The rest is not stored. It lets a world replay the entry without the document and the files of its time.

	Revision *Revision        // of an Edit or a Text
	Before   *library.Content // what a File replaced; nil stands for nothing
}

// Revision is a change to the document, with all that a world needs in order to follow it.
type Revision struct {
	// Change's Entities include those that were named by an edit that left their text alone.
	document.Change
	// Heirs are the document's blueprints afterwards, in case the change frees a pool's name.
	Heirs []*document.Entity
	// Scene, if it is not nil, is the whole document afterwards, from which the world is built anew.
	Scene []*document.Entity
}

// Range is a stretch of a run, complete in itself.
type Range struct {
	Tick, To int
	Snapshot []byte // the world at Tick, or nil for a fresh load of Text
	Text     string // the document at Tick
	Entries  []Entry
}
