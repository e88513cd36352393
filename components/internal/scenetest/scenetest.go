// Package scenetest plays scenes in tests, through the API that a page uses.
package scenetest

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// T is what testing.T and rapid.T share.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Event is one that the game emitted.
type Event struct {
	Tick int
	Name string
	Data map[string]any
}

// Game is a running scene. Its own methods fail the test on an error.
type Game struct {
	*engine.Game
	// Log holds every event so far, and Warnings every warning.
	Log      []Event
	Warnings []string
	// Reads lists each file that the game has asked for.
	Reads []string
	files Files
	t     T
}

var registry = components.Registry()

// Shipped returns the text of a file in scenes/.
func Shipped(t T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(scenesFolder(), name))
	if err != nil {
		t.Fatalf("%v", err)
	}
	return string(text)
}

// Play loads a scene, which must have no warnings. The files that it names come from scenes/.
func Play(t T, scene string) *Game {
	t.Helper()
	g := newGame(t, nil)
	if diagnostics, err := g.Load([]byte(scene)); err != nil || len(diagnostics) > 0 {
		t.Fatalf("loading the scene: %v %v", err, diagnostics)
	}
	return g
}

func newGame(t T, own Files) *Game {
	g := &Game{Game: engine.New(registry), t: t, files: Files{}}
	maps.Copy(g.files, own)
	g.ReadFile = g.readFile
	g.OnWarning = func(message string) { g.Warnings = append(g.Warnings, message) }
	g.On("*", func(name string, data []byte) {
		event := Event{Tick: g.Tick(), Name: name}
		g.must(json.Unmarshal(data, &event.Data))
		g.Log = append(g.Log, event)
	})
	return g
}

func (g *Game) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatalf("at tick %d: %v", g.Tick(), err)
	}
}

// Run runs some ticks.
func (g *Game) Run(ticks int) {
	g.t.Helper()
	g.must(g.Step(ticks))
}

// RunUntil runs until a tick emits the event, and returns the first such. It gives up after a minute of play.
func (g *Game) RunUntil(name string) Event {
	g.t.Helper()
	before := len(g.Events(name))
	for range 3600 {
		if g.Run(1); len(g.Events(name)) > before {
			return g.Events(name)[before]
		}
	}
	g.t.Fatalf("no %s by tick %d", name, g.Tick())
	return Event{}
}

// Events returns the logged events of one name.
func (g *Game) Events(name string) (events []Event) {
	for _, event := range g.Log {
		if event.Name == name {
			events = append(events, event)
		}
	}
	return events
}

// Send emits an event with JSON data.
func (g *Game) Send(name, data string) {
	g.t.Helper()
	g.must(g.Emit(name, []byte(data)))
}

// Press holds a key down until [Game.Release].
func (g *Game) Press(code string) { g.Send("keyboard.keydown", `{"code":"`+code+`"}`) }

// Release lets a key go.
func (g *Game) Release(code string) { g.Send("keyboard.keyup", `{"code":"`+code+`"}`) }

// Tweak sets a prop in the document and the world to a JSON value.
func (g *Game) Tweak(id, component, prop, value string) {
	g.t.Helper()
	_, err := g.Set(id, component, prop, []byte(value))
	g.must(err)
}

// Position returns where an entity is.
func (g *Game) Position(id string) geom.Vec3 {
	g.t.Helper()
	e := g.World().Find(id)
	if e == 0 {
		g.t.Fatalf("no entity %s at tick %d", id, g.Tick())
	}
	return g.World().Position(e)
}

// Active reports whether an entity is in play.
func (g *Game) Active(id string) bool { return g.World().Active(g.World().Find(id)) }

// Visible reports whether an entity can be seen.
func (g *Game) Visible(id string) bool { return g.World().Visible(g.World().Find(id)) }

// Picture draws a frame and returns the draw list.
func (g *Game) Picture() *render.List {
	g.t.Helper()
	g.Orbit(0, 0) // so that there is a new frame even if nothing has changed
	_, err := g.Draw(1.6)
	g.must(err)
	return g.List()
}

// Fork returns a new game with the same document, restored from a snapshot of this one, with an empty log.
func (g *Game) Fork() *Game {
	g.t.Helper()
	fork := PlayWith(g.t, g.Source(), g.files)
	fork.must(fork.Restore(g.Snapshot()))
	fork.Log = nil
	return fork
}
