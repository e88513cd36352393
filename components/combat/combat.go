// Package combat holds the weapons that a van hands out, and the health that they take away.
//
// What a [WeaponMount] fires is no entity. The world keeps it in lists whose memory is used again, so a scene needs no
// pools for it.
package combat

import (
	"github.com/pitlane/pitlane/components/internal/placing"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// Register defines the package's components.
func Register(r *engine.Registry) {
	engine.DefineResource[battlefield](r, "Battlefield")
	defineMount(r)
	defineBullet(r)
	defineBulletPool(r)
	defineFlash(r)
	defineHealth(r)
	defineHealthBar(r)
	defineDestructible(r)
	defineDebris(r)
}

// battlefield is all that has been fired and is still about.
type battlefield struct {
	shots  []shot
	slicks []slick
	skids  []skid
	clouds []cloud
	bursts []burst

	// firstBullet is the first slot of the pool that a BulletPool made. It dies if the scene's own pool takes the name.
	firstBullet ecs.Optional[ecs.Entity]
}

func fieldOf(w *ecs.World) *battlefield { return ecs.Resource[battlefield](w) }

// Clear takes away every round, missile, slick and cloud, as a new round of a game needs.
func Clear(w *ecs.World) {
	b := fieldOf(w)
	b.shots, b.slicks, b.skids, b.clouds, b.bursts = b.shots[:0], b.slicks[:0], b.skids[:0], b.clouds[:0], b.bursts[:0]
}

// most bounds each list, whatever the tuning.
const most = 512

// keep appends to a list, in place of its oldest item if it is full.
func keep[T any](list []T, item T) []T {
	if len(list) >= most {
		list = list[:copy(list, list[1:])]
	}
	return append(list, item)
}

// side says whose weapon something is.
type side struct {
	owner ecs.Entity
	team  string
}

func (s side) spares(w *ecs.World, e ecs.Entity) bool {
	return e == s.owner || s.team != "" && w.HasTag(e, s.team)
}

// tangible reports whether e is somewhere that it can shoot or be hit, which a car inside a van is not.
func tangible(w *ecs.World, e ecs.Entity) bool {
	return w.Active(e) && placing.Tangible(w, e)
}

var up = geom.Vec3{Y: 1}

func level(v geom.Vec3) geom.Vec3 { return geom.Vec3{X: v.X, Z: v.Z} }

// scatter returns a random point of the cube from −1 to 1.
func scatter(w *ecs.World) geom.Vec3 {
	return geom.Vec3{X: w.Random(), Y: w.Random(), Z: w.Random()}.Scale(2).Sub(geom.Vec3{X: 1, Y: 1, Z: 1})
}
