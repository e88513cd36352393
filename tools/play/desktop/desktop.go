// Package desktop is the play command, for a module that has components of its own.
//
//	func main() { desktop.Main(registry) }
package desktop

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/tools/internal/fault"
	"github.com/pitlane/pitlane/tools/internal/flagset"
	"github.com/pitlane/pitlane/tools/internal/recordings"
)

const usage = "Usage: play SCENE [--size WxH] [--tick N] [--input FILE] [--record FILE] [--screenshot FILE] [--mute]"

const help = usage + `

Play a scene, or replay a recording, in a desktop window.

Saving the scene, or a model or image that it names, changes the running game and resets nothing.
Drag to look around, and turn the wheel to zoom. At the end it prints {"tick","hash"}, which are
those of "pitlane run" for the same input. Flags may come before or after the scene.

Keys:
`

const largestSide = 8192

// errReported ends a run whose errors have been printed.
var errReported = errors.New("reported")

type options struct {
	scene, input, record, screenshot string
	size                             image.Point
	tick                             int
	mute                             bool
}

// Main plays the scene named in os.Args with the registry's components, and exits the process: with 0 on success,
// 1 on a failure, and 2 on a mistake in the arguments. Call it from the main goroutine.
func Main(registry *engine.Registry) { os.Exit(execute(registry, os.Args[1:], os.Stdout, os.Stderr)) }

func execute(registry *engine.Registry, args []string, stdout, stderr io.Writer) int {
	o, err := parseOptions(args, stdout)
	if errors.Is(err, flag.ErrHelp) {
		return 0
	} else if err != nil {
		fmt.Fprintf(stderr, "play: %v\n%s\n", err, usage)
		return 2
	}
	if err = play(registry, o, stdout, stderr); err == nil {
		return 0
	} else if !errors.Is(err, errReported) {
		fmt.Fprintln(stderr, "play:", fault.Locate(err))
	}
	return 1
}

func parseOptions(args []string, stdout io.Writer) (o options, err error) {
	flags := flag.NewFlagSet("play", flag.ContinueOnError)
	size := flags.String("size", "960x600", "the window's or the screenshot's size as `WxH` (default 960x600)")
	flags.IntVar(&o.tick, "tick", 0, "run `N` ticks before the first picture; a second is 60")
	flags.StringVar(&o.input, "input", "", "deliver each event line of `FILE` just before its tick; - is standard input")
	flags.StringVar(&o.record, "record", "", "write the run to `FILE`: a recording if its name ends in .json, or else lines for --input")
	flags.BoolVar(&o.mute, "mute", false, "play no sound")
	flags.StringVar(&o.screenshot, "screenshot", "", "write the first picture to `FILE` as a PNG, and end")
	args, err = flagset.Parse(flags, args)
	if errors.Is(err, flag.ErrHelp) {
		fmt.Fprint(stdout, help)
		for _, key := range windowKeys {
			fmt.Fprintf(stdout, "  %-18s %s\n", key.Key, key.Label)
		}
		flagset.Print(stdout, flags)
		flagset.PrintExamples(stdout, "play scenes/test-track.json", "play scenes/vehicle.json --tick 120 --screenshot parked.png")
	}
	if err != nil {
		return o, err
	}
	width, height, _ := strings.Cut(*size, "x")
	o.size.X, _ = strconv.Atoi(width)
	o.size.Y, _ = strconv.Atoi(height)
	switch {
	case len(args) != 1:
		return o, errors.New("name one scene, such as scenes/test-track.json")
	case min(o.size.X, o.size.Y) < 1 || max(o.size.X, o.size.Y) > largestSide:
		return o, fmt.Errorf("--size must be like 1280x720, with each side from 1 to %d, not %q", largestSide, *size)
	case o.tick < 0:
		return o, errors.New("--tick must be 0 or more")
	}
	o.scene = args[0]
	for _, written := range []string{o.record, o.screenshot} {
		if sameFile(written, o.scene) || sameFile(written, o.input) {
			return o, fmt.Errorf("%s would be read and then overwritten; name another file to write", written)
		}
	}
	if o.record != "" && (filepath.Clean(o.record) == filepath.Clean(o.screenshot) || sameFile(o.record, o.screenshot)) {
		return o, fmt.Errorf("--record and --screenshot both name %s", o.record)
	}
	if isRecordingName(o.record) {
		return o, recordings.CheckTarget(o.record)
	}
	return o, nil
}

func sameFile(a, b string) bool {
	first, second := stat(a), stat(b)
	return first != nil && second != nil && os.SameFile(first, second)
}

func play(registry *engine.Registry, o options, stdout, stderr io.Writer) error {
	s, err := openSession(registry, o, stderr)
	if err != nil {
		return err
	}
	defer s.game.Close()
	if needsX() && os.Getenv("DISPLAY") == "" {
		return errors.New("there is no display: DISPLAY is not set.\n" + displayAdvice)
	}
	w := newWindow(s)
	w.view.Muted = o.mute
	if err := s.recordTo(o.record); err != nil {
		return err
	}
	if err := s.skipTo(o.tick, float64(o.size.X)/float64(o.size.Y)); err != nil {
		return err
	}
	if o.screenshot != "" {
		if len(s.due) > 0 {
			fmt.Fprintf(stderr, "%s: warning: the screenshot is of tick %d, so this event and any later ones were not delivered\n", s.due[0].Place, o.tick)
		}
		err = screenshot(w.view, o.size, o.screenshot)
	} else {
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		err = w.open(ctx, o.size)
	}
	if err = errors.Join(err, s.finish()); err == nil {
		fmt.Fprintf(stdout, "{\"tick\":%d,\"hash\":%q}\n", s.game.Tick(), s.game.Hash())
		if s.tellDivergence(); s.diverged != nil {
			return errReported
		}
	}
	return err
}

const displayAdvice = `A window or a screenshot needs an X server (Xwayland will do) and OpenGL. Without a screen, put
"xvfb-run" before the command, or simulate with "pitlane run"`

func needsX() bool { return !slices.Contains([]string{"darwin", "windows"}, runtime.GOOS) }

// run explains a failure of Ebitengine itself. The games here end only with ebiten.Termination.
func run(game ebiten.Game) error {
	err := ebiten.RunGameWithOptions(game, &ebiten.RunGameOptions{X11ClassName: "Pitlane", X11InstanceName: "pitlane"})
	if err != nil && needsX() {
		return fmt.Errorf("cannot use the display %s: %w\n%s", os.Getenv("DISPLAY"), err, displayAdvice)
	}
	return err
}
