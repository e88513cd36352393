// Package webgl draws a [render.List] with WebGL2. It has code only on js/wasm.
//
// The page supplies the other half, a Graphics object from web/runtime/gl.js, which owns the canvas and provides
// the program's imports. A program has one such object, and so one Renderer.
//
//	r := webgl.New()
//	list.SetEffectSupport(r.Supports)
//	err := r.Draw(list, width, height, pixelRatio) // in each frame
//
// Programs use package wasm/bridge, which does this.
package webgl
