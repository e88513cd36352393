package gravity_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/geom"
)

func playDrag(t *testing.T, props string) *scenetest.Game {
	t.Helper()
	hole := strings.Replace(sphere("Hole", `0,0,0`, `"BlackHole":{},"PointerDrag":{`+props+`}`), `{`, `{"tags":["draggable"],`, 1)
	return play(t, hole, mass("Planet", `9,0,0`, ``))
}

// ray points from 50 above the origin at a place on the ground.
func ray(x, z float64, more ...string) string {
	return fmt.Sprintf(`{%s}`, strings.Join(append(more, fmt.Sprintf(`"origin":[0,50,0],"direction":[%g,-50,%g]`, x, z)), ","))
}

func dragEvents(g *scenetest.Game) (names []string) {
	for _, event := range g.Log {
		if name, ours := strings.CutPrefix(event.Name, "pointerdrag."); ours {
			names = append(names, name)
		}
	}
	return names
}

func TestADragKeepsItsGrip(t *testing.T) {
	g := playDrag(t, ``)
	g.Send("pointer.down", ray(1, 0))
	g.Send("pointer.move", ray(6, 4))
	g.Send("pointer.move", `{"origin":[0,50,0],"direction":[1,0,0]}`) // at the horizon
	g.Send("pointer.up", ray(6, 4))
	g.Send("pointer.move", ray(20, 20))
	scenetest.Same(t, "events", dragEvents(g), []string{"started", "moved", "ended"})
	near(t, "hole", g.Position("Hole"), geom.Vec3{X: 5, Z: 4})
	near(t, "payload", point(g.Events("pointerdrag.ended")[0], ""), geom.Vec3{X: 5, Z: 4})
}

func TestWhatAPressMeans(t *testing.T) {
	for name, c := range map[string]struct {
		props, down, move, up string
		want                  []string
	}{
		"a click on nothing":       {``, ray(9, 0), ray(9.1, 0), ray(9, 0), []string{"empty.clicked"}},
		"a drag on nothing":        {``, ray(9, 0), ray(14, 0), ray(9, 0), nil},
		"a cancelled click":        {``, ray(9, 0), ray(9, 0), ray(9, 0, `"cancelled":true`), nil},
		"clickOnPress":             {`"clickOnPress":true`, ray(9, 0), ray(14, 0), ray(14, 0), []string{"empty.clicked"}},
		"the right button":         {``, ray(1, 0, `"button":2`), ray(5, 0), ray(5, 0), []string{"context"}},
		"a mouse just off":         {``, ray(3, 0), ray(3, 0), ray(3, 0), []string{"empty.clicked"}},
		"a finger just as far off": {``, ray(3, 0, `"touch":true`), ray(4, 0), ray(4, 0), []string{"started", "moved", "ended"}},
	} {
		g := playDrag(t, c.props)
		g.Send("pointer.down", c.down)
		g.Send("pointer.move", c.move)
		g.Send("pointer.up", c.up)
		scenetest.Same(t, name, dragEvents(g), c.want)
	}
}

func TestHoverIsAnnouncedAndLeavesTheHashAlone(t *testing.T) {
	g := play(t, `"Hole":{"tags":["draggable"],"components":{"MeshPrimitive":{},"PointerDrag":{"radius":0.5}}}`)
	hash := g.Hash()
	for _, x := range []float64{0.5, 0.51, 0} {
		g.Picture()
		_, err := g.Point(engine.Pointer{Phase: engine.PointerMoved, X: x, Y: 0.5})
		must(t, err)
		g.Picture()
		scenetest.Same(t, "hash", g.Hash(), hash)
	}
	hovers := g.Events("pointerdrag.hover.changed")
	scenetest.Same(t, "hovers", []any{len(hovers), hovers[0].Data["entityId"], hovers[1].Data["entityId"]}, []any{2, "Hole", nil})
}
