package command

import (
	"encoding/json"
	"fmt"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/tools/internal/recordings"
)

// replay verifies a recording. It ends at the first divergence, unless the run is being recorded again.
func (s *simulation) replay(o runOptions, text []byte) error {
	s.warnOf(o.file)
	s.isQuiet = true
	s.game.Pause() // so that the replay's end, which pauses, is no event
	s.isQuiet = false
	remarks, err := recordings.Open(s.game, o.file, text, o.scene)
	if err != nil {
		fmt.Fprintln(s.env.stderr, err)
		return errReported
	}
	for _, remark := range remarks {
		fmt.Fprintln(s.env.stderr, remark)
	}
	home, isChanged := recordings.SceneOf(o.file, text)
	if o.scene != "" {
		home = o.scene
	} else if isChanged {
		fmt.Fprintf(s.env.stderr, "%s: note: this plays the recording's own scene, which %s differs from; to test that, add --scene %[2]s\n", o.file, home)
	}
	s.tick = s.game.Tick()
	first := s.tick
	left, diverged := s.game.Replayed()
	if o.ticks > left {
		return usageError(fmt.Sprintf("--ticks is %d, and the recording has %d", o.ticks, left))
	} else if o.ticks < 0 {
		o.ticks = left
	}
	if o.record != "" {
		s.game.Record()
	}
	for s.tick < first+o.ticks && s.err == nil && (diverged == nil || o.record != "") {
		s.tick++
		if err := s.game.Step(1); err != nil {
			return err
		}
		_, diverged = s.game.Replayed()
	}
	if diverged != nil {
		s.printDivergence(diverged)
	}
	s.printState()
	if s.err == nil {
		s.err = s.out.Flush() // so that the verdict comes last in a terminal
	}
	switch {
	case s.err != nil:
		return s.err
	case diverged == nil:
		fmt.Fprintf(s.env.stderr, "%s: ticks %d to %d are as recorded\n", o.file, first, s.tick)
	case o.record == "":
		fmt.Fprintf(s.env.stderr, "%s: error: %v\n", o.file, diverged)
		return errReported
	default:
		fmt.Fprintf(s.env.stderr, "%s: warning: %v\n", o.file, diverged)
	}
	return s.write(o.record, home)
}

func (s *simulation) printDivergence(d *engine.Divergence) {
	type divergence struct {
		Entity   string          `json:"entity"`
		Field    string          `json:"field"`
		Expected json.RawMessage `json:"expected,omitempty"`
		Actual   json.RawMessage `json:"actual,omitempty"`
		Message  string          `json:"message"`
	}
	s.print(struct {
		Tick       int        `json:"tick"`
		Divergence divergence `json:"divergence"`
	}{d.Tick, divergence{d.Entity, d.Field, []byte(d.Expected), []byte(d.Actual), d.Message}})
}

// write writes the file of --record, if there is one.
func (s *simulation) write(file, sceneFile string) error {
	if file == "" || s.err != nil {
		return s.err
	}
	return recordings.Write(s.game, file, sceneFile)
}
