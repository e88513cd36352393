package desktop

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/pitlane/pitlane/tools/internal/recordings"
)

// recording is the file of --record, when that is lines for --input. A nil one records nothing.
type recording struct {
	file     *os.File
	lastTick int
	err      error
}

func isRecordingName(name string) bool { return strings.EqualFold(filepath.Ext(name), ".json") }

func (s *session) recordTo(name string) error {
	if name == "" {
		return nil
	}
	if isRecordingName(name) {
		s.recordFile = name
		s.game.Record()
		return nil
	}
	file, err := os.Create(name)
	if err != nil {
		return fmt.Errorf("cannot record: %w", err)
	}
	s.recording = &recording{file: file}
	for _, event := range []string{"keyboard.keydown", "keyboard.keyup", "pointer.*", "gamepad.changed", "touch.stick", "camera.yaw", "input.released"} {
		s.game.On(event, func(name string, data []byte) {
			if s.delivering == "" {
				s.recording.add(s.game.Tick()+1, name, data)
			}
		})
	}
	return nil
}

func (r *recording) add(tick int, name string, data []byte) {
	if r != nil && r.err == nil {
		r.lastTick = tick
		r.err = json.NewEncoder(r.file).Encode(struct {
			Tick  int             `json:"tick"`
			Event string          `json:"event"`
			Data  json.RawMessage `json:"data,omitempty"`
		}{tick, name, data})
	}
}

func (r *recording) rewind() {
	if r != nil && r.err == nil {
		_, err := r.file.Seek(0, io.SeekStart)
		r.lastTick, r.err = 0, errors.Join(err, r.file.Truncate(0))
	}
}

// finish runs the tick that the last input was for, so that a replay to the same tick has the same hash.
func (s *session) finish() error {
	if s.recordFile != "" {
		return recordings.Write(s.game, s.recordFile, s.sceneFile)
	}
	r := s.recording
	if r == nil {
		return nil
	}
	if s.due = nil; r.lastTick > s.game.Tick() {
		r.err = errors.Join(r.err, s.game.Step(1))
	}
	if err := errors.Join(r.err, r.file.Close()); err != nil {
		return fmt.Errorf("cannot record: %w", err)
	}
	return nil
}
