package engine

import (
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// Past these counts a selection would be a tangle, and slow.
const mostOutlined, mostGuided, mostFacesOutlined = 500, 50, 60_000

var outlineStyle = render.LineStyle{Color: geom.Color{R: 1, G: 0.51, B: 0.2}, Width: 2.5, StartAlpha: 1, EndAlpha: 1}

// addEditorView puts in the free camera, and the selection's outlines and guides.
func (g *Game) addEditorView(f *Frame) error {
	if g.editor.free {
		f.List.Camera = g.editor.camera
	}
	if len(g.editor.selection) == 0 {
		return nil
	}
	err := g.run("", func() {
		marked := 0
		g.editor.facesLeft = mostFacesOutlined
		for _, id := range g.editor.selection {
			if marked >= mostOutlined {
				return
			}
			if entity := g.document.Entity(id); entity != nil {
				if pool, owner := g.owns(entity); owner {
					marked = g.markPool(f, pool, marked)
					continue
				}
			}
			marked = g.mark(f, g.host.Find(id), marked)
		}
	})
	if err != nil {
		g.editor.selection = nil // or a faulty guide would fail in every frame
	}
	return err
}

func (g *Game) markPool(f *Frame, pool string, marked int) int {
	for e := range g.host.Live(pool) {
		marked = g.mark(f, e, marked)
	}
	return marked
}

// mark draws one entity as selected, and returns how many have been.
func (g *Game) mark(f *Frame, e ecs.Entity, marked int) int {
	if !g.host.Active(e) || marked >= mostOutlined {
		return marked
	}
	g.eachPart(e, func(at placed) {
		if s := g.editor.surfaceOf(at.part); at.part.Mesh == nil {
			s.outline(f.List, at)
		} else if g.editor.facesLeft -= s.faceCount(); g.editor.facesLeft >= 0 {
			s.outline(f.List, at)
		} else {
			outlineBox(f.List, at, s.bounds)
		}
	})
	if marked < mostGuided {
		for _, d := range g.registry.defined {
			if value := g.host.Component(e, d.Name); value != nil && d.guides != nil {
				g.host.As(d.Name, func() { d.guides(f, e, value) })
			}
		}
	}
	return marked + 1
}

// outline draws the edges where the surface ends or turns away from the camera.
func (s *surface) outline(list *render.List, at placed) {
	if s.faces == nil {
		s.findEdges()
	}
	eye, style := at.toUnit(list.Camera.Eye), outlineStyle
	if at.part.Mesh != nil {
		style.Width = 1 // a model has so many edges that bold ones would cover it
	}
	for _, edge := range s.edges {
		if edge.other != noFace && s.faces[edge.face].faces(eye) == s.faces[edge.other].faces(eye) {
			continue
		}
		showThrough(list, []geom.Vec3{at.toWorld(edge.from), at.toWorld(edge.to)}, style)
	}
}

func outlineBox(list *render.List, at placed, box geom.Box) {
	for corner := range 8 {
		for axis := range 3 {
			if other := corner | 1<<axis; other != corner {
				showThrough(list, []geom.Vec3{at.toWorld(cornerOf(box, corner)), at.toWorld(cornerOf(box, other))}, outlineStyle)
			}
		}
	}
}

// showThrough draws a line that stays clear of a surface that it lies on, and shows faintly where it is hidden.
// It changes the points.
func showThrough(list *render.List, points []geom.Vec3, style render.LineStyle) {
	const clearOfSurface, clearOfEverything, faint = 0.995, 0.05, 0.3
	draw := func(share float64, style render.LineStyle) {
		for i := range points {
			points[i] = nearer(&list.Camera, points[i], share)
		}
		style.Plain = true
		list.Line(points, style)
	}
	draw(clearOfSurface, style)
	draw(clearOfEverything, render.LineStyle{Color: style.Color, Width: 1, StartAlpha: faint, EndAlpha: faint})
}

// nearer slides a point along its line of sight to a share of its distance, so that it keeps its place in the
// picture and comes out in front of things. It stops short of the near plane.
func nearer(camera *render.Camera, point geom.Vec3, share float64) geom.Vec3 {
	const defaultNear = 0.1
	sight := point.Sub(camera.Eye)
	depth, least := sight.Dot(camera.Target.Sub(camera.Eye).Normalize()), 2*max(camera.Near, defaultNear)
	if depth <= least {
		return point
	}
	return camera.Eye.AddScaled(sight, max(share, least/depth))
}
