package autopilot

import (
	"math"

	"github.com/pitlane/pitlane/components/basics"
	"github.com/pitlane/pitlane/components/combat"
	"github.com/pitlane/pitlane/components/driving"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// AIDriver works the controls of a [driving.CarDrive] or a [driving.Vehicle].
type AIDriver struct {
	Speed     float64     `default:"15" range:"0..200" slider:"0..60" unit:"m/s" help:"Its cruising speed. In a pursuit it uses all that the car has."`
	Waypoints []geom.Vec3 `unit:"m" help:"A lap to drive. With fewer than two it follows the Road, or else the line on which it starts."`
	Lane      float64     `slider:"-10..10" unit:"m" help:"How far to the right of its route it keeps."`
	Avoid     string      `default:"steer" options:"steer,brake,none" help:"What it does about a body in its way. One that steers also brakes, if there is no way round."`

	TargetTag     string  `ref:"tag" help:"The tag of what it pursues. Leave it empty for traffic."`
	Sight         float64 `default:"80" range:"0.." slider:"5..300" unit:"m" when:"targetTag!=" help:"How far off it notices a target."`
	Tactic        string  `default:"ram" options:"ram,shoot,follow" when:"targetTag!=" help:"How it attacks. To shoot, it needs a WeaponMount."`
	Standoff      float64 `default:"12" slider:"-40..40" unit:"m" when:"targetTag!=" help:"How far behind the target it keeps, except to ram. On a Road, negative is ahead."`
	RestSeconds   float64 `default:"2.5" range:"0.." slider:"0..10" unit:"s" when:"targetTag!=" help:"How long it waits before each attack, once it is close."`
	AttackSeconds float64 `default:"2.5" range:"0.." slider:"0..10" unit:"s" when:"targetTag!=" help:"How long an attack lasts."`
	ForgetSeconds float64 `default:"4" range:"0.." slider:"0..30" unit:"s" when:"targetTag!=" help:"How long it looks for no target, after it has lost one."`

	phase       string     `default:"cruising" options:"cruising,stalking,attacking,lost" help:"What it is doing."`
	target      ecs.Entity `help:"What it pursues."`
	waypoint    int        `range:"0.." help:"The waypoint that it is making for, from 0."`
	secondsLeft float64    // of the phase
	detour      ecs.Optional[float64]
	// stuck counts up while it gets nowhere, and from below zero while it backs away.
	stuck float64
	start route
}

const (
	cruising  = "cruising"
	stalking  = "stalking"
	attacking = "attacking"
	lost      = "lost"
)

// PursuitEvent is the payload of [TargetLost].
type PursuitEvent struct {
	EntityID string `ref:"entity" help:"The driver."`
	TargetID string `ref:"entity" help:"Its target."`
	Smoke    bool   `help:"Whether smoke hides the target."`
}

var (
	// TargetLost is emitted when a pursuit ends.
	TargetLost  = ecs.NewEvent[PursuitEvent]("aiDriver.targetLost", "A driver's target is hidden, too far off or gone.")
	targetFound = ecs.NewEvent[PursuitEvent]("aiDriver.targetFound", "A driver began a pursuit.")
	attacked    = ecs.NewEvent[PursuitEvent]("aiDriver.attacked", "A driver began to ram or to shoot.")
)

func defineAIDriver(r *engine.Registry) {
	engine.Define(r, engine.Component[AIDriver]{
		Name:     "AIDriver",
		Help:     "Drives a CarDrive or a Vehicle along waypoints or the Road, and around what is in its way. Given a target, it pursues and attacks it.",
		Requires: []string{engine.Place},
		Priority: 20, // before the cars
		Update:   runDrivers,
		Emits:    []ecs.AnyEvent{targetFound, attacked, TargetLost},
		Removed:  func(w *ecs.World, e ecs.Entity, _ *AIDriver) { driving.Release(w, e) },
		Guides: func(f *engine.Frame, _ ecs.Entity, d *AIDriver) {
			for i, from := range d.Waypoints {
				f.Guide(from, d.Waypoints[(i+1)%len(d.Waypoints)])
			}
		},
	})
}

func runDrivers(w *ecs.World) {
	for e, d := range ecs.Each[AIDriver](w) {
		if !w.Placed(e) {
			continue
		}
		d.drive(w, e)
		// The event comes last, since a listener may remove the car.
		if event, target, smoke := d.think(w, e); event != nil {
			event.Emit(w, PursuitEvent{w.ID(e), w.ID(target), smoke})
		} else if d.phase == attacking && d.Tactic == "shoot" && d.aimed(w, e) {
			combat.Fire(w, e)
		}
	}
}

// think moves on from phase to phase, and returns the event that says so, if any.
func (d *AIDriver) think(w *ecs.World, e ecs.Entity) (event *ecs.Event[PursuitEvent], target ecs.Entity, smoke bool) {
	const keepsSight, closeBy = 1.5, 12
	at := w.Position(e)
	switch d.phase {
	case lost:
		if ecs.Countdown(&d.secondsLeft) {
			d.phase = cruising
		}
	case cruising:
		nearest := d.Sight
		for other := range w.Tagged(d.TargetTag) {
			there := w.Position(other)
			if distance := there.Sub(at).Len(); distance <= nearest && other != e && w.Placed(other) &&
				!combat.SmokeHides(w, at, there) && !basics.SightBlocked(w, at, there) {
				nearest, event = distance, targetFound
				d.phase, d.target, d.secondsLeft = stalking, other, d.RestSeconds
			}
		}
	default:
		there := w.Position(d.target)
		distance := there.Sub(at).Len()
		if smoke = combat.SmokeHides(w, at, there); smoke || distance > d.Sight*keepsSight || !w.HasTag(d.target, d.TargetTag) || !w.Active(d.target) {
			target, d.target = d.target, 0
			d.phase, d.secondsLeft = lost, d.ForgetSeconds
			return TargetLost, target, smoke
		}
		_, stowed := w.StowedIn(d.target)
		switch {
		case stowed || d.Tactic == "follow" || d.phase == attacking && ecs.Countdown(&d.secondsLeft):
			d.phase, d.secondsLeft = stalking, d.RestSeconds
		case d.phase == stalking && distance < math.Abs(d.Standoff)+closeBy && ecs.Countdown(&d.secondsLeft):
			d.phase, d.secondsLeft, event = attacking, d.AttackSeconds, attacked
		}
	}
	return event, d.target, false
}

// aimed reports whether the target is about straight ahead.
func (d *AIDriver) aimed(w *ecs.World, e ecs.Entity) bool {
	const wide = 2.5
	offset, heading := w.Position(d.target).Sub(w.Position(e)), w.Heading(e)
	return offset.Dot(heading) > 0 && math.Abs(offset.Dot(rightOf(heading))) < wide
}
