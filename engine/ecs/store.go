package ecs

import (
	"iter"
	"reflect"
	"unsafe"

	"github.com/pitlane/pitlane/engine/internal/schema"
)

// Components lie side by side in pages. Pages never move, so adding one leaves pointers to the others good.
const pageSize = 256

// Store holds every component of type T. A pointer into it is good until the end of the tick.
type Store[T any] column

// StoreOf returns the world's store of T, which is empty if T is no component there.
func StoreOf[T any](w *World) *Store[T] { return (*Store[T])(w.columnOf(reflect.TypeFor[T]())) }

func (w *World) columnOf(t reflect.Type) *column {
	address := schema.Erase(t)
	const spacing = 32 // of the descriptions of types
	recent := &w.recent[uintptr(unsafe.Pointer(address))/spacing%uintptr(len(w.recent))]
	if c := *recent; c != nil && c.goType == address {
		return c
	}
	c, found := w.byType[t].(*column)
	if !found {
		c = &column{world: w}
		w.byType[t] = c
	}
	c.goType, *recent = address, c
	return c
}

// Defaults returns a new T that holds its declared defaults.
func Defaults[T any]() *T { return defaultsOf(reflect.TypeFor[T]()).(*T) }

func defaultsOf(t reflect.Type) any { return schema.Of(t).New().Interface() }

// Get returns e's T, or nil.
func Get[T any](w *World, e Entity) *T { return StoreOf[T](w).Get(e) }

// Add gives an active entity a copy of component, in place of any T that it has.
func Add[T any](w *World, e Entity, component *T) { w.add(e, component) }

// Drop takes e's T away.
func Drop[T any](w *World, e Entity) { w.drop(e, (*column)(StoreOf[T](w))) }

// Get returns e's component, or nil.
func (s *Store[T]) Get(e Entity) *T {
	if row := (*column)(s).row(e); row >= 0 {
		return s.inRow(uint(row))
	}
	return nil
}

func (s *Store[T]) inRow(row uint) *T {
	return (*T)(unsafe.Add(s.pages[row/pageSize], uintptr(row)%pageSize*unsafe.Sizeof(*(*T)(nil))))
}

// Len counts the components.
func (s *Store[T]) Len() int { return s.owners.len() }

// All yields the active entities that have a T, in the order they got it. The loop may add and remove freely:
// it visits those that join, and not those that have left.
func (s *Store[T]) All() iter.Seq2[Entity, *T] {
	return func(yield func(Entity, *T) bool) {
		for row := uint(0); row < uint(len(s.owners.rows)); row++ {
			e := s.owners.rows[row]
			if e != 0 && (s.world.arriving == 0 || s.world.Active(e)) && !yield(e, s.inRow(row)) {
				return
			}
		}
	}
}

// newColumn returns a column with the few steps that depend on T filled in.
func newColumn[T any]() *column {
	c := &column{}
	c.at = func(row uint) any {
		if row/pageSize == uint(len(c.pages)) {
			// A large store gets pages side by side, since a processor fetches ahead only along a straight line.
			slab := make([]T, pageSize*(1+len(c.pages)/8))
			for i := 0; i < len(slab); i += pageSize {
				c.pages = append(c.pages, unsafe.Pointer(&slab[i]))
			}
		}
		return (*Store[T])(c).inRow(row)
	}
	c.assign = func(to, from any) { *to.(*T) = *from.(*T) }
	c.swap = func(a, b uint) {
		p, q := (*Store[T])(c).inRow(a), (*Store[T])(c).inRow(b)
		*p, *q = *q, *p
	}
	return c
}
