package camera_test

import (
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
)

func TestShakeSlidesAnyCameraAndFadesOutsideTheHash(t *testing.T) {
	for _, camera := range []string{``, `, "ArcCamera": {}`, `, "ChaseCamera": {"target": "Car"}`} {
		g := filming(t, `"CameraShake": {"decay": 2}`+camera)
		still, hash := g.Picture().Camera, g.Hash()
		g.Send("cameraShake.impulse", `{"impulse": 3}`)
		scenetest.Same(t, "trauma and hash", []any{g.Events("cameraShake.traumaChanged")[0].Data["trauma"], g.Hash()}, []any{1.0, hash})
		shaken := g.Picture().Camera
		scenetest.Between(t, "the slide", shaken.Eye.Sub(still.Eye).Len()/distance(still), 0.005, 0.036)
		scenetest.Same(t, "the same direction", near(shaken.Target.Sub(shaken.Eye), still.Target.Sub(still.Eye)), true)
		g.SetReducedMotion(true)
		scenetest.Same(t, "with reduced motion", g.Picture().Camera, still)
		g.SetReducedMotion(false)
		scenetest.Between(t, "the end", float64(g.RunUntil("cameraShake.traumaChanged").Tick), 30, 31)
		scenetest.Same(t, "at the end", g.Picture().Camera, still)
	}
}

func TestThePlayersHurtsAndNearBlastsShake(t *testing.T) {
	g := scenetest.Play(t, `{
		"Car": {"tags": ["player"], "components": {"MeshPrimitive": {}, "Health": {}, "CameraShake": {"onDamage": 0.25, "onBlast": 0.5}}},
		"Crate": {"components": {"MeshPrimitive": {"position": [35,0,0]}, "Health": {}, "Destructible": {}}}}`)
	g.Send("health.damage", `{"entityId": "Car"}`)
	g.Send("health.damage", `{"entityId": "Crate", "damage": 10}`)
	var traumas []any
	for _, event := range g.Events("cameraShake.traumaChanged") {
		traumas = append(traumas, event.Data["trauma"])
	}
	scenetest.Same(t, "traumas", traumas, []any{0.25, 0.5})
}
