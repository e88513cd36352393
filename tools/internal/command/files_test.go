package command

import (
	"strings"
	"testing"

	"github.com/pitlane/pitlane/tools/internal/folder"
	"github.com/pitlane/pitlane/tools/internal/testfiles"
)

func TestRunCheckAndBuildReadTheFilesOfAScene(t *testing.T) {
	t.Chdir(testfiles.Dir(t, map[string]string{
		"box.model.json": `[{"op":"box","object":"b","size":[1,1,1]}]`,
		"level/a.json": `{"Near": {"components": {"Mesh": {"src": "../box.model.json"}}},
"Remote": {"components": {"Mesh": {"src": "https://example.invalid/a.glb"}}},
"Lazy": {"components": {"Mesh": {"src": "gone.glb", "autoLoad": false}}}}`,
	}))
	const missing = "level/a.json:3:34: warning: the model \"gone.glb\" did not load: there is no such file\n"
	if got := pitlane(t, "check level", ""); got.status != 0 || got.stderr != missing {
		t.Errorf("check gave %+v", got)
	}
	got := pitlane(t, "run level/a.json --ticks 1", "")
	if got.status != 0 || !strings.Contains(got.stdout, `"mesh.loaded","data":{"entityId":"Near"`) ||
		!strings.HasPrefix(got.stderr, "level/a.json:2:36: warning:") || strings.Count(got.stderr, "\n") != 1 {
		t.Errorf("run gave %+v", got)
	}
	level, _ := folder.New("level")
	findings := checkFiles(testRegistry(), filesAt("level"), filesPublished(level))
	if len(findings) != 2 || !strings.Contains(findings[0].Message, "outside the folder") {
		t.Errorf("build found %+v", findings)
	}
}
