package command

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/scene"
	"github.com/pitlane/pitlane/tools/internal/disk"
	"github.com/pitlane/pitlane/tools/internal/script"
)

// simulation is a game whose events are being printed.
type simulation struct {
	env   environment
	game  *engine.Game
	tick  int // the tick that events belong to; input arrives before the game has counted it
	out   *bufio.Writer
	lines *json.Encoder
	err   error // the first failure to print

	isQuiet bool
}

func newSimulation(env environment) *simulation {
	s := &simulation{env: env, game: engine.New(env.registry), out: bufio.NewWriter(env.stdout)}
	s.lines = json.NewEncoder(s.out)
	s.lines.SetEscapeHTML(false)
	s.game.On("*", func(name string, data []byte) {
		if s.isQuiet {
			return
		}
		if len(data) == 0 {
			data = []byte("{}")
		}
		s.print(struct {
			Tick  int             `json:"tick"`
			Event string          `json:"event"`
			Data  json.RawMessage `json:"data"`
		}{s.tick, name, data})
	})
	return s
}

func (s *simulation) print(line any) {
	if s.err == nil {
		s.err = s.lines.Encode(line)
	}
}

func (s *simulation) warnOf(place string) {
	s.game.OnWarning = func(message string) { fmt.Fprintf(s.env.stderr, "%s: warning: %s\n", place, message) }
}

func (s *simulation) play(o runOptions, text []byte, inputs []script.Event) error {
	file, ticks := o.file, o.ticks
	s.game.ReadFile = disk.Files(filepath.Dir(file))
	s.warnOf(file)
	diagnostics, err := s.game.Load(text)
	if refused, ok := errors.AsType[*scene.Error](err); ok {
		printFindings(s.env.stderr, inFile(file, refused.Diagnostics))
		return errReported
	} else if err != nil {
		return err
	}
	printFindings(s.env.stderr, inFile(file, diagnostics))
	if o.record != "" {
		s.game.Record()
	}

	for ; s.err == nil; s.tick++ {
		for ; len(inputs) > 0 && inputs[0].Tick == s.tick; inputs = inputs[1:] {
			s.warnOf(inputs[0].Place)
			if err := s.game.Emit(inputs[0].Name, inputs[0].Data); err != nil {
				fmt.Fprintf(s.env.stderr, "%s: error: %v\n", inputs[0].Place, err)
				return errReported
			}
			s.warnOf(file)
		}
		if s.tick > 0 {
			if err := s.game.Step(1); err != nil { // a run that panics is the one most worth keeping
				return errors.Join(err, s.write(o.record, file))
			}
		}
		if s.tick == ticks {
			s.printState()
			break
		}
	}
	if len(inputs) > 0 && s.err == nil {
		fmt.Fprintf(s.env.stderr, "%s: warning: the run ended at tick %d, so this event and any later ones were not delivered\n",
			inputs[0].Place, ticks)
	}
	return s.err
}

func (s *simulation) printState() {
	// A Go map would lose the scene's order.
	entities := []byte("{")
	for i, id := range s.game.Entities() {
		if i > 0 {
			entities = append(entities, ',')
		}
		key, _ := json.Marshal(id) // any string can be written
		entities = fmt.Appendf(entities, "%s:%s", key, s.game.Get(id))
	}
	s.print(struct {
		Tick     int             `json:"tick"`
		Hash     string          `json:"hash"`
		Entities json.RawMessage `json:"entities"`
	}{s.tick, s.game.Hash(), append(entities, '}')})
}
