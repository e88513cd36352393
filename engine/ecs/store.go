package ecs

import (
	"fmt"
	"iter"
	"math/bits"
	"reflect"

	"github.com/pitlane/pitlane/engine/internal/schema"
)

// Components lie side by side in pages. Pages never move, so adding one leaves pointers to the others good.
const pageSize = 256

// Store holds every component of type T. A pointer into it is good until the end of the tick.
type Store[T any] struct {
	world *World
	kind  *kind
	hooks Hooks[T]

	owners roster
	rowOf  []int32 // by entity index: the row plus one
	pages  []*[pageSize]T
}

// anyStore is a store without its type. Values are pointers to the component type.
type anyStore interface {
	component() *kind
	entities() iter.Seq[Entity]
	value(Entity) any
	insert(e Entity, value any)
	erase(Entity)
	added(Entity)
	changed(e Entity, wrote func(string) bool)
	removed(Entity)
	tidy()
}

// StoreOf returns the world's store of T, which is empty if T is no component there.
func StoreOf[T any](w *World) *Store[T] {
	store, found := w.byType[reflect.TypeFor[T]()].(*Store[T])
	if !found {
		store = &Store[T]{world: w}
		w.byType[reflect.TypeFor[T]()] = store
	}
	return store
}

// Defaults returns a new T that holds its declared defaults.
func Defaults[T any]() *T { return schema.For[T]().New().Interface().(*T) }

// Get returns e's T, or nil.
func Get[T any](w *World, e Entity) *T { return StoreOf[T](w).Get(e) }

// Add gives an active entity a copy of component, in place of any T that it has.
func Add[T any](w *World, e Entity, component *T) { w.add(e, component) }

// Drop takes e's T away.
func Drop[T any](w *World, e Entity) { w.drop(e, StoreOf[T](w)) }

// Get returns e's component, or nil.
func (s *Store[T]) Get(e Entity) *T {
	if i := uint(e.Index()); i < uint(len(s.rowOf)) {
		if row := s.rowOf[i] - 1; row >= 0 && s.owners.rows[row] == e {
			return s.at(uint(row))
		}
	}
	return nil
}

// Len counts the components.
func (s *Store[T]) Len() int { return s.owners.len() }

// All yields the active entities that have a T, in the order they got it. The loop may add and remove freely:
// it visits those that join, and not those that have left.
func (s *Store[T]) All() iter.Seq2[Entity, *T] {
	return func(yield func(Entity, *T) bool) {
		for row := uint(0); row < uint(len(s.owners.rows)); row++ {
			e := s.owners.rows[row]
			if e != 0 && (s.world.arriving == 0 || s.world.Active(e)) && !yield(e, s.at(row)) {
				return
			}
		}
	}
}

func (s *Store[T]) at(row uint) *T { return &s.pages[row/pageSize][row%pageSize] }

func (s *Store[T]) component() *kind           { return s.kind }
func (s *Store[T]) entities() iter.Seq[Entity] { return s.owners.all() }

func (s *Store[T]) value(e Entity) any {
	if component := s.Get(e); component != nil {
		return component
	}
	return nil
}

func (s *Store[T]) insert(e Entity, value any) {
	row := s.owners.join(e)
	if int(row) == len(s.pages)*pageSize {
		s.pages = append(s.pages, new([pageSize]T))
	}
	if missing := int(e.Index()) + 1 - len(s.rowOf); missing > 0 {
		s.rowOf = append(s.rowOf, make([]int32, missing)...)
	}
	s.rowOf[e.Index()] = row + 1
	s.world.kindsOf(e)[s.kind.index/64] |= 1 << (s.kind.index % 64)
	if t := s.kind.schema; t.Flat() {
		*s.at(uint(row)) = *value.(*T)
	} else {
		t.Copy(reflect.ValueOf(s.at(uint(row))).Elem(), reflect.ValueOf(value).Elem())
	}
}

func (s *Store[T]) erase(e Entity) {
	if s.Get(e) != nil {
		s.owners.leave(s.rowOf[e.Index()] - 1)
		s.rowOf[e.Index()] = 0
		s.world.kindsOf(e)[s.kind.index/64] &^= 1 << (s.kind.index % 64)
	}
}

func (s *Store[T]) added(e Entity)   { s.call(s.hooks.Added, e) }
func (s *Store[T]) removed(e Entity) { s.call(s.hooks.Removed, e) }

func (s *Store[T]) changed(e Entity, wrote func(string) bool) {
	if s.hooks.Changed != nil {
		s.call(func(w *World, e Entity, component *T) { s.hooks.Changed(w, e, component, wrote) }, e)
	}
}

func (s *Store[T]) call(hook func(*World, Entity, *T), e Entity) {
	if component := s.Get(e); hook != nil && component != nil {
		caller := s.world.running
		s.world.running = s.kind.name
		hook(s.world, e, component)
		s.world.running = caller
	}
}

func (s *Store[T]) tidy() {
	s.owners.tidy(func(e Entity, from, to int32) {
		// Swapping keeps the slices of a vacant row for its next owner, so that reuse allocates nothing.
		a, b := s.at(uint(from)), s.at(uint(to))
		*a, *b = *b, *a
		s.rowOf[e.Index()] = to + 1
	})
}

func (w *World) kindsOf(e Entity) []uint64 {
	start := int(e.Index()) * w.catalog.words
	return w.kinds[start : start+w.catalog.words]
}

// storesOf yields the stores that hold a component of e, in the order of definition.
func (w *World) storesOf(e Entity) iter.Seq[anyStore] {
	return func(yield func(anyStore) bool) {
		for word, set := range w.kindsOf(e) {
			for ; set != 0; set &= set - 1 {
				if !yield(w.stores[word*64+bits.TrailingZeros64(set)]) {
					return
				}
			}
		}
	}
}

func (w *World) storeFor(value any) anyStore {
	if t := reflect.TypeOf(value); t != nil && t.Kind() == reflect.Pointer {
		if store, found := w.byType[t.Elem()].(anyStore); found && store.component() != nil {
			return store
		}
	}
	panic(fmt.Sprintf("pitlane: %T is not a pointer to a defined component", value))
}

func (w *World) add(e Entity, value any) {
	store := w.storeFor(value)
	if w.drop(e, store); w.Active(e) && store.value(e) == nil {
		store.insert(e, value)
		w.Restyle(e)
		store.added(e)
	}
}

func (w *World) drop(e Entity, store anyStore) {
	if store.value(e) != nil && !w.is(e, flagLeaving) {
		store.removed(e)
		store.erase(e)
		w.Restyle(e)
	}
}
