//go:build js && wasm

package bridge

import (
	"runtime"

	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/webgl"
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
	b.flushEvents()
	// An export returns without running the scheduler. The collector's goroutines would starve, and the heap balloon.
	runtime.Gosched()
	return changed || !b.game.Paused()
}

type viewport struct {
	width, height int
	pixelRatio    float64
}

// screen is the renderer, with what it drew last.
type screen struct {
	renderer *webgl.Renderer
	list     *render.List
	size     viewport
	failure  string // the last one reported, so that a lasting fault is told once
}

func newScreen(list *render.List) screen {
	renderer := webgl.New()
	list.SetEffectSupport(renderer.Supports)
	return screen{renderer: renderer, list: list}
}

func (s *screen) draw(size viewport) {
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
	s.size = size
	if err := s.renderer.Draw(s.list, size.width, size.height, size.pixelRatio); err != nil {
		s.report(err.Error())
	}
}

func (s *screen) report(failure string) {
	if failure != s.failure {
		s.failure = failure
		send(drawFailureMessage, []byte(failure))
	}
}
