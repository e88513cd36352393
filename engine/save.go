package engine

import (
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/internal/hosting"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/textf"
)

// awaited is the files that were on their way when a snapshot was taken. It is filled only while one is written or
// read, since what a page has fetched so far is no part of the hash.
type awaited struct{ files []awaitedFile }

type awaitedFile struct {
	kind string `required:"true" options:"model,image,sound"`
	src  string
}

// Snapshot returns the whole state of the world as versioned JSON with a checksum. The document is not in it.
func (g *Game) Snapshot() []byte {
	g.settle()
	waiting := ecs.Resource[awaited](g.host.World)
	for _, entry := range g.assets.shelf.Entries() {
		if !entry.Arrived() {
			waiting.files = append(waiting.files, awaitedFile{entry.Kind, entry.Src})
		}
	}
	snapshot := g.host.Snapshot()
	waiting.files = nil
	return snapshot
}

// Restore replaces the world with a snapshot's, whichever scene that is of. If it is damaged or from a newer version,
// the world stays as it was.
func (g *Game) Restore(snapshot []byte) error {
	if g.busy {
		return errBusy
	}
	host, err := g.decode(snapshot)
	if g.assets.saved = (decoded{}); err != nil {
		return err
	}
	next := stage{host: host, blueprints: map[string]string{}}
	for entity := range g.document.WithInner() {
		pool, _, isBlueprint := entity.Pool()
		_, taken := next.blueprints[pool]
		if _, _, exists := host.PoolSize(pool); isBlueprint && exists && !taken {
			next.blueprints[pool] = entity.ID
		}
	}
	g.shelve(host)
	g.replaceStage(next)
	g.view.yaw.restored = true
	g.askForLive()
	return g.announceAwaited()
}

// Hash sums up the simulation in 16 hexadecimal digits. The same run gives the same hash on every machine, within
// one version of the engine. Cameras are not in it.
func (g *Game) Hash() string {
	g.settle()
	return textf.Sprintf("%016x", g.host.Hash())
}

// decoded is the world of a snapshot whose files are being fetched, kept so that restoring need not make it again.
type decoded struct {
	text string
	host *hosting.Host
}

func (g *Game) decode(snapshot []byte) (*hosting.Host, error) {
	if saved := g.assets.saved; saved.host != nil && jsontree.Same(saved.text, jsontree.View(snapshot)) {
		return saved.host, nil
	}
	return hosting.Restore(&g.registry.world, &tap{game: g}, snapshot)
}

// announceAwaited tells a restored world of the files that it was waiting for, and that are here already.
func (g *Game) announceAwaited() error {
	waiting, shelf := ecs.Resource[awaited](g.host.World), g.assets.shelf
	files := waiting.files
	waiting.files = nil
	return g.run("", func() {
		for _, file := range files {
			if entry := shelf.Ask(file.kind, file.src); entry.Arrived() {
				event := AssetEvent{Src: entry.Src}
				if entry.Err != nil {
					event.Error = entry.Err.Error()
				}
				announce(g.host.World, shelf, event)
			}
		}
	})
}

// PreloadSaved leaves it to Restore to say what is wrong with a snapshot.
func (h fileHost) PreloadSaved(snapshot []byte) error {
	g := h.game
	if host, err := g.decode(snapshot); err == nil {
		g.assets.saved = decoded{string(snapshot), host}
		g.askForFilesOf(host)
	}
	return g.run("", func() {})
}
