//go:build js && wasm

package ebitenbridge

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ebitengame"
	"github.com/pitlane/pitlane/engine/render"
	renderer "github.com/pitlane/pitlane/engine/render/ebiten"
	"github.com/pitlane/pitlane/wasm/internal/host"
)

// Run serves one game with the registry's components to the element that started this program.
// It returns when the element is removed from its page, or moves the game to another program.
func Run(registry *engine.Registry) {
	host.Serve(registry, func(game *engine.Game) host.Renderer {
		l := &loop{game: game, renderer: renderer.New(), nothing: ebiten.NewImage(1, 1), pixelRatio: 1}
		l.renderer.OnWarning = game.OnWarning
		go l.run()
		return order{l}
	})
}

// requestFrame asks the element to run one of Ebitengine's frames as soon as the program has returned to it.
//
//go:wasmimport pitlane_ebiten requestFrame
func requestFrame()

// order is the host's renderer. Ebitengine draws only within its own frame, so this leaves the work for the next.
type order struct{ *loop }

func (o order) Supports(effect *render.Effect) bool { return o.renderer.Supports(effect) }

func (o order) Draw(_ *render.List, _, _ int, pixelRatio float64) error {
	o.pixelRatio, o.mustDraw = pixelRatio, true
	requestFrame()
	return nil
}

// loop is the [ebiten.Game]. It never advances the game.
type loop struct {
	game     *engine.Game
	renderer *renderer.Renderer
	nothing  *ebiten.Image

	size       image.Point
	pixelRatio float64
	mustDraw   bool

	input      *ebitengame.Input
	generation int
}

func (l *loop) run() {
	// With these, a frame is one Update and one Draw, and never sleeps.
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetVsyncEnabled(false)
	ebiten.SetScreenClearedEveryFrame(false)
	options := ebiten.RunGameOptions{InitUnfocused: true, ScreenTransparent: true, DisableHiDPI: true}
	err := ebiten.RunGameWithOptions(l, &options)
	host.Guard(func() error { return err })
}

// Layout takes the size as it is, because the element gives it in device pixels.
func (l *loop) Layout(width, height int) (screenWidth, screenHeight int) {
	l.size = image.Pt(width, height)
	return width, height
}

func (l *loop) Update() error {
	if l.mustDraw {
		return nil // the element has had its input read before time passed
	}
	// The element knows a load from a restore, and tells a new world what is held. The reader could only guess.
	if generation := l.game.Generation(); l.input == nil || generation != l.generation {
		l.generation, l.input = generation, ebitengame.NewInput(l.game)
		l.input.CameraOnly = true // the element reports pointers itself
	}
	host.ReportFault(l.input.Update(image.Rectangle{Max: l.size}, l.pixelRatio))
	return nil
}

func (l *loop) Draw(screen *ebiten.Image) {
	defer host.Flush()
	if !l.mustDraw {
		// Ebitengine sleeps through a frame that leaves the screen alone, and the next key would find it asleep.
		screen.DrawImage(l.nothing, nil)
		return
	}
	l.mustDraw = false
	screen.Clear()
	host.Guard(func() error { return l.renderer.Draw(screen, l.game.List(), l.pixelRatio) })
}
