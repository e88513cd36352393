//go:build dist

package program

import "embed"

// These files are never in the tree: "make dist" lays them over it with -overlay.
//
//go:embed pitlane.wasm pitlane-ebiten.wasm pitlane-model.wasm wasm_exec.js
var distFiles embed.FS

func init() { embedded = distFiles }
