package components_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
)

var resumeSeeds = flag.Uint64("resume.seeds", 2, "how many times TestEverySceneResumesInAFreshProcess plays each scene")

// resumptionsFile names, to the second process, what it must resume.
const resumptionsFile = "PITLANE_TEST_RESUMPTIONS"

// resumption is a snapshot, and what came of the run that went on without it.
type resumption struct {
	Name, Scene, Snapshot string
	Input                 script
	End                   int
	Hash                  string
	Events                []string
}

func eventsOf(g *scenetest.Game) (events []string) {
	for _, event := range g.Log {
		events = append(events, fmt.Sprint(event))
	}
	return events
}

// rewritten is a snapshot after a trip through other hands: keys sorted, numbers as float64, other spacing and escapes.
func rewritten(t *testing.T, snapshot []byte) []byte {
	t.Helper()
	var value any
	must(t, json.Unmarshal(snapshot, &value))
	text, err := json.MarshalIndent(value, "", "")
	must(t, err)
	return text
}

func interrupt(t *testing.T, scene string, seed uint64, r *rand.Rand) resumption {
	text := scenetest.Shipped(t, scene)
	g, tick := scenetest.Play(t, text), r.IntN(500)
	input := randomScript(r, 0, tick+200, 3)
	if win := recordedWin(t, scene); win != nil && seed%2 == 1 { // random input seldom gets far
		input, tick = win, r.IntN(win[len(win)-1].Tick)
	}
	input.playTo(g, tick)
	input.send(g) // so that the snapshot has presses that no tick has seen
	run := resumption{Name: fmt.Sprint(scene, " with seed ", seed, " at tick ", tick), Input: input, End: tick + 200}
	if run.Snapshot, g.Log = string(rewritten(t, g.Snapshot())), nil; r.IntN(2) == 0 {
		run.Scene = text
	}
	g.Run(1)
	input.playTo(g, run.End)
	run.Hash, run.Events = g.Hash(), eventsOf(g)
	return run
}

// resume restores half of the snapshots over their own scenes, and the rest over whatever is there.
func resume(t *testing.T, runs []resumption) {
	g := scenetest.Play(t, "{}")
	for _, run := range runs {
		if run.Scene != "" {
			g = scenetest.Play(t, run.Scene)
		}
		if err := g.Restore([]byte(run.Snapshot)); err != nil {
			t.Fatalf("%s: %v", run.Name, err)
		}
		g.Log = nil
		g.Run(1)
		run.Input.playTo(g, run.End)
		events := eventsOf(g)
		for i := range min(len(events), len(run.Events)) {
			scenetest.Same(t, run.Name+": an event", events[i], run.Events[i])
		}
		scenetest.Same(t, run.Name+": events and hash", []any{len(events), g.Hash()}, []any{len(run.Events), run.Hash})
	}
	fmt.Println("resumed", len(runs))
}

func TestEverySceneResumesInAFreshProcess(t *testing.T) {
	var runs []resumption
	if path := os.Getenv(resumptionsFile); path != "" {
		text, err := os.ReadFile(path)
		must(t, err)
		must(t, json.Unmarshal(text, &runs))
		resume(t, runs)
		return
	}
	for seed := range *resumeSeeds {
		r := rand.New(rand.NewPCG(seed, 9))
		for _, scene := range shippedScenes(t) {
			runs = append(runs, interrupt(t, scene, seed, r))
		}
	}
	path := filepath.Join(t.TempDir(), "runs.json")
	text, err := json.Marshal(runs)
	must(t, err)
	must(t, os.WriteFile(path, text, 0o600))
	fresh := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	fresh.Env = append(os.Environ(), resumptionsFile+"="+path)
	if out, err := fresh.CombinedOutput(); err != nil || !bytes.Contains(out, fmt.Appendln(nil, "resumed", len(runs))) {
		t.Fatalf("%v\n%s", err, out)
	}
}
