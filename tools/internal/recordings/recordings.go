// Package recordings reads and writes recordings on a disk, and finds the files that their scenes name.
package recordings

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/scene"
	"github.com/pitlane/pitlane/tools/internal/disk"
	"github.com/pitlane/pitlane/tools/internal/plaintext"
	"github.com/pitlane/pitlane/tools/internal/whole"
)

// Suffix ends the name that a recording is given. Any other name will do, since its content says what it is.
const Suffix = ".recording.json"

const format = "pitlane-recording"

type head struct {
	Format string
	Scene  struct{ Path, Text string }
}

// readHead leaves it to the engine to say what is wrong with a recording.
func readHead(text []byte) (h head) {
	if text = plaintext.UTF8(text); json.Unmarshal(text, &h) != nil {
		_ = json.Unmarshal(plaintext.Strict(text), &h)
	}
	return h
}

// Is tells a recording, even one that is cut off, from a scene or any other JSON.
func Is(text []byte) bool {
	if text = plaintext.UTF8(text); !bytes.Contains(text, []byte(`"`+format+`"`)) {
		return false
	}
	return bytes.Contains(text, []byte(`"format":"`+format+`"`)) || bytes.Contains(text, []byte(`"format": "`+format+`"`)) ||
		readHead(text).Format == format
}

// SceneOf returns where the scene of a recording is, and so where its models and images are looked for: at its path
// from the recording, or else under its name in the folders that the commands take by default. Failing those, it is
// where the path says. isChanged reports that the file is there, and is not what the recording holds.
func SceneOf(file string, text []byte) (sceneFile string, isChanged bool) {
	h := readHead(text)
	path, err := url.PathUnescape(h.Scene.Path)
	if err != nil || path == "" {
		return file, false
	}
	named := filepath.Join(filepath.Dir(file), filepath.FromSlash(path))
	for _, place := range []string{named, filepath.Join("scenes", filepath.Base(named)), filepath.Base(named)} {
		if info, err := os.Stat(place); err == nil && info.Mode().IsRegular() {
			now, _ := disk.ReadScene(place)
			return place, !bytes.Equal(plaintext.UTF8(now), plaintext.UTF8([]byte(h.Scene.Text)))
		}
	}
	return named, false
}

// Open starts a game on a recording. A sceneFile that is not empty takes the place of the recording's own scene.
// The remarks, like the error, are whole lines with their files and places.
func Open(game *engine.Game, file string, text []byte, sceneFile string) (remarks []string, err error) {
	home, _ := SceneOf(file, text)
	game.ReadFile = disk.Files(filepath.Dir(cmp.Or(sceneFile, home)))
	var sceneText []byte
	if sceneFile != "" {
		if sceneText, err = disk.ReadScene(sceneFile); err != nil {
			return nil, errors.New(disk.Failure(err).Format(sceneFile))
		}
		if err := refusal(sceneFile, engine.Check(game.Registry(), sceneText)); err != nil {
			return nil, err
		}
	}
	diagnostics, err := game.Replay(text, sceneText)
	if refused, ok := errors.AsType[*scene.Error](err); ok {
		return nil, refusal(file, refused.Diagnostics)
	} else if err != nil {
		return nil, fmt.Errorf("%s: error: %w", file, err)
	}
	for _, d := range diagnostics {
		remarks = append(remarks, d.Format(cmp.Or(sceneFile, file)))
	}
	return remarks, nil
}

func refusal(file string, diagnostics []scene.Diagnostic) (err error) {
	for _, d := range diagnostics {
		if d.Severity == "error" {
			err = errors.Join(err, errors.New(d.Format(file)))
		}
	}
	return err
}

// CheckTarget says, before a run, why its recording should not be written to a file.
func CheckTarget(file string) error {
	if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("--record needs a plain file, which %s is not", file)
	}
	if info, err := os.Stat(filepath.Dir(file)); err != nil || !info.IsDir() {
		return fmt.Errorf("--record cannot write %s: there is no such folder", file)
	}
	if old, err := disk.ReadScene(file); len(old) > 0 && !Is(old) || errors.Is(err, disk.ErrTooLarge) {
		return fmt.Errorf("%s is no recording, and --record would overwrite it; name another file", file)
	}
	return nil
}

// Write writes what a game has recorded of the scene in sceneFile. After a failure, an earlier file is as it was.
func Write(game *engine.Game, file, sceneFile string) error {
	path := url.URL{Path: disk.Within(filepath.Dir(file), sceneFile)}
	text, err := game.Recording(path.EscapedPath())
	if err != nil {
		return err
	}
	if err := whole.Write(file, text); err != nil {
		return fmt.Errorf("cannot write %s: %w", file, err)
	}
	return nil
}
