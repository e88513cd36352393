//go:build js && wasm

package host

import (
	"syscall/js"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/remote"
)

// running is this instance's game. It is a global because a wasm export has no receiver.
var running *bridge

type bridge struct {
	game     *engine.Game
	session  *remote.Session
	screen   screen
	speaker  speaker
	captions captions
	sweeper  sweeper
}

// Serve serves one game to the element that started this program, and draws it with the renderer that open returns.
// It returns when the element has no more use for the program.
func Serve(registry *engine.Registry, open func(*engine.Game) Renderer) {
	// Each instance has a global object of its own, so this name never reaches the page.
	host := js.Global().Get("pitlaneHost")
	if host.Type() != js.TypeObject {
		panic("bridge.Run: this program must be started by a <pitlane-game> element")
	}
	game := engine.New(registry)
	defer game.Close()
	running = &bridge{game: game, session: remote.New(game)}
	running.screen = screen{renderer: open(game), list: game.List()}
	game.List().SetEffectSupport(running.screen.renderer.Supports)

	closed := make(chan struct{})
	host.Set("call", js.FuncOf(func(_ js.Value, args []js.Value) any {
		send(replyMessage, running.session.Call(args[0].String(), bytesFromJS(args[1])))
		Flush()
		return nil
	}))
	host.Set("close", js.FuncOf(func(js.Value, []js.Value) any {
		close(closed)
		return nil
	}))
	<-closed
}

// ReportFault tells the page of a component's fault, if err is one.
func ReportFault(err error) { running.session.Report(err) }

// Flush hands the page what the game has announced. Calls and frames end with it.
func Flush() {
	if running.session.Pending() {
		send(eventsMessage, running.session.Drain())
	}
}

// Only JavaScript calls the exports, which linters cannot see.
var _, _, _ = frame, orbit, zoom

//go:wasmexport pitlaneOrbit
func orbit(dx, dy float64) { running.game.Orbit(dx, dy) }

//go:wasmexport pitlaneZoom
func zoom(delta float64) { running.game.Zoom(delta) }
