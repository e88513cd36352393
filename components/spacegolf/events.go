package spacegolf

import (
	"math"

	"github.com/pitlane/pitlane/components/gravity"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
)

type startedEvent struct {
	Index         int    `help:"The level, from 0."`
	Number        int    `help:"The level, from 1."`
	Total         int    `help:"How many levels there are."`
	Name          string `help:"Its title."`
	Quota         int    `help:"How many rocks clear it."`
	MaxMisses     int    `help:"How many misses fail it."`
	MaxBlackHoles int    `help:"How many black holes the player has."`
	Hint          string `help:"Its line of advice."`
	Solvable      bool   `help:"Whether it has a stored solution."`
}

type progressEvent struct {
	Delivered     int `help:"The rocks that have reached the plant."`
	Quota         int `help:"How many clear the level."`
	Missed        int `help:"The rocks that were lost."`
	MaxMisses     int `help:"How many fail the level."`
	BlackHoles    int `help:"The black holes on the field."`
	MaxBlackHoles int `help:"How many there may be."`
}

type clearedEvent struct {
	Index    int    `help:"The level, from 0."`
	Name     string `help:"Its title."`
	Bonus    int    `help:"The points for clearing it."`
	Assisted bool   `help:"Whether its solution was asked for."`
}

type failedEvent struct {
	Index int    `help:"The level, from 0."`
	Name  string `help:"Its title."`
}

type solvedEvent struct {
	Index int `help:"The level, from 0."`
	Holes int `help:"How many black holes were placed."`
}

type completedEvent struct {
	Score int `help:"The sum of each level's best attempt."`
}

type deliveredEvent struct {
	EntityID string  `ref:"entity" help:"The rock."`
	Points   int     `help:"The plant's points."`
	X, Y, Z  float64 `unit:"m" help:"Where it was."`
}

type lostEvent struct {
	EntityID string  `ref:"entity" help:"The rock."`
	Reason   string  `default:"expired" options:"crashed,swallowed,escaped,expired" help:"How it was lost."`
	X, Y, Z  float64 `unit:"m" help:"Where it was."`
}

type countdownEvent struct {
	Seconds int `unit:"s" help:"What is left. At 0 the chute starts."`
}

type refusedEvent struct {
	Max int `help:"How many the level allows."`
}

type cadenceEvent struct {
	Scale            float64 `help:"What the director's interval is multiplied by."`
	Interval         float64 `unit:"s" help:"The time between rocks."`
	Slowest, Fastest bool    `help:"Whether it is at that limit."`
}

type gotoRequest struct {
	Index ecs.Optional[int] `range:"0..1000000" help:"The level, from 0. One past the end is the last."`
	Step  int               `default:"1" range:"-1000..1000" help:"Without an index, how many levels to go on. It wraps round."`
}

type addRequest struct {
	X ecs.Optional[float64] `unit:"m" help:"Where. If left out, near the middle."`
	Y float64               `range:"-1e4..1e4" unit:"m" help:"Its height."`
	Z ecs.Optional[float64] `unit:"m" help:"Where. If left out, near the middle."`
}

type cadenceRequest struct {
	Steps int `default:"1" range:"-1000..1000" help:"Each step is a quarter slower. Negative is faster."`
}

var (
	levelStarted     = ecs.NewEvent[startedEvent]("spacegolf.level.started", "A level began, began again, or was edited.")
	progressChanged  = ecs.NewEvent[progressEvent]("spacegolf.progress.changed", "The count of rocks, misses or black holes changed.")
	levelCleared     = ecs.NewEvent[clearedEvent]("spacegolf.level.cleared", "The quota was met.")
	levelFailed      = ecs.NewEvent[failedEvent]("spacegolf.level.failed", "Too many rocks were lost. The level will begin again, with its black holes in place.")
	levelSolved      = ecs.NewEvent[solvedEvent]("spacegolf.level.solved", "The stored solution was placed.")
	gameCompleted    = ecs.NewEvent[completedEvent]("spacegolf.game.completed", "The last level was cleared.")
	rockDelivered    = ecs.NewEvent[deliveredEvent]("spacegolf.rock.delivered", "A rock reached the plant.")
	rockLost         = ecs.NewEvent[lostEvent]("spacegolf.rock.lost", "A rock missed.")
	countdownChanged = ecs.NewEvent[countdownEvent]("spacegolf.countdown.changed", "The next number of the count before the first rock.")
	holeAdded        = ecs.NewEvent[ecs.EntityEvent]("spacegolf.blackhole.added", "A black hole was placed.")
	holeRefused      = ecs.NewEvent[refusedEvent]("spacegolf.blackhole.refused", "The level's black holes are all in use.")
	holeRemoved      = ecs.NewEvent[ecs.EntityEvent]("spacegolf.blackhole.removed", "The player took a black hole back.")
	cadenceChanged   = ecs.NewEvent[cadenceEvent]("spacegolf.cadence.changed", "The time between rocks was adjusted.")

	levelRestart  = ecs.NewEvent[ecs.EntityEvent]("spacegolf.level.restart", "Begins the level again with no black holes, or the game once it is completed. The payload is ignored.")
	levelGoto     = ecs.NewEvent[gotoRequest]("spacegolf.level.goto", "Goes to another level.")
	levelSolve    = ecs.NewEvent[ecs.EntityEvent]("spacegolf.level.solve", "Places the stored solution, and forfeits the level's bonus. The payload is ignored.")
	holeAdd       = ecs.NewEvent[addRequest]("spacegolf.blackhole.add", "Places a black hole.")
	holeRemove    = ecs.NewEvent[ecs.EntityEvent]("spacegolf.blackhole.remove", "Takes a black hole back.")
	cadenceAdjust = ecs.NewEvent[cadenceRequest]("spacegolf.cadence.adjust", "Makes rocks come slower or faster, by up to four steps.")
)

var emits = []ecs.AnyEvent{
	levelStarted, progressChanged, levelCleared, levelFailed, levelSolved, gameCompleted, rockDelivered, rockLost,
	countdownChanged, holeAdded, holeRefused, holeRemoved, cadenceChanged,
}

func on[T any](event *ecs.Event[T], act func(*director, *ecs.World, T)) ecs.Listener {
	return event.Listen(func(w *ecs.World, payload T) {
		if d := running(w); d != nil {
			act(d, w, payload)
		}
	})
}

func listeners() []ecs.Listener {
	dragged := func(d *director, w *ecs.World, drag gravity.DragEvent) { d.touch(w, drag.EntityID) }
	return []ecs.Listener{
		on(levelRestart, (*director).restart), on(levelGoto, (*director).goTo), on(levelSolve, (*director).solve),
		on(holeAdd, (*director).requestHole), on(holeRemove, (*director).removeHole), on(cadenceAdjust, (*director).adjustCadence),
		on(engine.KeyDown, (*director).pressKey), on(gravity.EmptyClicked, (*director).click),
		on(gravity.DragContext, (*director).removeHole), on(gravity.DragStarted, dragged), on(gravity.DragMoved, dragged),
		on(gravity.MassChanged, func(d *director, w *ecs.World, change gravity.MassEvent) { d.touch(w, change.EntityID) }),
		engine.CameraYaw.Listen(func(w *ecs.World, view engine.YawEvent) {
			if d := first(w); d != nil {
				d.turned = view.Yaw - math.Pi
			}
		}),
		on(gravity.DriverLaunched, (*director).launched), on(gravity.BodyContact, (*director).hit), on(gravity.ZoneCaptured, (*director).deliver),
	}
}
