package hud

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// Score keeps each owner's total. Only the first in the world counts.
type Score struct {
	DefaultPoints float64               `default:"1" slider:"0..100" help:"What a request without points adds."`
	MinScore      ecs.Optional[float64] `help:"The lowest total. If null, there is none."`
	MaxScore      ecs.Optional[float64] `help:"The highest total. If null, there is none."`
	Scores        map[string]float64    `help:"Each owner's total. A new owner starts at 0."`
}

// ScoreRequest is the payload of [ScoreAdd].
type ScoreRequest struct {
	OwnerEntity string                `help:"Whose score it is. A request without one is dropped."`
	Points      ecs.Optional[float64] `help:"What to add. If null, the Score's defaultPoints."`
}

// ScoreChange is the payload of [ScoreChanged].
type ScoreChange struct {
	OwnerEntity string             `help:"Whose score it is."`
	Score       float64            `help:"The new total."`
	Delta       float64            `help:"The change, within the limits."`
	AllScores   map[string]float64 `help:"Each owner's total."`
}

type scoreTable struct {
	AllScores map[string]float64 `help:"Each owner's total."`
}

// The score's events. A listener must not keep AllScores, which is the Score's own table.
var (
	ScoreAdd          = ecs.NewEvent[ScoreRequest]("score.add", "Adds to an owner's score.")
	ScoreResetRequest = ecs.NewEvent[struct{}]("score.resetRequest", "Empties the table of scores.")
	ScoreChanged      = ecs.NewEvent[ScoreChange]("score.changed", "Points were added to a score.")
)

var (
	goalScored = ecs.NewEvent[ScoreRequest]("goal.scored", "Adds to an owner's score, as score.add does.")
	scoreReset = ecs.NewEvent[scoreTable]("score.reset", "The table of scores was emptied.")
)

func defineScore(r *engine.Registry) {
	engine.Define(r, engine.Component[Score]{
		Name:    "Score",
		Help:    "Keeps a total for each owner. Only the first in the scene counts.",
		Listens: []ecs.Listener{ScoreAdd.Listen(addScore), goalScored.Listen(addScore), ScoreResetRequest.Listen(resetScore)},
		Emits:   []ecs.AnyEvent{ScoreChanged, scoreReset},
		Added: func(w *ecs.World, _ ecs.Entity, s *Score) {
			if s == firstScore(w) && len(s.Scores) > 0 {
				post(w, s.Scores)
			}
		},
		Changed: func(w *ecs.World, _ ecs.Entity, s *Score, wrote func(string) bool) {
			if s == firstScore(w) && wrote("scores") {
				post(w, s.Scores)
			}
		},
	})
}

func firstScore(w *ecs.World) *Score {
	for _, s := range ecs.Each[Score](w) {
		return s
	}
	return nil
}

// ScoreOf returns an owner's total, which is 0 in a world without a Score.
func ScoreOf(w *ecs.World, owner string) float64 {
	if s := firstScore(w); s != nil {
		return s.Scores[owner]
	}
	return 0
}

func addScore(w *ecs.World, request ScoreRequest) {
	const endless = 1e15 // so that no total overflows, and whole ones stay exact
	s := firstScore(w)
	if s == nil || request.OwnerEntity == "" {
		return
	}
	if s.Scores == nil {
		s.Scores = map[string]float64{}
	}
	before := s.Scores[request.OwnerEntity]
	total := geom.Clamp(before+request.Points.Or(s.DefaultPoints), s.MinScore.Or(-endless), s.MaxScore.Or(endless))
	s.Scores[request.OwnerEntity] = total
	ScoreChanged.Emit(w, ScoreChange{request.OwnerEntity, total, total - before, s.Scores})
}

func resetScore(w *ecs.World, _ struct{}) {
	if s := firstScore(w); s != nil {
		clear(s.Scores)
		scoreReset.Emit(w, scoreTable{s.Scores})
	}
}
