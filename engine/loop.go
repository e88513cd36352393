package engine

import (
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/access"
	"github.com/pitlane/pitlane/engine/internal/textf"
)

const (
	// A frame that comes later than this loses the rest: the game slows down rather than rush or fall ever further behind.
	longestFrame = 0.1
	maxTimeScale = 100
)

// clock turns real time into ticks.
type clock struct {
	paused bool
	scale  float64
	owed   float64 // the fraction of a tick that has passed and not been run
}

func (c *clock) ticksFor(seconds float64) int {
	const roundingError = 1e-9 // so that 60 frames of 1/60 s are 60 ticks
	c.owed += float64(float64(seconds*c.scale) * ecs.TicksPerSecond)
	ticks := int(c.owed + roundingError)
	c.owed -= float64(ticks)
	return ticks
}

// Tick returns the number of the last tick that ran, or 0 in a fresh world.
func (g *Game) Tick() int { return g.host.Tick() }

// Step runs n ticks, whether or not the game is paused.
func (g *Game) Step(n int) error {
	if g.busy {
		return errBusy
	}
	if n < 0 {
		return textf.Errorf("cannot step %d ticks; time only goes forward", n)
	}
	if err := g.start(); err != nil {
		return err
	}
	if watched := g.view.frame.game != nil; watched && g.view.camera.reframe {
		if _, err := g.camera(); err != nil { // so that the framing is the same whether or not a frame came before the step
			return err
		}
		g.view.camera.measure(g.view.list)
	}
	g.view.list.Internal(access.Key{}).BeginTick()
	return g.run("", func() {
		for range n {
			g.settle()
			g.advance()
		}
		g.settle()
	})
}

func (g *Game) tick() {
	if g.recordings.replay != nil && !g.beforeReplayTick() {
		return
	}
	g.touch()
	g.ticking = true
	g.host.Step(g.tuning.profiler.beginTick())
	ticked.Emit(g.host.World, tickEvent{g.Tick()})
	g.receive()
	g.ticking = false
	g.keepUp()
	if g.recordings.replay != nil {
		g.afterReplayTick()
	}
}

// Advance lets real time pass, and runs the ticks that fall in it unless the game is paused. Call it once a frame,
// before [Game.Draw]. At most a tenth of a second counts. In steady play it allocates nothing.
func (g *Game) Advance(seconds float64) error {
	if g.busy {
		return errBusy
	}
	seconds = geom.Clamp(seconds, 0, longestFrame)
	g.view.frame.Seconds = min(g.view.frame.Seconds+seconds, longestFrame)
	g.work(int64(geom.Clamp(seconds*workShare*1e9, shortestSlice, longestSlice)))
	if g.clock.paused || g.clock.scale == 0 {
		return nil
	}
	g.view.stale = true
	return g.paced(func() {
		for left := g.clock.ticksFor(seconds); left > 0 && !g.clock.paused; left-- {
			if left > 1 {
				g.advance()
				continue
			}
			// Frames show the way from the last tick but one to the last.
			g.sync(true)
			g.view.list.Internal(access.Key{}).BeginTick()
			g.advance()
			g.sync(false)
		}
	})
}

// Paused reports whether [Game.Advance] is stopped.
func (g *Game) Paused() bool { return g.clock.paused }

// Pause stops [Game.Advance] from running ticks. Cameras, edits, events and [Game.Step] still work.
func (g *Game) Pause() { g.setPaused(true, paused) }

// Resume undoes [Game.Pause]. A game that was rewound plays on from there, and forgets what had followed.
func (g *Game) Resume() {
	if g.busy && g.past() != nil {
		return // a listener cannot replace the world
	}
	if g.start() == nil {
		if g.past() != nil {
			g.Pause() // so that listeners hear "world.resumed" from a running loop too, and can read the world again
		}
		g.branch()
		g.setPaused(false, resumed)
	}
}

func (g *Game) setPaused(now bool, event *ecs.Event[struct{}]) {
	if g.clock.paused != now {
		g.clock.paused, g.view.stale = now, true
		g.view.list.Internal(access.Key{}).BeginTick()
		// Pausing is how a fault is handled, so it cannot itself fail.
		_ = g.host.Guard("", func() { announceClock(g, event, struct{}{}) })
	}
}

// SetTimeScale sets the seconds of play for each real second, from 0 to 100. Ticks come more or less often, and
// stay the same length.
func (g *Game) SetTimeScale(scale float64) error {
	if !(scale >= 0 && scale <= maxTimeScale) {
		return textf.Errorf("the time scale must be from 0 to %d, not %v", maxTimeScale, scale)
	}
	if scale == g.clock.scale {
		return nil
	}
	g.clock.scale, g.view.stale = scale, true
	return g.run("", func() { announceClock(g, timeScaled, timeScaleEvent{scale}) })
}
