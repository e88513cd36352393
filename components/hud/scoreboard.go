package hud

import (
	"cmp"
	"math"
	"strconv"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// Scoreboard shows some owners' scores in a corner of the picture.
type Scoreboard struct {
	Title    string   `default:"SCORE" help:"The heading."`
	FontSize float64  `default:"18" range:"4..400" slider:"10..48" unit:"px" help:"The size of the rows' font."`
	Position string   `default:"top-left" options:"top-left,top-right,bottom-left,bottom-right" help:"The corner that it is in."`
	Players  []Player `help:"The rows, in order."`
	Visible  bool     `default:"true" help:"Whether it is drawn. It emits its event either way."`

	lines []string
}

// Player is a row of a [Scoreboard].
type Player struct {
	EntityID string     `alias:"id" help:"The owner of the score."`
	Name     string     `alias:"label" help:"What the row calls them. If empty, the id."`
	Color    geom.Color `default:"[1,1,1]" help:"The colour of the row."`
}

type boardRow struct {
	EntityID  string     `help:"The owner of the score."`
	Name      string     `help:"What the row calls them."`
	Color     geom.Color `help:"The colour of the row."`
	ColorCSS  string     `name:"colorCss" help:"The same, for a style sheet."`
	Score     float64    `help:"The total."`
	ScoreText string     `help:"The total as it is shown."`
}

type boardSnapshot struct {
	Title    string     `help:"The heading."`
	FontSize float64    `help:"The size of the rows' font."`
	Position string     `help:"The corner that it is in."`
	Rows     []boardRow `help:"One for each player, in order."`
}

type boardEvent struct {
	EntityID string        `ref:"entity" help:"The scoreboard's entity."`
	Snapshot boardSnapshot `help:"What it shows."`
}

var boardUpdated = ecs.NewEvent[boardEvent]("scoreboard.updated", "A scoreboard was made, or what it shows changed.")

func defineScoreboard(r *engine.Registry) {
	refresh := func(w *ecs.World, e ecs.Entity, b *Scoreboard) {
		var scores map[string]float64
		if s := firstScore(w); s != nil {
			scores = s.Scores
		}
		b.show(w, e, scores)
	}
	engine.Define(r, engine.Component[Scoreboard]{
		Name: "Scoreboard", PanelStartsClosed: true,
		Help: "Shows the players' scores in a corner of the picture.",
		Listens: []ecs.Listener{
			ScoreChanged.Listen(func(w *ecs.World, change ScoreChange) { post(w, change.AllScores) }),
			scoreReset.Listen(func(w *ecs.World, table scoreTable) { post(w, table.AllScores) }),
		},
		Emits:    []ecs.AnyEvent{boardUpdated},
		Added:    refresh,
		Changed:  func(w *ecs.World, e ecs.Entity, b *Scoreboard, _ func(string) bool) { refresh(w, e, b) },
		Priority: -200,
		Draw:     drawScoreboards,
	})
}

func post(w *ecs.World, scores map[string]float64) {
	for e, b := range ecs.Each[Scoreboard](w) {
		b.show(w, e, scores)
	}
}

func (b *Scoreboard) show(w *ecs.World, e ecs.Entity, scores map[string]float64) {
	channel := func(x float64) string { return strconv.Itoa(int(math.Round(geom.Clamp(x, 0, 1) * 255))) }
	rows := make([]boardRow, len(b.Players))
	b.lines = b.lines[:0]
	for i, p := range b.Players {
		css := "rgb(" + channel(p.Color.R) + ", " + channel(p.Color.G) + ", " + channel(p.Color.B) + ")"
		rows[i] = boardRow{p.EntityID, cmp.Or(p.Name, p.EntityID), p.Color, css, scores[p.EntityID], number(scores[p.EntityID])}
		b.lines = append(b.lines, rows[i].Name+"   "+rows[i].ScoreText)
	}
	boardUpdated.Emit(w, boardEvent{w.ID(e), boardSnapshot{b.Title, b.FontSize, b.Position, rows}})
}

func drawScoreboards(f *engine.Frame) {
	for e, b := range ecs.Each[Scoreboard](f.World) {
		if !b.Visible || !f.World.Visible(e) {
			continue
		}
		anchor := render.AnchorNamed(b.Position)
		f.Label(render.Label{Text: b.Title, Anchor: anchor, Size: 0.75 * b.FontSize, Color: geom.Color{R: 1, G: 1, B: 1}, Alpha: 1})
		for i, p := range b.Players[:min(len(b.Players), len(b.lines))] {
			f.Label(render.Label{Text: b.lines[i], Anchor: anchor, Size: b.FontSize, Color: p.Color, Alpha: 1, Backdrop: true})
		}
	}
}
