package flat

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/batch"
)

func (f *Frame) project(p geom.Vec3) corner {
	p = p.Sub(f.View.Origin)
	return corner{x: f.camera.x.at(p), y: f.camera.y.at(p), w: f.camera.w.at(p)}
}

func (f *Frame) addSprite(s *render.Sprite) {
	l, c := &f.camera, f.project(s.Position)
	if !(c.w >= l.near && c.w <= l.far) {
		return
	}
	f.Instances++
	m, call := &f.Blended.mesh, f.Blended.call(&Material{Effect: s.Effect})
	m.fan(len(m.Vertices)-call.firstVertex, 4)
	middleX, middleY, radius := c.x/c.w, c.y/c.w, s.Radius*f.gauge.Focal/c.w
	for _, side := range [4][2]float64{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
		x, y := geom.Clamp(middleX+side[0]*radius, 0, l.width), geom.Clamp(middleY+side[1]*radius, 0, l.height)
		*m.add() = Vertex{
			float32(x), float32(y), float32((x - middleX) / radius), float32((middleY - y) / radius),
			float32(s.Color.R), float32(s.Color.G), float32(s.Color.B), float32(1 / c.w),
			float32(s.Params[0]), float32(s.Params[1]), float32(s.Params[2]), float32(s.Params[3]),
		}
	}
}

// lift draws a line this share of its distance nearer, so that one which lies on a surface shows.
const lift = 0.01

func (f *Frame) addLines(segments []batch.Segment, pixelRatio float64) {
	perDash := 1 / f.View.DashPeriod(&f.dash, f.camera.height/pixelRatio)
	for i := range segments {
		s := &segments[i]
		from, to := f.project(batch.Widen(s.From)), f.project(batch.Widen(s.To))
		first, last := f.camera.span(from, to)
		if !(first < last) {
			continue
		}
		f.Instances++
		start, end := between(from, to, first), between(from, to, last)
		x, y := heading(start, end)
		startX, startY, endX, endY := x, y, x, y
		if i > 0 && first == 0 && segments[i-1].To == s.From && segments[i-1].ToAlpha == s.FromAlpha {
			if before := f.project(batch.Widen(segments[i-1].From)); before.w > f.camera.near {
				startX, startY = mitre(x, y, before, start)
			}
		}
		if i+1 < len(segments) && last == 1 && segments[i+1].From == s.To && segments[i+1].FromAlpha == s.ToAlpha {
			if after := f.project(batch.Widen(segments[i+1].To)); after.w > f.camera.near {
				endX, endY = mitre(x, y, end, after)
			}
		}
		f.Lines.fan(len(f.Lines.Vertices), 4)
		width := float64(s.Width) * pixelRatio
		f.addLineEnd(s, start, first, startX, startY, 1, width, perDash)
		f.addLineEnd(s, end, last, endX, endY, -1, width, perDash)
	}
}

// addLineEnd adds two corners across the heading (x, y), at a share of the way along s. side says which comes first.
func (f *Frame) addLineEnd(s *batch.Segment, at corner, share, x, y, side, width, perDash float64) {
	// A line thinner than a pixel is drawn a pixel wide, and fainter. The extra pixel is room for the soft edge.
	half, nearness := 0.5*max(width, 1), (1+lift)/at.w
	alpha := (float64(s.FromAlpha) + share*float64(s.ToAlpha-s.FromAlpha)) * min(width, 1)
	dashes, dashed := (float64(s.FromDash)+share*float64(s.ToDash-s.FromDash))*perDash, float32(0)
	if s.ToDash > 0 {
		dashed = 1
	}
	for _, across := range [2]float64{side * (half + 1), -side * (half + 1)} {
		*f.Lines.add() = Vertex{
			float32(at.x/at.w - y*across), float32(at.y/at.w + x*across), float32(across), float32(half),
			s.Color[0], s.Color[1], s.Color[2], float32(alpha * nearness),
			float32(dashes * nearness), dashed, s.Plain, float32(nearness),
		}
	}
}

// span returns the shares of the way from a to b between which a line is within the lens's planes.
func (l *lens) span(a, b corner) (first, last float64) {
	last = 1
	for _, plane := range l.planes() {
		da, db := plane.at(geom.Vec3{X: a.x, Y: a.y, Z: a.w}), plane.at(geom.Vec3{X: b.x, Y: b.y, Z: b.w})
		switch {
		case da >= 0 && db >= 0:
		case da >= 0:
			last = min(last, da/(da-db))
		case db >= 0:
			first = max(first, da/(da-db))
		default:
			return 0, 0
		}
	}
	return first, last
}

func between(a, b corner, share float64) corner {
	return corner{x: a.x + share*(b.x-a.x), y: a.y + share*(b.y-a.y), w: a.w + share*(b.w-a.w)}
}

// heading returns the direction from a to b on the screen.
func heading(a, b corner) (x, y float64) {
	x, y = b.x/b.w-a.x/a.w, b.y/b.w-a.y/a.w
	if length := math.Sqrt(x*x + y*y); length > 1e-6 {
		return x / length, y / length
	}
	return 1, 0
}

// mitre bends the heading (x, y) to meet a neighbouring segment from a to b.
func mitre(x, y float64, a, b corner) (float64, float64) {
	otherX, otherY := heading(a, b)
	if turn := x*otherX + y*otherY; turn > -0.5 { // a sharper mitre would be a spike
		return (x + otherX) / (1 + turn), (y + otherY) / (1 + turn)
	}
	return x, y
}
