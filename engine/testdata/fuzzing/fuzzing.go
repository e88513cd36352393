// Package fuzzing lets Go's fuzzer change the values of a JSON text as well as its bytes, which nearly always only
// break its syntax.
package fuzzing

import (
	"fmt"
	"runtime/metrics"
	"testing"

	"github.com/pitlane/pitlane/engine/internal/checksum"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

const (
	twistBytes = 3
	mostTwists = 6 // after more, hardly any text is accepted
	// mostBytes is what one input may allocate. The limits allow a short text to ask for about half of it.
	mostBytes = 1 << 30
)

// Run fuzzes check with the seeds. An input is a text, and bytes that choose how its values are twisted. New members
// and values are borrowed from the seeds, and from the examples, which need not be valid.
func Run(f *testing.F, seeds, examples []string, check func(text string) error) {
	from := newStock()
	for _, seed := range seeds {
		from.learn(seed)
		f.Add(seed, []byte(nil))
	}
	for _, example := range examples {
		from.learn(example)
	}
	f.Fuzz(func(t *testing.T, text string, choices []byte) {
		if len(choices) > mostTwists*twistBytes {
			return
		}
		for ; len(choices) > 0; choices = choices[min(len(choices), twistBytes):] {
			var choice [twistBytes]byte
			copy(choice[:], choices)
			text = from.twist(text, uint64(choice[0])<<16|uint64(choice[1])<<8|uint64(choice[2]))
		}
		var err error
		if spent := roughlyAllocated(func() { err = check(text) }); spent > mostBytes {
			err = fmt.Errorf("%d MiB were allocated", spent>>20)
		}
		if err != nil {
			t.Fatalf("%v\nfrom this text:\n%s", err, text)
		}
	})
}

// roughlyAllocated is quicker than allocs.Bytes, which stops the world.
func roughlyAllocated(run func()) int {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	before := sample[0].Value.Uint64()
	run()
	metrics.Read(sample)
	return int(sample[0].Value.Uint64() - before)
}

// Sealed returns a snapshot that has no checksum with a good one, as someone who forges it would.
func Sealed(snapshot string) string {
	root, _ := jsontree.Parse(snapshot)
	if root.Kind() != jsontree.Object {
		return snapshot
	}
	return `{"` + checksum.Key + `":"` + checksum.Of(root) + `",` + root.Raw()[1:]
}
