package basics_test

import (
	"testing"

	"github.com/pitlane/pitlane/components/basics"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
)

func TestObstaclesBlockOnlyWhatTheySay(t *testing.T) {
	w := scenetest.Play(t, `{
		"Fence": {"components": {"MeshPrimitive": {"position": [8, 0, 0]}, "Obstacle": {"blocksSight": false}}},
		"Glass": {"components": {"Obstacle": {"center": [4, 0], "halfDepth": 0.5, "blocksSight": false}}},
		"Hedge": {"components": {"Obstacle": {"center": [0, 5], "blocksBullets": false}}},
		"Nowhere": {"components": {"Obstacle": {}}}}`).World()
	for _, c := range []struct {
		from, to geom.Vec3
		share    float64
		hidden   bool
	}{
		{geom.Vec3{}, geom.Vec3{X: 10}, 0.3, false},
		{geom.Vec3{Y: 9, Z: 0.8}, geom.Vec3{X: 10, Y: 9, Z: 0.8}, 0.7, false},
		{geom.Vec3{X: 8}, geom.Vec3{X: 8}, 0, false},
		{geom.Vec3{}, geom.Vec3{X: 2.9}, 1, false},
		{geom.Vec3{}, geom.Vec3{X: 10, Z: 2}, 1, false},
		{geom.Vec3{}, geom.Vec3{Z: 10}, 1, true},
	} {
		share, blocked := basics.BulletBlocked(w, c.from, c.to)
		if hidden := basics.SightBlocked(w, c.from, c.to); share != c.share || blocked != (c.share < 1) || hidden != c.hidden {
			t.Errorf("%v: share %v, blocked %v, hidden %v", c, share, blocked, hidden)
		}
	}
}
