package components_test

import (
	"testing"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/remote"
)

func TestAModelThatWasOnItsWayArrivesAfterARestore(t *testing.T) {
	const model = "models/car.model.json"
	const scene = `{"Car": {"components": {"Vehicle": {"model": "` + model + `"}}},
		"Prop": {"components": {"Mesh": {"src": "` + model + `"}, "Physics": {}}}}`
	slow := engine.New(components.Registry())
	remote.New(slow) // so that files wait to be supplied
	_, err := slow.Load([]byte(scene))
	must(t, err)
	must(t, slow.Step(3))

	g := scenetest.Play(t, scene)
	must(t, g.Restore(slow.Snapshot()))
	scenetest.Same(t, "arrivals", len(g.Events("mesh.loaded")), 1)
	data, err := g.ReadFile(model)
	must(t, slow.Supply(model, data, err))
	must(t, slow.Step(30))
	g.Run(30)
	scenetest.Same(t, "the hash", g.Hash(), slow.Hash())
}

func TestAModelThatWasLoadedOnRequestIsNotAnnouncedAgain(t *testing.T) {
	g := scenetest.Play(t, `{"Prop": {"components": {"Mesh": {"src": "models/car.model.json", "autoLoad": false}}}}`)
	g.Send("mesh.load", `{"entityId": "Prop"}`)
	g.Run(1)
	fork := g.Fork()
	_, shown := fork.Picture().Bounds()
	fork.Run(1)
	scenetest.Same(t, "shown, and events", []any{shown, len(fork.Log)}, []any{true, 0})
}
