package flat

import (
	"github.com/pitlane/pitlane/engine/render/internal/batch"
	"github.com/pitlane/pitlane/engine/render/internal/view"
)

// drawCut adds what is left of the triangle that starts at index i, once the lens has cut it.
func (p *placer) drawCut(s *solid, i int, b *batch.Batch, look *batch.Look, to *target) {
	var depths [3]float64
	for k := range depths {
		at := batch.Widen(s.points[s.corners[i+k]])
		depths[k] = p.w.at(at)
		p.polygon[k] = corner{x: p.x.at(at), y: p.y.at(at), w: depths[k]}
		if to.lens.parallel {
			p.polygon[k].w = 1
		}
	}
	u, v, w := &p.polygon[0], &p.polygon[1], &p.polygon[2]
	v.second, w.third = 1, 1
	// This has the sign of the area on the screen, also with corners behind the eye.
	area := u.x*(v.y*w.w-v.w*w.y) - u.y*(v.x*w.w-v.w*w.x) + u.w*(v.x*w.y-v.y*w.x)
	back, twoSided := area > 0 != b.Mirrored, view.TwoSided(&b.Key)
	if !(area > 0 || area < 0) || back && !twoSided {
		return
	}
	n := to.lens.cut(&p.polygon, &p.spare)
	if n < 3 {
		return
	}

	var whole [3]Vertex
	if to.bare != nil {
		to.bare.fan(len(to.bare.Vertices), n)
	}
	if to.pass != nil {
		if p.call == nil {
			p.join(s, look, to, twoSided)
		}
		for k := range whole {
			p.shade(&whole[k], s, s.Indices[i+k], 1, back)
		}
		to.pass.mesh.fan(len(to.pass.mesh.Vertices)-p.call.firstVertex, n)
	}
	for _, c := range p.polygon[:n] {
		per := 1 / c.w
		vertex := mixed(&whole, (1-c.second-c.third)*per, c.second*per, c.third*per)
		vertex.DstX, vertex.DstY, vertex.Custom3 = float32(c.x*per), float32(c.y*per), float32(per)
		if to.lens.parallel {
			vertex.Custom3 = float32(depths[0] + c.second*(depths[1]-depths[0]) + c.third*(depths[2]-depths[0]))
		}
		if !to.VertexAlpha {
			vertex.ColorA = p.look
		}
		if to.bare != nil {
			*to.bare.add() = vertex
		}
		if to.pass != nil {
			*to.pass.mesh.add() = vertex
		}
	}
}

// mixed returns a weighted sum of what [placer.shade] sets.
func mixed(of *[3]Vertex, first, second, third float64) Vertex {
	mix := func(a, b, c float32) float32 { return float32(float64(a)*first + float64(b)*second + float64(c)*third) }
	a, b, c := &of[0], &of[1], &of[2]
	return Vertex{
		SrcX: mix(a.SrcX, b.SrcX, c.SrcX), SrcY: mix(a.SrcY, b.SrcY, c.SrcY),
		ColorR: mix(a.ColorR, b.ColorR, c.ColorR), ColorG: mix(a.ColorG, b.ColorG, c.ColorG),
		ColorB: mix(a.ColorB, b.ColorB, c.ColorB), ColorA: mix(a.ColorA, b.ColorA, c.ColorA),
		Custom0: mix(a.Custom0, b.Custom0, c.Custom0), Custom1: mix(a.Custom1, b.Custom1, c.Custom1),
		Custom2: mix(a.Custom2, b.Custom2, c.Custom2),
	}
}
