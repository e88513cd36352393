package engine

import (
	"errors"
	"slices"

	"github.com/pitlane/pitlane/engine/asset"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/hosting"
	"github.com/pitlane/pitlane/engine/internal/journal"
	"github.com/pitlane/pitlane/engine/internal/library"
	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/render"
)

// AssetEvent is the payload of [AssetArrived].
type AssetEvent struct {
	Src   string `help:"The file, as it was named."`
	Error string `help:"Why it cannot be used, or empty."`
}

// AssetArrived says that [ModelOf], [TextureOf] or [BytesOf] has a new answer. It comes between ticks, and not for the
// files that were there when the world was made.
var AssetArrived = ecs.NewEvent[AssetEvent]("asset.arrived", "A file arrived after its scene did, changed, or failed to load.")

// ModelOf returns the model that src names, or why there is none. It returns neither for an empty src, or while the
// file is loading: asking starts that, and [AssetArrived] ends it. Asking again allocates nothing.
//
// Copy what the simulation needs of a model into the component's state, so that a snapshot stands alone.
func ModelOf(w *ecs.World, src string) (*asset.Model, error) {
	content := contentOf(w, library.Model, src)
	return content.Model, content.Err
}

// TextureOf is [ModelOf] for a PNG, JPEG or WebP image.
func TextureOf(w *ecs.World, src string) (*render.Texture, error) {
	content := contentOf(w, library.Image, src)
	return content.Texture, content.Err
}

// BytesOf is [ModelOf] for a file that the engine does not parse, such as a sound. Do not change the bytes.
func BytesOf(w *ecs.World, src string) ([]byte, error) {
	content := contentOf(w, library.Sound, src)
	return content.Data, content.Err
}

// RetryAsset has a file that failed read again, so that it is loading once more. It does nothing to any other file,
// or when it is called in answer to [AssetArrived].
func RetryAsset(w *ecs.World, src string) {
	files := ecs.Scratch[worldFiles](w)
	if files.shelf == nil || files.shelf.Announcing {
		return
	}
	if i := files.awaited(src); i < 0 {
		files.shelf.Retry(src)
	} else if a := &files.coming[i]; a.before != nil && a.before.Err != nil {
		a.before = nil
	}
}

// worldFiles leads from a world to its scene's files.
type worldFiles struct {
	shelf  *library.Shelf
	coming []arrival // in a replay, the files that the shelf has and the world has yet to get
}

type arrival struct {
	src    string
	before *library.Content // nil while it was on its way
}

// awaited returns the next arrival of a file in a replay, or −1.
func (f *worldFiles) awaited(src string) int {
	return slices.IndexFunc(f.coming, func(a arrival) bool { return a.src == src })
}

func (f *worldFiles) arrive(src string) {
	if i := f.awaited(src); i >= 0 {
		f.coming = slices.Delete(f.coming, i, i+1)
	}
}

func contentOf(w *ecs.World, kind, src string) library.Content {
	files := ecs.Scratch[worldFiles](w)
	if src == "" || files.shelf == nil {
		return library.Content{}
	}
	entry := files.shelf.Ask(kind, src)
	switch i := files.awaited(src); {
	case i < 0:
		return entry.Content
	case files.coming[i].before == nil:
		return library.Content{}
	default:
		return *files.coming[i].before
	}
}

// assets is a game's files.
type assets struct {
	library *library.Library
	shelf   *library.Shelf // the running scene's
	saved   decoded
	next    *preloaded
}

// Supply replaces a file that [Game.ReadFile] was asked for, in the middle of play, and resets nothing. A non-nil
// failure takes the place of data. If the new version cannot be used, the last good one stays, with a warning.
func (g *Game) Supply(name string, data []byte, failure error) error {
	if g.busy {
		return errBusy
	}
	g.assets.library.Supply(name, data, failure)
	return g.run("", func() {})
}

func (g *Game) readFile(name string) ([]byte, error) {
	if g.ReadFile == nil {
		return nil, errors.New("this program reads no files: it has not set Game.ReadFile")
	}
	return g.ReadFile(name)
}

// shelve lets a new world see the running scene's files.
func (g *Game) shelve(host *hosting.Host) { ecs.Scratch[worldFiles](host.World).shelf = g.assets.shelf }

// receive brings in the files that have arrived. It must be called between ticks.
func (g *Game) receive() {
	for shelf := g.assets.shelf; shelf.Due(); { // a listener may ask for more
		arrived := shelf.Update()
		if len(arrived) > 0 {
			g.view.stale, g.view.camera.reframe = true, g.view.camera.reframe || g.Tick() == 0
			g.restyleAssets()
		}
		for _, entry := range arrived {
			event := AssetEvent{Src: entry.Src}
			if entry.Problem() != nil {
				g.warn(describeProblem(entry))
			}
			if entry.Err != nil {
				event.Error = entry.Err.Error()
			}
			if entry.Refused == nil && (g.past() != nil || ecs.Scratch[worldFiles](g.host.World).awaited(entry.Src) < 0) {
				g.note(journal.Entry{Kind: journal.File, Name: entry.Src, Data: []byte(event.Error), Before: entry.Previous})
				announce(g.host.World, shelf, event)
			}
			entry.Previous = nil // only the journal needs it
		}
	}
}

func (g *Game) restyleAssets() {
	g.eachLiveAsset(func(e ecs.Entity, _ *schema.Type, _ any) { g.host.Restyle(e) })
}

func announce(w *ecs.World, shelf *library.Shelf, event AssetEvent) {
	shelf.Announcing = true
	defer func() { shelf.Announcing = false }() // also after a listener's panic
	AssetArrived.Emit(w, event)
}

// eachLiveAsset visits the components in the world that can name a file.
func (g *Game) eachLiveAsset(visit func(e ecs.Entity, t *schema.Type, component any)) {
	for e := range g.host.Entities() {
		for name, value := range g.host.Components(e) {
			if t := g.registry.named[name].Type; t.NamesAssets {
				visit(e, t, value)
			}
		}
	}
}

// askFor asks for the files that an entity names. A blueprint has no hook that would.
func askFor(shelf *library.Shelf, entity *document.Entity, deferredToo bool) {
	if entity == nil {
		return
	}
	askFor(shelf, entity.Inner, deferredToo)
	for _, c := range entity.Components {
		c.Kind.Type.Assets(c.Value, func(named schema.Asset) {
			if deferredToo || !named.Deferred {
				shelf.Ask(named.Kind, named.Src)
			}
		})
	}
}
