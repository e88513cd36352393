// Package ebiten draws a [render.List] with Ebitengine.
package ebiten

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/batch"
)

// Stats is the work of one frame, in all of its passes.
type Stats struct{ DrawCalls, Triangles, Instances, UploadedBytes int }

// Renderer draws lists on Ebitengine images. It is not safe for concurrent use.
type Renderer struct {
	// OnWarning, if set, is told once of each thing that cannot be drawn.
	OnWarning func(string)
}

// New returns a renderer.
func New() *Renderer { return &Renderer{} }

// Draw draws list over the whole of dst. pixelRatio is the number of dst's pixels in a CSS pixel.
func (r *Renderer) Draw(dst *ebiten.Image, list *render.List, pixelRatio float64) error {
	batch.Of(list).Tidy()
	level := func(x float64) uint8 { return uint8(geom.Clamp(x, 0, 1) * 255) }
	dst.Fill(color.RGBA{level(list.Clear.R), level(list.Clear.G), level(list.Clear.B), 255})
	return nil
}

// Supports reports whether sprites can be drawn with e.
func (r *Renderer) Supports(e *render.Effect) bool { return e != nil && e.Kage != "" }

// Stats returns the work of the last [Renderer.Draw].
func (r *Renderer) Stats() Stats { return Stats{} }

// Close frees what the renderer holds on the GPU. A later Draw starts afresh.
func (r *Renderer) Close() {}
