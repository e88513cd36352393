// Package spacegolf holds the rules of Space Golf, in which black holes bend rocks from a chute into a plant.
package spacegolf

import (
	"slices"

	"github.com/pitlane/pitlane/components/gravity"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// director lays out each level, hands out the black holes, and counts the rocks.
type director struct {
	StartLevel    int     `range:"0..1000" slider:"0..10" help:"The level to begin with, from 0. Changing it goes there."`
	WaitForPlayer bool    `default:"true" help:"Whether the count waits until the player has touched a black hole."`
	Countdown     int     `default:"3" range:"0..60" slider:"0..10" unit:"s" help:"The count before the first rock."`
	Interval      float64 `default:"2" range:"0.05..60" slider:"0.3..5" unit:"s" help:"The time between rocks, until the player changes the cadence."`
	Linger        float64 `default:"2.5" range:"0..60" slider:"0..6" unit:"s" help:"The pause after a level is cleared or failed."`
	Bonus         int     `default:"500" range:"0..1000000" slider:"0..2000" help:"What clearing a level is worth, unless its solution was asked for."`
	MissPenalty   int     `default:"25" range:"0..1000000" slider:"0..200" help:"What each miss takes from the bonus."`
	Width         float64 `default:"64" range:"1..1e4" slider:"20..120" unit:"m" help:"The field along X, about the origin. Black holes stay on it."`
	Depth         float64 `default:"36" range:"1..1e4" slider:"20..120" unit:"m" help:"The field along Z."`
	KeepOut       float64 `default:"7" range:"0..1e4" slider:"0..15" unit:"m" help:"How far black holes must stay from the plant."`
	Chute         string  `default:"Chute" ref:"entity" help:"The entity with the MassDriver. Rocks are lost where its TrajectoryPreview would end."`
	Plant         string  `default:"Plant" ref:"entity" help:"The entity with the CaptureZone."`
	HolePool      string  `default:"BlackHoles" ref:"pool" help:"The pool of entities with a BlackHole."`
	Levels        []level `help:"The course, in order. An edit applies at once, and keeps the player's black holes."`

	phase     string  `help:"waiting, counting, playing, cleared, failed or completed."`
	index     int     `range:"0..1000000" help:"The level, from 0."`
	delivered int     `help:"The rocks that have reached the plant in this attempt."`
	missed    int     `help:"The rocks that were lost in it."`
	timer     float64 // until the next number of the count, or the end of a pause
	count     int
	assisted  bool
	cadence   int   // steps slower than Interval
	earned    int   // in this attempt
	best      []int // of each level, so that playing it again scores only what is better
	holes     []ecs.Entity
	selected  ecs.Entity `help:"The black hole that keys and buttons act on."`
	steering  float64    // how long a direction has been held
	turned    float64    // how far the top of the picture is from −Z
	rocks     []rock
	bursts    []burst // the latest few
}

const (
	waiting   = "waiting"
	counting  = "counting"
	playing   = "playing"
	cleared   = "cleared"
	failed    = "failed"
	completed = "completed"
)

// Register defines the package's component.
func Register(r *engine.Registry) {
	engine.Define(r, engine.Component[director]{
		Name: "SpaceGolfDirector",
		Help: "Runs Space Golf: its levels, black holes, keys, count and score. Without another camera, it frames the field from above.",
		Update: func(w *ecs.World) {
			if d := running(w); d != nil {
				d.update(w)
			}
		},
		Changed: edited,
		Removed: func(w *ecs.World, _ ecs.Entity, d *director) {
			if d.phase != "" {
				clearCourse(w)
			}
		},
		Draw:    draw,
		Emits:   emits,
		Listens: listeners(),
		Actions: []engine.Action{{Label: "Restart level", Event: levelRestart}, {Label: "Solve", Event: levelSolve}},
	})
}

func first(w *ecs.World) *director {
	for _, d := range ecs.Each[director](w) {
		if len(d.Levels) > 0 {
			return d
		}
	}
	return nil
}

// running returns the director, whose first level starts with the first tick or the first request.
func running(w *ecs.World) *director {
	d := first(w)
	if d != nil && d.phase == "" {
		d.enter(w, d.StartLevel)
	}
	return d
}

func edited(w *ecs.World, _ ecs.Entity, d *director, wrote func(string) bool) {
	switch {
	case d.phase == "":
	case len(d.Levels) == 0:
		d.phase = ""
		d.keepHoles(w, 0)
		d.runChute(w)
		clearCourse(w)
	case wrote("startLevel"):
		d.enter(w, d.StartLevel)
	case d.index >= len(d.Levels):
		d.enter(w, d.index)
	case wrote("levels") || wrote("chute") || wrote("plant"):
		d.layOut(w)
		d.keepHoles(w, d.maxHoles(w))
		if d.phase != completed {
			d.announce(w)
		}
	}
}

func (d *director) level() *level { return &d.Levels[min(d.index, len(d.Levels)-1)] }

// enter starts a level afresh.
func (d *director) enter(w *ecs.World, index int) {
	index = min(max(index, 0), len(d.Levels)-1)
	if d.phase == completed {
		d.best, d.assisted = d.best[:0], false
		resetScore(w)
	}
	d.index, d.assisted, d.phase = index, d.assisted && index == d.index, waiting
	d.bursts = d.bursts[:0]
	d.keepHoles(w, 0)
	d.layOut(w)
	d.retry(w)
}

// retry starts another attempt with the black holes where they are.
func (d *director) retry(w *ecs.World) {
	for _, r := range d.rocks {
		w.Remove(r.entity)
	}
	d.phase, d.delivered, d.missed, d.earned, d.rocks = waiting, 0, 0, 0, d.rocks[:0]
	d.runChute(w)
	d.announce(w)
}

func (d *director) announce(w *ecs.World) {
	l := d.level()
	levelStarted.Emit(w, startedEvent{d.index, d.index + 1, len(d.Levels), l.Name, l.Quota, l.MaxMisses, d.maxHoles(w), l.Hint, len(l.Solution) > 0})
	d.progress(w)
}

func (d *director) progress(w *ecs.World) {
	progressChanged.Emit(w, progressEvent{d.delivered, d.level().Quota, d.missed, d.level().MaxMisses, len(d.holes), d.maxHoles(w)})
}

// wake begins the count, if the level is waiting for the player.
func (d *director) wake(w *ecs.World) {
	if d.phase == waiting {
		d.countFrom(w, d.Countdown)
	}
}

func (d *director) countFrom(w *ecs.World, seconds int) {
	if d.phase, d.count, d.timer = counting, seconds, 1; seconds <= 0 {
		d.phase = playing
	}
	countdownChanged.Emit(w, countdownEvent{seconds})
}

func (d *director) update(w *ecs.World) {
	before := len(d.holes)
	if d.holes = slices.DeleteFunc(d.holes, func(e ecs.Entity) bool { return !w.Active(e) }); len(d.holes) < before {
		d.progress(w)
	}
	d.steer(w)
	for _, e := range d.holes {
		d.confine(w, e)
	}
	d.watchRocks(w)
	switch {
	case d.phase == waiting && !d.WaitForPlayer:
		d.wake(w)
	case d.phase == waiting || d.phase == playing || d.phase == completed || !ecs.Countdown(&d.timer):
	case d.phase == counting:
		d.countFrom(w, d.count-1)
	case d.phase == failed:
		d.retry(w)
	case d.index+1 < len(d.Levels):
		d.enter(w, d.index+1)
	default:
		d.phase = completed
		gameCompleted.Emit(w, d.result())
	}
	d.runChute(w)
}

func (d *director) runChute(w *ecs.World) {
	if driver := ecs.Get[gravity.MassDriver](w, w.Find(d.Chute)); driver != nil {
		driver.Active, driver.Interval = d.phase == playing, d.Interval*d.cadenceScale()
	}
}

func (d *director) cadenceScale() float64 { return geom.Pow(1.25, float64(d.cadence)) }

func (d *director) adjustCadence(w *ecs.World, request cadenceRequest) {
	const limit = 4
	d.cadence = min(max(d.cadence+request.Steps, -limit), limit)
	scale := d.cadenceScale()
	cadenceChanged.Emit(w, cadenceEvent{scale, d.Interval * scale, d.cadence == limit, d.cadence == -limit})
}

func (d *director) goTo(w *ecs.World, request gotoRequest) {
	total := len(d.Levels)
	d.enter(w, request.Index.Or(((d.index+request.Step)%total+total)%total))
}

func (d *director) restart(w *ecs.World, _ ecs.EntityEvent) {
	if d.phase == completed {
		d.enter(w, 0)
	} else {
		d.enter(w, d.index)
	}
}

func (d *director) solve(w *ecs.World, _ ecs.EntityEvent) {
	solution := d.level().Solution
	if len(solution) == 0 || d.phase == cleared || d.phase == completed {
		return
	}
	d.enter(w, d.index)
	d.assisted = true
	for _, hole := range solution {
		d.addHole(w, hole.Position, ecs.Some(hole.Mass))
	}
	levelSolved.Emit(w, solvedEvent{d.index, len(d.holes)})
}
