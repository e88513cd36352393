package vanrun

import (
	"slices"

	"github.com/pitlane/pitlane/components/autopilot"
	"github.com/pitlane/pitlane/components/combat"
	"github.com/pitlane/pitlane/engine/ecs"
)

// enemy is a car that a wave sent, and that has yet to earn the player anything.
type enemy struct {
	car         ecs.Entity
	points      int
	secondsLeft float64 // until it gives up
	// spinning is the time until it blows up, if it has met oil.
	spinning float64
}

// enemyNamed returns the running game and the enemy with an id. Either may be nil.
func enemyNamed(w *ecs.World, id string) (*director, *enemy) {
	d, _ := runOf(w)
	if d == nil || d.phase != running {
		return nil, nil
	}
	for i := range d.enemies {
		if d.enemies[i].car == w.Find(id) {
			return d, &d.enemies[i]
		}
	}
	return d, nil
}

func (d *director) beat(w *ecs.World, foe *enemy, how *ecs.Event[pointsEvent]) {
	news := pointsEvent{w.ID(foe.car), foe.points}
	callOff(w, foe.car)
	*foe = enemy{}
	d.beaten++
	d.earn(w, news.Points)
	how.Emit(w, news)
}

func callOff(w *ecs.World, car ecs.Entity) {
	if driver := ecs.Get[autopilot.AIDriver](w, car); driver != nil {
		driver.TargetTag = ""
	}
}

func died(w *ecs.World, death combat.DiedEvent) {
	if d, foe := enemyNamed(w, death.EntityID); foe != nil {
		d.beat(w, foe, wrecked)
	} else if d != nil && d.isTraffic(w, w.Find(death.EntityID)) && death.SourceID == d.Player {
		d.earn(w, -d.Penalty)
		blundered.Emit(w, pointsEvent{death.EntityID, -d.Penalty})
	}
}

func lostInSmoke(w *ecs.World, pursuit autopilot.PursuitEvent) {
	if d, foe := enemyNamed(w, pursuit.EntityID); foe != nil && pursuit.Smoke && -w.Position(foe.car).Z < d.travelled {
		d.beat(w, foe, shakenOff)
	}
}

func slipped(w *ecs.World, skid combat.VictimEvent) {
	const spin = 0.55 // short enough for the player to see the end of it
	if _, foe := enemyNamed(w, skid.EntityID); foe != nil && foe.spinning == 0 {
		foe.spinning = spin
	}
}

// timeEnemies calls off those whose time is up, wrecks those that oil has sent spinning, and forgets those that are gone.
func (d *director) timeEnemies(w *ecs.World, r *run) {
	d.enemies = slices.DeleteFunc(d.enemies, func(foe enemy) bool { return !w.Active(foe.car) })
	for i := 0; i < len(d.enemies); i++ { // a listener may restart the game
		foe := &d.enemies[i]
		if ecs.Countdown(&foe.secondsLeft) {
			callOff(w, foe.car)
		}
		if health := ecs.Get[combat.Health](w, foe.car); health != nil && foe.spinning > 0 && ecs.Countdown(&foe.spinning) {
			combat.Damage(w, foe.car, r.player, health.HP)
		}
	}
}
