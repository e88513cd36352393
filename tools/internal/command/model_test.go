package command

import (
	"encoding/json"
	"regexp"
	"testing"

	"github.com/pitlane/pitlane/tools/internal/testfiles"
)

func TestModelCommands(t *testing.T) {
	car := testfiles.Read(t, "../../../engine/model/testdata", "hatchback.json")
	t.Chdir(testfiles.Dir(t, map[string]string{
		"car.json": car, "game/bad.json": testfiles.Box(-1), "game/level.json": `{"entities": {}}`, "kept.glb": "old",
		"sheet.json": `[{"op": "plane", "object": "sheet", "size": [1, 1]}]`,
		"unicycle.json": `[{"op": "cube", "object": "a", "size": [1, 1, 1]},
			{"op": "vehicle_wheel", "object": "a", "connection": "wheel_rear_left", "pivot": [0, 0, 0], "radius": 1, "width": 1}]`,
	}))
	for _, test := range []struct {
		line           string
		status         int
		stdout, stderr string // patterns
	}{
		{"model build car.json -o out/car.glb", 0, `^Wrote out/car.glb .* 4 wheels, 2 spot lights`, ``},
		{"model -o sheet.glb build sheet.json", 0, `2 triangles, 1 object,`, `^sheet.json:1:\d+: warning: .*sheet`},
		{"model build game/bad.json -o kept.glb", 1, `^$`, `^game/bad.json:2:\d+: error: .*size`},
		{"model build unicycle.json -o kept.glb", 1, `^$`, `^unicycle.json: error: .*all four`},
		{"model build unicycle.json -o draft.glb --draft", 0, `12 triangles, 1 object, 1 material\.`, `^unicycle.json: warning: .*all four`},
		{"model build none.json -o kept.glb", 1, `^$`, `^none.json: error: cannot read it`},
		{"model build game/level.json -o kept.glb", 1, `^$`, `^game/level.json:1:\d+: error: `},
		{"model build car.json -o ./car.json", 2, `^$`, `own source`},
		{"model build car.json", 2, `^$`, `-o must name`},
		{"model inspect car.json --domain vehicle_wheels --limit 3", 0, `(?s)"op": "vehicle_wheel".*"next_offset": 3`, `^$`},
		{"model inspect car.json --domain wheels", 1, `^$`, `domain`},
		{"model check car.json", 0, `(?s)Clearance.*wheel_front_left +\S+ +[+-]\d\.\d{3} m`, ``},
		{"model check sheet.json", 0, `^sheet.json: 2 triangles`, `warning: `},
		{"model check sheet.json --strict", 1, ``, `warning: `},
		{"model check game/bad.json --json", 1, `(?s)"valid": false.*"line": 2`, `^$`},
		{"check sheet.json --strict", 1, `^$`, `^sheet.json:1:\d+: warning: `},
		{"check game", 1, `^$`, `^game/bad.json:2:\d+: error: .*\n$`},
		{"build game -o site", 1, `^$`, `(?s)game/bad.json:2:\d+: error: .*nothing was written`},
		{"model", 2, `^$`, `pitlane model inspect FILE`},
		{"model bild car.json", 2, `^$`, `no command "bild"`},
		{"help model check", 0, `^Usage: pitlane model check`, `^$`},
	} {
		got := pitlane(t, test.line, "")
		if got.status != test.status || !regexp.MustCompile(test.stdout).MatchString(got.stdout) || !regexp.MustCompile(test.stderr).MatchString(got.stderr) {
			t.Errorf("%s: got %+v, want %+v", test.line, got, test)
		}
	}
	if testfiles.Read(t, ".", "out/car.glb") != testfiles.GLB(t, car) || testfiles.Read(t, ".", "sheet.glb") != testfiles.GLB(t, testfiles.Read(t, ".", "sheet.json")) {
		t.Error("model build did not write the model's GLB")
	}
	if testfiles.Read(t, ".", "kept.glb") != "old" || testfiles.Read(t, ".", "car.json") != car {
		t.Error("a failed build changed a file")
	}
	var report struct{ Clearance []struct{ Connection string } }
	if err := json.Unmarshal([]byte(pitlane(t, "model check car.json --json", "").stdout), &report); err != nil || len(report.Clearance) != 4 {
		t.Errorf("the report's clearance is %v (%v)", report.Clearance, err)
	}
}
