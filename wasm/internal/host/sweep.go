//go:build js && wasm

package host

import (
	"runtime"

	"github.com/pitlane/pitlane/engine"
)

const (
	// sweepFrame is the second, so as not to delay a world's first picture.
	sweepFrame = 2
	// mostSwept is the number of entities up to which a collection takes about a frame. A larger world leaves so much
	// room before the next that it needs no help.
	mostSwept = 2000
)

// sweeper collects a load's garbage at once. Otherwise the heap may be left just short of a
// collection, which the little that play allocates would then set off in mid-game.
type sweeper struct{ generation, frames int }

func (s *sweeper) afterFrame(game *engine.Game) {
	if generation := game.Generation(); generation != s.generation {
		*s = sweeper{generation: generation}
	}
	if s.frames++; s.frames == sweepFrame && game.Stats().Entities <= mostSwept {
		go runtime.GC()
	}
}
