package gravity

import (
	"slices"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// AimLine returns the legs that are drawn for an entity's TrajectoryPreview.
func AimLine(w *ecs.World, id string) (legs [][]geom.Vec3) {
	e := w.Find(id)
	path, start := ecs.Get[TrajectoryPreview](w, e).forecast(w, e), 0
	for _, end := range path.legEnds {
		legs, start = append(legs, slices.Clone(path.points[start:end])), end
	}
	return legs
}

// Trail returns the points that are drawn for an entity's MotionTrail.
func Trail(w *ecs.World, id string) []geom.Vec3 {
	e := w.Find(id)
	return slices.Clone(ecs.Get[MotionTrail](w, e).line(w, e))
}
