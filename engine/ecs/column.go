package ecs

import (
	"iter"
	"math/bits"
	"reflect"
	"unsafe"

	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/internal/textf"
)

// column is all of a store that does not depend on its type, which would otherwise be compiled, and downloaded,
// once for each component. Values are pointers to the component's struct.
type column struct {
	world  *World
	kind   *kind
	owners roster
	rowOf  []int32 // by entity index: the row plus one
	// Each is a *[pageSize]T. Naming that type here or in a Store would link its description and its == for every T.
	pages []unsafe.Pointer

	goType   *schema.Erased // the address of T's description, once it is in World.recent
	editedAt int            // the world's edits when a row last changed its owner
	joins    []*join        // those in which it comes first

	at     func(row uint) any
	assign func(to, from any)
	swap   func(a, b uint)
}

// row returns where e's component is, or −1.
func (c *column) row(e Entity) int32 {
	if i := uint(e.Index()); i < uint(len(c.rowOf)) {
		if row := c.rowOf[i] - 1; row >= 0 && c.owners.rows[row] == e {
			return row
		}
	}
	return -1
}

func (c *column) value(e Entity) any {
	if row := c.row(e); row >= 0 {
		return c.at(uint(row))
	}
	return nil
}

func (c *column) insert(e Entity, value any) {
	row := c.owners.join(e)
	c.setRow(e, row)
	c.world.kindsOf(e)[c.kind.index/64] |= 1 << (c.kind.index % 64)
	if t := c.kind.schema; t.Flat() {
		c.assign(c.at(uint(row)), value)
	} else {
		t.Copy(valueOf(c.at(uint(row))), valueOf(value))
	}
}

func (c *column) setRow(e Entity, row int32) {
	if missing := int(e.Index()) + 1 - len(c.rowOf); missing > 0 {
		c.rowOf = append(c.rowOf, make([]int32, missing)...)
	}
	c.rowOf[e.Index()] = row + 1
	c.edited()
}

func (c *column) edited() {
	c.world.edits++
	c.editedAt = c.world.edits
}

func (c *column) erase(e Entity) {
	if row := c.row(e); row >= 0 {
		c.owners.leave(row)
		c.rowOf[e.Index()] = 0
		c.edited()
		c.world.kindsOf(e)[c.kind.index/64] &^= 1 << (c.kind.index % 64)
	}
}

func (c *column) added(e Entity)   { c.call(c.kind.added, e) }
func (c *column) removed(e Entity) { c.call(c.kind.removed, e) }

func (c *column) changed(e Entity, wrote func(string) bool) {
	if c.kind.changed != nil {
		c.call(func(w *World, e Entity, value any) { c.kind.changed(w, e, value, wrote) }, e)
	}
}

func (c *column) call(hook func(*World, Entity, any), e Entity) {
	if hook != nil && c.row(e) >= 0 {
		caller := c.world.running
		c.world.running = c.kind.name
		hook(c.world, e, c.value(e))
		c.world.running = caller
	}
}

func (c *column) tidy() {
	if !c.owners.untidy() {
		return
	}
	c.edited()
	c.owners.tidy(func(e Entity, from, to int32) {
		// Swapping keeps the slices of a vacant row for its next owner, so that reuse allocates nothing.
		c.swap(uint(from), uint(to))
		c.rowOf[e.Index()] = to + 1
	})
}

func (w *World) kindsOf(e Entity) []uint64 {
	start := int(e.Index()) * w.catalog.words
	return w.kinds[start : start+w.catalog.words]
}

// storesOf yields the stores that hold a component of e, in the order of definition.
func (w *World) storesOf(e Entity) iter.Seq[*column] {
	return func(yield func(*column) bool) {
		for word, set := range w.kindsOf(e) {
			for ; set != 0; set &= set - 1 {
				if !yield(w.stores[word*64+bits.TrailingZeros64(set)]) {
					return
				}
			}
		}
	}
}

func (w *World) storeFor(value any) *column {
	if t := reflect.TypeOf(value); t != nil && t.Kind() == reflect.Pointer {
		if k, found := w.catalog.kindOfType[t.Elem()]; found {
			return w.stores[k.index]
		}
	}
	panic(textf.Sprintf("pitlane: %T is not a pointer to a defined component", value))
}

func (w *World) add(e Entity, value any) {
	store := w.storeFor(value)
	if w.drop(e, store); w.Active(e) && store.value(e) == nil {
		store.insert(e, value)
		w.Restyle(e)
		store.added(e)
	}
}

func (w *World) drop(e Entity, store *column) {
	if store.value(e) != nil && !w.is(e, flagLeaving) {
		store.removed(e)
		store.erase(e)
		w.Restyle(e)
	}
}
