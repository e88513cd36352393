//go:build js && wasm

package host

import (
	"runtime"

	"github.com/pitlane/pitlane/engine/render"
)

// frame advances the game and draws it, unless the picture would be the same. Sizes are in device pixels.
// It reports whether another frame is wanted; if not, the element sleeps until something happens.
//
//go:wasmexport pitlaneFrame
func frame(seconds float64, width, height int32, pixelRatio float64, force bool) (wantsMore bool) {
	b := running
	b.session.Advance(seconds)
	changed := b.session.Draw(float64(width) / float64(height))
	size := viewport{int(width), int(height), pixelRatio}
	if changed || force || size != b.screen.size {
		b.screen.draw(size)
	}
	if changed {
		b.speaker.play(b.game.List(), b.game.Generation())
		b.captions.update(b.game.List().Labels, b.game.Tick(), b.game.Paused())
	}
	Flush()
	b.sweeper.afterFrame(b.game)
	// An export returns without running the scheduler. The collector's goroutines would starve, and the heap balloon.
	runtime.Gosched()
	return changed || !b.game.Paused()
}

type viewport struct {
	width, height int
	pixelRatio    float64
}

// Renderer draws a game's list. Sizes are in device pixels.
type Renderer interface {
	Draw(list *render.List, width, height int, pixelRatio float64) error
	Supports(*render.Effect) bool
}

// screen is the renderer, with what it drew last.
type screen struct {
	renderer Renderer
	list     *render.List
	size     viewport
	failure  string // the last one reported, so that a lasting fault is told once
}

func (s *screen) draw(size viewport) {
	s.size = size
	Guard(func() error { return s.renderer.Draw(s.list, size.width, size.height, size.pixelRatio) })
}

// Guard runs a renderer's code. An error or a panic becomes a drawing failure in the page.
func Guard(draw func() error) {
	s := &running.screen
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case error:
			s.report(cause.Error())
		case string:
			s.report(cause)
		default:
			s.report("the renderer panicked")
		}
	}()
	if err := draw(); err != nil {
		s.report(err.Error())
	}
}

func (s *screen) report(failure string) {
	if failure != s.failure {
		s.failure = failure
		send(drawFailureMessage, []byte(failure))
	}
}
