//go:build js && wasm

package host

// Every conversion between Go and JavaScript values is in this file. Values cross as UTF-8 JSON, because one copy
// of a batch costs less than a syscall/js call for each field.

import (
	"syscall/js"
	"unsafe"
)

// messageKind says what a message to the page holds. web/runtime/engine.js has the same numbers.
type messageKind uint32

const (
	replyMessage       messageKind = iota // JSON: the answer to the current call
	eventsMessage                         // JSON: a batch of events and notices
	drawFailureMessage                    // plain text
	bannerMessage                         // plain text: the labels in the middle of the picture
	labelsMessage                         // plain text: the other labels
)

// bytesFromJS copies a Uint8Array.
func bytesFromJS(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

// send hands text to the page, which reads it straight from memory and keeps no reference to it.
func send(kind messageKind, text []byte) {
	receive(kind, unsafe.Pointer(unsafe.SliceData(text)), uint32(len(text)))
}

//go:wasmimport pitlane receive
//go:noescape
func receive(kind messageKind, text unsafe.Pointer, length uint32)
