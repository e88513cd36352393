package combat

import (
	"github.com/pitlane/pitlane/engine/ecs"
)

// AmmoEvent is the payload of [WeaponChanged] and [WeaponEmpty].
type AmmoEvent struct {
	EntityID string `ref:"entity" help:"The entity with the mount."`
	Weapon   string `help:"The weapon's name, or empty."`
	Label    string `help:"The weapon's name as a player would read it, or Unarmed."`
	Ammo     int    `help:"The shots that are left."`
}

// FiredEvent is the payload of [WeaponFired].
type FiredEvent struct {
	EntityID string  `ref:"entity" help:"Who fired."`
	Weapon   string  `help:"The weapon's name."`
	Ammo     int     `help:"The shots that are left."`
	X, Y, Z  float64 `unit:"m" help:"Where it fired from."`
}

// HitEvent is the payload of [WeaponHit].
type HitEvent struct {
	EntityID string  `ref:"entity" help:"What was hit. It is empty for an Obstacle."`
	SourceID string  `ref:"entity" help:"Who fired, if still in play."`
	Weapon   string  `help:"The weapon's name."`
	Damage   float64 `help:"The damage that it carries there."`
	X, Y, Z  float64 `unit:"m" help:"Where."`
}

// BlastEvent is the payload of [WeaponExploded].
type BlastEvent struct {
	SourceID string  `ref:"entity" help:"Who fired, if still in play."`
	Radius   float64 `unit:"m" help:"How far the blast reaches."`
	X, Y, Z  float64 `unit:"m" help:"Its centre."`
}

// VictimEvent is the payload of [WeaponSlipped].
type VictimEvent struct {
	EntityID string `ref:"entity" help:"The weapon's victim or target."`
	SourceID string `ref:"entity" help:"Whose weapon it is, if still in play."`
}

// The events of a [WeaponMount].
var (
	WeaponChanged  = ecs.NewEvent[AmmoEvent]("weapon.changed", "A mount's weapon or ammo is new: all that a HUD needs.")
	WeaponFired    = ecs.NewEvent[FiredEvent]("weapon.fired", "A mount fired.")
	WeaponEmpty    = ecs.NewEvent[AmmoEvent]("weapon.empty", "A mount fired its last shot.")
	WeaponHit      = ecs.NewEvent[HitEvent]("weapon.hit", "A round hit something, or a blast reached something with Health.")
	WeaponExploded = ecs.NewEvent[BlastEvent]("weapon.exploded", "A missile blew up.")
	WeaponSlipped  = ecs.NewEvent[VictimEvent]("weapon.slipped", "A car drove onto oil.")
)

type armEvent struct {
	EntityID string `required:"true" ref:"entity" help:"Who gets it."`
	Weapon   string `help:"The weapon's name. Empty takes the weapon away."`
	Ammo     int    `default:"30" range:"0.." help:"The shots that come with it."`
}

var (
	lockLost     = ecs.NewEvent[VictimEvent]("weapon.lockLost", "A missile lost its target, to smoke or to a van.")
	fireRequest  = ecs.NewEvent[ecs.EntityEvent]("weapon.fire", "Fires a mount once, if it is ready.")
	armRequest   = ecs.NewEvent[armEvent]("weapon.arm", "Gives an entity a weapon, and a mount if it has none.")
	clearRequest = ecs.NewEvent[struct{}]("weapon.clear", "Takes away every round, missile, slick and cloud.")
)

// idOf is empty for an entity that has left.
func idOf(w *ecs.World, e ecs.Entity) string {
	if !w.Active(e) {
		return ""
	}
	return w.ID(e)
}
