package engine

import (
	"errors"
	"strings"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/hosting"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/library"
	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/internal/textf"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/scene"
)

// Game is one scene: its document, which is what was authored, and its world, which is what is happening.
//
// Values go in and out as JSON, the same that a page sees. A panic in a component becomes an [*ecs.Fault] from the
// method that ran it, and pauses the game. A Game is not safe for concurrent use.
type Game struct {
	// OnWarning, if it is set, hears once of each thing that the picture lacks, each misspelt event, and each file
	// that fails after its scene has loaded.
	OnWarning func(message string)
	// ReadFile returns a file that the scene names. The name is a URL, relative to the scene unless it was written
	// whole. Package engine/files has one for a file system. Without it, every file fails to load.
	ReadFile func(name string) ([]byte, error)

	registry *Registry
	document *document.Document
	loaded   bool
	revision int // counts changes to the text
	worlds   int // see Generation
	stage
	journalling
	rewinding

	assets        assets
	clock         clock
	tuning        tuning
	view          view
	editor        editor
	recordings    recordings
	subscriptions []*subscription
	busy          bool // components' code is running, so the world cannot be stepped or replaced
}

// stage is a world, with what the game knows of how it came from the document.
type stage struct {
	host       *hosting.Host
	blueprints map[string]string // pool name to entity id
	pristine   bool              // nothing but the document has shaped it
	stopped    bool              // it is only for looking at, and its blueprints are ordinary entities
}

// New returns a game with an empty scene.
func New(r *Registry) *Game {
	g := &Game{registry: r, clock: clock{scale: 1}, view: view{list: render.NewList()}}
	g.limit = historyLimit
	g.document, _, _ = document.Open(&r.scene, "{}")
	g.stage = stage{host: hosting.NewHost(&r.world, &tap{game: g}), blueprints: map[string]string{}, pristine: true}
	g.assets.library = library.New(g.readFile)
	g.assets.shelf = g.assets.library.Shelf("")
	g.shelve(g.host)
	g.view.reset()
	return g
}

// Registry returns the components that the game was made with.
func (g *Game) Registry() *Registry { return g.registry }

// World returns the running world, for Go programs and tests. Loading and restoring replace it.
func (g *Game) World() *ecs.World {
	g.touch()
	return g.host.World
}

// Generation goes up whenever the world is replaced, as by loading, restarting or restoring. Unlike [Game.World], it
// does not make the game assume that the world was changed.
func (g *Game) Generation() int { return g.worlds }

// Close shuts the world down, so that components let go of what they hold. It can still be read.
func (g *Game) Close() {
	_ = g.shutDown() // nobody is left to tell
	g.clock.paused = true
}

func (g *Game) shutDown() error {
	return g.host.Guard("", func() {
		g.host.Shutdown()
		if g.loaded {
			shutDown.Emit(g.host.World, struct{}{})
		}
	})
}

func (g *Game) warn(message string) {
	if !g.view.warned[message] && g.OnWarning != nil {
		g.view.warned[message] = true
		g.OnWarning(message)
	}
}

func (g *Game) touch() { g.pristine, g.view.stale = false, true }

// run runs code that may reach components. The outermost call ends between ticks, so files can arrive there.
func (g *Game) run(system string, code func()) error {
	g.noticeNewWorld()
	wasBusy := g.busy
	g.busy = true
	err := g.host.Guard(system, code)
	g.ticking = g.ticking && wasBusy // a fault may have cut the tick short
	if err == nil && !wasBusy && g.assets.shelf.Due() {
		err = g.host.Guard("", g.receive)
	}
	if g.busy = wasBusy; err != nil && !g.rerunning {
		g.Pause()
	}
	if g.history != nil && !wasBusy {
		g.keepUp()
	}
	return err
}

var errBusy = errors.New("a listener cannot step, load, edit or restore the game; do it after the call that emitted the event")

func unknown(what, name string, known []string) error {
	message := textf.Sprintf("there is no %s %s; %s", what, jsontree.Quote(jsontree.Shorten(name)), schema.DidYouMean(name, known))
	return errors.New(strings.TrimSuffix(message, "; "))
}

const overSize = " is over the size limit of 64 MiB"

func parse(what string, json []byte) (jsontree.Node, error) {
	if len(json) > scene.MaxBytes {
		return jsontree.Node{}, errors.New(what + overSize)
	}
	node, syntax := jsontree.Parse(string(json))
	if syntax != nil {
		return node, textf.Errorf("%s is not JSON: %w", what, syntax)
	}
	return node, nil
}
