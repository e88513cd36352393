package ecs

// EntityEvent is the payload of an event about one entity.
type EntityEvent struct {
	EntityID string `ref:"entity" help:"The entity."`
}

// TagEvent is the payload of [TagAdded] and [TagRemoved].
type TagEvent struct {
	EntityID string `ref:"entity" help:"The entity."`
	Tag      string `ref:"tag" help:"The tag."`
}

// PoolEvent is the payload of [PoolReady].
type PoolEvent struct {
	Pool string `ref:"pool" help:"The pool's name."`
	Size int    `help:"How many entities it has."`
}

// The events that a world emits by itself.
var (
	EntityCreated     = NewEvent[EntityEvent]("world.entity.created", "An entity was spawned after the scene had loaded.")
	EntityDestroyed   = NewEvent[EntityEvent]("entity.destroyed", "An entity is gone for good.")
	EntityRemoved     = NewEvent[EntityEvent]("world.entity.removed", "Follows entity.destroyed.")
	EntityActivated   = NewEvent[EntityEvent]("entity.activated", "A pool handed an entity out.")
	EntityDeactivated = NewEvent[EntityEvent]("entity.deactivated", "An entity was parked in its pool.")
	TagAdded          = NewEvent[TagEvent]("entity.tag.added", "An entity gained a tag.")
	TagRemoved        = NewEvent[TagEvent]("entity.tag.removed", "An entity lost a tag.")
	PoolReady         = NewEvent[PoolEvent]("pool.ready", "A pool was made.")
)
