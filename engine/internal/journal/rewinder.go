package journal

import "github.com/pitlane/pitlane/engine/geom"

// Rewinder is what package remote needs of a game in order to rewind it. It is here, and not on the game, so that it
// is no public API.
type Rewinder interface {
	// KeepHistory starts or stops keeping the last minute.
	KeepHistory(on bool)
	// Seek pauses at a kept tick, and reports whether the world is there yet.
	Seek(tick int) (arrived bool, err error)
	// Loop replays a range round and round, and EndLoop pauses it where it is.
	Loop(from, to int) error
	EndLoop()
	// Trace names the entity whose paths are drawn, or none.
	Trace(id string)
	// Work does a frame's share of the simulating that is under way, and reports what is left.
	Work() (seeking, working bool, err error)
	Timeline() Timeline
	Paths() Paths
}

// RewinderOf returns the rewinder of an *engine.Game. Package engine sets it.
var RewinderOf func(game any) Rewinder

// Timeline is the state of a game's history.
type Timeline struct {
	Keeping, Paused, Rewound bool
	First, Last, Tick        int
	Bytes, Limit             int
	Marks                    []Mark

	Loop    Span    // empty without one
	Working float64 // the share of the work under way that is done, or 1
}

// Span is a range of ticks.
type Span struct{ From, To int }

// Mark is an event on the timeline.
type Mark struct {
	Tick  int
	Event string
}

// Paths is where an entity was at each tick that it was in play: as the run was played, and under the what-ifs.
type Paths struct {
	ID            string
	From, To      int
	Before, After []geom.Vec3
}
