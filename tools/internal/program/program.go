// Package program supplies the browser program: the wasm, and the loader of the toolchain that compiled it.
package program

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/pitlane/pitlane/tools/internal/shrink"
)

// AuthoringFile is the name of the second wasm, which a page fetches when it first calls game.model.
const AuthoringFile = "pitlane-model.wasm"

// Program is a compiled wasm with its loader.
type Program struct {
	Wasm      []byte
	Script    []byte // the toolchain's wasm_exec.js
	Authoring []byte // from the same toolchain, or nil; [Supply.Authoring] gives it
	Ebiten    []byte // likewise, from [Supply.Ebiten]
}

// Read loads a program compiled earlier, from the files pitlane.wasm, wasm_exec.js and, if it is there, [AuthoringFile].
func Read(files fs.FS) (Program, error) {
	wasm, err := fs.ReadFile(files, "pitlane.wasm")
	if err != nil {
		return Program{}, err
	}
	script, err := fs.ReadFile(files, "wasm_exec.js")
	if err != nil {
		return Program{}, err
	}
	built := Program{Wasm: shrink.Release(wasm), Script: script}
	if authoring, err := fs.ReadFile(files, AuthoringFile); err == nil {
		built.Authoring = shrink.Release(authoring)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return Program{}, err
	}
	return built, nil
}

// The script installs Go, fs, process and path on globalThis, and reads some names bare. Both go to
// the caller's object, so the page gains no globals. fs exists only once the script has run.
const loaderModule = `export default function (globalThis) {
const { crypto, performance, TextEncoder, TextDecoder } = globalThis;
%s
const { fs, process, path } = globalThis;
return globalThis.Go;
}
`

// Loader is the script as an ES module, which is how pages get it.
func (p Program) Loader() []byte {
	return fmt.Appendf(nil, loaderModule, p.Script)
}
