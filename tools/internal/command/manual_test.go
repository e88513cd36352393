package command

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/tools/internal/manual"
	"github.com/pitlane/pitlane/tools/internal/testfiles"
)

// parses runs nothing. Flags are read in order, so a last --help is reached only if those before it are good.
func parses(t *testing.T, place string, words []string) {
	t.Helper()
	if got := pitlane(t, strings.Join(words[1:], " ")+" --help", ""); got.status != 0 {
		t.Errorf("%s: %s", place, got.stderr)
	}
}

func TestTheManualsCommandLinesParse(t *testing.T) {
	for _, command := range manual.Commands(t) {
		if command.Words[0] == "pitlane" {
			parses(t, command.Place, command.Words)
		}
	}
}

// readersFiles are those that each page's transcripts take the reader to have.
var readersFiles = map[string]map[string]string{
	"docs/command-line.md": {
		"level.json": "{\"Box\": {\"components\": {\n  \"MeshPrimitive\": {\"width\": \"2\"},\n  \"Lifetime\": {\"remaning\": 1}}}}",
	},
	"docs/scenes.md": {"level.json": "{\"Rock\": {\"components\": {\n  \"Lifetim\": {}}}}"},
	"docs/migrating.md": {
		"shooter.json": "{\"Player\": {\"components\": {\n  \"TwinStickShooter\": {}}}}",
		"car.json":     "[{\"op\": \"cube\", \"object\": \"body\", \"size\": [1, 1, 1]},\n {\"op\": \"bend\", \"object\": \"body\"}]",
	},
	"docs/models.md": {
		"box.json": `[{"request_id": "shape", "operations": [
  {"op": "cube", "object": "box", "size": [1, 1, 1]},
  {"op": "snap", "object": "bax", "grid": 1}]}]`,
	},
	"docs/recordings.md": {
		"level.json":  `{"Hero": {"components": {"MeshPrimitive": {}, "KeyboardMover": {"speed": 7.5}}}}`,
		"faster.json": `{"Hero": {"components": {"MeshPrimitive": {}, "KeyboardMover": {"speed": 15}}}}`,
		"keys.jsonl":  `{"tick":1,"event":"keyboard.keydown","data":{"code":"KeyW"}}`,
	},
}

// In a transcript, … stands for any text.
func TestTheManualsTranscriptsAreWhatIsPrinted(t *testing.T) {
	for _, block := range manual.Blocks(t, "console") {
		dir := testfiles.Dir(t, readersFiles[block.Page])
		for _, shipped := range []string{"scenes", "engine"} {
			if err := os.Symlink(filepath.Join(manual.Root, shipped), filepath.Join(dir, shipped)); err != nil {
				t.Fatal(err)
			}
		}
		t.Chdir(dir)
		for exchange := range strings.SplitSeq(strings.TrimPrefix(block.Text, "$ pitlane "), "$ pitlane ") {
			line, want, _ := strings.Cut(exchange, "\n")
			line, quiet := strings.CutSuffix(line, " > /dev/null")
			got := pitlane(t, line, "")
			if quiet {
				got.stdout = ""
			}
			pattern := "(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(want), "…", ".*") + "$"
			if !regexp.MustCompile(pattern).MatchString(got.stderr + got.stdout) {
				t.Errorf("%s: pitlane %s prints\n%s%s", block.Place(), line, got.stderr, got.stdout)
			}
		}
	}
}
