package export

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/args"
)

// What the game's reader takes, with room for rounding.
const (
	farthest = 0.99e12 // metres from the origin
	largest  = 1e30    // of a part of a transform
)

// checkReach refuses a model that the game would. It goes by the most that each node can move or stretch anything.
func (b *builder) checkReach() error {
	type reach struct{ offset, stretch float64 }
	most := func(v geom.Vec3) float64 { return max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)) }
	pivots := map[int]float64{}
	for _, object := range b.Objects {
		if object.Wheel != nil {
			pivots[b.objectNodes[object.Name]] = object.Wheel.Pivot.Len()
		}
	}
	reaches := make([]reach, len(b.asset.Nodes))
	for i, node := range b.asset.Nodes {
		parent, pose, radius := reach{0, 1}, node.Transform, max(1, pivots[i])
		if node.Parent >= 0 {
			parent = reaches[node.Parent]
		}
		reaches[i] = reach{parent.offset + float64(parent.stretch*pose.Position.Len()), parent.stretch * most(pose.Scale)}
		if node.Mesh != nil {
			for _, primitive := range node.Mesh.Primitives {
				for _, p := range primitive.Positions {
					radius = max(radius, geom.Vec3{X: float64(p[0]), Y: float64(p[1]), Z: float64(p[2])}.Len())
				}
			}
		}
		if !(reaches[i].offset+float64(reaches[i].stretch*radius) <= farthest && max(most(pose.Position), most(pose.Scale), pivots[i]) <= largest) {
			return args.Errorf(args.Invalid, "", "%q reaches farther than a game can draw, which is about 1e12 m from the origin", node.Name)
		}
	}
	return nil
}
