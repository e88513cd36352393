package desktop

import (
	"errors"
	"fmt"

	"github.com/pitlane/pitlane/tools/internal/recordings"
)

// openRecording replays a recording, which does not follow its files as a scene does.
func (s *session) openRecording(text []byte, o options) error {
	if o.input != "" {
		return errors.New(s.file + ": error: a recording has its own inputs, so it takes no --input")
	}
	s.replayed = text
	s.sceneFile, _ = recordings.SceneOf(s.file, text)
	remarks, err := recordings.Open(s.game, s.file, text, "")
	for _, remark := range remarks {
		fmt.Fprintln(s.stderr, remark)
	}
	for _, event := range []string{"tick", "world.paused"} { // a replay ends by pausing
		s.game.On(event, func(string, []byte) { s.tellDivergence() })
	}
	return err
}

func (s *session) tellDivergence() {
	if _, diverged := s.game.Replayed(); diverged != nil && s.diverged == nil {
		s.diverged = diverged
		fmt.Fprintf(s.stderr, "%s: error: %v\n", s.file, diverged)
	}
}
