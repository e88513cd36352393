package command

import (
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/scene"
	"github.com/pitlane/pitlane/tools/internal/testfiles"
)

// succeed runs a command whose arguments may hold spaces, and returns all that it prints.
func succeed(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	if dispatch(t.Context(), environment{registry: testRegistry(), args: args, stdout: &out, stderr: &out}) != 0 {
		t.Fatalf("%q failed: %s", args, &out)
	}
	return out.String()
}

func TestEveryFormOfAFileGivesTheSameResult(t *testing.T) {
	const (
		level, box, keys, lap = "мой #1/100% level.json", "мой #1/箱 #2 50%.json", "my keys.jsonl", "a lap.recording.json"

		levelText = "{\n  \"Ключ🚗\": {\"components\": {\"Bell\": {}, \"Mesh\": {\"src\": \"箱 #2 50%.json\",},},},\n}\n"
		keysText  = "{\"tick\": 2, \"event\": \"keyboard.keydown\", \"data\": {\"code\": \"KeyB\",},},\n\n" +
			"{\"tick\": 3.0, \"event\": \"café\", \"data\": \"a//b\"} // a remark\n"
	)
	t.Chdir(testfiles.Dir(t, map[string]string{level: levelText, box: testfiles.Box(2), keys: keysText}))
	want := succeed(t, "run", level, "--ticks", "4", "--input", keys, "--record", lap)
	if !strings.Contains(want, `"why":"system"`) || !strings.Contains(want, `"café","data":"a//b"`) || strings.Contains(want, "warning") {
		t.Fatalf("the clean files give %s", want)
	}
	lapText, wantReplay, wantGLB := testfiles.Read(t, ".", lap), succeed(t, "run", lap), testfiles.GLB(t, testfiles.Box(2))
	for form := range testfiles.Forms("") {
		for name, text := range map[string]string{level: levelText, box: testfiles.Box(2), keys: keysText} {
			testfiles.Write(t, ".", name, testfiles.Forms(text)[form])
		}
		if got := succeed(t, "run", level, "--ticks", "4", "--input", keys); got != want {
			t.Errorf("%s: run gives %s, want %s", form, got, want)
		}
		if files := filesAt("мой #1"); len(files) != 2 || succeed(t, "check", "мой #1") != "" {
			t.Errorf("%s: check and build find %q, or find fault with them", form, files)
		}
		if succeed(t, "model", "build", box, "-o", "a b.glb"); testfiles.Read(t, ".", "a b.glb") != wantGLB {
			t.Errorf("%s: the model is another", form)
		}
		testfiles.Write(t, ".", level, levelText)
		testfiles.Write(t, ".", lap, testfiles.Forms(lapText)[form])
		if got := succeed(t, "run", lap); got != wantReplay {
			t.Errorf("%s: the recording gives %s, want %s", form, got, wantReplay)
		}
	}
}

