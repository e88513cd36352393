package ecs

import (
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

// overhearer is the call of a listener to every event.
type overhearer struct {
	heard func(w *World, name string) bool
	read  func(w *World, name string, payload JSON)
}

// Overhear is a listener to every event, declared or not, for a component whose props name events. heard runs once for
// each, ahead of the event's own listeners. If it returns true, read then gets the payload, which allocates.
func Overhear(heard func(w *World, name string) (wantsPayload bool), read func(w *World, name string, payload JSON)) Listener {
	return Listener{call: overhearer{heard, read}}
}

// readers is who wants an event's payload as JSON: bit 0 for the observer, and then one for each overhearer.
type readers uint64

const maxOverhearers = 63

func (w *World) readersOf(name string) (r readers) {
	if w.observer != nil && w.observer.Wants(name) {
		r = 1
	}
	emitter := w.running
	for i := range w.catalog.overhearers {
		l := &w.catalog.overhearers[i]
		if w.running = l.owner; l.call.(overhearer).heard(w, name) {
			r |= 2 << i
		}
	}
	w.running = emitter
	return r
}

func (w *World) tell(r readers, name string, payload []byte) {
	if r&1 != 0 {
		w.observer.Observe(name, payload)
	}
	emitter := w.running
	for i, l := range w.catalog.overhearers {
		if r&(2<<i) != 0 {
			w.running = l.owner
			l.call.(overhearer).read(w, name, JSON(payload))
		}
	}
	w.running = emitter
}

// EmitNamed emits an event that a prop names. It fails if the payload does not suit a declared event.
func (w *World) EmitNamed(name string, payload JSON) error {
	return (host{w}).EmitJSON(name, []byte(payload))
}

// Field returns a field of an object as text: a string without its quotes, and anything else as JSON, with 5.0 as 5.
// The name may be dotted. A field that is missing or null is not found.
func (j JSON) Field(name string) (text string, found bool) {
	node, syntax := jsontree.Parse(string(j))
	if syntax != nil {
		return "", false
	}
	for key := range strings.SplitSeq(name, ".") {
		node = node.Get(key)
	}
	switch {
	case !node.Given():
		return "", false
	case node.Kind() == jsontree.String:
		return node.Text(), true
	case node.Kind() == jsontree.Number && strings.ContainsAny(node.Raw(), ".eE"):
		if x, finite := node.Float(); finite {
			var out jsontree.Writer
			out.Float(x)
			return string(out.Bytes), true
		}
	}
	return node.Raw(), true
}
