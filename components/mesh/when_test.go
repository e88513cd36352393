package mesh_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/components/mesh"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/testdata/inside"
)

type idleness struct {
	Props, Live map[string]struct{ Idle, Written bool }
}

func inspectIdle(t *testing.T, g *scenetest.Game, ids ...string) (found idleness) {
	t.Helper()
	answer, err := g.Internal(inside.Key).Inspect(inside.Scope{Component: "MeshPrimitive", IDs: ids}, inside.InspectOptions{})
	if err == nil {
		err = json.Unmarshal(answer, &found)
	}
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestAPropIsIdleIfItAppliesToNoneInTheScope(t *testing.T) {
	g := scenetest.Play(t, `{
		"Box": {"components": {"MeshPrimitive": {"color": [1,0,0], "diameter": 1}}},
		"Ball": {"components": {"MeshPrimitive": {"primitive": "sphere"}}}}`)
	for ids, want := range map[string]string{
		"Box":  "diameter(written) thickness material.alpha",
		"Ball": "width thickness",
		"":     "thickness",
	} {
		found := inspectIdle(t, g, slices.Collect(strings.FieldsSeq(ids))...)
		var idle []string
		for _, path := range []string{"position", "width", "diameter", "thickness", "material.alpha"} {
			switch prop := found.Props[path]; {
			case prop.Idle != found.Live[path].Idle:
				t.Errorf("%q: the document and the world disagree on %s", ids, path)
			case prop.Written:
				idle = append(idle, path+"(written)")
			case prop.Idle:
				idle = append(idle, path)
			}
		}
		if got := strings.Join(idle, " "); got != want {
			t.Errorf("%q: idle are %s, want %s", ids, got, want)
		}
	}
}

func TestAPropIsIdleExactlyWhenItLeavesTheShapeAlone(t *testing.T) {
	for shape := range strings.FieldsSeq("box sphere cylinder capsule plane ground torus disc tube") {
		play := func(more string) (*scenetest.Game, string) {
			g := scenetest.Play(t, `{"A":{"components":{"MeshPrimitive":{"primitive":"`+shape+`"`+more+`}}}}`)
			return g, fmt.Sprint(mesh.PartOf(ecs.Get[mesh.MeshPrimitive](g.World(), g.World().Find("A"))))
		}
		g, plain := play("")
		props := inspectIdle(t, g).Props
		for change := range strings.FieldsSeq("width=5 height=5 depth=5 diameter=5 radius=5 diameterTop=5 diameterBottom=5 " +
			"thickness=5 segments=5 tessellation=5 subdivisions=5 pivotAtBottom=true") {
			prop, value, _ := strings.Cut(change, "=")
			if _, changed := play(`,"` + prop + `":` + value); props[prop].Idle != (changed == plain) {
				t.Errorf("a %s's %s has idle %v", shape, prop, props[prop].Idle)
			}
		}
	}
}
