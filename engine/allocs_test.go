package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

// These test package allocs from here, since ./... leaves out testdata.

type complaints struct{ strings.Builder }

func (*complaints) Helper() {}

func (c *complaints) Errorf(format string, args ...any) { fmt.Fprintf(c, format, args...) }

var escaped *byte

func TestOneTinyAllocationInManyRunsIsFoundOnAnyGoroutine(t *testing.T) {
	requests, done := make(chan struct{}), make(chan struct{})
	defer close(requests)
	go func() {
		for range requests {
			escaped = new(byte)
			done <- struct{}{}
		}
	}()
	for where, allocate := range map[string]func(){
		"here":      func() { escaped = new(byte) },
		"elsewhere": func() { requests <- struct{}{}; <-done },
	} {
		var got complaints
		run := 0
		allocs.None(&got, where, 100, func() {
			if run++; run == 1 || run == 50 {
				allocate()
			}
		})
		if !strings.Contains(got.String(), where+": 1 allocations at") || !strings.Contains(got.String(), "allocs_test.go:") {
			t.Errorf("%s: got %q", where, got.String())
		}
	}
}

func TestTheRuntimesTypeCachesAreNotCounted(t *testing.T) {
	values, stringers := []any{1, "a", 2.5, new(complaints)}, 0
	run := 0
	allocs.None(t, "type assertions", 1, func() {
		if run++; run == 1 {
			return // leaves the caches empty
		}
		for i := range 200_000 {
			if _, ok := values[i%len(values)].(fmt.Stringer); ok {
				stringers++
			}
		}
	})
	if stringers != 50_000 {
		t.Errorf("%d values matched", stringers)
	}
}
