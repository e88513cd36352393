package engine_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/pitlane/pitlane/engine"
)

// The clock is a fake, which only the listener moves.
func TestCostlyInputsAreSpreadOverFrames(t *testing.T) {
	for _, ticks := range [][2]int{{0, 0}, {0, 3}, {3, 0}, {2, 2}} { // before the inputs, and after
		source := play(t, recordedYard, 0)
		source.Record()
		ok(t)(source.Step(ticks[0]))
		for range 10 {
			ok(t)(source.Emit("test.take", text(`{'pool': 'P'}`)))
		}
		ok(t)(source.Step(ticks[1]))
		recording, err := source.Recording("")
		ok(t)(err)
		synctest.Test(t, func(t *testing.T) {
			g, heard := engine.New(registry), 0
			g.On("test.take", func(string, []byte) {
				heard++
				time.Sleep(60 * time.Millisecond)
			})
			ok(t)(g.Replay(recording, nil))
			for frames, before := 0, 0; !g.Paused(); frames++ {
				if heard-before > 2 || frames > 20 {
					t.Fatalf("%v: frame %d delivered %d inputs", ticks, frames, heard-before)
				}
				before = heard
				ok(t)(g.Advance(0.05))
			}
			left, diverged := g.Replayed()
			same(t, []any{10, 0, true, source.Hash()}, []any{heard, left, diverged == nil, g.Hash()})
		})
	}
}
