package ebiten

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/flat"
)

var labelIndices = []uint32{0, 1, 2, 2, 1, 3}

func (r *Renderer) drawLabels(dst *ebiten.Image, list *render.List, pixelRatio float64) {
	r.labels.Lay(list, dst.Bounds().Dx(), dst.Bounds().Dy(), pixelRatio)
	r.labels.Release(false, freeLine)
	for i, q := range r.labels.Quads {
		v := flat.Vertex{ColorR: q.Color[0], ColorG: q.Color[1], ColorB: q.Color[2], ColorA: q.Color[3], Custom3: q.Outline}
		var text *ebiten.Image
		if line := r.labels.Lines[i]; line == nil {
			v.SrcX, v.SrcY = -q.Width/2, -q.Height/2
			v.Custom0, v.Custom1, v.Custom2, v.Custom3 = q.Width/2, q.Height/2, q.Radius, q.RimWidth+q.Rim
		} else if text, _ = line.Texture.(*ebiten.Image); text == nil {
			text = ebiten.NewImage(line.Width, line.Height)
			text.WritePixels(line.Pixels())
			line.Texture = text
		}
		for corner := range r.quad {
			x, y := float32(corner&1)*q.Width, float32(corner>>1)*q.Height
			c := &r.quad[corner]
			*c = v
			c.DstX, c.DstY, c.SrcX, c.SrcY = q.X+x, q.Y+y, v.SrcX+x, v.SrcY+y
		}
		r.draw(dst, flat.Mesh{Vertices: r.quad[:], Indices: labelIndices}, r.shader(labelProgram, 0), images{text}, ebiten.BlendSourceOver)
	}
}

func freeLine(texture any) { texture.(*ebiten.Image).Deallocate() }
