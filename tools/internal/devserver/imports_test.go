package devserver

import (
	"bytes"
	"image"
	"image/png"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/tools/internal/testfiles"
)

func TestAnImportIsCheckedAndReplacesNothing(t *testing.T) {
	var picture bytes.Buffer
	must(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2, 2))))
	glb := testfiles.GLB(t, testfiles.Box(1))
	const withBuffer = `{"asset":{"version":"2.0"},"nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
		"accessors":[{"bufferView":0,"type":"VEC3","componentType":5126,"count":3}],
		"bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"uri":"tree.bin","byteLength":36}]}`
	dir := testfiles.Dir(t, map[string]string{"old.glb": "mine"})
	server := start(t, dir, prebuilt)
	for _, c := range []struct {
		name, content string
		headers       []string
		status        int
		says          string
	}{
		{"models/box.glb", glb, nil, 204, ""},
		{"models/tree.gltf", withBuffer, nil, 204, ""},
		{"models/tree.bin", strings.Repeat("\xff", 36), nil, 204, ""},
		{"textures/grey.PNG", picture.String(), nil, 204, ""},
		{"old.glb", glb, nil, 409, "replaces nothing"},
		{"old.glb", glb, []string{"If-Match", "", "If-None-Match", "*"}, 412, "has changed"},
		{"cut.glb", glb[:100], nil, 422, "cut off"},
		{"page.png", "<!doctype html><script>", nil, 422, "HTML page"},
		{"drawing.svg", "<svg/>", nil, 415, ".webp"},
		{"box.model.json.glb", glb, nil, 415, "not a kind of file"},
		{"foreign.glb", glb, []string{"Origin", "http://localhost:1"}, 403, "its own pages"},
		{".git/box.glb", glb, nil, 403, "dot"},
	} {
		got := put(t, server, c.name, strings.NewReader(c.content), c.headers...)
		if got.status != c.status || !strings.Contains(got.body, c.says) {
			t.Errorf("%s: got %d %q, want %d %q", c.name, got.status, got.body, c.status, c.says)
		}
		if c.status == http.StatusNoContent {
			holds(t, filepath.Join(dir, c.name), c.content)
		} else if c.name != "old.glb" && testfiles.Exists(dir, c.name) {
			t.Errorf("%s was made", c.name)
		}
	}
	holds(t, filepath.Join(dir, "old.glb"), "mine")
}
