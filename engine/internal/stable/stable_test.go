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

	// Any of Go's sorts is stable for a dozen items.
	numbers := make([]int, 100)
	for i := range numbers {
		numbers[i] = i
	}
	byRemainder := func(a, b int) int { return a%3 - b%3 }
	want := slices.SortedStableFunc(slices.Values(numbers), byRemainder)
	if Sort(numbers, byRemainder); !slices.Equal(numbers, want) {
		t.Errorf("got %v, want %v", numbers, want)
	}
}
