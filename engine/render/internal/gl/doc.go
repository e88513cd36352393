// Package gl is the part of WebGL2 that the renderer uses, imported from web/runtime/gl-calls.js. It has functions
// only on js/wasm.
//
// Calls go through go:wasmimport, so they allocate nothing and JavaScript reads arrays straight from Go's memory.
package gl
