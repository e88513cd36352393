package command

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"path/filepath"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/scene"
	"github.com/pitlane/pitlane/tools/internal/disk"
	"github.com/pitlane/pitlane/tools/internal/script"
)

var runCommand = command{
	name:      "run",
	arguments: "SCENE --ticks N [--input FILE]",
	summary:   "Simulate a scene without a screen",
	details: `Prints JSON lines: {"tick","event","data"} for each event, then {"tick","hash","entities"}.
A second is 60 ticks. The first is 1, and what happens while loading has tick 0.`,
	declare: func(flags *flag.FlagSet) action {
		ticks := flags.Int("ticks", -1, "simulate `N` ticks")
		inputFile := flags.String("input", "", "deliver each event line of `FILE` just before its tick; - is standard input")
		return func(ctx context.Context, env environment, args []string) error {
			if len(args) != 1 {
				return usageError("name one scene")
			}
			if *ticks < 0 {
				return usageError("--ticks must say how many ticks to simulate, from 0 up")
			}
			if err := env.deferToProject(ctx, args[0]); err != nil {
				return err
			}
			return run(env, args[0], *ticks, *inputFile)
		}
	},
}

func run(env environment, file string, ticks int, inputFile string) error {
	text, err := disk.ReadScene(file)
	if err != nil {
		printFindings(env.stderr, []finding{failure(file, err)})
		return errReported
	}
	var inputs []script.Event
	if inputFile != "" {
		if inputs, err = script.Read(inputFile, env.stdin); err != nil {
			fmt.Fprintln(env.stderr, err)
			return errReported
		}
	}

	s := newSimulation(env)
	defer s.game.Close()
	err = s.play(file, text, ticks, inputs)
	s.off()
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
	off   func()
}

func newSimulation(env environment) *simulation {
	s := &simulation{env: env, game: engine.New(env.registry), out: bufio.NewWriter(env.stdout)}
	s.lines = json.NewEncoder(s.out)
	s.lines.SetEscapeHTML(false)
	s.off = s.game.On("*", func(name string, data []byte) {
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

func (s *simulation) play(file string, text []byte, ticks int, inputs []script.Event) error {
	s.game.ReadFile = disk.Files(filepath.Dir(file))
	warnOf := func(place string) {
		s.game.OnWarning = func(message string) { fmt.Fprintf(s.env.stderr, "%s: warning: %s\n", place, message) }
	}
	warnOf(file)
	diagnostics, err := s.game.Load(text)
	if refused, ok := errors.AsType[*scene.Error](err); ok {
		printFindings(s.env.stderr, inFile(file, refused.Diagnostics))
		return errReported
	} else if err != nil {
		return err
	}
	printFindings(s.env.stderr, inFile(file, diagnostics))

	for ; s.err == nil; s.tick++ {
		for ; len(inputs) > 0 && inputs[0].Tick == s.tick; inputs = inputs[1:] {
			warnOf(inputs[0].Place)
			if err := s.game.Emit(inputs[0].Name, inputs[0].Data); err != nil {
				fmt.Fprintf(s.env.stderr, "%s: error: %v\n", inputs[0].Place, err)
				return errReported
			}
			warnOf(file)
		}
		if s.tick > 0 {
			if err := s.game.Step(1); err != nil {
				return err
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
