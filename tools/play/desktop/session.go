package desktop

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/scene"
	"github.com/pitlane/pitlane/tools/internal/disk"
	"github.com/pitlane/pitlane/tools/internal/recordings"
	"github.com/pitlane/pitlane/tools/internal/script"
)

// session is a scene that follows its files. It needs no display.
type session struct {
	game    *engine.Game
	file    string
	stderr  io.Writer
	sources *sources

	script, due []script.Event // all of --input, and what is left of it
	scriptError error
	delivering  string // the place of the event on its way
	recording   *recording
	recordFile  string // that of --record, when it is a recording

	replayed  []byte // the file's text, if it is a recording
	sceneFile string
	diverged  *engine.Divergence

	// refused is why the last save was not taken, and warnings are about the scene that runs.
	refused, warnings []scene.Diagnostic
}

func openSession(registry *engine.Registry, o options, stderr io.Writer) (*session, error) {
	s := &session{game: engine.New(registry), file: o.scene, sceneFile: o.scene, stderr: stderr, sources: newSources(o.scene)}
	s.game.ReadFile = s.sources.readAsset
	s.game.OnWarning = func(message string) { fmt.Fprintf(stderr, "%s: warning: %s\n", cmp.Or(s.delivering, s.file), message) }
	if text, _ := disk.ReadScene(o.scene); recordings.Is(text) {
		if err := s.openRecording(text, o); err != nil {
			fmt.Fprintln(stderr, err)
			return nil, errReported
		}
	} else if s.take(s.game.Load); s.refused != nil {
		return nil, errReported
	}
	if o.input != "" {
		var err error
		if s.script, err = script.Read(o.input, os.Stdin); err != nil {
			fmt.Fprintln(stderr, err)
			return nil, errReported
		}
	}
	s.due = s.script
	return s, nil
}

// take loads or reloads the scene's file. If that cannot be used, the scene that runs stays.
func (s *session) take(apply func(text []byte) ([]scene.Diagnostic, error)) {
	var remarks []scene.Diagnostic
	text, err := s.sources.readScene()
	if err == nil {
		remarks, err = apply(text)
	}
	s.refused = nil
	if refusal, ok := errors.AsType[*scene.Error](err); ok {
		s.refused, remarks = refusal.Diagnostics, refusal.Diagnostics
	} else if err != nil {
		s.refused = []scene.Diagnostic{disk.Failure(err)}
		remarks = s.refused
	}
	for _, remark := range remarks {
		fmt.Fprintln(s.stderr, remark.Format(s.file))
	}
	s.warnings = s.game.Diagnostics()
}

// refresh brings in the files that have changed, and reports whether any had.
func (s *session) refresh() (changed bool, err error) {
	for _, name := range s.sources.changedAssets() {
		data, failure := s.sources.readAsset(name)
		changed, err = true, errors.Join(err, s.game.Supply(name, data, failure))
	}
	if s.sources.sceneChanged() {
		changed = true
		s.take(func(text []byte) ([]scene.Diagnostic, error) {
			if bytes.Equal(text, []byte(s.game.Source())) {
				return nil, nil
			}
			return s.game.Reload(text)
		})
	} else if changed {
		s.warnings = s.game.Diagnostics()
	}
	return changed, err
}

// deliver emits the script's events up to those of a tick.
func (s *session) deliver(tick int) {
	for ; len(s.due) > 0 && s.due[0].Tick <= tick; s.due = s.due[1:] {
		event := s.due[0]
		s.delivering = event.Place
		s.recording.add(event.Tick, event.Name, event.Data)
		if err := s.game.Emit(event.Name, event.Data); err != nil {
			fmt.Fprintf(s.stderr, "%s: error: %v\n", event.Place, err)
			s.scriptError = errReported
		}
		s.delivering = ""
	}
}

// skipTo runs the first ticks at once. Cameras follow as they would in play.
func (s *session) skipTo(tick int, aspect float64) error {
	s.game.Pause()
	for s.deliver(0); s.game.Tick() < tick && s.scriptError == nil; {
		next := s.game.Tick() + 1
		s.deliver(next)
		err := cmp.Or(s.game.Step(1), s.game.Advance(1.0/ecs.TicksPerSecond))
		if _, fault := s.game.Draw(aspect); err != nil || fault != nil {
			return cmp.Or(err, fault)
		}
	}
	return s.scriptError
}

// goLive lets the clock run, with the rest of the script.
func (s *session) goLive() {
	if len(s.script) > 0 {
		s.deliver(s.game.Tick() + 1)
		s.game.On("tick", func(string, []byte) { s.deliver(s.game.Tick() + 1) })
	}
	s.game.Resume()
}

func (s *session) restart() error {
	if s.replayed != nil {
		_, err := s.game.Replay(s.replayed, nil)
		s.game.Resume()
		return err
	}
	if err := s.game.Restart(); err != nil {
		return err
	}
	s.recording.rewind()
	s.due = s.script
	s.deliver(1)
	return nil
}

// control is a row of the key legend.
type control struct{ Key, Label string }

func (s *session) describe() (title string, controls []control) {
	var described struct {
		Settings struct {
			Name, GameTitle string
			Controls        []control
		}
	}
	_ = json.Unmarshal(s.game.Settings(), &described) // the engine wrote it
	settings := described.Settings
	return cmp.Or(settings.GameTitle, settings.Name, filepath.Base(s.file)), settings.Controls
}
