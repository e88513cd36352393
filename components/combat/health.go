package combat

import (
	"math"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

// Health is what an entity can take before it dies. Dying removes nothing: [Destructible] does that.
type Health struct {
	HP              float64                 `name:"hp" default:"10" range:"0.." slider:"0..100" help:"What it has left. At 0 it is dead."`
	MaxHP           float64                 `name:"maxHp" default:"10" range:"0.." slider:"1..100" help:"The most that healing gives it. If left out, it is hp."`
	InvulnSeconds   float64                 `range:"0.." slider:"0..3" unit:"s" help:"How long nothing hurts it after a hit."`
	RespawnPosition ecs.Optional[geom.Vec3] `unit:"m" slider:"-50..50" help:"If given, death puts it here at once, with full health and at least a second of safety."`
	CrashDamage     float64                 `range:"0.." slider:"0..5" help:"What a collision takes for each m/s that it changes the entity's speed, beyond crashSpeed."`
	CrashSpeed      float64                 `default:"6" range:"0.." slider:"0..30" unit:"m/s" when:"crashDamage!=0" help:"The hardest knock that does no harm."`

	safeSeconds float64 `unit:"s" help:"How much longer nothing hurts it."`
	shownHP     float64 // follows HP down, so that a bar shows what was just lost
	started     bool
}

// DamagedEvent is the payload of [HealthDamaged].
type DamagedEvent struct {
	EntityID string  `ref:"entity" help:"Who was hurt."`
	HP       float64 `name:"hp" help:"What it has left."`
	MaxHP    float64 `name:"maxHp" help:"Its full health."`
	Damage   float64 `help:"The damage that was asked for."`
	SourceID string  `ref:"entity" help:"Who did it, if that is known."`
}

// DiedEvent is the payload of [HealthDied].
type DiedEvent struct {
	EntityID string  `ref:"entity" help:"Who died."`
	SourceID string  `ref:"entity" help:"Who did it, if that is known."`
	X, Y, Z  float64 `unit:"m" help:"Where."`
}

type damageEvent struct {
	EntityID string  `required:"true" ref:"entity" help:"Who to hurt."`
	Damage   float64 `default:"1" help:"How much. Nothing happens unless it is positive."`
	SourceID string  `ref:"entity" help:"Who does it."`
}

type healEvent struct {
	EntityID string  `required:"true" ref:"entity" help:"Who to heal."`
	Amount   float64 `default:"1" help:"How much. Nothing happens unless it is positive."`
}

type healedEvent struct {
	EntityID string  `ref:"entity" help:"Who was healed."`
	HP       float64 `name:"hp" help:"What it has now."`
	MaxHP    float64 `name:"maxHp" help:"Its full health."`
	Amount   float64 `help:"The healing that was asked for."`
}

type respawnedEvent struct {
	EntityID string  `ref:"entity" help:"Who came back."`
	HP       float64 `name:"hp" help:"What it has now."`
	MaxHP    float64 `name:"maxHp" help:"Its full health."`
}

// The events of a hit, in their order.
var (
	HealthDamaged = ecs.NewEvent[DamagedEvent]("health.damaged", "An entity was hurt.")
	HealthDied    = ecs.NewEvent[DiedEvent]("health.died", "An entity's health ran out.")
)

var (
	healthRespawned = ecs.NewEvent[respawnedEvent]("health.respawned", "An entity that died is back at its respawnPosition.")
	healthHealed    = ecs.NewEvent[healedEvent]("health.healed", "An entity was healed.")
	damageRequest   = ecs.NewEvent[damageEvent]("health.damage", "Hurts an entity, unless it is dead, safe after a hit, or inside a van.")
	healRequest     = ecs.NewEvent[healEvent]("health.heal", "Heals an entity, also a dead one, up to its maxHp.")
)

func defineHealth(r *engine.Registry) {
	engine.Define(r, engine.Component[Health]{
		Name:     "Health",
		Help:     "What the entity can take before it dies. Dying removes nothing, unless it is Destructible.",
		Priority: -15, // after the physics step, whose knocks it feels
		Update:   updateHealth,
		Listens: []ecs.Listener{
			damageRequest.Listen(func(w *ecs.World, hit damageEvent) { Damage(w, w.Find(hit.EntityID), w.Find(hit.SourceID), hit.Damage) }),
			healRequest.Listen(func(w *ecs.World, cure healEvent) { Heal(w, w.Find(cure.EntityID), cure.Amount) }),
		},
		Emits: []ecs.AnyEvent{HealthDamaged, HealthDied, healthRespawned, healthHealed},
		Resolve: func(h *Health, given func(string) bool) {
			if given("hp") && !given("maxHp") && (!h.started || h.HP > h.MaxHP) { // a patch in play keeps the limit
				h.MaxHP = h.HP
			}
		},
		Added: func(_ *ecs.World, _ ecs.Entity, h *Health) { h.started = true },
		Actions: []engine.Action{
			{Label: "Hurt", Help: "Take one point.", Event: damageRequest},
			{Label: "Heal", Help: "Give one point.", Event: healRequest},
		},
	})
}

func dead(w *ecs.World, e ecs.Entity) bool {
	h := ecs.Get[Health](w, e)
	return h != nil && h.HP <= 0
}

// Damage takes from the victim's [Health], and reports whether it did. The source may be zero.
func Damage(w *ecs.World, victim, source ecs.Entity, amount float64) bool {
	h := ecs.Get[Health](w, victim)
	if _, stowed := w.StowedIn(victim); h == nil || !(amount > 0) || h.HP <= 0 || h.safeSeconds > 0 || stowed {
		return false
	}
	h.shownHP = max(h.shownHP, h.HP)
	h.HP, h.safeSeconds = max(0, h.HP-amount), h.InvulnSeconds
	hurt, at := DamagedEvent{w.ID(victim), h.HP, h.MaxHP, amount, idOf(w, source)}, w.Position(victim)
	if HealthDamaged.Emit(w, hurt); hurt.HP > 0 {
		return true
	}
	HealthDied.Emit(w, DiedEvent{hurt.EntityID, hurt.SourceID, at.X, at.Y, at.Z})
	if h = ecs.Get[Health](w, victim); h != nil && h.RespawnPosition.Set { // unless a listener removed it
		h.HP, h.safeSeconds = h.MaxHP, max(h.InvulnSeconds, 1)
		w.Teleport(victim, h.RespawnPosition.Value)
		if body := physics.Of(w, victim); body != nil {
			body.Velocity, body.AngularVelocity = geom.Vec3{}, geom.Vec3{}
		}
		healthRespawned.Emit(w, respawnedEvent{hurt.EntityID, h.HP, h.MaxHP})
	}
	return true
}

// Heal adds to e's [Health], up to its limit. It revives the dead.
func Heal(w *ecs.World, e ecs.Entity, amount float64) {
	if h := ecs.Get[Health](w, e); h != nil && amount > 0 && h.HP < h.MaxHP {
		h.HP = min(h.MaxHP, h.HP+amount)
		healthHealed.Emit(w, healedEvent{w.ID(e), h.HP, h.MaxHP, amount})
	}
}

func updateHealth(w *ecs.World) {
	const drain, floor = 0.6 * ecs.Dt, 0.7 // of a full bar in a tick; a landing on ground this level is no crash
	for e, h := range ecs.Each[Health](w) {
		ecs.Countdown(&h.safeSeconds)
		h.shownHP = max(h.HP, h.shownHP-float64(drain*h.MaxHP))
		if h.CrashDamage == 0 {
			continue
		}
		if body := physics.Of(w, e); body != nil && body.Motion == physics.Dynamic {
			if knock := body.Impact(); math.Abs(knock.Normal.Y) < floor {
				Damage(w, e, knock.Other, float64(h.CrashDamage*(min(knock.Speed, knock.Impulse/body.Mass)-h.CrashSpeed)))
			}
		}
	}
}
