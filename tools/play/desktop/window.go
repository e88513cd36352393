package desktop

import (
	"context"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/pitlane/pitlane/engine/ebitengame"
	"github.com/pitlane/pitlane/tools/internal/fault"
)

// windowKeys are function keys because no scene is ever given those.
var windowKeys = []control{
	{"F1", "Show or hide the keys"},
	{"F5", "Restart"},
	{"F6", "Pause or resume"},
	{"F7", "Step one tick"},
	{"F11", "Full screen"},
	{"Esc", "Dismiss a message"},
	{"Ctrl+Q", "Quit"},
}

const legendShowsFor = 6 * time.Second

// window is the session as an ebiten.Game.
type window struct {
	*session
	view *ebitengame.Game
	ctx  context.Context
	keys []ebiten.Key

	fault       string // the last one, until the game goes on
	held        bool   // the player has paused, which a fault also does
	dismissed   bool
	controls    []control
	showsLegend bool
	legendEnds  time.Time // zero once the player has asked for it or dismissed it

	problems, legend, status card
}

func newWindow(s *session) *window { return &window{session: s, view: ebitengame.New(s.game)} }

func (w *window) open(ctx context.Context, size image.Point) error {
	w.ctx, w.showsLegend, w.legendEnds = ctx, true, time.Now().Add(legendShowsFor)
	w.relabel()
	w.goLive()
	ebiten.SetWindowSize(size.X, size.Y)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetTPS(ebiten.SyncWithFPS) // a fast monitor then gets a frame between ticks
	return run(w)
}

func (w *window) relabel() {
	var title string
	title, w.controls = w.describe()
	ebiten.SetWindowTitle(title + " - Pitlane")
	w.showProblems()
}

func (w *window) Update() error {
	command := ebiten.IsKeyPressed(ebiten.KeyControl) || ebiten.IsKeyPressed(ebiten.KeyMeta)
	if w.ctx.Err() != nil || command && inpututil.IsKeyJustPressed(ebiten.KeyQ) {
		return ebiten.Termination
	}
	if w.sources.poll(w.ctx, w.cannotWatch) {
		if w.takeSaves() {
			w.relabel()
		}
	}
	w.keys = inpututil.AppendJustPressedKeys(w.keys[:0])
	for _, key := range w.keys {
		w.report(w.obey(key))
	}
	w.report(w.view.Update())
	if !w.legendEnds.IsZero() && time.Now().After(w.legendEnds) {
		w.showsLegend = false
	}
	return nil
}

// takeSaves brings in what has been saved, and reports whether anything was. As in a page, a game that a fault
// interrupted plays on after a good save.
func (w *window) takeSaves() bool {
	changed, err := w.refresh()
	if changed {
		w.dismissed = false
		if err == nil && w.refused == nil {
			w.forgetFault()
		}
	}
	w.report(err)
	return changed
}

func (w *window) cannotWatch(err error) { fmt.Fprintf(w.stderr, "play: warning: %v\n", err) }

func (w *window) obey(key ebiten.Key) error {
	switch key {
	case ebiten.KeyF1:
		w.showsLegend, w.legendEnds = !w.showsLegend, time.Time{}
	case ebiten.KeyF5:
		w.forgetFault()
		return w.restart()
	case ebiten.KeyF6:
		if w.held = !w.game.Paused(); !w.held {
			w.forgetFault()
			w.game.Resume()
		} else {
			w.game.Pause()
		}
	case ebiten.KeyF7:
		w.held = w.held || w.fault == ""
		w.game.Pause()
		return w.game.Step(1)
	case ebiten.KeyF11:
		ebiten.SetFullscreen(!ebiten.IsFullscreen())
	case ebiten.KeyEscape:
		w.dismissed, w.showsLegend = true, false
	}
	return nil
}

func (w *window) forgetFault() {
	if w.fault != "" && !w.held {
		w.game.Resume()
	}
	w.fault = ""
	w.showProblems()
}

// report shows a fault once, however many frames it lasts. The window stays open so that a save can mend it.
func (w *window) report(err error) {
	if err != nil && err.Error() != w.fault {
		w.fault, w.dismissed = err.Error(), false
		fmt.Fprintf(w.stderr, "%s: error: %v\n", w.file, fault.Locate(err))
		w.showProblems()
	}
}

func (w *window) showProblems() {
	w.problems.set(problemLines(w.file, w.fault, w.refused, w.warnings))
}

func (w *window) Draw(screen *ebiten.Image) {
	w.view.Draw(screen)
	scale, list := w.view.PixelRatio, w.game.List()
	list.Covered = list.Covered[:0] // for the next frame's labels
	if w.showsLegend {
		w.legend.set(legendLines(slices.Concat(w.controls, windowKeys)))
		list.Covered = append(list.Covered, w.legend.draw(screen, scale, 0, 1))
	}
	if w.game.Paused() {
		w.status.set([]line{{fmt.Sprintf("Paused at tick %d. F6 resumes.", w.game.Tick()), plain}})
		list.Covered = append(list.Covered, w.status.draw(screen, scale, 1, 1))
	}
	if !w.dismissed {
		w.problems.draw(screen, scale, 0.5, 0)
	}
}

func (w *window) Layout(width, height int) (int, int) { return w.view.Layout(width, height) }
