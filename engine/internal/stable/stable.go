// Package stable sorts lists outside the tick. slices.SortFunc links its whole algorithm again for each type of item,
// which is about 2 kB of the download every time.
package stable

import (
	"slices"
	"sort"
)

// Sort keeps equal items in their order. It allocates only if there is something to move.
func Sort[T any](list []T, compare func(a, b T) int) {
	if !slices.IsSortedFunc(list, compare) {
		sort.Stable(sorter[T]{list, compare})
	}
}

type sorter[T any] struct {
	list    []T
	compare func(a, b T) int
}

func (s sorter[T]) Len() int           { return len(s.list) }
func (s sorter[T]) Less(i, j int) bool { return s.compare(s.list[i], s.list[j]) < 0 }
func (s sorter[T]) Swap(i, j int)      { s.list[i], s.list[j] = s.list[j], s.list[i] }
