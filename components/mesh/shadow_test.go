package mesh_test

import (
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/components/mesh"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/render"
)

func TestCastingAndReceivingAreChosenApart(t *testing.T) {
	for props, want := range map[string][2]bool{
		``: {true, true}, `"castShadow":false`: {false, true}, `"receiveShadow":false`: {true, false},
	} {
		w := scenetest.Play(t, `{"A":{"components":{"MeshPrimitive":{},"Shadow":{`+props+`}}}}`).Fork().World()
		var look render.Appearance
		mesh.ShadowLook(w, w.Find("A"), ecs.Get[mesh.Shadow](w, w.Find("A")), &look)
		if got := [2]bool{look.CastShadow, look.ReceiveShadow}; got != want {
			t.Errorf("{%s} casts and receives %v, want %v", props, got, want)
		}
	}
}
