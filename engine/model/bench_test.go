package model_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/pitlane/pitlane/engine/model"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

const nudge = `{"op":"transform","object":"box","vertices":["1"],"matrix":[[1,0,0,0.0001],[0,1,0,0],[0,0,1,0],[0,0,0,1]]}`

// behind returns a document with a cube to edit, after some undo steps and beside some other objects.
func behind(t tb, steps, objects int) *model.Document {
	d := build(t, cube)
	for operations := range slices.Chunk(numbered(`{"op":"sphere","object":"s%d","radius":1,"segments":8,"rings":4}`, 0, objects), 256) {
		apply(t, d, operations...)
	}
	for range steps {
		apply(t, d, nudge)
	}
	return d
}

// BenchmarkBatch times a batch in four documents by turns, and compares each median with that of the first. Each
// batch is undone, so that the history keeps its length.
func BenchmarkBatch(b *testing.B) {
	cases := []struct {
		unit                  string
		steps, objects, edits int
		d                     *model.Document
		times                 []time.Duration
	}{
		{unit: "ns/batch", steps: 1, edits: 1}, {unit: "x/4000-steps", steps: 4000, edits: 1},
		{unit: "x/2000-objects", steps: 1, objects: 2000, edits: 1}, {unit: "x/100-edits", steps: 1, edits: 100},
	}
	for round := 0; b.Loop(); round++ {
		for i := range cases {
			c := &cases[i]
			if i < 3 { // the long batch leaves cold caches, so the others take turns at following it
				c = &cases[(i+round)%3]
			}
			if round%50_000 == 0 { // before the request ids run out
				c.d = behind(b, c.steps, c.objects)
			}
			request := batch(c.d, fmt.Sprint("round-", round), slices.Repeat([]string{nudge}, c.edits)...)
			start := time.Now()
			_, err := c.d.Apply(request)
			c.times = append(c.times, time.Since(start))
			equal(b, err, nil)
			move(b, c.d, "undo")
		}
	}
	unit := 1.0
	for i, c := range cases {
		slices.Sort(c.times)
		median := float64(c.times[len(c.times)/2])
		b.ReportMetric(median/unit, c.unit)
		if i == 0 {
			unit = median
		}
	}
}

func TestABatchAllocatesNoMoreForAllThatIsBehindIt(t *testing.T) {
	allocations := func(d *model.Document) float64 { return testing.AllocsPerRun(200, func() { apply(t, d, nudge) }) }
	// Both are past generation 3000, since longer numbers in a receipt cost allocations of their own.
	bare := behind(t, 3000, 0)
	move(t, bare, "checkpoint")
	if small, large := allocations(bare), allocations(behind(t, 3000, 1000)); large > small+allocs.Noise {
		t.Fatalf("%v allocations with no history, and %v with 3,000 steps and 1,000 objects", small, large)
	}
}

func TestAStrokeDoesNotPayForItsWholeImage(t *testing.T) {
	const layer = `"material":0,"channel":"base_color","layer":"paint"`
	d := build(t, `{"op":"surface_layer",`+layer+`,"width":4096,"height":4096}`)
	stroke := `{"op":"surface_stroke",` + layer + `,"points":[[0.5,0.5]],"radius":0.002,"color":[1,0,0,1]}`
	if spent := allocs.Bytes(func() { apply(t, d, stroke) }); spent > 8<<20 {
		t.Fatalf("a dab on an image of 64 MiB allocated %d bytes", spent)
	}
}
