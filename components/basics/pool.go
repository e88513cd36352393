package basics

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// Pool makes its entity the blueprint of a fixed set of entities, which are handed out and parked again.
type Pool struct {
	Size int    `default:"16" range:"0..500000" slider:"0..256" help:"How many entities it has. When all are in use, the oldest is recycled."`
	Name string `help:"What requests call it. If empty, the entity's id. Its entities are name-0, name-1 and so on."`
}

// SpawnRequest is the payload of [PoolSpawn].
type SpawnRequest struct {
	Pool      string                `required:"true" ref:"pool" help:"The pool's name."`
	X         ecs.Optional[float64] `unit:"m" help:"Where to put the entity. Without x, it starts where the blueprint is."`
	Y         float64               `unit:"m" help:"Counts only with x."`
	Z         float64               `unit:"m" help:"Counts only with x."`
	SpawnerID string                `ref:"entity" help:"Who asked. It is passed on in pool.spawned."`
	Data      ecs.JSON              `name:"*" help:"Any other fields are passed on in pool.acquired."`
}

// AcquiredEvent is the payload of [PoolAcquired].
type AcquiredEvent struct {
	Pool     string   `ref:"pool" help:"The pool's name."`
	EntityID string   `ref:"entity" help:"The entity that is being handed out."`
	Data     ecs.JSON `help:"The request, with any extra fields. From Go, it is the request's Data."`
}

// SpawnedEvent is the payload of [PoolSpawned].
type SpawnedEvent struct {
	Pool      string `ref:"pool" help:"The pool's name."`
	EntityID  string `ref:"entity" help:"The entity that was handed out."`
	SpawnerID string `ref:"entity" help:"Who asked, if the request said."`
}

type releasedEvent struct {
	Pool     string `ref:"pool" help:"The pool's name."`
	EntityID string `ref:"entity" help:"The entity that was parked."`
}

type exhaustedEvent struct {
	Pool string `ref:"pool" help:"The pool's name."`
}

// The events by which components spawn from a pool, and set up what others spawn.
var (
	PoolSpawn    = ecs.NewEvent[SpawnRequest]("pool.spawn", "Hands out an entity, as new. An unknown pool is ignored.")
	PoolAcquired = ecs.NewEvent[AcquiredEvent]("pool.acquired", "A requested entity is reset and placed, but not yet active: the moment to aim it.")
	PoolSpawned  = ecs.NewEvent[SpawnedEvent]("pool.spawned", "The reply to pool.spawn.")
)

var (
	poolRelease   = ecs.NewEvent[ecs.EntityEvent]("pool.release", "Parks an entity in its pool. Any other entity is left alone.")
	poolReleased  = ecs.NewEvent[releasedEvent]("pool.released", "The reply to pool.release.")
	poolExhausted = ecs.NewEvent[exhaustedEvent]("pool.exhausted", "A pool had nothing to hand out, as when its size is 0.")
)

func definePool(r *engine.Registry) {
	replies := &poolReplies{PoolAcquired, PoolSpawned, poolReleased, poolExhausted}
	engine.Define(r, engine.Component[Pool]{
		Name:     "Pool",
		Help:     "Makes the entity a blueprint. Copies of it wait out of play until pool.spawn hands them out, and return when they are removed.",
		Priority: 900,
		Pool:     func(p *Pool) (string, int) { return p.Name, p.Size },
		Listens:  []ecs.Listener{PoolSpawn.Listen(replies.spawn), poolRelease.Listen(replies.release)},
		Emits:    []ecs.AnyEvent{ecs.PoolReady, PoolAcquired, PoolSpawned, poolReleased, poolExhausted},
	})
}

// poolReplies are the events that answer requests. Pool and EntityPool each have their own.
type poolReplies struct {
	acquired  *ecs.Event[AcquiredEvent]
	spawned   *ecs.Event[SpawnedEvent]
	released  *ecs.Event[releasedEvent]
	exhausted *ecs.Event[exhaustedEvent]
}

func (p *poolReplies) spawn(w *ecs.World, request SpawnRequest) {
	if _, _, exists := w.PoolSize(request.Pool); !exists {
		return
	}
	id := ""
	w.Acquire(request.Pool, func(e ecs.Entity) {
		if request.X.Set {
			w.Teleport(e, geom.Vec3{X: request.X.Value, Y: request.Y, Z: request.Z})
		}
		id = w.ID(e)
		p.acquired.Emit(w, AcquiredEvent{request.Pool, id, request.Data})
	})
	if id == "" {
		p.exhausted.Emit(w, exhaustedEvent{request.Pool})
	} else if w.Active(w.Find(id)) { // a listener may have turned it back
		p.spawned.Emit(w, SpawnedEvent{request.Pool, id, request.SpawnerID})
	}
}

func (p *poolReplies) release(w *ecs.World, request ecs.EntityEvent) {
	e := w.Find(request.EntityID)
	if pool, pooled := w.PoolOf(e); pooled && w.Active(e) {
		w.Remove(e)
		p.released.Emit(w, releasedEvent{pool, request.EntityID})
	}
}