func TestASlipIsNamed(t *testing.T) {
	t.Chdir(testfiles.Dir(t, map[string]string{"ok.json": "{}", "d/Art/Box.model.json": testfiles.Box(1)}))
	with := func(components string) string { return `{"A": {"components": {` + components + `}}}` }
	size := func(list string) string { return `[{"op": "cube", "object": "b", "size": ` + list + `}]` }
	for file, cases := range map[string][][2]string{
		"d/a.json": {
			{with(`"meshprimitive": {}`), `did you mean "MeshPrimitive"?`},
			{with(`"MeshPrimitive": {"Width": 2}`), `did you mean "width"?`},
			{with(`"MeshPrimitive": {"primitive": "SPHERE"}`), `did you mean "sphere"?`},
			{with(`"Jump": {"key": "space"}`), `names no key: "space"; did you mean "Space"?`},
			{with(`"PlayerInput": {"keyBindings": {"jump": ["w"]}}`), `did you mean "KeyW"?`},
			{with(`"Mesh": {"src": "art/Box.model.json"}`), `letter case counts, so did you mean "Art"?`},
			{with(`"Mesh": {"src": "model:Art/box"}`), `did you mean "Box.model.json"?`},
			{`{"A": {"Components": {}}}`, `did you mean "components"?`},
			{`{"Entities": {"A": {"components": {}}}}`, `did you mean "entities"?`},
			{`{“A”: {“components”: {}}}`, "curly quotes"},
			{with(`"MeshPrimitive": {"width": "2"}`), "remove the quotes"},
			{with(`"MeshPrimitive": {"width": 1,5}`), "with a point"},
			{with(`"MeshPrimitive": {"position": [1,5, 2]}`), "1:54: warning: 1,5 is read as two numbers"},
			{with(`"MeshPrimitive": {"position": [1,05, 2]}`), "with a point"},
			{with(`"MeshPrimitive": {"color": [0,5, 1, 1]}`), "as in 0.5"},
			{`{"clearColor": [0,1, 0.2, 0.3], "entities": {}}`, "as in 0.1"},
			{"{\"Caf\xe9\": {\"components\": {}}}", "1:6: error: this byte is not valid UTF-8, so the file may be in a legacy code page"},
			{testfiles.Forms(with(""))["utf-16le"][4:], "UTF-16"},
			{"```json\n" + with("") + "\n```", "Markdown fence"},
		},
		"d/a.model.json": {
			{`[{"op": "Cube", "object": "b"}]`, `"cube"`},
			{`[{"op": "cube", "object": "b", "Size": [1, 1, 1]}]`, "size"},
			{`[{“op”: “cube”}]`, "curly quotes"},
			{size(`["1", 1, 1]`), `not the text "1"`},
			{size(`[1,5, 2]`), "1:41: warning: 1,5 is read as two numbers"},
			{size(`[1,5, 2, 2]`), "as in 1.5"},
			{"[{\"op\": \"cube\", \"object\": \"\xe9\"}]", "legacy code page"},
		},
	} {
		for _, c := range cases {
			testfiles.Write(t, ".", file, c[0])
			if got := pitlane(t, "check d --strict", ""); got.status != 1 || !strings.Contains(got.stderr, c[1]) {
				t.Errorf("%s gives %q, want %q", c[0], got.stderr, c[1])
			}
		}
		_ = os.Remove(file)
	}
	for _, c := range [][2]string{
		{`{“tick”: 1, "event": "x"}`, "curly quotes"},
		{`{"tick": "1", "event": "x"}`, "without quotes"},
		{`{"tick": 1, "event": "x", "Data": {}}`, `"Data" in lower case`},
		{`{"tick": 1, "tick": 0, "event": "x"}`, `"tick" is repeated`},
		{`{"tick": 1, "event": "x", "data": {"x": 1,5}}`, "with a point"},
		{`{"tick": 1, "event": "x", "data": {"x": NaN}}`, `goes wrong at "NaN`},
		{`{"tick": 1, "event": "x", "data": [1,5, 2]}`, "1,5 is read as two numbers"},
		{`{"tick": 1, "event": "Keyboard.KeyDown"}`, `did you mean "keyboard.keydown"?`},
		{`{"tick": 1, "event": "keyboard.keydown", "data": {"code": "KEYW"}}`, `did you mean "KeyW"?`},
		{"/* one\ntwo */\n{\"tick\": 1, \"event\": \"caf\xe9\"}", "<stdin>:3: error: this line is not UTF-8"},
	} {
		if got := pitlane(t, "run ok.json --ticks 1 --input -", c[0]); !strings.Contains(got.stderr, c[1]) {
			t.Errorf("%s gives %q, want %q", c[0], got.stderr, c[1])
		}
	}
	for _, command := range []string{"check", "model check"} {
		if got := pitlane(t, command+" OK.json", ""); got.status != 0 && !strings.Contains(got.stderr, `did you mean "ok.json"?`) {
			t.Errorf("%s of a name in the wrong case gives %q", command, got.stderr)
		}
	}
}

func TestAHugeFileIsRefusedUnread(t *testing.T) {
	t.Chdir(testfiles.Dir(t, map[string]string{"ok.json": "{}", "huge.json": "{}"}))
	if err := os.Truncate("huge.json", scene.MaxBytes+1); err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]string{
		"check huge.json": "64 MiB", "run huge.json --ticks 1": "64 MiB", "model build huge.json -o a.glb": "64 MiB",
		"run ok.json --ticks 1 --input huge.json": "64 MiB", "run ok.json --ticks 1 --record huge.json": "would overwrite",
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		got := pitlane(t, line, "")
		runtime.ReadMemStats(&after)
		if took := after.TotalAlloc - before.TotalAlloc; got.status == 0 || !strings.Contains(got.stderr, want) || took > 4<<20 {
			t.Errorf("%s takes %d bytes and gives %q, want %q", line, took, got.stderr, want)
		}
	}
}
