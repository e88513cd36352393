package gallery

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pitlane/pitlane/tools/internal/folder"
	"github.com/pitlane/pitlane/tools/internal/testfiles"
)

func TestIndexMatchesItsFixture(t *testing.T) {
	files, _ := folder.New(testfiles.Dir(t, map[string]string{
		"bare.json": `{"A": {"components": {"Mesh": {}, "Zap": {}}}, "B": {"components": {"Mesh": {}}}}`,
		"levels/wrapped.json": "\ufeff" + `{ // a comment with a "quote
			"name": "n", "gameTitle": "http://a,]", /* , */ "sceneTitle": "Sub", "entities": {"A": {"components": {"Mesh": {}},},}, }`,
		"broken.json":        `{"A": {"components": `,
		"package.json":       `{"name": "x", "scripts": {}}`,
		"scene.schema.json":  `{"entities": {}}`,
		"art/car.model.json": `[`,
		"crate.json":         testfiles.Box(1),
		"crate.json.glb":     "", "art/tree.GLB": "", "art/bark.jpg": "", "horn.ogg": "", "levels/wrapped.cover.webp": "", "tree.bin": "",
		"page.html": "<TITLE> Fish &amp; chips </TITLE>",
	}))
	var want Index
	if err := json.Unmarshal([]byte(testfiles.Read(t, "testdata", "index-v1.json")), &want); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, Read(files)); diff != "" {
		t.Error(diff)
	}
}

func TestIsScene(t *testing.T) {
	for text, want := range map[string]bool{
		`{"entities": {}}`: true, `{"entities": {"components": {"Mesh": {}}}}`: true,
		`[{"components": {}}]`: false, `{"entities": []}`: false, ``: false, strings.Repeat("[", 100_000): false,
	} {
		if IsScene([]byte(text)) != want {
			t.Errorf("IsScene(%.40q) is not %v", text, want)
		}
	}
}
