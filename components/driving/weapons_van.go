package driving

import (
	"slices"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

// WeaponsVan takes in a car that comes close, holds it for a moment, and puts it down ahead with a new weapon.
type WeaponsVan struct {
	HitRadius       float64  `default:"3.5" range:"0.." slider:"0.5..15" unit:"m" help:"How close a car's centre must come to the van's, along the ground."`
	HoldSeconds     float64  `default:"0.9" range:"0.." slider:"0..5" unit:"s" help:"How long a car stays inside."`
	CooldownSeconds float64  `default:"2" range:"0.." slider:"0..10" unit:"s" help:"How long the van stays shut after a release, so that it does not take the same car straight back."`
	Uses            int      `range:"0.." slider:"0..20" spawnOnly:"it seeds the allowance; send weaponsVan.restock to refill a van" help:"How many swaps it makes before it is spent. 0 is unlimited."`
	ExitForward     float64  `default:"8" slider:"-20..20" unit:"m" help:"How far ahead of the van's centre a car is put down."`
	ExitSide        float64  `slider:"-10..10" unit:"m" help:"How far to the van's right a car is put down. Negative is to its left."`
	CaptureTag      string   `default:"player" ref:"tag" help:"The tag of the cars that it serves."`
	Weapons         []string `default:"['machinegun','missiles','oilSlick','smokeScreen']" help:"The stock, handed out in order and then from the top again."`
	Ammo            int      `default:"30" range:"0.." slider:"0..200" help:"The rounds that come with each weapon."`
	HideWhileHeld   bool     `default:"true" help:"Whether a car is out of sight while it is held. Turn it off for a flatbed."`

	phase       string            `default:"ready" options:"ready,holding,cooldown,spent" help:"What the van is doing."`
	secondsLeft float64           `unit:"s" help:"What is left of the hold or the cooldown."`
	usesLeft    ecs.Optional[int] `help:"The swaps that are left, if there is a limit."`
	car         ecs.Entity        `help:"The car inside."`
	nextWeapon  int               `range:"0.."`

	restockDue bool
	newWeapons ecs.Optional[[]string]
	newUses    ecs.Optional[int]
}

const (
	phaseReady    = "ready"
	phaseHolding  = "holding"
	phaseCooldown = "cooldown"
	phaseSpent    = "spent"
)

func defineWeaponsVan(r *engine.Registry) {
	engine.Define(r, engine.Component[WeaponsVan]{
		Name:     "WeaponsVan",
		Help:     "Takes in a car that comes close, and puts it down ahead with the next weapon from its stock.",
		Requires: []string{engine.Place},
		Priority: -10, // after the drive laws, so that its two teleports are the last word
		Update:   runVans,
		Listens:  []ecs.Listener{VanRestock.Listen(orderRestock)},
		Emits:    []ecs.AnyEvent{VanCaptured, VanReleased, VanArmed, VanSpent},
		Added: func(w *ecs.World, van ecs.Entity, v *WeaponsVan) {
			v.refill()
			admit(w, van, v.CaptureTag)
		},
		Changed: func(w *ecs.World, van ecs.Entity, v *WeaponsVan, wrote func(string) bool) {
			if wrote("hideWhileHeld") {
				v.hideCar(w, van, v.HideWhileHeld)
			}
		},
		Removed: func(w *ecs.World, van ecs.Entity, v *WeaponsVan) {
			stopAtWalls(w, van, v.letGo(w, van))
			admit(w, van, "")
		},
		Guides: drawVanGuides,
		Export: exportVan,
		Actions: []engine.Action{
			{Label: "Restock", Help: "Refill the van with this many uses.", Event: VanRestock, Prop: "uses"},
		},
		NoHotkey: true,
	})
}

func runVans(w *ecs.World) {
	for van, v := range ecs.Each[WeaponsVan](w) {
		if !w.Placed(van) {
			if v.phase == phaseHolding { // it has lost its mesh
				v.handBack(w, van)
			}
			continue
		}
		if v.restockDue {
			if v.restock(); v.phase == phaseHolding {
				v.handBack(w, van)
				continue
			}
			v.phase, v.secondsLeft = phaseReady, 0
		}
		if v.phase == phaseCooldown && ecs.Countdown(&v.secondsLeft) {
			v.phase = phaseReady
		}
		if v.phase == phaseReady {
			v.capture(w, van)
		} else if v.phase == phaseHolding && ecs.Countdown(&v.secondsLeft) {
			v.swap(w, van)
		}
	}
}

func (v *WeaponsVan) capture(w *ecs.World, van ecs.Entity) {
	car, found := v.nearestCar(w, van)
	if _, stowed := w.StowedIn(van); !found || stowed { // or two vans could vanish into each other
		return
	}
	v.phase, v.secondsLeft, v.car = phaseHolding, v.HoldSeconds, car
	putDown(w, car, w.Position(van))
	v.hideCar(w, van, v.HideWhileHeld)
	VanCaptured.Emit(w, CapturedEvent{w.ID(car), w.ID(van)})
}

// nearestCar finds the closest free car in range. Of two as close, it is the one that was tagged first.
func (v *WeaponsVan) nearestCar(w *ecs.World, van ecs.Entity) (nearest ecs.Entity, found bool) {
	centre, reach := w.Position(van), v.HitRadius
	for car := range w.Tagged(v.CaptureTag) {
		offset := w.Position(car).Sub(centre)
		offset.Y = 0
		distance := offset.Len()
		if (distance < reach || distance == reach && !found) && mayTake(w, van, car) {
			nearest, found, reach = car, true, distance
		}
	}
	return nearest, found
}

// mayTake leaves a rider to go with its vehicle, and never takes what the van is itself inside.
func mayTake(w *ecs.World, van, car ecs.Entity) bool {
	return car != van && w.Placed(car) && carrierOf(w, car) == 0 && !carries(w, car, van)
}

// swap ends a full hold. All state is settled before the first event, since a listener may remove the van or the car.
func (v *WeaponsVan) swap(w *ecs.World, van ecs.Entity) {
	car := v.letGo(w, van)
	if !w.Active(car) {
		return // it left the world while inside, which costs the van nothing
	}
	putDown(w, car, v.exit(w.Position(van), w.Heading(van)))
	exit := stopAtWalls(w, van, car)
	armed := ArmedEvent{EntityID: w.ID(car), VanEntityID: w.ID(van), Weapon: v.takeWeapon(), Ammo: v.Ammo}
	last := v.usesLeft == ecs.Some(1)
	if v.usesLeft.Set {
		v.usesLeft.Value--
	}
	if last {
		v.phase, v.secondsLeft = phaseSpent, 0
	}
	VanReleased.Emit(w, ReleasedEvent{armed.EntityID, armed.VanEntityID, exit.X, exit.Z})
	VanArmed.Emit(w, armed)
	if last {
		VanSpent.Emit(w, ecs.EntityEvent{EntityID: armed.VanEntityID})
	}
}

// handBack cuts a hold short: the car shows again where it is, with no weapon.
func (v *WeaponsVan) handBack(w *ecs.World, van ecs.Entity) {
	if car := v.letGo(w, van); w.Active(car) {
		at := stopAtWalls(w, van, car)
		VanReleased.Emit(w, ReleasedEvent{w.ID(car), w.ID(van), at.X, at.Z})
	}
}

func (v *WeaponsVan) letGo(w *ecs.World, van ecs.Entity) (car ecs.Entity) {
	v.hideCar(w, van, false)
	car, v.car = v.car, 0
	v.phase, v.secondsLeft = phaseCooldown, v.CooldownSeconds
	return car
}

func (v *WeaponsVan) hideCar(w *ecs.World, van ecs.Entity, hide bool) {
	if container, _ := w.StowedIn(v.car); hide {
		w.Stow(v.car, van)
	} else if container == van {
		w.Unstow(v.car)
	}
}

// putDown teleports a car along the ground: it keeps its height.
func putDown(w *ecs.World, car ecs.Entity, at geom.Vec3) {
	at.Y = w.Position(car).Y
	w.Teleport(car, at)
}

// stopAtWalls brings a car back to the near side of any wall between it and the van, and returns where it is.
func stopAtWalls(w *ecs.World, van, car ecs.Entity) geom.Vec3 {
	from, to := w.Position(van), w.Position(car)
	from.Y = to.Y
	at := physics.Sweep(w, car, from, to)
	if at != to {
		w.Teleport(car, at)
	}
	return at
}

// admit lets the cars with a tag pass through a van that has a body.
func admit(w *ecs.World, van ecs.Entity, tag string) {
	if body := physics.Of(w, van); body != nil {
		body.IgnoreTag = tag
	}
}

func (v *WeaponsVan) exit(centre, heading geom.Vec3) geom.Vec3 {
	return centre.Add(along(heading, v.ExitForward, v.ExitSide))
}

func (v *WeaponsVan) takeWeapon() string {
	if len(v.Weapons) == 0 {
		return ""
	}
	at := v.nextWeapon % len(v.Weapons) // an edit may have shortened the stock
	v.nextWeapon = (at + 1) % len(v.Weapons)
	return v.Weapons[at]
}

// orderRestock only takes the order. Carrying it out may show a car, which belongs in the van's turn of the tick.
func orderRestock(w *ecs.World, order RestockEvent) {
	for van, v := range ecs.Each[WeaponsVan](w) {
		if order.EntityID != "" && order.EntityID != w.ID(van) {
			continue
		}
		v.restockDue = true
		if order.Weapons.Set {
			v.newWeapons = ecs.Some(append(v.newWeapons.Value[:0], order.Weapons.Value...))
		}
		if order.Uses.Set {
			v.newUses = order.Uses
		}
	}
}

func (v *WeaponsVan) restock() {
	if v.newWeapons.Set {
		v.Weapons = append(v.Weapons[:0], v.newWeapons.Value...)
	}
	v.Uses = v.newUses.Or(v.Uses)
	v.restockDue, v.newWeapons, v.newUses = false, ecs.Optional[[]string]{Value: v.newWeapons.Value[:0]}, ecs.Optional[int]{}
	v.refill()
}

func (v *WeaponsVan) refill() {
	v.nextWeapon, v.usesLeft = 0, ecs.Optional[int]{Value: v.Uses, Set: v.Uses > 0}
}

// exportVan writes a van that goes on from here. A spent one keeps its full allowance, since 0 would mean unlimited.
func exportVan(_ *ecs.World, _ ecs.Entity, v *WeaponsVan) {
	if v.usesLeft.Value > 0 {
		v.Uses = v.usesLeft.Value
	}
	if len(v.Weapons) > 0 {
		at := v.nextWeapon % len(v.Weapons)
		v.Weapons = slices.Concat(v.Weapons[at:], v.Weapons[:at])
	}
}

func drawVanGuides(f *engine.Frame, van ecs.Entity, v *WeaponsVan) {
	if !f.World.Placed(van) {
		return
	}
	const exitMarkRadius = 0.6
	centre := f.Position(van)
	exit := v.exit(centre, f.World.Heading(van))
	f.GuideCircle(centre, v.HitRadius)
	f.Guide(centre, exit)
	f.GuideCircle(exit, exitMarkRadius)
}
