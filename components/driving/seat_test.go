package driving_test

import (
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
)

func passenger(id, props string) string {
	return `"` + id + `":{"components":{"MeshPrimitive":{"primitive":"capsule","height":1.6,"radius":0.4,"position":[9,1,9]},
		"Physics":{"mass":80},"Rider":{` + props + `}}}`
}

func TestRidersTakeFreeSeatsAndRideAlong(t *testing.T) {
	g, empty := onTarmac(t, ``, passenger("Ann", `"vehicle":"Car"`), passenger("Bo", ``), passenger("Cy", ``)), onTarmac(t, ``)
	g.Send("vehicle.seat", `{"entityId":"Car","riderId":"Bo"}`)
	g.Send("vehicle.seat", `{"entityId":"Car","riderId":"Cy"}`)
	for _, game := range []*scenetest.Game{g, empty} {
		game.Press("KeyD")
		hold(game, "KeyW", 120)
	}
	near(t, "the car, which its riders do not hinder", g.Position("Car"), empty.Position("Car"))
	near(t, "Ann", g.Position("Ann"), g.Position("Car").Add(axis(g, geom.Vec3{X: -0.418, Z: -0.088})))
	near(t, "Bo", g.Position("Bo"), g.Position("Car").Add(axis(g, geom.Vec3{X: 0.418, Z: -0.088})))
	near(t, "Bo's heading", g.World().Heading(g.World().Find("Bo")), g.World().Heading(theCar(g)))
	scenetest.Same(t, "riders seated", len(g.Events("vehicle.seated")), 2)

	g = g.Fork()
	g.Send("vehicle.unseat", `{"riderId":"Ann"}`)
	g.Run(1)
	scenetest.Between(t, "Ann's way to the right", g.Position("Ann").Sub(g.Position("Car")).Dot(axis(g, geom.Vec3{X: 1})), -2, -1.5)
	scenetest.Same(t, "who took her seat", g.Events("vehicle.seated")[0].Data, fields{"entityId": "Car", "riderId": "Cy", "seat": 0.0})

	g.Tweak("Car", "Vehicle", "seats", "1")
	g.Run(1)
	scenetest.Same(t, "who lost a seat", g.Events("vehicle.unseated")[1].Data["riderId"], any("Bo"))
	g.World().Remove(theCar(g))
	g.Run(1)
	scenetest.Same(t, "who lost a car", g.Events("vehicle.unseated")[2].Data["riderId"], any("Cy"))
}

func TestTwoVehiclesCannotSitInEachOther(t *testing.T) {
	g := onTarmac(t, ``, `"Truck":{"components":{"Vehicle":{"position":[5,1,0]}}}`)
	g.Send("vehicle.seat", `{"entityId":"Truck","riderId":"Car"}`)
	g.Send("vehicle.seat", `{"entityId":"Car","riderId":"Truck"}`)
	g.Run(60)
	scenetest.Same(t, "riders seated", len(g.Events("vehicle.seated")), 1)
	scenetest.Between(t, "the truck's drift", g.Position("Truck").Sub(geom.Vec3{X: 5, Y: rideHeight}).Len(), 0, 0.02)
}

func TestAVanTakesNoRiderFromItsSeatAndNotTheVehicleThatItRidesIn(t *testing.T) {
	g := onTarmac(t, ``, passenger("Ann", `"vehicle":"Car"`), passenger("Bo", `"vehicle":"Car"`))
	g.Run(1)
	_, err := g.Edit([]byte(`[{"op":"setTags","id":"Car","tags":["player"]},{"op":"setTags","id":"Ann","tags":["player"]},
		{"op":"addComponent","id":"Bo","component":"WeaponsVan"}]`), "")
	scenetest.Same(t, "the edit's error", err, nil)
	g.Run(5)
	scenetest.Same(t, "captures", len(g.Events("weaponsVan.captured")), 0)

	g.Send("vehicle.unseat", `{"riderId":"Ann"}`)
	g.RunUntil("weaponsVan.captured")
	g.Send("vehicle.seat", `{"entityId":"Car","riderId":"Ann"}`)
	released := g.RunUntil("weaponsVan.released")
	scenetest.Same(t, "the tick at which she got back in", g.Events("vehicle.seated")[2].Tick, released.Tick)
	scenetest.Same(t, "whether she shows", g.Visible("Ann"), true)
}
