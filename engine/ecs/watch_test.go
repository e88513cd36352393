package ecs_test

import (
	"testing"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/hosting"
)

func TestRevisionCountsOnlyWhatIsWatched(t *testing.T) {
	w := hosting.NewHost(&hosting.Catalog{}, nil).World
	for name, c := range map[string]struct {
		change func(ecs.Entity)
		isMove bool
	}{
		"move":    {func(e ecs.Entity) { w.Move(e, geom.Vec3{X: 1}) }, true},
		"scale":   {func(e ecs.Entity) { w.SetScale(e, geom.Vec3{X: 1}) }, false},
		"restyle": {w.Restyle, false},
		"remove":  {w.Remove, false},
	} {
		for level, want := range []bool{false, !c.isMove, true} { // not watched, watched, watched with its moves
			e, _ := w.Spawn("", ecs.Prefab{})
			if level > 0 {
				w.Watch(e, level == 2)
			}
			before := w.Revision()
			if c.change(e); (w.Revision() != before) != want {
				t.Errorf("%s at level %d: a new revision is %v", name, level, !want)
			}
		}
	}
}
