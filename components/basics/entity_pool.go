package basics

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
)

// EntityPool is a [Pool] whose blueprint is written inside it, so that its own entity stays in play.
type EntityPool struct {
	Pool       string   `default:"entity" help:"What requests call it. Its entities are pool-0, pool-1 and so on."`
	Size       int      `default:"16" range:"0..500000" slider:"0..256" help:"How many entities it has. When all are in use, the oldest is recycled."`
	Tags       []string `help:"The tags of each."`
	Components ecs.JSON `default:"{}" help:"The components of each, written as an entity's are."`
}

var (
	entityPoolSpawn   = ecs.NewEvent[SpawnRequest]("entityPool.spawn", "As pool.spawn.")
	entityPoolRelease = ecs.NewEvent[ecs.EntityEvent]("entityPool.release", "As pool.release.")
	entityPoolReady   = ecs.NewEvent[ecs.PoolEvent]("entityPool.ready", "An EntityPool's entities were made.")
	entityPoolReplies = &poolReplies{
		ecs.NewEvent[AcquiredEvent]("entityPool.acquired", "As pool.acquired, for entityPool.spawn."),
		ecs.NewEvent[SpawnedEvent]("entityPool.spawned", "The reply to entityPool.spawn."),
		ecs.NewEvent[releasedEvent]("entityPool.released", "The reply to entityPool.release."),
		ecs.NewEvent[exhaustedEvent]("entityPool.exhausted", "As pool.exhausted, for entityPool.spawn."),
	}
)

func defineEntityPool(r *engine.Registry) {
	replies := entityPoolReplies
	engine.Define(r, engine.Component[EntityPool]{
		Name:      "EntityPool",
		Help:      "A Pool whose blueprint is written inside it, so that its own entity stays in play. It answers the pool requests too.",
		InnerPool: func(p *EntityPool) (string, int) { return p.Pool, p.Size },
		Listens: []ecs.Listener{
			entityPoolSpawn.Listen(replies.spawn), entityPoolRelease.Listen(replies.release), ecs.PoolReady.Listen(announceEntityPool),
		},
		Emits: []ecs.AnyEvent{entityPoolReady, replies.acquired, replies.spawned, replies.released, replies.exhausted},
	})
}

func announceEntityPool(w *ecs.World, ready ecs.PoolEvent) {
	for e, p := range ecs.Each[EntityPool](w) {
		if p.Pool == ready.Pool || p.Pool == "" && w.ID(e) == ready.Pool {
			entityPoolReady.Emit(w, ready)
			return
		}
	}
}
