//go:build js && wasm

// Command model is the browser program behind game.model. It is apart from the player's, and is fetched on first use.
// web/model/worker.js is the other side.
package main

import (
	"errors"
	"fmt"
	"syscall/js"

	"github.com/pitlane/pitlane/engine/model/studio"
)

func main() {
	host := js.Global().Get("pitlaneHost")
	studios := map[int]*studio.Studio{} // one for each element
	host.Set("call", js.FuncOf(func(_ js.Value, args []js.Value) any {
		id, method, argument, done := args[0].Int(), args[1].String(), bytesFromJS(args[2]), args[3]
		if studios[id] == nil {
			studios[id] = studio.New(pageStore{host})
		}
		// A call may wait for the page's store, which a callback must not. The page makes one call at a time.
		go func() {
			var reply []byte
			var err error
			if method == "discard" {
				delete(studios, id)
			} else if reply, err = call(studios[id], method, argument); err != nil {
				reply = studio.ErrorJSON(err)
			}
			done.Invoke(map[string]any{"failed": err != nil, "bytes": bytesToJS(reply)})
		}()
		return nil
	}))
	select {}
}

// call turns a panic into an error, so that the open documents outlive it.
func call(s *studio.Studio, method string, argument []byte) (reply []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a fault in Pitlane: %v", cause)
		}
	}()
	return s.Call(method, argument)
}

// pageStore is the page's store, whose methods return promises.
type pageStore struct{ host js.Value }

func (p pageStore) Read(alias string) ([]byte, error) {
	source, err := p.ask("read", alias)
	if err != nil || source.IsNull() {
		return nil, err
	}
	return bytesFromJS(source), nil
}

func (p pageStore) Write(alias, revision string, source, glb []byte) (bool, error) {
	written, err := p.ask("write", alias, revision, bytesToJS(source), bytesToJS(glb))
	return written.Truthy(), err
}

func (p pageStore) ask(method string, args ...any) (js.Value, error) {
	answers := make(chan []js.Value, 1)
	answer := js.FuncOf(func(_ js.Value, args []js.Value) any {
		answers <- args
		return nil
	})
	defer answer.Release()
	p.host.Call("ask", method, args, answer)
	valueAndProblem := <-answers
	if len(valueAndProblem) > 1 {
		return js.Null(), errors.New(valueAndProblem[1].String())
	}
	return valueAndProblem[0], nil
}

func bytesFromJS(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

func bytesToJS(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}
