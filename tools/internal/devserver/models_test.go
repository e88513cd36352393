package devserver

import (
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/tools/internal/models"
	"github.com/pitlane/pitlane/tools/internal/testfiles"
)

func TestASourceIsServedCompiled(t *testing.T) {
	dir := testfiles.Dir(t, map[string]string{
		"art/box.json": testfiles.Box(1), "art/box.json.glb": "stale", "level.json": valid, "level.json.glb": "a plain file",
	})
	server := start(t, dir, prebuilt)
	first := get(t, server, "/scenes/art/box.json.glb")
	if first.body != testfiles.GLB(t, testfiles.Box(1)) || first.header.Get("Content-Type") != "model/gltf-binary" {
		t.Errorf("got %d %v %.20q", first.status, first.header, first.body)
	}
	if again := get(t, server, "/scenes/art/box.json.glb", "If-None-Match", first.header.Get("ETag")); again.status != http.StatusNotModified {
		t.Errorf("asking again gave %d", again.status)
	}
	testfiles.Write(t, dir, "art/box.json", testfiles.Box(2))
	if get(t, server, "/scenes/art/box.json.glb").body != testfiles.GLB(t, testfiles.Box(2)) {
		t.Error("an edit to the source did not reach the GLB")
	}
	testfiles.Write(t, dir, "art/box.json", testfiles.Box(-1))
	if got := get(t, server, "/scenes/art/box.json.glb"); got.status != http.StatusUnprocessableEntity || !strings.HasPrefix(got.body, "art/box.json:2:") {
		t.Errorf("a broken source gave %d %q", got.status, got.body)
	}
	if get(t, server, "/scenes/level.json.glb").body != "a plain file" || get(t, server, "/scenes/none.json.glb").status != http.StatusNotFound {
		t.Error("a name with no model source behind it is not an ordinary file's")
	}
}

func TestWritingAModelStoresItsGLB(t *testing.T) {
	top := testfiles.Dir(t, map[string]string{"game/level.json": valid})
	dir := filepath.Join(top, "game")
	must(t, os.Symlink("level.json", filepath.Join(dir, "linked.model.json.glb")))
	server := start(t, dir, prebuilt)
	const name = "gen/box.model.json"
	holdsBox := func(size int) {
		t.Helper()
		holds(t, filepath.Join(dir, name), testfiles.Box(size))
		holds(t, filepath.Join(dir, name+".glb"), testfiles.GLB(t, testfiles.Box(size)))
	}
	for size := 1; size <= 2; size++ {
		if got := put(t, server, name, strings.NewReader(testfiles.Box(size))); got.status != http.StatusNoContent {
			t.Fatalf("got %d %s", got.status, got.body)
		}
		holdsBox(size)
	}

	for _, test := range []struct {
		name, content string
		headers       []string
		status        int
	}{
		{name, testfiles.Box(-1), nil, http.StatusUnprocessableEntity},
		{name, valid, nil, http.StatusUnprocessableEntity},
		{name, testfiles.Box(3) + strings.Repeat(" ", models.MaxBytes+1-len(testfiles.Box(3))), nil, http.StatusRequestEntityTooLarge},
		{name, testfiles.Box(3), []string{"If-Match", `"old"`}, http.StatusPreconditionFailed},
		{name, testfiles.Box(3), []string{"Origin", "http://localhost:1"}, http.StatusForbidden},
		{name + ".glb", "glTF", nil, http.StatusUnsupportedMediaType},
		{"%2e%2e/out.model.json", testfiles.Box(3), nil, http.StatusForbidden},
		{"linked.model.json", testfiles.Box(3), nil, http.StatusForbidden},
	} {
		// With no length given the server reads to the limit, and does not hang up on a client that is still sending.
		if got := put(t, server, test.name, io.MultiReader(strings.NewReader(test.content)), test.headers...); got.status != test.status {
			t.Errorf("%s %v: got %d %s, want %d", test.name, test.headers, got.status, got.body, test.status)
		}
		holdsBox(2)
	}
	holds(t, filepath.Join(dir, "level.json"), valid)

	// A source need not have the suffix.
	for size, status := range map[int]int{-1: http.StatusUnprocessableEntity, 1: http.StatusNoContent} {
		if got := put(t, server, "box.json", strings.NewReader(testfiles.Box(size))); got.status != status {
			t.Errorf("a box of size %d: got %d %s", size, got.status, got.body)
		}
	}
	holds(t, filepath.Join(dir, "box.json"), testfiles.Box(1))

	interrupted := errors.New("interrupted")
	if err := storeModel(server, name, []byte(testfiles.Box(3)), func() error { return interrupted }); !errors.Is(err, interrupted) {
		t.Errorf("got %v", err)
	}
	holdsBox(2)
	if left, _ := os.ReadDir(filepath.Join(dir, "gen")); len(left) != 2 || testfiles.Exists(top, "out.model.json") {
		t.Errorf("stray files: %v", left)
	}
}
