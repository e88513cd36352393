package command

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/scene"
	"github.com/pitlane/pitlane/tools/internal/disk"
	"github.com/pitlane/pitlane/tools/internal/recordings"
	"github.com/pitlane/pitlane/tools/internal/script"
)

var runCommand = command{
	name:      "run",
	arguments: "SCENE --ticks N [--input FILE] | RECORDING [--scene FILE]",
	summary:   "Simulate a scene without a screen, or verify a recording",
	details: `Prints JSON lines: {"tick","event","data"} for each event, then {"tick","hash","entities"}.
A second is 60 ticks. The first is 1, and what happens while loading has tick 0.

A recording plays the scene that it holds. At the first checkpoint that differs, the run ends with
a line of {"tick","divergence"}, which names the entity and the field, and the exit status is 1.`,
	examples: []string{
		"pitlane run level.json --ticks 600 --input keys.jsonl --record lap.recording.json",
		"pitlane run lap.recording.json --scene level.json   # is it still the same run?",
		"pitlane run lap.recording.json --scene level.json --record lap.recording.json   # accept a change",
	},
	declare: func(flags *flag.FlagSet) action {
		var o runOptions
		flags.IntVar(&o.ticks, "ticks", -1, "simulate `N` ticks; of a recording, all by default")
		flags.StringVar(&o.input, "input", "", "deliver each event line of `FILE` just before its tick; - is standard input")
		flags.StringVar(&o.scene, "scene", "", "play the recording in the scene of `FILE`, in place of its own")
		flags.StringVar(&o.record, "record", "", "write the run to `FILE` as a recording")
		return func(ctx context.Context, env environment, args []string) error {
			if len(args) != 1 {
				return usageError("name one scene or recording")
			}
			o.file = args[0]
			if err := env.deferToProject(ctx, cmp.Or(o.scene, o.file)); err != nil {
				return err
			}
			return run(env, o)
		}
	},
}

type runOptions struct {
	file, input, scene, record string
	ticks                      int
}

func (o runOptions) check(isRecording bool) error {
	switch {
	case isRecording && o.input != "":
		return usageError("a recording has its own inputs, so it takes no --input")
	case !isRecording && o.scene != "":
		return usageError("--scene goes with a recording, and " + o.file + " is none")
	case o.ticks < -1, !isRecording && o.ticks < 0:
		return usageError("--ticks must say how many ticks to simulate, from 0 up")
	case o.record == "":
		return nil
	}
	if err := recordings.CheckTarget(o.record); err != nil {
		return usageError(err.Error())
	}
	return nil
}

func run(env environment, o runOptions) error {
	text, err := disk.ReadScene(o.file)
	if err != nil {
		printFindings(env.stderr, []finding{failure(o.file, err)})
		return errReported
	}
	isRecording := recordings.Is(text) || strings.HasSuffix(o.file, recordings.Suffix)
	if err := o.check(isRecording); err != nil {
		return err
	}
	var inputs []script.Event
	if o.input != "" {
		if inputs, err = script.Read(o.input, env.stdin); err != nil {
			fmt.Fprintln(env.stderr, err)
			return errReported
		}
	}

	s := newSimulation(env)
	defer s.game.Close()
	if isRecording {
		err = s.replay(o, text)
	} else if err = s.play(o, text, inputs); err == nil {
		err = s.write(o.record, o.file)
	}
	s.isQuiet = true
	return errors.Join(err, s.out.Flush())
}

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
