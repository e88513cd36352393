package components_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/testdata/forms"
)

func TestASnapshotMayBeSavedAsUTF16(t *testing.T) {
	g, other := playing(t, `{"Ключ🚗": {"components": {"MeshPrimitive": {}, "Mover": {}}}}`), playing(t, "{}")
	saved, _ := forms.UTF16("// slot 1\r\n" + string(g.Snapshot()))
	if err := other.Restore(saved); err != nil || other.Hash() != g.Hash() {
		t.Errorf("got %v and the hash %s, want %s", err, other.Hash(), g.Hash())
	}
}

func TestOnlyUnevenSpacingSuggestsADecimalComma(t *testing.T) {
	road := func(bends string) string { return `{"R": {"components": {"Road": {"bends": ` + bends + `}}}}` }
	g := playing(t, road("[]"))
	for bends, want := range map[string]int{
		"[1,5, 2]": 1, "[2, -1,5]": 1, "[1,5, 2,5]": 1,
		"[1,5,2]": 0, "[1, 5, 2]": 0, "[1.5,2, 3]": 0, "[1,-5, 2]": 0, "[0,0,1, 0,1,0]": 0, "[1,5,\n2,5]": 0,
	} {
		if warnings, err := g.Reload([]byte(road(bends))); err != nil || len(warnings) != want {
			t.Errorf("%s gives %v %v, want %d warnings", bends, warnings, err, want)
		}
	}
}

func TestADoubtfulCommaDoesNotStopAnEdit(t *testing.T) {
	g := playing(t, `{"A": {"components": {"MeshPrimitive": {"position": [0.5,1, 2]}}}, "B": {"components": {}}}`)
	if _, err := g.Set("A", "MeshPrimitive", "position.x", []byte("3")); err != nil {
		t.Fatal(err)
	}
	warnings, err := g.Reload([]byte(strings.Replace(g.Source(), "{}", "{ }", 1)))
	if err != nil || len(warnings) != 1 || warnings[0].Message != "3,1 is read as two numbers" {
		t.Errorf("a reload then gives %v %v", warnings, err)
	}
}

func TestANameInTheWrongCaseIsWarnedOf(t *testing.T) {
	const known = `{"Car": {"tags": ["Hero"], "components": {}}, "Ключ": {"components": {}}, "Sparks": {"components": {"Pool": {}}},` + "\n"
	for _, c := range []struct{ components, at, want string }{
		{`"ChaseCamera": {"target": "car"}`, `"target"`,
			`ChaseCamera.target names the entity "car", which the scene has only in another letter case; did you mean "Car"?`},
		{`"ChaseCamera": {"target": "ключ"}`, `"target"`, `did you mean "Ключ"?`},
		{`"Trigger": {"tag": "hero"}`, `"tag"`, `did you mean "Hero"?`},
		{`"Spawner": {"pool": "SPARKS"}`, `"pool"`, `did you mean "Sparks"?`},
		{`"Trigger": {}, "EntityPool": {"tags": ["Player"]}`, `"Trigger"`, `Trigger.tag names the tag "player"`},
		{`"EntityPool": {"components": {"Trigger": {"tag": "hero"}}}`, `"tag"`, `did you mean "Hero"?`},
		{components: `"ChaseCamera": {"target": "Car"}, "Trigger": {"tag": "Hero"}, "Spawner": {"pool": "Sparks"}`},
		{components: `"ChaseCamera": {"target": "Later"}, "Trigger": {"tag": "car"}`},
		{components: `"Trigger": {"tag": "hero"}, "EntityPool": {"tags": ["hero"]}`},
	} {
		line := `"A": {"components": {` + c.components + "}}}"
		g := playing(t, known+`"A": {"components": {}}}`)
		checked := g.Check([]byte(known + line))
		reloaded, err := g.Reload([]byte(known + line))
		if err != nil || !slices.Equal(reloaded, checked) || len(checked) != min(1, len(c.want)) {
			t.Fatalf("%s is checked as %v, and reloads as %v %v", c.components, checked, reloaded, err)
		}
		for _, d := range checked {
			if !strings.Contains(d.Message+"; "+d.Suggestion, c.want) || d.Line != 2 || !strings.HasPrefix(line[d.Column-1:], c.at) {
				t.Errorf("%s gives %s, want %s at %s", c.components, d.Format(""), c.want, c.at)
			}
		}
	}
}

func TestTheSpellingOfANumberInAPayloadDoesNotShow(t *testing.T) {
	for _, five := range []string{"5", "5.0", "0.5e1"} {
		g := playing(t, `{"B": {"components": {"HudButton": {"key": "Space", "event": "won", "data": {"points": `+five+`}}}},
			"T": {"components": {"HudText": {"on": ["won"], "text": "Won {points}"}}}}`)
		if err := errors.Join(g.Emit("keyboard.keydown", []byte(`{"code":"Space"}`)), errorOf(g.Draw(1))); err != nil {
			t.Fatal(err)
		}
		if !slices.ContainsFunc(g.List().Labels, func(l render.Label) bool { return l.Text == "Won 5" }) {
			t.Errorf("%s shows as %v", five, g.List().Labels)
		}
	}
}
