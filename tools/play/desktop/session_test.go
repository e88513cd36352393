package desktop

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/engine"
)

func TestMistakesAreNamedBeforeAWindowOpens(t *testing.T) {
	t.Setenv("DISPLAY", "")
	t.Chdir(t.TempDir())
	write(t, "yard.json", yard)
	write(t, "broken.json", "{\n  nope")
	write(t, "bad.jsonl", "\n{}")
	for _, c := range []struct {
		args   string
		status int
		says   string
	}{
		{"--help", 0, "--screenshot FILE "},
		{"", 2, "name one scene"},
		{"yard.json --fast", 2, "there is no flag --fast"},
		{"yard.json --mute=maybe", 2, `"maybe" for --mute`},
		{"yard.json --size 640", 2, "--size must be like 1280x720"},
		{"--tick -1 yard.json", 2, "--tick must be 0 or more"},
		{"yard.json --record ./yard.json", 2, "overwritten"},
		{"yard.json --record out --screenshot ./out", 2, "both name out"},
		{"missing.json", 1, "missing.json: error: cannot read it"},
		{"broken.json", 1, "broken.json:2:3: error: "},
		{"yard.json --input bad.jsonl", 1, "bad.jsonl:2: error: "},
		{"yard.json", 1, "there is no display"},
	} {
		var out bytes.Buffer
		if status := execute(components.Registry(), strings.Fields(c.args), &out, &out); status != c.status || !strings.Contains(out.String(), c.says) {
			t.Errorf("play %s: status %d, and %q; want %d, and %q", c.args, status, out.String(), c.status, c.says)
		}
	}
}

func TestFilesAreSwappedWhereverTheyAre(t *testing.T) {
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "game"), 0o700); err != nil {
		t.Fatal(err)
	}
	const src = "../art/tile.png"
	s, err := openSession(components.Registry(), options{scene: write(t, filepath.Join(dir, "game", "floor.json"),
		`{"Floor":{"components":{"MeshPrimitive":{"material":{"albedoTexture":"`+src+`"}}}}}`)}, io.Discard)
	if err != nil || len(s.warnings) != 1 || s.game.Step(5) != nil {
		t.Fatal(err, s)
	}
	follow := func() {
		if s.sources.poll(t.Context(), func(err error) { t.Error(err) }) {
			if _, err := s.refresh(); err != nil {
				t.Fatal(err)
			}
		}
	}
	follow()
	save := func(content []byte, warnings int, shown []byte) {
		t.Helper()
		write(t, filepath.Join(dir, "art", "tile.png"), string(content))
		for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
			follow()
			texture, _ := engine.TextureOf(s.game.World(), src)
			if len(s.warnings) == warnings && texture != nil && bytes.Equal(texture.Image, shown) {
				return
			} else if time.Now().After(deadline) {
				t.Fatalf("the save was not taken: %v", s.warnings)
			}
		}
	}
	tile := func(side int) []byte {
		var encoded bytes.Buffer
		_ = png.Encode(&encoded, image.NewGray(image.Rect(0, 0, side, side)))
		return encoded.Bytes()
	}
	if err := os.Mkdir(filepath.Join(dir, "art"), 0o700); err != nil {
		t.Fatal(err)
	}
	save(tile(2), 0, tile(2))
	save([]byte("not an image"), 1, tile(2))
	save(tile(40), 0, tile(40))
	if s.game.Tick() != 5 {
		t.Errorf("the game is at tick %d", s.game.Tick())
	}
}

func TestAScriptPlaysLiveAsItDoesWhenSkipped(t *testing.T) {
	dir := t.TempDir()
	o := options{scene: write(t, filepath.Join(dir, "yard.json"), yard), input: write(t, filepath.Join(dir, "in.jsonl"),
		`{"tick":1,"event":"keyboard.keydown","data":{"code":"KeyW"}}
{"tick":11,"event":"keyboard.keydown","data":{"code":"KeyD"}}
{"tick":20,"event":"keyboard.keyup","data":{"code":"KeyW"}}`)}
	open := func(tick int) *session {
		s, err := openSession(components.Registry(), o, io.Discard)
		if err != nil || s.skipTo(tick, 1) != nil {
			t.Fatal("it did not open", err)
		}
		return s
	}
	want, live := open(30).game.Hash(), open(10)
	if live.goLive(); live.game.Step(20) != nil || live.game.Hash() != want {
		t.Error("the hashes differ")
	}
	if live.restart() != nil || live.game.Step(30) != nil || live.game.Hash() != want {
		t.Error("the hashes differ after a restart")
	}
}

func TestARunIsKeptAsARecordingAndReplayed(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "lap.recording.json")
	s, err := openSession(components.Registry(), options{scene: write(t, filepath.Join(dir, "yard.json"), yard)}, io.Discard)
	if err != nil || s.recordTo(file) != nil || s.game.Step(9) != nil || s.restart() != nil {
		t.Fatal("it did not open", err)
	}
	if s.game.Emit("keyboard.keydown", []byte(`{"code":"KeyW"}`)) != nil || s.game.Step(70) != nil || s.finish() != nil {
		t.Fatal("it did not record")
	}
	text, _ := os.ReadFile(file)
	for key, diverges := range map[string]bool{"KeyW": false, "KeyS": true} {
		var said strings.Builder
		write(t, file, strings.Replace(string(text), `{"code":"KeyW"}`, `{"code":"`+key+`"}`, 1))
		again, err := openSession(components.Registry(), options{scene: file}, &said)
		if err != nil || again.skipTo(70, 1) != nil {
			t.Fatal(err, said.String())
		}
		if (again.game.Hash() != s.game.Hash()) != diverges || strings.Contains(said.String(), "diverges at the checkpoint of tick 60") != diverges {
			t.Errorf("with %s it said %q", key, said.String())
		}
	}
}
