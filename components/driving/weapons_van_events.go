package driving

import "github.com/pitlane/pitlane/engine/ecs"

// CapturedEvent is the payload of [VanCaptured].
type CapturedEvent struct {
	EntityID    string `ref:"entity" help:"The car."`
	VanEntityID string `ref:"entity" help:"The van."`
}

// ReleasedEvent is the payload of [VanReleased].
type ReleasedEvent struct {
	EntityID    string  `ref:"entity" help:"The car."`
	VanEntityID string  `ref:"entity" help:"The van."`
	X           float64 `unit:"m" help:"Where the car was put down, along X."`
	Z           float64 `unit:"m" help:"Where the car was put down, along Z."`
}

// ArmedEvent is the payload of [VanArmed].
type ArmedEvent struct {
	EntityID    string `ref:"entity" help:"The car."`
	VanEntityID string `ref:"entity" help:"The van."`
	Weapon      string `help:"A name from the stock, or empty if the van carries nothing."`
	Ammo        int    `help:"The rounds that come with it."`
}

// RestockEvent is the payload of [VanRestock].
type RestockEvent struct {
	EntityID string                 `ref:"entity" help:"The van. Leave it out for every van."`
	Weapons  ecs.Optional[[]string] `help:"A new stock. Leave it out to keep the old one."`
	Uses     ecs.Optional[int]      `range:"0.." help:"A new allowance, where 0 is unlimited. Leave it out for the van's uses prop."`
}

// The events of a [WeaponsVan]. A swap ends with released, armed and, if it was the last, spent.
var (
	VanCaptured = ecs.NewEvent[CapturedEvent]("weaponsVan.captured", "A car went into a van.")
	VanReleased = ecs.NewEvent[ReleasedEvent]("weaponsVan.released", "A car came out of a van.")
	VanArmed    = ecs.NewEvent[ArmedEvent]("weaponsVan.armed", "A van gave a car a weapon.")
	VanSpent    = ecs.NewEvent[ecs.EntityEvent]("weaponsVan.spent", "A van made its last swap. The entity is the van.")
	VanRestock  = ecs.NewEvent[RestockEvent]("weaponsVan.restock", "Refills a van on the next tick, and starts its stock from the top.")
)
