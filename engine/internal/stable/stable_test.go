package stable

import (
	"slices"
	"testing"
)

func TestSortKeepsEqualItemsInOrder(t *testing.T) {
	words := []string{"ccc", "bb", "z", "aa", "y"}
	Sort(words, func(a, b string) int { return len(a) - len(b) })
	if want := []string{"z", "y", "bb", "aa", "ccc"}; !slices.Equal(words, want) {
		t.Errorf("got %v, want %v", words, want)
	}
}
