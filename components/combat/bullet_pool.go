package combat

import (
	"github.com/pitlane/pitlane/components/mesh"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// BulletPool makes a pool of glowing [Bullet] entities, and fires them on request.
type BulletPool struct {
	PoolSize       int        `default:"50" range:"0..100000" slider:"0..256" help:"How many bullets it has. When all are in flight, the oldest is recycled."`
	BulletDiameter float64    `default:"0.3" range:"0.." slider:"0.05..2" unit:"m" help:"How large they look."`
	Color          geom.Color `default:"[1,1,0]" help:"The colour that they glow."`
	ArenaHalfWidth float64    `range:"0.." slider:"0..100" unit:"m" help:"They end this far from the origin along X. 0 is no limit."`
	ArenaHalfDepth float64    `range:"0.." slider:"0..100" unit:"m" help:"They end this far from the origin along Z. 0 is no limit."`
}

const bulletPoolName, firstBulletID = "bullet", "bullet-0"

type bulletRequest struct {
	X, Y, Z  float64                  `unit:"m" help:"Where it starts."`
	DX       float64                  `name:"dx" range:"-10000..10000" help:"Its direction along X."`
	DZ       float64                  `name:"dz" range:"-10000..10000" help:"Its direction along Z."`
	Speed    float64                  `default:"18" range:"-100000..100000" unit:"m/s" help:"As on Bullet."`
	Lifetime float64                  `default:"1.2" unit:"s" help:"As on Bullet."`
	Radius   float64                  `default:"0.3" range:"0.." unit:"m" help:"As on Bullet."`
	Damage   float64                  `default:"1" help:"As on Bullet."`
	Color    ecs.Optional[geom.Color] `help:"In place of the pool's colour."`
}

type bulletPoolEvent struct {
	Size int `help:"How many bullets it has."`
}

var (
	bulletPoolFire  = ecs.NewEvent[bulletRequest]("bulletPool.fire", "Fires a bullet from the BulletPool.")
	bulletPoolReady = ecs.NewEvent[bulletPoolEvent]("bulletPool.ready", "A BulletPool's bullets were made.")
)

func defineBulletPool(r *engine.Registry) {
	engine.Define(r, engine.Component[BulletPool]{
		Name:    "BulletPool",
		Help:    "A pool called bullet, of glowing spheres that bulletPool.fire shoots. The first in the scene is the one in use. If the scene has its own pool of that name, it shoots those.",
		Listens: []ecs.Listener{bulletPoolFire.Listen(fireBullet)},
		Emits:   []ecs.AnyEvent{bulletPoolReady},
		Added:   func(w *ecs.World, _ ecs.Entity, _ *BulletPool) { fitBulletPool(w) },
		Update:  fitBulletPool,
	})
}

func firstBulletPool(w *ecs.World) *BulletPool {
	for _, p := range ecs.Each[BulletPool](w) {
		return p
	}
	return nil
}

// fitBulletPool makes, resizes or destroys the pool. One of that name that the scene declares is left alone.
func fitBulletPool(w *ecs.World) {
	p, field := firstBulletPool(w), fieldOf(w)
	if p == nil && !field.firstBullet.Set {
		return
	}
	size, _, exists := w.PoolSize(bulletPoolName)
	owned := field.firstBullet.Set && w.Find(firstBulletID) == field.firstBullet.Value
	if exists && (!owned || p != nil && p.PoolSize == size) {
		return
	}
	w.RemovePool(bulletPoolName)
	if field.firstBullet = (ecs.Optional[ecs.Entity]{}); p == nil {
		return
	}
	ball := ecs.Defaults[mesh.MeshPrimitive]()
	ball.Primitive, ball.Segments, ball.Material.DiffuseColor, ball.Material.SpecularColor = "sphere", 8, geom.Color{}, geom.Color{}
	blueprint := ecs.Prefab{Tags: []string{bulletPoolName}, Components: []any{ball, ecs.Defaults[Bullet]()}}
	if w.AddPool(bulletPoolName, p.PoolSize, blueprint) == nil {
		field.firstBullet = ecs.Some(w.Find(firstBulletID))
		bulletPoolReady.Emit(w, bulletPoolEvent{p.PoolSize})
	}
}

func fireBullet(w *ecs.World, order bulletRequest) {
	p := firstBulletPool(w)
	if p == nil {
		return
	}
	w.Acquire(bulletPoolName, func(e ecs.Entity) {
		w.Teleport(e, geom.Vec3{X: order.X, Y: order.Y, Z: order.Z})
		if ball := ecs.Get[mesh.MeshPrimitive](w, e); ball != nil {
			ball.Diameter, ball.Material.EmissiveColor = p.BulletDiameter, order.Color.Or(p.Color)
		}
		if b := ecs.Get[Bullet](w, e); b != nil {
			b.Direction, b.Speed, b.Lifetime = geom.Vec3{X: order.DX, Z: order.DZ}, order.Speed, order.Lifetime
			b.Radius, b.Damage, b.ArenaHalfWidth, b.ArenaHalfDepth = order.Radius, order.Damage, p.ArenaHalfWidth, p.ArenaHalfDepth
		}
	})
}
