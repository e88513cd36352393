//go:build js && wasm

package bridge

import (
	"syscall/js"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/remote"
)

// running is this instance's game. It is a global because a wasm export has no receiver.
var running *bridge

type bridge struct {
	game    *engine.Game
	session *remote.Session
	screen  screen
}

// Run serves one game with the registry's components to the element that started this program.
// It returns when the element is removed from its page.
func Run(registry *engine.Registry) {
	// Each instance has a global object of its own, so this name never reaches the page.
	host := js.Global().Get("pitlaneHost")
	if host.Type() != js.TypeObject {
		panic("bridge.Run: this program must be started by a <pitlane-game> element")
	}
	game := engine.New(registry)
	defer game.Close()
	running = &bridge{game: game, session: remote.New(game), screen: newScreen(game.List())}

	closed := make(chan struct{})
	host.Set("call", js.FuncOf(func(_ js.Value, args []js.Value) any {
		send(replyMessage, running.session.Call(args[0].String(), bytesFromJS(args[1])))
		running.flushEvents()
		return nil
	}))
	host.Set("close", js.FuncOf(func(js.Value, []js.Value) any {
		close(closed)
		return nil
	}))
	<-closed
}

func (b *bridge) flushEvents() {
	if b.session.Pending() {
		send(eventsMessage, b.session.Drain())
	}
}

// Only JavaScript calls the exports, which linters cannot see.
var _, _, _ = frame, orbit, zoom

//go:wasmexport pitlaneOrbit
func orbit(dx, dy float64) { running.game.Orbit(dx, dy) }

//go:wasmexport pitlaneZoom
func zoom(delta float64) { running.game.Zoom(delta) }
