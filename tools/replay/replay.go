// Package replay makes a test of a recording.
//
//	func TestLap(t *testing.T) {
//		if err := replay.Verify(game.Registry(), "testdata/lap.recording.json", "scene.json"); err != nil {
//			t.Fatal(err)
//		}
//	}
package replay

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/tools/internal/disk"
	"github.com/pitlane/pitlane/tools/internal/fault"
	"github.com/pitlane/pitlane/tools/internal/recordings"
)

// Verify plays a recording's inputs in the scene of sceneFile, with the registry's components, and returns nil if the
// run is the one that was recorded. If it is not, the error wraps an [*engine.Divergence].
//
// With an empty sceneFile it plays the scene that the recording holds, so that only a change to code can fail it.
func Verify(registry *engine.Registry, recordingFile, sceneFile string) error {
	text, err := disk.ReadScene(recordingFile)
	if err != nil {
		return errors.New(disk.Failure(err).Format(recordingFile))
	}
	game := engine.New(registry)
	defer game.Close()
	warnings, err := recordings.Open(game, recordingFile, text, sceneFile)
	if err != nil {
		return err
	}
	game.OnWarning = func(message string) { warnings = append(warnings, "warning: "+message) }
	for {
		left, diverged := game.Replayed()
		if diverged != nil { // a model that did not load is a likely cause
			return fmt.Errorf("%s: %w%s", recordingFile, diverged, strings.Join(append([]string{""}, warnings...), "\n"))
		} else if left == 0 {
			return nil
		}
		if err := game.Step(1); err != nil {
			return fmt.Errorf("%s: %w", recordingFile, fault.Locate(err))
		}
	}
}
