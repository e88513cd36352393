package combat

import (
	"math"

	"github.com/pitlane/pitlane/components/driving"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// WeaponMount carries one weapon at a time, and fires it along its entity's heading.
type WeaponMount struct {
	Weapon     string `help:"What it carries: machinegun, missiles, oilSlick or smokeScreen. Any other name is kept and does not fire."`
	Ammo       int    `default:"30" range:"0.." slider:"0..200" when:"unlimited=false" help:"The shots that are left."`
	Unlimited  bool   `help:"Whether it fires without using ammo."`
	Controlled bool   `default:"true" help:"Whether the player fires it. The player never fires from a car that is not controlled."`
	Key        string `default:"Space" when:"controlled=true" keyCode:"true" help:"The code of the key that fires it. So does a gamepad's bottom face button."`
	TargetTag  string `ref:"tag" help:"What aim assist and missiles look for. If empty, anything with Health."`
	TeamTag    string `ref:"tag" help:"Its shots pass through entities with this tag, and its blasts and oil spare them. They always spare the entity itself."`
	Visible    bool   `default:"true" help:"Whether the weapon is drawn on the entity's flanks."`

	Machinegun  Machinegun  `help:"Fires rounds ahead."`
	Missiles    Missiles    `help:"Home on a target ahead, and explode."`
	OilSlick    OilSlick    `help:"Drops oil behind."`
	SmokeScreen SmokeScreen `help:"Leaves smoke behind."`

	reloading float64    `unit:"s" help:"The time until it can fire again."`
	target    ecs.Entity `help:"What a missile would home on now."`
	firedAt   int        // the tick of the last shot
	flank     int        // which side flashes: 0 or 1
	announced bool
}

type weaponKind int

const (
	kindGun weaponKind = iota
	kindMissiles
	kindOil
	kindSmoke
	kindUnknown
)

// weapons is indexed by kind. Each has an event of its own, so that a Sound can tell them apart.
var weapons = [...]struct {
	name, label string
	fired       *ecs.Event[FiredEvent]
}{
	{"machinegun", "Machine gun", ecs.NewEvent[FiredEvent]("weapon.fired.machinegun", "Follows weapon.fired for a round.")},
	{"missiles", "Missiles", ecs.NewEvent[FiredEvent]("weapon.fired.missiles", "Follows weapon.fired for a missile.")},
	{"oilSlick", "Oil slick", ecs.NewEvent[FiredEvent]("weapon.fired.oilSlick", "Follows weapon.fired for oil.")},
	{"smokeScreen", "Smoke screen", ecs.NewEvent[FiredEvent]("weapon.fired.smokeScreen", "Follows weapon.fired for smoke.")},
}

func kindOf(name string) (kind weaponKind) {
	for kind < kindUnknown && weapons[kind].name != name {
		kind++
	}
	return kind
}

func defineMount(r *engine.Registry) {
	emits := []ecs.AnyEvent{WeaponChanged, WeaponFired, WeaponEmpty, WeaponHit, WeaponExploded, WeaponSlipped, lockLost}
	for _, weapon := range weapons {
		emits = append(emits, weapon.fired)
	}
	engine.Define(r, engine.Component[WeaponMount]{
		Name:     "WeaponMount",
		Help:     "Carries the weapon that a van hands out, and fires it on Space. A car that has none gets one with its first weapon.",
		Requires: []string{engine.Place},
		Priority: -20, // after the physics step and the vans, so that all is where it will be drawn
		Update:   updateWeapons,
		Listens: []ecs.Listener{
			driving.VanArmed.Listen(takeFromVan),
			armRequest.Listen(func(w *ecs.World, order armEvent) { Arm(w, w.Find(order.EntityID), order.Weapon, order.Ammo) }),
			fireRequest.Listen(func(w *ecs.World, order ecs.EntityEvent) { Fire(w, w.Find(order.EntityID)) }),
			clearRequest.Listen(func(w *ecs.World, _ struct{}) { Clear(w) }),
		},
		Emits: emits,
		Changed: func(_ *ecs.World, _ ecs.Entity, m *WeaponMount, wrote func(string) bool) {
			m.announced = m.announced && !wrote("weapon") && !wrote("ammo")
		},
		Draw:    drawWeapons,
		Guides:  guideMount,
		Actions: []engine.Action{{Label: "Fire", Help: "Fire once.", Event: fireRequest}},
	})
}

const mostAmmo = 1e9

func takeFromVan(w *ecs.World, armed driving.ArmedEvent) {
	car, ammo := w.Find(armed.EntityID), armed.Ammo
	if m := ecs.Get[WeaponMount](w, car); m != nil {
		scales := [...]float64{m.Machinegun.AmmoScale, m.Missiles.AmmoScale, m.OilSlick.AmmoScale, m.SmokeScreen.AmmoScale, 1}
		ammo = int(geom.Clamp(math.Round(float64(ammo)*scales[kindOf(armed.Weapon)]), 0, mostAmmo))
	} else if kindOf(armed.Weapon) == kindUnknown {
		return // it is for some other component
	}
	Arm(w, car, armed.Weapon, ammo)
}

// Arm replaces e's weapon and ammo, and gives it a default [WeaponMount] if it has none.
func Arm(w *ecs.World, e ecs.Entity, weapon string, ammo int) {
	if w.Active(e) && !ecs.Has[WeaponMount](w, e) {
		ecs.Add(w, e, ecs.Defaults[WeaponMount]())
	}
	if m := ecs.Get[WeaponMount](w, e); m != nil {
		m.Weapon, m.Ammo, m.reloading, m.firedAt, m.announced = weapon, max(0, ammo), 0, 0, true
		WeaponChanged.Emit(w, m.status(w, e))
	}
}

func (m *WeaponMount) status(w *ecs.World, e ecs.Entity) AmmoEvent {
	status := AmmoEvent{w.ID(e), m.Weapon, m.Weapon, m.Ammo}
	if kind := kindOf(m.Weapon); kind != kindUnknown {
		status.Label = weapons[kind].label
	} else if m.Weapon == "" {
		status.Label, status.Ammo = "Unarmed", 0
	}
	return status
}

func (m *WeaponMount) loaded() bool { return m.Ammo > 0 || m.Unlimited }

// Fire fires e's [WeaponMount] once, and reports whether it could. It keeps to the weapon's interval, so calling it
// in every tick holds the trigger down.
func Fire(w *ecs.World, e ecs.Entity) bool {
	m := ecs.Get[WeaponMount](w, e)
	if m == nil || m.reloading > 0 || !m.loaded() || !tangible(w, e) || dead(w, e) {
		return false
	}
	kind, from := kindOf(m.Weapon), side{e, m.TeamTag}
	switch kind {
	case kindGun:
		m.reloading = m.Machinegun.Interval
		m.Machinegun.fire(w, from, m.TargetTag)
	case kindMissiles:
		m.reloading = m.Missiles.Interval
		m.Missiles.fire(w, from, m.TargetTag)
	case kindOil:
		m.reloading = m.OilSlick.Interval
		m.OilSlick.fire(w, from)
	case kindSmoke:
		m.reloading = m.SmokeScreen.Interval
		m.SmokeScreen.fire(w, from)
	default:
		return false
	}
	if m.firedAt, m.flank = w.Tick()+1, 1-m.flank; !m.Unlimited {
		m.Ammo--
	}
	status, at, empty := m.status(w, e), w.Position(e), !m.loaded()
	fired := FiredEvent{status.EntityID, m.Weapon, m.Ammo, at.X, at.Y, at.Z}
	WeaponChanged.Emit(w, status)
	WeaponFired.Emit(w, fired)
	weapons[kind].fired.Emit(w, fired)
	if empty {
		WeaponEmpty.Emit(w, status)
	}
	return true
}

func updateWeapons(w *ecs.World) {
	const padFire = 0
	field, in := fieldOf(w), engine.InputOf(w)
	field.fadeBursts()
	field.driftSmoke()
	field.spreadOil(w)
	field.flyShots(w)
	for e, m := range ecs.Each[WeaponMount](w) {
		ecs.Countdown(&m.reloading)
		if m.target = 0; kindOf(m.Weapon) == kindMissiles && m.loaded() && tangible(w, e) {
			m.target = m.Missiles.lock(w, side{e, m.TeamTag}, m.TargetTag)
		}
		pulled := (in.Held(m.Key) || in.Button(padFire) > 0.5) && m.playerFires(w, e)
		if !m.announced {
			m.announced = true
			WeaponChanged.Emit(w, m.status(w, e))
		}
		if pulled {
			Fire(w, e)
		}
	}
}

func (m *WeaponMount) playerFires(w *ecs.World, e ecs.Entity) bool {
	if v := ecs.Get[driving.Vehicle](w, e); v != nil {
		return m.Controlled && v.Controlled
	}
	car := ecs.Get[driving.CarDrive](w, e)
	return m.Controlled && (car == nil || car.Controlled)
}

// guideMount shows the wedge in which the weapon finds its targets.
func guideMount(f *engine.Frame, e ecs.Entity, m *WeaponMount) {
	angle, reach := m.Machinegun.Assist, m.Machinegun.Range
	if kindOf(m.Weapon) == kindMissiles {
		angle, reach = m.Missiles.LockAngle, m.Missiles.Range
	}
	if at, ahead := f.Position(e), f.World.Heading(e).Scale(reach); f.World.Placed(e) {
		f.Guide(at, at.Add(geom.FromYaw(angle).Rotate(ahead)), at.Add(ahead), at.Add(geom.FromYaw(-angle).Rotate(ahead)), at)
	}
}
