package ecs

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
)

const maxEventDepth = 64

// Event is a named event whose payload is the struct T. Its fields are declared like a component's props, and name
// entities by their ids.
type Event[T any] struct{ eventInfo }

type eventInfo struct {
	name, help string
	number     int
}

// AnyEvent is an [Event] of any payload.
type AnyEvent interface {
	// Name is what pages and input files call the event.
	Name() string
	// Help says what it means.
	Help() string
	// Payload returns a pointer to a new payload that holds the defaults.
	Payload() any

	info() *eventInfo
	emitDecoded(w *World, payload any)
}

var eventCount atomic.Int32

// NewEvent declares an event. Keep it in a package variable.
func NewEvent[T any](name, help string) *Event[T] {
	return &Event[T]{eventInfo{name, help, int(eventCount.Add(1))}}
}

// Name is what pages and input files call the event.
func (e *Event[T]) Name() string { return e.name }

// Help says what the event means.
func (e *Event[T]) Help() string { return e.help }

// Payload returns a pointer to a new payload that holds the defaults.
func (e *Event[T]) Payload() any { return Defaults[T]() }

func (e *Event[T]) info() *eventInfo { return &e.eventInfo }

// Listener is a function subscribed to an event.
type Listener struct {
	event AnyEvent
	call  any // func(*World, T)
	owner string
}

// Event returns the event that the listener is for.
func (l Listener) Event() AnyEvent { return l.event }

// Listen pairs the event with a function, for a component's list of listeners.
func (e *Event[T]) Listen(listen func(w *World, payload T)) Listener {
	return Listener{event: e, call: listen}
}

// Emit runs the event's listeners, in the order they subscribed, before it returns.
// It allocates only when someone outside the world wants the event.
func (e *Event[T]) Emit(w *World, payload T) {
	w.enterEvent(e.name)
	if w.observer != nil && w.observer.Wants(e.name) {
		e.report(w, payload)
	}
	if e.number < len(w.catalog.listeners) {
		emitter := w.running
		for _, listener := range w.catalog.listeners[e.number] {
			w.running = listener.owner
			listener.call.(func(*World, T))(w, payload)
		}
		w.running = emitter
	}
	w.depth--
}

// report is apart from Emit so that only its copy of the payload goes to the heap.
//
//go:noinline
func (e *Event[T]) report(w *World, payload T) {
	encoder := schema.Encoder{Names: w.names()}
	encoder.Pointer(&payload)
	w.observer.Observe(e.name, encoder.Bytes)
}

func (e *Event[T]) emitDecoded(w *World, payload any) { e.Emit(w, *payload.(*T)) }

func (w *World) enterEvent(name string) {
	if w.depth++; w.depth > maxEventDepth {
		panic(errors.New("events are over the nesting limit of 64 at " + name + ", which probably causes itself"))
	}
}

// Observer hears a world's events from outside, each before its listeners do.
type Observer interface {
	Wants(name string) bool
	Observe(name string, payload []byte)
}

// EmitJSON emits an event by its name. The payload of a declared event is checked first. Any other event only
// reaches the observer.
func (h *Host) EmitJSON(name string, payload []byte) error {
	if name == "" {
		return errors.New("an event needs a name")
	}
	if len(payload) == 0 {
		payload = []byte("{}")
	}
	node, syntax := jsontree.Parse(string(payload))
	if syntax != nil {
		return fmt.Errorf("the data of %s is not JSON: %w", name, syntax)
	}
	event := h.catalog.events[name]
	if event == nil {
		if h.enterEvent(name); h.observer != nil && h.observer.Wants(name) {
			h.observer.Observe(name, []byte(node.Compact()))
		}
		h.depth--
		return nil
	}
	decoder, value := schema.Decoder{Mode: schema.Payload, Names: h.names()}, event.Payload()
	if decoder.Into(name, node, value); decoder.Failed {
		return decoder.Err()
	}
	event.emitDecoded(h.World, value)
	return nil
}
