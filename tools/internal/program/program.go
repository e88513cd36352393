// Package program supplies the browser program: the wasm, and the loader of the toolchain that compiled it.
package program

import (
	"fmt"
	"io/fs"
)

// Program is a compiled wasm with its loader.
type Program struct {
	Wasm   []byte
	Script []byte // the toolchain's wasm_exec.js
}

// Read loads a program compiled earlier, from the files pitlane.wasm and wasm_exec.js.
func Read(files fs.FS) (Program, error) {
	wasm, err := fs.ReadFile(files, "pitlane.wasm")
	if err != nil {
		return Program{}, err
	}
	script, err := fs.ReadFile(files, "wasm_exec.js")
	if err != nil {
		return Program{}, err
	}
	return Program{Wasm: pack(wasm), Script: script}, nil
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
