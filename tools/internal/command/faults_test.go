//go:build unix

package command

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/tools/internal/folder"
	"github.com/pitlane/pitlane/tools/internal/testfiles"
)

func TestACommandThatCannotWriteSaysWhyAndChangesNothing(t *testing.T) {
	lines := []string{"model build box.json -o box.glb", "run a.json --ticks 1 --record run.json", "new ."}
	testfiles.AsChild(t, func(dir string) any {
		t.Chdir(dir)
		var said []string
		for _, line := range lines {
			got := pitlane(t, line, "")
			said = append(said, fmt.Sprint(got.status, " ", strings.TrimSpace(got.stderr)))
		}
		return strings.Join(said, "|")
	})
	for hardship, cause := range map[testfiles.Hardship]string{testfiles.NoRoom: "file too large", testfiles.Unprivileged: "permission denied"} {
		files := map[string]string{"box.json": testfiles.Box(1), "box.glb": "old", "a.json": "{}", "run.json": ""}
		dir := testfiles.Dir(t, files)
		if hardship == testfiles.Unprivileged {
			testfiles.MakeReadOnly(t, dir)
		}
		said := strings.Split(testfiles.StartChild(t, dir, hardship).Said, "|")
		if len(said) != len(lines) {
			t.Fatalf("%s: it said %q", hardship, said)
		}
		for i, message := range said {
			if !strings.HasPrefix(message, "1 ") || !strings.Contains(message, "cannot write") || !strings.HasSuffix(message, cause) || strings.Contains(message, ".pitlane-") {
				t.Errorf("%s, %s: it said %q", hardship, lines[i], message)
			}
		}
		for name, content := range files {
			if got := testfiles.Read(t, dir, name); got != content {
				t.Errorf("%s: %s holds %q", hardship, name, got)
			}
		}
		if left, _ := folder.New(dir); len(left.Names()) != len(files) || testfiles.Hidden(dir) != nil {
			t.Errorf("%s: the folder holds %v and %v", hardship, left.Names(), testfiles.Hidden(dir))
		}
	}
}
