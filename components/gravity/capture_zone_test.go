package gravity_test

import (
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
)

func TestAZoneTakesABodyOnceAndRemovesIt(t *testing.T) {
	g := play(t, rock(`1,0,2`, ``), zone("First", `0,0,0`, `"points":7`), zone("Second", `0,0,0`, ``))
	g.Run(10)
	scenetest.Same(t, "captures", len(g.Events(captured)), 1)
	scenetest.Same(t, "payload", g.Events(captured)[0].Data, fields{"zoneId": "First", "entityId": "Rock", "points": 7.0, "x": 1.0, "y": 0.0, "z": 2.0})
	scenetest.Same(t, "in play", g.Active("Rock"), false)
}

func TestAZoneGoesByTheCentreInThreeDimensions(t *testing.T) {
	for position, taken := range map[string]bool{`0,2.5,0`: true, `0,2.6,0`: false, `2.6,0,0`: false} {
		g := play(t, rock(position, `"radius":2`), zone("Plant", `0,0,0`, ``))
		g.Run(1)
		scenetest.Same(t, "taken at "+position, !g.Active("Rock"), taken)
	}
}

func TestAZoneLeavesOtherTagsItselfAndWhatIsStowed(t *testing.T) {
	g := play(t, rock(`0,0,0`, ``), zone("Plant", `0,0,0`, ``), mass("Untagged", `2,0,0`, `"mass":0`))
	w := g.World()
	w.AddTag(w.Find("Plant"), "rock")
	w.Stow(w.Find("Rock"), w.Find("Untagged"))
	g.Run(5)
	scenetest.Same(t, "captures", g.Events(captured), nil)
}

func TestAZoneParksAPooledBodyAndTakesItsNextLifeToo(t *testing.T) {
	g := play(t, rock(`0,0,0`, ``, `"Pool":{"size":1}`), zone("Plant", `0,0,0`, ``))
	for range 2 {
		g.Send("pool.spawn", `{"pool":"Rock"}`)
		g.Run(5)
	}
	scenetest.Same(t, "captures", len(g.Events(captured)), 2)
	scenetest.Same(t, "parked", g.Get("Rock-0") != nil && !g.Active("Rock-0"), true)
}
