package mesh

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
)

type loadRequest struct {
	EntityID string               `required:"true" ref:"entity" help:"The entity."`
	Src      ecs.Optional[string] `help:"Another file to show."`
}

type faceLockRequest struct {
	EntityID string `required:"true" ref:"entity" help:"The entity."`
	Locked   bool   `required:"true" help:"Whether it keeps facing the way that it does now."`
}

type loadingEvent struct {
	EntityID string `ref:"entity" help:"The entity."`
	Src      string `help:"The file, after the assetServerUrl."`
}

type loadedEvent struct {
	EntityID       string   `ref:"entity" help:"The entity."`
	MeshID         string   `help:"The same as entityId."`
	Src            string   `help:"The file, after the assetServerUrl."`
	AnimationNames []string `help:"The animations in the file."`
}

type loadFailedEvent struct {
	EntityID string `ref:"entity" help:"The entity."`
	Src      string `help:"The file, after the assetServerUrl."`
	Error    string `help:"The cause."`
}

var (
	loading    = ecs.NewEvent[loadingEvent]("mesh.loading", "A Mesh has a file to show: in its first tick, or after a request or an edit.")
	loaded     = ecs.NewEvent[loadedEvent]("mesh.loaded", "A Mesh shows its model, or a new version of it.")
	loadFailed = ecs.NewEvent[loadFailedEvent]("mesh.error", "A Mesh's file is missing, broken or unsupported. It shows a placeholder.")
)

var modelListeners = []ecs.Listener{
	ecs.NewEvent[loadRequest]("mesh.load", "Loads a Mesh's file, or another in its place. One that failed is tried again.").Listen(load),
	ecs.NewEvent[visibleRequest]("mesh.visible.set", "Shows or hides a model.").Listen(setModelVisible),
	ecs.NewEvent[faceLockRequest]("mesh.faceLock", "Stops a following model from turning, or lets it again.").Listen(lockFacing),
	engine.AssetArrived.Listen(fileArrived),
}

const statusLoading, statusLoaded, statusError = "loading", "loaded", "error"

// choose makes the props' file the one that is shown, if it is wanted, and asks for it.
func (m *Mesh) choose(w *ecs.World, e ecs.Entity, wanted bool) {
	if m.url, m.status = "", ""; wanted && m.Src != "" {
		m.url = m.AssetServerURL + m.Src
	}
	_, _ = engine.ModelOf(w, m.url) // announce reports what comes of it
	w.Restyle(e)
}

// announce emits what has become of the file since the status was set.
func (m *Mesh) announce(w *ecs.World, e ecs.Entity) {
	id, url := w.ID(e), m.url
	if url != "" && m.status == "" {
		m.status = statusLoading
		loading.Emit(w, loadingEvent{id, url})
	}
	if m = ecs.Get[Mesh](w, e); m == nil || m.status != statusLoading || m.url != url {
		return // a listener has removed it, or given it another file
	}
	if model, err := engine.ModelOf(w, url); err != nil {
		m.status = statusError
		loadFailed.Emit(w, loadFailedEvent{id, url, err.Error()})
	} else if model != nil {
		m.status = statusLoaded
		loaded.Emit(w, loadedEvent{id, id, url, model.AnimationNames})
	}
}

func fileArrived(w *ecs.World, file engine.AssetEvent) {
	clear(ecs.Scratch[surfaces](w).shared) // or it would keep the old version's images
	for e, m := range ecs.Each[Mesh](w) {
		if m.url == file.Src && m.status != "" {
			m.status = statusLoading
		}
		if m.url == file.Src && (m.status != "" || w.Tick() > 0) {
			m.announce(w, e)
		}
	}
}

func load(w *ecs.World, request loadRequest) {
	e := w.Find(request.EntityID)
	if m := ecs.Get[Mesh](w, e); m != nil {
		m.Src = request.Src.Or(m.Src)
		m.choose(w, e, true)
		engine.RetryAsset(w, m.url)
		m.announce(w, e)
	}
}

func setModelVisible(w *ecs.World, request visibleRequest) {
	e := w.Find(request.EntityID)
	if m := ecs.Get[Mesh](w, e); m != nil {
		if m.Visible = request.Visible; alone(w, e) {
			w.SetVisible(e, m.Visible)
		}
	}
}

func lockFacing(w *ecs.World, request faceLockRequest) {
	if m := ecs.Get[Mesh](w, w.Find(request.EntityID)); m != nil {
		m.faceLocked = request.Locked
	}
}
