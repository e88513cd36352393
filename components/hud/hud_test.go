package hud_test

import (
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

func play(t *testing.T, components string) *scenetest.Game {
	return scenetest.Play(t, `{"A": {"components": {`+components+`}}}`)
}

func expectShown(t *testing.T, g *scenetest.Game, want ...string) {
	t.Helper()
	var got []string
	for _, label := range g.Picture().Labels {
		got = append(got, label.Text)
	}
	scenetest.Same(t, "labels", got, want)
}

func TestTextIsFilledFromPayloads(t *testing.T) {
	for _, c := range [][3]string{
		{"{a} of {b}", `{"a": 3}`, "3 of 0"},
		{"{a} {a:0} {a:3}", `{"a": 2.71828}`, "2.72 3 2.718"},
		{"{a} {a:1}", `{"a": -0.001}`, "0 0.0"},
		{"{a.b} {c}", `{"a": {"b": true}, "c": "007"}`, "true 007"},
		{"{a}", `{"a": "<b>{a}</b> 世界"}`, "<b>{a}</b> 世界"},
		{"{{a} } {a", `{"a": 1}`, "{a} } {a"},
		{"{a.b}", `{"a": 1}`, "0"},
		{"{a}", `{"a": null}`, "0"},
	} {
		g := play(t, `"HudText": {"text": "`+c[0]+`", "on": ["my.news"]}`)
		g.Send("my.news", c[1])
		expectShown(t, g, c[2])
	}
	expectShown(t, play(t, `"HudText": {"text": "{a} {{"}`), "{a} {{")
}

func TestFieldsOutlastOtherEventsEditsAndSnapshots(t *testing.T) {
	g := play(t, `"HudText": {"text": "{a}/{b}", "on": ["my.first", "my.second"], "initial": "-", "onlyFor": "A"}`)
	expectShown(t, g, "-/-")
	g.Send("my.first", `{"a": 1, "entityId": "A"}`)
	g.Send("my.first", `{"a": 7, "entityId": "B"}`)
	g.Send("my.second", `{"b": 2}`)
	g.Send("my.third", `{"b": 8}`)
	g.Tweak("A", "HudText", "text", `"{b} and {a}"`)
	expectShown(t, g, "2 and 1")
	fork := g.Fork()
	fork.Send("my.second", `{"b": 3}`)
	expectShown(t, fork, "3 and 1")
	expectShown(t, g, "2 and 1")
}

func TestTextComesAndGoes(t *testing.T) {
	g := play(t, `"HudText": {"text": "Go", "showOn": ["my.start"], "hideOn": ["my.finish"], "seconds": 0.9}`)
	expectShown(t, g)
	g.Send("my.start", "")
	g.Run(53)
	scenetest.Between(t, "alpha in the last tick", g.Picture().Labels[0].Alpha, 0.01, 0.1)
	g.Run(1)
	expectShown(t, g)
	g.Send("my.start", "")
	expectShown(t, g, "Go")
	g.Send("my.finish", "")
	expectShown(t, g)
}

func TestDeviceChoosesWhatShows(t *testing.T) {
	g := play(t, `"HudText": {"text": "Press R", "device": "mouse"}, "HudButton": {"text": "Again", "device": "touch"}`)
	expectShown(t, g, "Press R")
	if _, err := g.Point(engine.Pointer{Touch: true}); err != nil {
		t.Fatal(err)
	}
	expectShown(t, g, "Again")
}

func TestButtonEmitsForItsKeyWhileItShows(t *testing.T) {
	g := play(t, `"Score": {}, "HudButton": {"event": "score.add", "data": {"ownerEntity": "A", "points": 5}, "hideOn": ["score.changed"]}`)
	key := g.Picture().Labels[0].Key
	for range 2 {
		g.Press(key)
		g.Release(key)
	}
	scenetest.Same(t, "key", key, "Button:A")
	scenetest.Same(t, "presses", len(g.Events("hudButton.pressed")), 1)
	scenetest.Same(t, "score", g.Events("score.changed")[0].Data["score"], 5.0)
}

func TestButtonShowsItsKeyHeldAndWarnsOfABadPayload(t *testing.T) {
	g := play(t, `"HudButton": {"key": "Space", "event": "score.add", "data": {"points": "many"}}`)
	g.Press("Space")
	scenetest.Same(t, "held", g.Picture().Labels[0].Held, true)
	if len(g.Warnings) != 1 || !strings.Contains(g.Warnings[0], "HudButton of A") || !strings.Contains(g.Warnings[0], "points") {
		t.Fatalf("warnings: %q", g.Warnings)
	}
}

func TestScoreIsClampedAndReset(t *testing.T) {
	g := play(t, `"Score": {"defaultPoints": 2, "minScore": 0, "maxScore": 10, "scores": {"B": 9}}`)
	source := g.Source()
	g.Send("score.add", `{"points": 4}`)
	g.Send("goal.scored", `{"ownerEntity": "A"}`)
	g.Send("score.add", `{"ownerEntity": "B", "points": 5}`)
	g.Send("score.add", `{"ownerEntity": "A", "points": -7}`)
	var got [][2]any
	for _, event := range g.Events("score.changed") {
		got = append(got, [2]any{event.Data["score"], event.Data["delta"]})
	}
	scenetest.Same(t, "totals and changes", got, [][2]any{{2.0, 2.0}, {10.0, 1.0}, {0.0, -2.0}})
	scenetest.Same[any](t, "table", g.Events("score.changed")[2].Data["allScores"], map[string]any{"A": 0.0, "B": 10.0})
	g.Send("score.resetRequest", "")
	scenetest.Same[any](t, "emptied", g.Events("score.reset")[0].Data["allScores"], map[string]any{})

	if err := g.Restart(); err != nil {
		t.Fatal(err)
	}
	scenetest.Same(t, "play leaves the document alone", g.Hash(), scenetest.Play(t, source).Hash())
}

func TestScoreboardFollowsTheScore(t *testing.T) {
	g := scenetest.Play(t, `{
		"Board": {"components": {
			"Scoreboard": {"position": "top-right", "players": [{"entityId": "A", "name": "P1", "color": [1, 0.5, 0]}, {"entityId": "B"}]},
			"ScoreboardDebugger": {"visible": true}}},
		"Keeper": {"components": {"Score": {"scores": {"B": 4}}}}}`)
	expectShown(t, g, "SCORE", "P1   0", "B   4")
	g.Send("score.add", `{"ownerEntity": "A", "points": 1.5}`)
	expectShown(t, g.Fork(), "SCORE", "P1   1.5", "B   4")
	scenetest.Same(t, "anchor", g.Picture().Labels[1].Anchor, render.TopRight)
	updates := g.Events("scoreboard.updated")
	scenetest.Same[any](t, "row", updates[len(updates)-1].Data["snapshot"].(map[string]any)["rows"].([]any)[0], map[string]any{
		"entityId": "A", "name": "P1", "color": []any{1.0, 0.5, 0.0}, "colorCss": "rgb(255, 128, 0)", "score": 1.5, "scoreText": "1.5",
	})
	g.Send("score.resetRequest", "")
	expectShown(t, g, "SCORE", "P1   0", "B   0")
}

func TestAScoreboardTakesIDAndLabelAndNamesItselfAsEntityID(t *testing.T) {
	g := scenetest.Play(t, `{"Board": {"components": {"Score": {}, "Scoreboard": {"players": [{"id": "A", "label": "P1"}]}}}}`)
	g.Send("score.add", `{"ownerEntity": "A", "points": 3}`)
	expectShown(t, g, "SCORE", "P1   3")
	scenetest.Same(t, "the board", g.Events("scoreboard.updated")[0].Data["entityId"], any("Board"))
}

func TestTheTeachingSceneIsSteadyAndHiddenInAFreeView(t *testing.T) {
	g := scenetest.Play(t, scenetest.Shipped(t, "hud.json"))
	g.Press("Space")
	expectShown(t, g, "SCORE", "You   5", "Rival   12", "Drive into the dome", "+5 makes 5", "Score 5", "Reset")
	allocs.None(t, "a tick and a frame", 20, func() {
		stepped := g.Step(1)
		if _, drawn := g.Draw(1.6); stepped != nil || drawn != nil {
			t.Fatal(stepped, drawn)
		}
	})
	camera := g.List().Camera
	if err := g.SetView(&camera); err != nil {
		t.Fatal(err)
	}
	expectShown(t, g)
}
