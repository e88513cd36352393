package command

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"strings"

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
