package gravity

import (
	"math"
	"slices"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// MotionTrail draws a fading line along the way that its entity came.
type MotionTrail struct {
	Seconds       float64    `default:"1.5" range:"0..60" slider:"0.1..10" unit:"s" help:"How far back in time it reaches."`
	Color         geom.Color `default:"[1,0.8,0.5]" help:"Its colour."`
	Width         float64    `default:"2.5" range:"0..64" slider:"0.5..12" unit:"px" help:"Its width on the screen."`
	Alpha         float64    `default:"0.9" range:"0..1" slider:"0..1" help:"Its opacity at the entity. It fades to nothing behind."`
	BreakDistance float64    `default:"5" range:"0.." slider:"0.5..50" unit:"m" help:"A longer move in one tick is taken for a teleport, and starts the trail afresh."`

	// One for each tick, oldest first. Up to twice the length is kept, so that old ones can be dropped in bulk.
	points []geom.Vec3
}

func defineMotionTrail(r *engine.Registry) {
	engine.Define(r, engine.Component[MotionTrail]{
		Name:     "MotionTrail",
		Help:     "A fading line behind anything that moves. It starts afresh on the far side of a wormhole.",
		Requires: []string{engine.Place},
		Priority: -100, // after everything that moves an entity
		Update:   extendTrails,
		Listens:  []ecs.Listener{BodyJumped.Listen(restartTrail)},
		Draw:     drawTrails,
	})
}

// length is the number of points that span Seconds.
func (t *MotionTrail) length() int {
	return int(math.Round(geom.Clamp(t.Seconds, 0, 60)*ecs.TicksPerSecond)) + 1
}

func (t *MotionTrail) recent() []geom.Vec3 { return t.points[max(0, len(t.points)-t.length()):] }

func (t *MotionTrail) reaches(position geom.Vec3) bool {
	return len(t.points) > 0 && inside(position, t.points[len(t.points)-1], t.BreakDistance)
}

func extendTrails(w *ecs.World) {
	for e, t := range ecs.Each[MotionTrail](w) {
		position, room, shown := w.Position(e), 2*t.length(), w.Placed(e) && w.Visible(e)
		if !shown || !t.reaches(position) {
			t.points = t.points[:0]
		} else if len(t.points) >= room {
			t.points = append(t.points[:0], t.recent()...)
		}
		if shown {
			t.points = append(slices.Grow(t.points, room-len(t.points)), position)
		}
	}
}

func restartTrail(w *ecs.World, jump JumpedEvent) {
	if t := ecs.Get[MotionTrail](w, w.Find(jump.BodyID)); t != nil {
		t.points = append(t.points[:0], geom.Vec3{X: jump.X, Y: jump.Y, Z: jump.Z})
	}
}

type trailLine []geom.Vec3

func drawTrails(f *engine.Frame) {
	for e, t := range ecs.Each[MotionTrail](f.World) {
		if line := t.line(f.World, e); len(line) > 1 {
			line[len(line)-1] = f.Position(e) // which is not yet as far as the last tick
			f.List.Line(line, render.LineStyle{Color: t.Color, Width: t.Width, EndAlpha: t.Alpha})
		}
	}
}

// line returns a copy of the points to draw, which is good until the next call.
func (t *MotionTrail) line(w *ecs.World, e ecs.Entity) []geom.Vec3 {
	if !w.Visible(e) || !t.reaches(w.Position(e)) { // an edit can move or hide it between ticks
		return nil
	}
	line := ecs.Scratch[trailLine](w)
	*line = append((*line)[:0], t.recent()...)
	return *line
}
