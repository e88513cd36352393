package command

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/tools/internal/starter"
	"github.com/pitlane/pitlane/tools/internal/testfiles"
)

// bell announces each thing that happens to it, so that tests can see the order.
type bell struct {
	Volume int  `range:"0..10"`
	Faulty bool `help:"Panics in its system."`
}

type ring struct{ Why string }

func testRegistry() *engine.Registry {
	rang := ecs.NewEvent[ring]("bell.rang", "It rang.")
	registry := components.Registry()
	engine.Define(registry, engine.Component[bell]{
		Name:    "Bell",
		Emits:   []ecs.AnyEvent{rang},
		Added:   func(w *ecs.World, _ ecs.Entity, _ *bell) { rang.Emit(w, ring{"added"}) },
		Listens: []ecs.Listener{engine.KeyDown.Listen(func(w *ecs.World, _ engine.KeyEvent) { rang.Emit(w, ring{"key"}) })},
		Update: func(w *ecs.World) {
			for _, b := range ecs.Each[bell](w) {
				if b.Faulty {
					panic("cracked")
				}
				if engine.InputOf(w).Pressed("KeyB") {
					rang.Emit(w, ring{"system"})
				}
			}
		},
	})
	return registry
}

type result struct {
	status         int
	stdout, stderr string
}

func pitlane(t *testing.T, line, stdin string) result {
	var stdout, stderr strings.Builder
	env := environment{registry: testRegistry(), args: strings.Fields(line), stdin: strings.NewReader(stdin), stdout: &stdout, stderr: &stderr}
	status := dispatch(t.Context(), env)
	return result{status, stdout.String(), stderr.String()}
}

func enterFolder(t *testing.T) {
	t.Chdir(testfiles.Dir(t, map[string]string{
		"good/a.json":       `{"Z": {"components": {"Bell": {}}}, "<A>": {"components": {}}}`,
		"good/package.json": `{"name": "not a scene"}`,
		"warn.json":         `{"A": {"components": {"Bell": {"volum": 1}}}}`,
		"bad/b.json":        "{\"A\": {\"components\": {\n  \"Bell\": {\"volume\": 11, \"faulty\": 1}}}}",
		"faulty.json":       `{"A": {"components": {"Bell": {"faulty": true}}}}`,
		"empty/notes.txt":   "",
	}))
}

func TestExitStatusAndMessages(t *testing.T) {
	enterFolder(t)
	for _, c := range []struct {
		line, stdin string
		status      int
		stderr      string // a regular expression
	}{
		{"", "", 2, `Usage: pitlane COMMAND`},
		{"serv", "", 2, `no command "serv"`},
		{"serve a b", "", 2, `name one folder`},
		{"serve nowhere", "", 1, `there is no folder nowhere`},
		{"check", "", 2, `name a scene`},
		{"check --quick warn.json", "", 2, `no flag --quick`},
		{"check good/a.json", "", 0, `^$`},
		{"check good --strict", "", 0, `^$`},
		{"check warn.json", "", 0, `^warn.json:1:32: warning: .*volume.*\n$`},
		{"check warn.json --strict", "", 1, `warning`},
		{"check --strict warn.json", "", 1, `warning`},
		{"check bad/b.json warn.json", "", 1, `^bad/b.json:2:22: error: .*\nbad/b.json:2:36: error: .*\nwarn.json:.*\n$`},
		{"check missing.json warn.json", "", 1, `^missing.json: error: cannot read it: .*\nwarn.json:`},
		{"check -- --json", "", 1, `^--json: error: cannot read it`},
		{"check empty", "", 1, `holds no scenes`},
		{"run good/a.json", "", 2, `--ticks must`},
		{"run good/a.json --ticks soon", "", 2, `"soon" for --ticks`},
		{"run --ticks 0 warn.json", "", 0, `^warn.json:1:32: warning`},
		{"run bad/b.json --ticks 1", "", 1, `^bad/b.json:2:22: error`},
		{"run faulty.json --ticks 5", "", 1, `Bell.*cracked\n\tat .*command_test\.go:38\n`},
		{"run good/a.json --ticks 1 --input none", "", 1, `^none: error: cannot read it`},
		{"run good/a.json --ticks 1 --input -", "\n{\n" + `{"tick":1.5,"event":"x"}`, 1, `^<stdin>:2: error: .*not a JSON object.*\n<stdin>:3: error: "tick"`},
		{"run good/a.json --ticks 1 --input -", `{"tick":null,"event":"x"}`, 1, `:1: error: "tick"`},
		{"run good/a.json --ticks 1 --input -", `{"tick":1}`, 1, `:1: error: "event"`},
		{"run good/a.json --ticks 1 --input -", `{"tick":1,"event":"x","code":"KeyW"}`, 1, `go under "data"`},
		{"run good/a.json --ticks 1 --input -", `{"tick":1,"event":"keyboard.keydown","data":{"code":5}}`, 1, `^<stdin>:1: error: .*code`},
		{"run good/a.json --ticks 1 --input -", `{"tick":2,"event":"x"}`, 0, `^<stdin>:1: warning: the run ended at tick 1`},
		{"build good", "", 2, `-o must`},
		{"build bad -o out", "", 1, `(?s)^bad/b.json:2:22: error.*nothing was written`},
		{"new", "", 2, `name one folder`},
		{"new out --scene nothing", "", 1, `no shipped scene "nothing"; choose from .*wormhole`},
		{"schema nowhere", "", 1, `there is no folder`},
	} {
		if got := pitlane(t, c.line, c.stdin); got.status != c.status || !regexp.MustCompile(c.stderr).MatchString(got.stderr) {
			t.Errorf("pitlane %s: status %d, stderr %q; want %d, %s", c.line, got.status, got.stderr, c.status, c.stderr)
		}
	}
	if testfiles.Exists(".", "out") {
		t.Error("a failed command left files behind")
	}
}

