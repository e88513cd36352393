package components_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
)

// shippedScenes returns the name of every scene in scenes/.
func shippedScenes(t *testing.T) (names []string) {
	t.Helper()
	files, err := os.ReadDir("../scenes")
	must(t, err)
	for _, file := range files {
		if filepath.Ext(file.Name()) == ".json" {
			names = append(names, file.Name())
		}
	}
	scenetest.Between(t, "scenes", float64(len(names)), 20, 1000)
	return names
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// script is input in the order of its ticks. Each event comes just before its tick.
type script []scripted

type scripted struct {
	Tick  int
	Event string
	Data  json.RawMessage
}

// send emits the events of the tick that is next.
func (s script) send(g *scenetest.Game) {
	for _, line := range s {
		if line.Tick == g.Tick()+1 {
			g.Send(line.Event, string(line.Data))
		}
	}
}

func (s script) playTo(g *scenetest.Game, tick int) {
	for g.Tick() < tick {
		s.send(g)
		g.Run(1)
	}
}

// recordedWin returns the input that wins a game, or nil for a scene that is none.
func recordedWin(t *testing.T, scene string) (s script) {
	t.Helper()
	folder := map[string]string{"van-run.json": "vanrun", "space-golf.json": "spacegolf"}[scene]
	if folder == "" {
		return nil
	}
	for text := range strings.Lines(scenetest.Repo(t, "components/"+folder+"/testdata/win.jsonl")) {
		var line scripted
		must(t, json.Unmarshal([]byte(text), &line))
		s = append(s, line)
	}
	return s
}

// randomScript mashes every device, before the tick after from and then every so many ticks until to.
func randomScript(r *rand.Rand, from, to, every int) (s script) {
	keys := strings.Fields("KeyW KeyW KeyW ArrowUp KeyA KeyD KeyS Space Space Space ShiftLeft Enter KeyE KeyQ KeyH KeyR KeyC KeyV KeyN KeyX")
	tick := from + 1
	add := func(event, format string, args ...any) {
		s = append(s, scripted{tick, event, fmt.Appendf(nil, format, args...)})
	}
	key := func() string { return keys[r.IntN(len(keys))] }
	axis := func() float64 { return float64(r.IntN(21)-10) / 10 }
	add("keyboard.keydown", `{"code": "Enter"}`)
	for ; tick <= to; tick += every {
		switch r.IntN(12) {
		case 0, 1, 2:
			add("keyboard.keydown", `{"code": %q}`, key())
		case 3, 4:
			add("keyboard.keyup", `{"code": %q}`, key())
		case 5, 6:
			code := key()
			add("keyboard.keydown", `{"code": %q}`, code)
			add("keyboard.keyup", `{"code": %q}`, code)
		case 7:
			for range 1 + r.IntN(2) {
				buttons := make([]int, 10)
				buttons[r.IntN(4)], buttons[r.IntN(10)] = r.IntN(2), r.IntN(2)
				text, _ := json.Marshal(buttons)
				add("gamepad.changed", `{"index": %d, "axes": [%v, %v], "buttons": %s}`, r.IntN(2), axis(), axis(), text)
			}
		case 8:
			add("touch.stick", `{"x": %v, "y": %v}`, axis(), axis())
		case 9, 10:
			event := []string{"down", "down", "move", "up", "up", "wheel"}[r.IntN(6)]
			add("pointer."+event, `{"origin": [%v, 50, %v], "direction": [0, -1, 0], "delta": 100}`, 15*axis(), 10*axis())
		default:
			if r.IntN(3) == 0 {
				add("input.released", "{}")
			} else {
				add("camera.yaw", `{"yaw": %v}`, 3*axis())
			}
		}
	}
	return s
}
