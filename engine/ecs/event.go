package ecs

import (
	"errors"
	"reflect"
	"sync/atomic"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/internal/textf"
)

const (
	maxEventDepth = 64
	// maxNamedEvents stops a scene whose events each cause two, which would take for ever well within the depth.
	maxNamedEvents = 100_000
)

// Event is a named event whose payload is the struct T. Its fields are declared like a component's props, and name
// entities by their ids.
type Event[T any] EventInfo

// EventInfo is an event without its type.
type EventInfo struct {
	name, help  string
	number      int
	payload     reflect.Type
	emitDecoded func(e *EventInfo, w *World, payload any)
}

// Name is what pages and input files call the event.
func (e *EventInfo) Name() string { return e.name }

// Help says what the event means.
func (e *EventInfo) Help() string { return e.help }

// Payload returns the type of the event's payload.
func (e *EventInfo) Payload() reflect.Type { return e.payload }

// AnyEvent is an [Event] of any payload.
type AnyEvent interface{ Info() *EventInfo }

var eventCount atomic.Int32

// NewEvent declares an event. Keep it in a package variable.
func NewEvent[T any](name, help string) *Event[T] {
	return &Event[T]{
		name: name, help: help, number: int(eventCount.Add(1)), payload: reflect.TypeFor[T](),
		// Capturing the event would give each a type of closure, whose description every player would download.
		emitDecoded: func(info *EventInfo, w *World, payload any) { (*Event[T])(info).Emit(w, *payload.(*T)) },
	}
}

// Info returns the event's name, help and payload type.
func (e *Event[T]) Info() *EventInfo { return (*EventInfo)(e) }

// Listener is a function subscribed to an event.
type Listener struct {
	event *EventInfo
	call  any // func(*World, T)
	owner string
}

// Info returns the event that the listener is for, or nil if it overhears them all.
func (l Listener) Info() *EventInfo { return l.event }

// Listen pairs the event with a function, for a component's list of listeners.
func (e *Event[T]) Listen(listen func(w *World, payload T)) Listener {
	return Listener{event: (*EventInfo)(e), call: listen}
}

// Emit runs the event's listeners, in the order they subscribed, before it returns.
// It allocates only when someone outside the world wants the event.
func (e *Event[T]) Emit(w *World, payload T) {
	emitter := w.running
	listeners, wanted := w.beginEvent((*EventInfo)(e))
	if wanted != 0 {
		escaping := payload
		w.report((*EventInfo)(e), wanted, &escaping)
	}
	for i := range listeners {
		w.running = listeners[i].owner
		listeners[i].call.(func(*World, T))(w, payload)
	}
	w.running = emitter
	w.depth--
}

func (w *World) beginEvent(e *EventInfo) (listeners []Listener, wanted readers) {
	switch w.depth++; {
	case w.depth == 1:
		w.named, w.runaway = 0, nil
	case w.runaway != nil: // a listener from outside has been given the error, and has emitted again
	case w.depth > maxEventDepth:
		w.runaway = errors.New("events are over the nesting limit of 64 at " + e.name + ", which probably causes itself")
	case w.named > maxNamedEvents:
		w.runaway = errors.New("one event is over the limit of 100,000 others that it may cause, at " + e.name)
	}
	if w.runaway != nil {
		panic(w.runaway)
	}
	if e.number < len(w.catalog.listeners) {
		listeners = w.catalog.listeners[e.number]
	}
	return listeners, w.readersOf(e.name)
}

func (w *World) report(e *EventInfo, wanted readers, payload any) {
	encoder := schema.Encoder{Names: w.names()}
	encoder.Pointer(payload)
	w.tell(wanted, e.name, encoder.Bytes)
}

// EmitJSON emits an event by its name. The payload of a declared event is checked first. Any other event only
// reaches the observer, and those who [Overhear].
func (h host) EmitJSON(name string, payload []byte) error {
	if name == "" {
		return errors.New("an event needs a name")
	}
	if len(payload) == 0 {
		payload = []byte("{}")
	}
	node, syntax := jsontree.Parse(string(payload))
	if syntax != nil {
		return textf.Errorf("the data of %s is not JSON: %w", name, syntax)
	}
	h.named++
	event := h.catalog.events[name]
	if event == nil {
		if _, wanted := h.beginEvent(&EventInfo{name: name}); wanted != 0 {
			h.tell(wanted, name, []byte(node.Compact()))
		}
		h.depth--
		return nil
	}
	decoder, value := schema.Decoder{Mode: schema.Payload, Names: h.names()}, defaultsOf(event.payload)
	if decoder.Into(name, node, value); decoder.Failed {
		return decoder.Err()
	}
	event.emitDecoded(event, h.World, value)
	return nil
}