func TestCheckPrintsJSON(t *testing.T) {
	enterFolder(t)
	got := pitlane(t, "check bad --json", "")
	var findings []map[string]any
	if err := json.Unmarshal([]byte(got.stdout), &findings); err != nil || got.status != 1 || got.stderr != "" || len(findings) != 2 {
		t.Fatalf("%v: %+v", err, got)
	}
	if first := findings[0]; first["file"] != "bad/b.json" || first["severity"] != "error" || first["line"] != 2.0 || first["column"] != 22.0 {
		t.Errorf("the first is %v", first)
	}
	if got := pitlane(t, "check good --json", ""); got.stdout != "[]\n" {
		t.Errorf("a good scene gives %q", got.stdout)
	}
}

func TestRunPrintsEachEventWithItsTickAndThenTheState(t *testing.T) {
	enterFolder(t)
	got := pitlane(t, "run good/a.json --ticks 4 --input -", `{"tick":4,"event":"page.said","data":{"text": "<b>"}}
{"tick":3,"event":"keyboard.keydown","data":{"code":"KeyB"}}`+"\r\n")
	lines := strings.Split(strings.TrimSuffix(got.stdout, "\n"), "\n")
	if diff := cmp.Diff([]string{
		`{"tick":0,"event":"bell.rang","data":{"why":"added"}}`,
		`{"tick":3,"event":"keyboard.keydown","data":{"code":"KeyB"}}`,
		`{"tick":3,"event":"bell.rang","data":{"why":"key"}}`,
		`{"tick":3,"event":"bell.rang","data":{"why":"system"}}`,
		`{"tick":4,"event":"page.said","data":{"text":"<b>"}}`,
	}, lines[:len(lines)-1]); diff != "" || got.status != 0 || got.stderr != "" {
		t.Fatalf("%s%+v", diff, got)
	}

	game := engine.New(testRegistry())
	_, _ = game.Load([]byte(testfiles.Read(t, ".", "good/a.json")))
	_ = game.Step(2)
	_ = game.Emit("keyboard.keydown", []byte(`{"code":"KeyB"}`))
	_ = game.Step(2)
	want := `{"tick":4,"hash":"` + game.Hash() + `","entities":{"Z":` + string(game.Get("Z")) + `,"\u003cA\u003e":` + string(game.Get("<A>")) + `}}`
	if diff := cmp.Diff(want, lines[len(lines)-1]); diff != "" {
		t.Error(diff)
	}
}

func TestNewStartsFromEveryShippedScene(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, scene := range append(starter.Scenes(), "") {
		dir := "from-" + strings.ReplaceAll(scene, "/", "-")
		if got := pitlane(t, "new "+dir+" --scene="+scene, ""); got.status != 0 {
			t.Fatalf("%q: %+v", scene, got)
		}
		if got := pitlane(t, "check --strict "+dir, ""); got.status != 0 {
			t.Errorf("%q: %s", scene, got.stderr)
		}
		embedded := regexp.MustCompile(`<pitlane-game src="(.*?)"`).FindStringSubmatch(testfiles.Read(t, dir, "index.html"))
		if embedded == nil || !testfiles.Exists(dir, embedded[1]) {
			t.Errorf("%q: the page embeds %v", scene, embedded)
		}
	}
}

func TestNewOverwritesNothing(t *testing.T) {
	t.Chdir(testfiles.Dir(t, map[string]string{"demo/scene.json": "mine"}))
	got := pitlane(t, "new demo", "")
	if got.status != 1 || !strings.Contains(got.stderr, "exists already") || testfiles.Read(t, "demo", "scene.json") != "mine" || testfiles.Exists("demo", "index.html") {
		t.Errorf("%+v", got)
	}
}

func TestFindProject(t *testing.T) {
	const callsCLI = "package main\nimport \"github.com/pitlane/pitlane/tools/cli\"\n"
	top := testfiles.Dir(t, map[string]string{
		"game/go.mod": "", "game/main.go": callsCLI, "game/levels/a.json": "",
		"game/nested/go.mod": "", "other/go.mod": "", "other/main.go": "package main\n", "loose/main.go": callsCLI,
	})
	game := filepath.Join(top, "game")
	for path, want := range map[string]string{"game": game, "game/levels/a.json": game, "game/nested": "", "other": "", "loose": ""} {
		if got := findProject(filepath.Join(top, path)); got != want {
			t.Errorf("findProject(%s) = %q, want %q", path, got, want)
		}
	}
}
