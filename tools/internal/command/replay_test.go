package command

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/tools/internal/testfiles"
)

func TestRecordVerifyAndAccept(t *testing.T) {
	const level = `{"Car": {"components": {"MeshPrimitive": {}, "CarDrive": {}}}, "Lift": {"components": {"MeshPrimitive": {}, "Mover": {"velocity": [0, 1, 0]}}}}`
	t.Chdir(testfiles.Dir(t, map[string]string{
		"level.json": level, "laps/notes.txt": "",
		"cut.json": `{"format":"pitlane-recording","version":1,"start":{"entities":[`,
	}))
	expect := func(line, stdin string, status int, stderr string) result {
		t.Helper()
		got := pitlane(t, line, stdin)
		if got.status != status || !regexp.MustCompile(stderr).MatchString(got.stderr) {
			t.Fatalf("pitlane %s: status %d, and %q; want %d, and %q", line, got.status, got.stderr, status, stderr)
		}
		return got
	}
	const lap = "laps/a.recording.json"
	played := expect("run level.json --ticks 90 --input - --record "+lap, `{"tick":5,"event":"keyboard.keydown","data":{"code":"KeyW"}}`, 0, `^$`)
	if again := expect("run "+lap, "", 0, `^laps/a.recording.json: ticks 0 to 90 are as recorded\n$`); again.stdout != played.stdout {
		t.Errorf("the replay printed\n%s\nand the run\n%s", again.stdout, played.stdout)
	}
	expect("run "+lap+" --ticks 70", "", 0, `ticks 0 to 70 are`)
	expect("check "+lap+" --strict", "", 0, `^$`)
	expect("check .", "", 0, `^$`) // whose recordings are no scenes

	if err := os.WriteFile("level.json", []byte(strings.Replace(level, "[0, 1, 0]", "[0, 0, 0]", 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	expect("run "+lap, "", 0, `note: .* add --scene level.json\n`)
	changed := expect("run "+lap+" --scene level.json", "", 1, `error: .*tick 60.*Lift position is \[0,0,0\], but was recorded as \[0,1`)
	if !strings.Contains(changed.stdout, `{"tick":60,"divergence":{"entity":"Lift","field":"position","expected":[0,1`) {
		t.Errorf("it printed %s", changed.stdout)
	}
	expect("run "+lap+" --scene level.json --record "+lap, "", 0, `warning: the run diverges`)
	expect("run "+lap+" --scene level.json", "", 0, `0 to 90 are as recorded`)

	expect("run cut.json", "", 1, `^cut.json:1:64: error: the recording cannot be read`)
	expect("check cut.json", "", 1, `^cut.json:1:64: error: the recording cannot be read`)
	expect("run "+lap+" --scene cut.json", "", 1, `^cut.json:1:64: error: `)
	expect("run "+lap+" --scene none.json", "", 1, `^none.json: error: cannot read it`)
	expect("run "+lap+" --ticks 91", "", 2, `the recording has 90`)
	expect("run "+lap+" --input -", "", 2, `takes no --input`)
	expect("run level.json --ticks 1 --scene level.json", "", 2, `goes with a recording`)
	expect("run level.json --ticks 1 --record level.json", "", 2, `would overwrite it`)
	expect("run level.json --ticks 1 --record none/a.json", "", 2, `no such folder`)
}

func TestARunThatPanicsIsRecorded(t *testing.T) {
	enterFolder(t)
	for _, line := range []string{"run faulty.json --ticks 5 --record bug.recording.json", "run bug.recording.json"} {
		if got := pitlane(t, line, ""); got.status != 1 || !regexp.MustCompile(`Bell.*cracked\n\tat `).MatchString(got.stderr) {
			t.Errorf("pitlane %s: status %d, and %q", line, got.status, got.stderr)
		}
	}
}

func TestAMinuteOfVanRunIsSmallAndFindsItsModels(t *testing.T) {
	t.Chdir("../../..")
	file := filepath.Join(t.TempDir(), "run.recording.json")
	if got := pitlane(t, "run scenes/van-run.json --ticks 3600 --input components/vanrun/testdata/win.jsonl --record "+file, ""); got.status != 0 {
		t.Fatal(got.stderr)
	}
	text, _ := os.ReadFile(file)
	if len(text) > 100_000 {
		t.Errorf("it is %d bytes", len(text))
	}
	// As a page exports it, with only the scene's name.
	text = regexp.MustCompile(`"path":"[^"]*"`).ReplaceAll(text, []byte(`"path":"van-run.json"`))
	if err := os.WriteFile(file, text, 0o600); err != nil {
		t.Fatal(err)
	}
	if got := pitlane(t, "run "+file, ""); got.status != 0 || got.stderr != file+": ticks 0 to 3600 are as recorded\n" {
		t.Error(got.stderr)
	}
}
