package engine

import (
	"errors"
	"math"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/render"
)

// SetView draws the picture through a free camera, or through the scene's own again for nil. The scene's camera
// goes on following its target, and takes no drags meanwhile. Clipping distances of zero suit the camera's distance.
func (g *Game) SetView(camera *render.Camera) error {
	if camera != nil {
		c := *camera
		distance := finite(c.Eye.Sub(c.Target).Len())
		if distance == 0 {
			return errors.New("a camera's eye and target must be two different points")
		} else if !(c.FOV >= 0 && c.FOV < math.Pi) {
			return errors.New("a camera's fov must be from 0 to π radians")
		}
		if c.Near == 0 && c.Far == 0 {
			c.Near, c.Far = distance/100, max(10_000, 10*distance)
		}
		g.editor.camera = c
	}
	g.editor.free, g.view.stale = camera != nil, true
	return nil
}

// camera brings the draw list up to date, and returns the camera that it is seen through.
func (g *Game) camera() (render.Camera, error) {
	changed, err := g.Draw(g.view.list.Aspect)
	g.view.stale = g.view.stale || changed // the renderer has yet to see it
	camera := g.view.list.Camera
	if camera.FOV == 0 {
		camera.FOV = fallbackFOV
	}
	return camera, err
}

// View describes the picture as JSON, for an editor to lay its gizmos over: {"camera", "aspect", "free", "stopped",
// "outlineRevision", "selection", "bounds"}. A brief one is cheap enough for every frame: it has only the first of
// the selection, and no bounds.
func (g tooling) View(brief bool) ([]byte, error) {
	camera, err := g.camera()
	if err != nil {
		return nil, err
	}
	var out schema.Encoder
	err = g.run("", func() {
		out.Object(func() {
			out.Key("camera").Object(func() {
				writeVector(&out, "eye", camera.Eye)
				writeVector(&out, "target", camera.Target)
				out.Key("fov").Float(camera.FOV)
			})
			out.Key("aspect").Float(g.view.list.Aspect)
			out.Key("free").Bool(g.editor.free)
			out.Key("stopped").Bool(g.stopped)
			out.Key("outlineRevision").Int(g.editor.outline)
			out.Key("selection").Array(func() { g.describeSelection(&out, brief) })
			if !brief {
				bounds, found := g.view.list.Bounds()
				writeBounds(&out, bounds, found)
			}
		})
	})
	return out.Bytes, err
}

func (g *Game) describeSelection(out *schema.Encoder, brief bool) {
	for _, placed := range [...]bool{true, false} { // the first one carries the gizmo
		for _, id := range g.editor.selection {
			entity, e := g.document.Entity(id), g.host.Find(id)
			if entity == nil || !g.host.Active(e) || g.host.Placed(e) != placed {
				continue
			}
			if out.Object(func() { g.describeSelected(out, entity, e) }); brief {
				return
			}
		}
	}
}

func (g *Game) describeSelected(out *schema.Encoder, entity *document.Entity, e ecs.Entity) {
	pose := g.drawnPose(e)
	out.Key("id").Text(entity.ID)
	out.Key("placed").Bool(g.host.Placed(e))
	writeVector(out, "position", pose.Position)
	writeVector(out, "rotation", tidyEuler(pose.Rotation))
	bounds, found := g.boundsOf(e)
	writeBounds(out, bounds, found)
	out.Key("handles").Array(func() {
		for _, d := range g.registry.defined {
			value, has := entity.Component(d.Kind)
			if !has || d.handles == nil {
				continue
			}
			var handles Handles
			g.host.As(d.Name, func() { handles = d.handles(value.Addr().Interface()) })
			out.Object(func() {
				out.Key("component").Text(d.Name)
				out.Key("position").Text(handles.Position)
				out.Key("rotation").Text(handles.Rotation)
				out.Key("size").Texts(handles.Size[:])
				out.Key("props")
				out.Value(d.Type, value)
			})
		}
	})
}

func writeVector(out *schema.Encoder, key string, v geom.Vec3) {
	out.Key(key)
	out.Pointer(&v)
}

func writeBounds(out *schema.Encoder, bounds geom.Box, found bool) {
	if out.Key("bounds"); found {
		out.Pointer(&bounds)
	} else {
		out.Raw("null")
	}
}

func (g *Game) drawnPose(e ecs.Entity) geom.Transform {
	pose := g.host.Transform(e)
	pose.Position = g.view.frame.Position(e)
	return pose
}
