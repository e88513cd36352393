package driving_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
)

func boxCar(id string, z float64, props string, more ...string) string {
	return fmt.Sprintf(`"%s": {"tags": ["%s"], "components": {"MeshPrimitive": {"width": 1.8, "depth": 4, "position": [0, 0.5, %v]},
		"CarDrive": {%s}%s}}`, id, map[bool]string{true: "player", false: "rival"}[id == "Car"], z, props, strings.Join(more, ""))
}

func staticBox(id, mesh string, more ...string) string {
	return `"` + id + `": {"components": {"MeshPrimitive": {` + mesh + `}, "Physics": {"mass": 0}` + strings.Join(more, "") + `}}`
}

func thinWall(z, yaw float64) string {
	return staticBox("Wall", fmt.Sprintf(`"width": 400, "height": 2, "depth": 0.1, "position": [0, 1, %v], "rotation": [0, %v, 0]`, z, yaw))
}

func onSolidGround(t *testing.T, things ...string) *scenetest.Game {
	t.Helper()
	ground := staticBox("Ground", `"primitive": "ground", "width": 900, "depth": 900`)
	return scenetest.Play(t, "{"+strings.Join(append(things, ground), ",")+"}")
}

func TestFloorsAndKerbsDoNotHinderACarDrive(t *testing.T) {
	things := []string{boxCar("Car", 0, ""), staticBox("Kerb", `"width": 90, "height": 0.2, "position": [0, 0.1, 9]`)}
	for i := range 9 {
		things = append(things, staticBox(fmt.Sprint("Tile", i), fmt.Sprintf(`"width": 90, "depth": 4, "position": [0, -0.48, %d]`, i*4)))
	}
	solid, bare := onSolidGround(t, things...), scenetest.Play(t, "{"+things[0]+"}")
	for _, g := range []*scenetest.Game{solid, bare} {
		hold(g, "KeyW", 90)
		hold(g, "KeyA", 60)
	}
	scenetest.Same(t, "position", solid.Position("Car"), bare.Position("Car"))
}

func TestAWallStopsACarDriveAtAnySpeed(t *testing.T) {
	for _, speed := range []float64{0, 30, 1000} {
		g := onSolidGround(t, boxCar("Car", 0, fmt.Sprint(`"speed": `, speed)), thinWall(20, 0))
		hold(g, "KeyW", 180)
		scenetest.Between(t, "z", g.Position("Car").Z, 17.9, 17.96)
		scenetest.Same(t, "x and y", geom.Vec3{X: g.Position("Car").X, Y: g.Position("Car").Y}, geom.Vec3{Y: 0.5})
		scenetest.Between(t, "speed", get(t, g, "Car").Components["CarDrive"]["speed"].(float64), 0, 0.3)
		hold(g, "KeyS", 60)
		scenetest.Between(t, "z after backing away", g.Position("Car").Z, 0, 13)
	}
}

func TestACarDriveSlidesAlongAWall(t *testing.T) {
	const yaw = 1.3
	g := onSolidGround(t, boxCar("Car", 0, `"speed": 25`), thinWall(20, yaw))
	g.Press("KeyW")
	for range 180 {
		g.Run(1)
		scenetest.Between(t, "distance before the wall", geom.Vec3{Z: 20}.Sub(g.Position("Car")).Dot(geom.FromYaw(yaw).Rotate(geom.Vec3{Z: 1})), 1.4, 6)
	}
	scenetest.Between(t, "z", g.Position("Car").Z, 45, 90)
}

func TestCarDrivesShoveEachOtherAndKnockBodiesAbout(t *testing.T) {
	g := scenetest.Play(t, "{"+boxCar("Car", 0, `"speed": 20, "drag": 0`)+","+boxCar("Rival", 10, `"controlled": false, "drag": 0`)+"}")
	g.Run(30)
	fork := g.Fork()
	for id, want := range map[string]float64{"Car": 8, "Rival": 12} {
		scenetest.Between(t, id, get(t, g, id).Components["CarDrive"]["speed"].(float64), want-0.1, want+0.1)
	}
	g.Run(9)
	fork.Run(9)
	scenetest.Same(t, "hash", fork.Hash(), g.Hash())

	g = onSolidGround(t, boxCar("Car", 0, `"speed": 20, "drag": 0`), `"Crate": {"components": {"MeshPrimitive": {"position": [0, 0.5, 10]}, "Physics": {}}}`)
	g.Run(45)
	scenetest.Between(t, "car", g.Position("Car").Z, 14.9, 15)
	scenetest.Between(t, "crate", g.Position("Crate").Z, 18.5, 25)
}

