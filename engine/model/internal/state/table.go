package state

import (
	"crypto/sha256"
	"iter"
	"slices"
	"strings"
)

// Digest is a SHA-256.
type Digest = [sha256.Size]byte

// entry is an immutable value that a Table holds.
type entry interface {
	comparable
	key() string
	digest() Digest
	textSize() int // in a snapshot
}

const buckets = 32

// Table is a persistent set of named entries: a copy of it is a snapshot. A change copies and
// rehashes one bucket, so its cost hardly grows with the number of entries.
type Table[T entry] struct {
	buckets *[buckets]*bucket[T]
	count   int
}

type bucket[T entry] struct {
	entries []T // in name order
	// Worked out on first use.
	sum      *Digest
	textSize int
}

func bucketOf(name string) int {
	hash := uint32(2166136261) // FNV-1a
	for i := range len(name) {
		hash = (hash ^ uint32(name[i])) * 16777619
	}
	return int(hash >> 8 % buckets)
}

func (t Table[T]) find(name string) (entries []T, at int, found bool) {
	if t.buckets != nil {
		if b := t.buckets[bucketOf(name)]; b != nil {
			entries = b.entries
		}
	}
	at, found = slices.BinarySearchFunc(entries, name, func(e T, name string) int { return strings.Compare(e.key(), name) })
	return entries, at, found
}

// Len counts the entries.
func (t Table[T]) Len() int { return t.count }

// Get returns the entry of that name, or nil.
func (t Table[T]) Get(name string) (value T) {
	if entries, at, found := t.find(name); found {
		return entries[at]
	}
	return value
}

func (t *Table[T]) put(value T) {
	entries, at, found := t.find(value.key())
	rest := at
	if found {
		rest++
	} else {
		t.count++
	}
	t.replace(value.key(), slices.Concat(entries[:at], []T{value}, entries[rest:]))
}

func (t *Table[T]) remove(name string) bool {
	entries, at, found := t.find(name)
	if found {
		t.count--
		t.replace(name, slices.Concat(entries[:at], entries[at+1:]))
	}
	return found
}

func (t *Table[T]) replace(name string, entries []T) {
	var next [buckets]*bucket[T]
	if t.buckets != nil {
		next = *t.buckets
	}
	next[bucketOf(name)] = nil
	if len(entries) > 0 {
		next[bucketOf(name)] = &bucket[T]{entries: entries}
	}
	t.buckets = &next
}

// all yields the entries in an order that depends on their names alone.
func (t Table[T]) all() iter.Seq[T] {
	return func(yield func(T) bool) {
		if t.count == 0 {
			return
		}
		for _, b := range t.buckets {
			for i := 0; b != nil && i < len(b.entries); i++ {
				if !yield(b.entries[i]) {
					return
				}
			}
		}
	}
}

// Sorted returns the entries in name order.
func (t Table[T]) Sorted() []T {
	return slices.SortedFunc(t.all(), func(a, b T) int { return strings.Compare(a.key(), b.key()) })
}

func (t Table[T]) digest() Digest {
	sums := make([]byte, 0, buckets*sha256.Size)
	for i := 0; t.count > 0 && i < buckets; i++ {
		b := t.buckets[i]
		if b == nil {
			continue
		}
		if b.sum == nil {
			hash := sha256.New()
			for _, e := range b.entries {
				sum := e.digest()
				hash.Write(sum[:])
			}
			b.sum = new(Digest)
			hash.Sum(b.sum[:0])
		}
		sums = append(sums, b.sum[:]...)
	}
	return sha256.Sum256(sums)
}

func (t Table[T]) textSize() (size int) {
	for i := 0; t.count > 0 && i < buckets; i++ {
		b := t.buckets[i]
		if b == nil {
			continue
		}
		if b.textSize == 0 {
			for _, e := range b.entries {
				b.textSize += e.textSize()
			}
		}
		size += b.textSize
	}
	return size
}
