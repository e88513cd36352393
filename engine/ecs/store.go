package ecs

import (
	"iter"
	"reflect"

	"github.com/pitlane/pitlane/engine/internal/schema"
)

// Components lie side by side in pages. Pages never move, so adding one leaves pointers to the others good.
const pageSize = 256

// Store holds every component of type T. A pointer into it is good until the end of the tick.
type Store[T any] struct {
	column column
	pages  []*[pageSize]T
}

// StoreOf returns the world's store of T, which is empty if T is no component there.
func StoreOf[T any](w *World) *Store[T] {
	store, found := w.byType[reflect.TypeFor[T]()].(*Store[T])
	if !found {
		store = &Store[T]{column: column{world: w}}
		w.byType[reflect.TypeFor[T]()] = store
	}
	return store
}

// Defaults returns a new T that holds its declared defaults.
func Defaults[T any]() *T { return defaultsOf(reflect.TypeFor[T]()).(*T) }

func defaultsOf(t reflect.Type) any { return schema.Of(t).New().Interface() }

// Get returns e's T, or nil.
func Get[T any](w *World, e Entity) *T { return StoreOf[T](w).Get(e) }

// Add gives an active entity a copy of component, in place of any T that it has.
func Add[T any](w *World, e Entity, component *T) { w.add(e, component) }

// Drop takes e's T away.
func Drop[T any](w *World, e Entity) { w.drop(e, &StoreOf[T](w).column) }

// Get returns e's component, or nil.
func (s *Store[T]) Get(e Entity) *T {
	if row := s.column.row(e); row >= 0 {
		return &s.pages[uint(row)/pageSize][uint(row)%pageSize]
	}
	return nil
}

// Len counts the components.
func (s *Store[T]) Len() int { return s.column.owners.len() }

// All yields the active entities that have a T, in the order they got it. The loop may add and remove freely:
// it visits those that join, and not those that have left.
func (s *Store[T]) All() iter.Seq2[Entity, *T] {
	return func(yield func(Entity, *T) bool) {
		c := &s.column
		for row := uint(0); row < uint(len(c.owners.rows)); row++ {
			e := c.owners.rows[row]
			if e != 0 && (c.world.arriving == 0 || c.world.Active(e)) && !yield(e, &s.pages[row/pageSize][row%pageSize]) {
				return
			}
		}
	}
}

// newStore returns a *Store[T], and its column with the few steps that depend on T filled in.
func newStore[T any]() (any, *column) {
	s := &Store[T]{}
	s.column.at = func(row uint) any {
		if row/pageSize == uint(len(s.pages)) {
			s.pages = append(s.pages, new([pageSize]T))
		}
		return &s.pages[row/pageSize][row%pageSize]
	}
	s.column.assign = func(to, from any) { *to.(*T) = *from.(*T) }
	s.column.swap = func(a, b any) { *a.(*T), *b.(*T) = *b.(*T), *a.(*T) }
	return s, &s.column
}