func TestACarDriveDoesNotPressACrateThroughAWall(t *testing.T) {
	for _, shape := range []string{"box", "sphere", "capsule"} {
		g := onSolidGround(t, boxCar("Car", 0, ""), thinWall(15, 0),
			`"Crate": {"components": {"MeshPrimitive": {"primitive": "`+shape+`", "position": [0.2, 0.5, 10]}, "Physics": {}}}`)
		hold(g, "KeyW", 240)
		scenetest.Between(t, shape, g.Position("Crate").Z, 0, 14.6)
		scenetest.Between(t, "car", g.Position("Car").Z, 11.9, 12.96)
	}
}

func TestACrateSqueezedOutOfAPinchStaysNearby(t *testing.T) {
	for i := range 20 {
		g := onSolidGround(t, boxCar("Car", 0, ""), thinWall(15, 0),
			fmt.Sprintf(`"Crate": {"components": {"MeshPrimitive": {"position": [0.2, 0.5, %v]}, "Physics": {}}}`, 10-float64(i)/10))
		hold(g, "KeyW", 240)
		scenetest.Between(t, fmt.Sprint("crate ", i), g.Position("Crate").Z, 10, 14.6)
	}
}

func TestOverlappingCarDrivesComeApartOnTheLevel(t *testing.T) {
	g := scenetest.Play(t, "{"+boxCar("Car", 0, "")+","+boxCar("Rival", 0, "")+"}")
	g.Run(90)
	apart := g.Position("Car").Sub(g.Position("Rival"))
	scenetest.Between(t, "distance", apart.Len(), 1.79, 2.2)
	scenetest.Same(t, "difference in height", apart.Y, 0.0)
}

func TestACarDriveWithItsOwnPhysicsFallsAndStillDrives(t *testing.T) {
	g := onSolidGround(t, boxCar("Car", 0, "", `, "Physics": {"restitution": 0}`), thinWall(20, 0))
	put(g, "Car", geom.Vec3{Y: 3})
	hold(g, "KeyW", 150)
	scenetest.Between(t, "distance from the foot of the wall", g.Position("Car").Sub(geom.Vec3{Y: 0.5, Z: 17.95}).Len(), 0, 0.02)
}

func staticVan(length float64) string {
	return staticBox("Van", fmt.Sprintf(`"width": 2.4, "height": 2.6, "depth": %v, "position": [0, 1.3, 20]`, length), `, "WeaponsVan": {"hitRadius": 1}`)
}

func TestASolidVanReleasesACarDriveShortOfAWall(t *testing.T) {
	for name, c := range map[string]struct{ van, wall, want float64 }{
		"between the van and its exit": {6, 24, 21.93},
		"at the exit":                  {6, 28, 25.93},
		"nearer than the car is long":  {2, 21.5, 19.43},
		"beyond the exit":              {6, 31, 28},
		"behind the van":               {2, 17, 28},
	} {
		t.Run(name, func(t *testing.T) {
			g := onSolidGround(t, boxCar("Car", 19.2, ""), staticVan(c.van), thinWall(c.wall, 0))
			g.Press("KeyW")
			released := g.RunUntil("weaponsVan.released")
			scenetest.Between(t, "z", g.Position("Car").Z, c.want-0.01, c.want+0.01)
			scenetest.Same(t, "z in the event", released.Data["z"].(float64), g.Position("Car").Z)
			scenetest.Between(t, "speed, which the wall did not take while it was hidden", get(t, g, "Car").Components["CarDrive"]["speed"].(float64), 12, 16)
			if g.Run(60); c.wall > 20 {
				scenetest.Between(t, "z a second later", g.Position("Car").Z, c.wall-2.1, c.wall-2.04)
			}
		})
	}
}

func TestACarHandedBackIsNotLeftBeyondAWall(t *testing.T) {
	g := onSolidGround(t, boxCar("Car", 20, `"speed": 30`), staticVan(6), thinWall(24, 0))
	g.Run(30)
	g.Send("weaponsVan.restock", `{}`)
	g.Run(2)
	scenetest.Between(t, "z", g.Position("Car").Z, 21.9, 21.96)
}

func TestASolidVanStopsOnlyCarsThatItDoesNotServe(t *testing.T) {
	g := onSolidGround(t, boxCar("Car", 5, `"speed": 20, "drag": 0`), boxCar("Rival", -9, `"speed": 20, "drag": 0`), staticVan(6))
	g.RunUntil("weaponsVan.released")
	g.Run(30)
	scenetest.Between(t, "the served car", g.Position("Car").Z, 37.9, 38.1)
	scenetest.Between(t, "the other", g.Position("Rival").Z, 14.9, 15.01)
}
