// Package placing holds what several families ask about an entity's place.
package placing

import (
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// Tangible reports whether e is somewhere that it can touch or be touched: it has a place, and is not inside something else.
func Tangible(w *ecs.World, e ecs.Entity) bool {
	_, stowed := w.StowedIn(e)
	return w.Placed(e) && !stowed
}

// Angles returns a rotation as a prop holds it. One that has not changed keeps its authored angles, which would
// otherwise come back rounded.
func Angles(rotation geom.Quat, authored geom.Vec3) geom.Vec3 {
	if rotation == geom.FromEuler(authored) {
		return authored
	}
	return rotation.Euler()
}
