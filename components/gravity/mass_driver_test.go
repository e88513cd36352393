package gravity_test

import (
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
)

const launched = "massdriver.launched"

var rockPool = rock(`0,0,0`, ``, `"Pool":{"size":2}`)

func TestADriverKeepsItsCadenceAndRecyclesTheOldest(t *testing.T) {
	g := play(t, rockPool, sphere("Gun", `1,2,3`, `"MassDriver":{"pool":"Rock","interval":0.9,"velocity":[0,0,6]}`))
	g.Run(110)
	shots := g.Events(launched)
	scenetest.Same(t, "ticks", []int{shots[0].Tick, shots[1].Tick, shots[2].Tick}, []int{1, 55, 109})
	scenetest.Same(t, "third", shots[2].Data, fields{
		"driverId": "Gun", "entityId": shots[0].Data["entityId"], "x": 1.0, "y": 2.0, "z": 3.0, "vx": 0.0, "vy": 0.0, "vz": 6.0,
	})
	scenetest.Between(t, "two ticks of flight", g.Position(shots[2].Data["entityId"].(string)).Z, 3.199, 3.201)
}

func TestRequestsReachOneDriverOrAll(t *testing.T) {
	g := play(t, rockPool, sphere("Gun", `0,0,0`, `"MassDriver":{"pool":"Rock"}`), sphere("Jam", `0,0,0`, `"MassDriver":{"pool":"None"}`))
	g.Send("massdriver.active.set", `{"active":false}`)
	g.Run(200)
	g.Send("massdriver.fire", `{"driverId":"Gun"}`)
	g.Send("massdriver.fire", ``)
	g.Send("massdriver.active.set", `{"driverId":"Gun","active":true}`)
	g.Run(1)
	scenetest.Same(t, "launches", len(g.Events(launched)), 3)
	scenetest.Same(t, "jams", g.Events("massdriver.jammed"), []scenetest.Event{
		{Tick: 200, Name: "massdriver.jammed", Data: fields{"driverId": "Jam", "pool": "None"}},
	})
}

func TestTheAimLineFollowsItsDriver(t *testing.T) {
	g := play(t, rockPool, zone("Plant", `0,0,20`, ``),
		sphere("Gun", `0,0,0`, `"MassDriver":{"pool":"Rock","velocity":[0,0,9]},"TrajectoryPreview":{}`))
	scenetest.Same(t, "outcome", g.RunUntil(outcomeChanged).Data["outcome"], "capture")
	scenetest.Same(t, "zone", g.RunUntil(captured).Data["zoneId"], "Plant")
}
