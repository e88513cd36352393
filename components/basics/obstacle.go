package basics

import (
	"math"

	"github.com/pitlane/pitlane/components/internal/placing"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// Obstacle is a rectangle on the ground, of any height, that stops bullets and sight.
type Obstacle struct {
	HalfWidth     float64   `default:"1" range:"0.." slider:"0..20" unit:"m" help:"How far it reaches from its centre along X."`
	HalfDepth     float64   `default:"1" range:"0.." slider:"0..20" unit:"m" help:"How far it reaches from its centre along Z."`
	Center        []float64 `unit:"m" help:"Its centre, as [x, z]. Without both, it is where the entity is."`
	BlocksSight   bool      `default:"true" help:"Whether it hides what is behind it."`
	BlocksBullets bool      `default:"true" help:"Whether it stops bullets."`
}

func defineObstacle(r *engine.Registry) {
	engine.Define(r, engine.Component[Obstacle]{
		Name: "Obstacle",
		Help: "A barrier of any height, square to the world's axes, that stops bullets and sight. To stop bodies too, add Physics.",
		Guides: func(f *engine.Frame, e ecs.Entity, o *Obstacle) {
			if center, found := o.center(f.World, e); found {
				a, b := geom.Vec3{X: o.HalfWidth, Z: o.HalfDepth}, geom.Vec3{X: o.HalfWidth, Z: -o.HalfDepth}
				f.Guide(center.Add(a), center.Add(b), center.Sub(a), center.Sub(b), center.Add(a))
			}
		},
	})
}

func (o *Obstacle) center(w *ecs.World, e ecs.Entity) (center geom.Vec3, found bool) {
	if len(o.Center) >= 2 {
		return geom.Vec3{X: o.Center[0], Z: o.Center[1]}, true
	}
	return w.Position(e), placing.Tangible(w, e)
}

// BulletBlocked reports whether the straight way between two points meets an [Obstacle] that blocks bullets, and what
// share of the way comes before the first.
func BulletBlocked(w *ecs.World, from, to geom.Vec3) (share float64, blocked bool) {
	return firstObstacle(w, from, to, false)
}

// SightBlocked reports whether an [Obstacle] hides one point from another.
func SightBlocked(w *ecs.World, from, to geom.Vec3) bool {
	_, blocked := firstObstacle(w, from, to, true)
	return blocked
}

func firstObstacle(w *ecs.World, from, to geom.Vec3, sight bool) (share float64, blocked bool) {
	share, way := 1, to.Sub(from)
	for e, o := range ecs.Each[Obstacle](w) {
		center, found := o.center(w, e)
		if !found || sight && !o.BlocksSight || !sight && !o.BlocksBullets {
			continue
		}
		enterX, leaveX := within(from.X-center.X, way.X, o.HalfWidth)
		enterZ, leaveZ := within(from.Z-center.Z, way.Z, o.HalfDepth)
		if enter := max(0, enterX, enterZ); enter <= min(share, leaveX, leaveZ) {
			share, blocked = enter, true
		}
	}
	return share, blocked
}

// within returns the shares of a step between which a coordinate is no further than half from zero.
func within(start, step, half float64) (enter, leave float64) {
	if step != 0 {
		a, b := (-half-start)/step, (half-start)/step
		return min(a, b), max(a, b)
	}
	if math.Abs(start) <= half {
		return 0, 1
	}
	return 1, 0
}
