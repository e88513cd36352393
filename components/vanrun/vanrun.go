// Package vanrun holds the rules of Van Run. The road, the cars, the waves and the texts are in its scene.
package vanrun

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
)

// Register defines the package's components.
func Register(r *engine.Registry) {
	defineDirector(r)
	defineWave(r)
}

type messageEvent struct {
	Message string `help:"What the wave has to say."`
}

type pointsEvent struct {
	EntityID string `ref:"entity" help:"The other car."`
	Points   int    `help:"What the score changed by."`
}

type resultEvent struct {
	Score   float64 `help:"The final score."`
	Bonus   int     `help:"The part of it that is for the time and health that were left."`
	Beaten  int     `help:"How many enemies were wrecked or shaken off."`
	Percent int     `help:"How much of the road was covered."`
	Cause   string  `help:"wrecked or late, or empty after a win."`
}

var (
	start     = ecs.NewEvent[struct{}]("vanRun.start", "Starts a fresh run, also in the middle of one.")
	started   = ecs.NewEvent[struct{}]("vanRun.started", "A run began.")
	announced = ecs.NewEvent[messageEvent]("vanRun.wave", "A wave with a message was sent.")
	wrecked   = ecs.NewEvent[pointsEvent]("vanRun.enemyWrecked", "An enemy was wrecked.")
	shakenOff = ecs.NewEvent[pointsEvent]("vanRun.enemyShakenOff", "An enemy lost the player in smoke.")
	blundered = ecs.NewEvent[pointsEvent]("vanRun.trafficWrecked", "The player wrecked a car of the traffic.")
	hurt      = ecs.NewEvent[struct{}]("vanRun.hurt", "The player lost health.")
	won       = ecs.NewEvent[resultEvent]("vanRun.won", "The player reached the finish.")
	lost      = ecs.NewEvent[resultEvent]("vanRun.lost", "The player's health or time ran out.")
)
