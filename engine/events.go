package engine

import (
	"slices"
	"strings"

	"github.com/pitlane/pitlane/engine/ecs"
)

type tickEvent struct {
	Tick int `help:"The tick that has just run."`
}

type timeScaleEvent struct {
	TimeScale float64 `help:"Seconds of play for each real second."`
}

var (
	ticked     = ecs.NewEvent[tickEvent]("tick", "A tick has run. No wildcard includes it.")
	paused     = ecs.NewEvent[struct{}]("world.paused", "The game was paused.")
	resumed    = ecs.NewEvent[struct{}]("world.resumed", "The game was resumed.")
	timeScaled = ecs.NewEvent[timeScaleEvent]("world.timeScale", "The time scale changed.")
	shutDown   = ecs.NewEvent[struct{}]("world.shutdown", "The world is being replaced or closed.")
)

type subscription struct {
	pattern string
	listen  func(name string, data []byte) // nil once it is off
}

func (s *subscription) matches(name string) bool {
	if s.pattern == "*" || strings.HasSuffix(s.pattern, ".*") {
		return name != ticked.Info().Name() && strings.HasPrefix(name, s.pattern[:len(s.pattern)-1])
	}
	return name == s.pattern
}

// On calls listen with each event that pattern matches, as it is emitted, until off is called. A pattern is a name,
// "*", or a prefix such as "weaponsVan.*"; only "tick" matches "tick". Subscriptions outlast loading.
func (g *Game) On(pattern string, listen func(name string, data []byte)) (off func()) {
	s := &subscription{pattern, listen}
	g.subscriptions = append(g.subscriptions, s)
	return func() {
		s.listen = nil
		// A copy, since an event may be on its way through the list.
		g.subscriptions = slices.DeleteFunc(slices.Clone(g.subscriptions), func(other *subscription) bool { return other == s })
	}
}

// tap passes one world's events to the game's subscribers. It holds them back while that world is being built, so
// that a listener never hears of a world that it cannot see, or that then fails to load.
type tap struct {
	game    *Game
	holding bool
	held    []heldEvent
}

type heldEvent struct {
	name string
	data []byte
}

func (t *tap) Wants(name string) bool {
	if t.game.history != nil {
		t.game.markEvent(name)
	}
	if t.game.rerunning || t.game.redoing && isClockEvent(name) { // a recording's pauses stop no clock
		return false
	}
	for _, s := range t.game.subscriptions {
		if s.matches(name) {
			return true
		}
	}
	return false
}

func (t *tap) Observe(name string, data []byte) {
	if t.holding {
		t.held = append(t.held, heldEvent{name, data})
		return
	}
	// What a listener does in answer to a recording's input is not the recording's, which has its own copy of that.
	defer func(was bool) { t.game.redoing = was }(t.game.redoing)
	t.game.redoing = false
	for _, s := range t.game.subscriptions {
		if s.listen != nil && s.matches(name) {
			s.listen(name, data)
		}
	}
}

func (t *tap) release() {
	held := t.held
	t.holding, t.held = false, nil
	for _, event := range held {
		t.Observe(event.name, event.data)
	}
}
