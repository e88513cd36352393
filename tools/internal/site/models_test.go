package site

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/tools/internal/testfiles"
)

func TestModelSourcesAreCompiledAndAreNotScenes(t *testing.T) {
	dir := testfiles.Dir(t, map[string]string{
		"art/box.json": testfiles.Box(2), "art/box.json.glb": "stale", "level.json": `{"entities": {}}`, "scores.json": "[1, 2]",
	})
	out := filepath.Join(t.TempDir(), "site")
	if _, err := write(out, dir); err != nil {
		t.Fatal(err)
	}
	if testfiles.Read(t, out, "scenes/art/box.json.glb") != testfiles.GLB(t, testfiles.Box(2)) || testfiles.Read(t, out, "scenes/art/box.json") != testfiles.Box(2) {
		t.Error("the site lacks the source or its GLB")
	}
	if testfiles.Exists(out, "scenes/level.json.glb") || testfiles.Exists(out, "scenes/scores.json.glb") {
		t.Error("other JSON was taken for a model")
	}
	index := testfiles.Read(t, out, "scenes.json")
	scenes, models, _ := strings.Cut(index, `"models":`)
	if strings.Contains(scenes, "box.json") || !strings.Contains(scenes, "level.json") || !strings.Contains(models, "box.json") {
		t.Errorf("the gallery lists %s", index)
	}
	testfiles.Write(t, dir, "art/box.json", testfiles.Box(-2))
	if _, err := write(out, dir); err == nil || !strings.HasPrefix(err.Error(), "scenes/art/box.json:2:") {
		t.Errorf("a broken source gave %v", err)
	}
}
