package driving_test

import (
	"math"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
)

func TestTheTestTracksCanBeDriven(t *testing.T) {
	for _, name := range []string{"test-track.json", "test-track-night.json"} {
		// flatOut starts the car in line with an entity, facing −Z, with the throttle down.
		flatOut := func(t *testing.T, toward string, runUp float64) *scenetest.Game {
			g := scenetest.Play(t, scenetest.Shipped(t, name))
			at := g.Position(toward)
			put(g, "Car", geom.Vec3{X: at.X, Y: g.Position("Car").Y, Z: at.Z + runUp})
			g.Press("KeyW")
			return g
		}
		height := func(g *scenetest.Game) float64 { return g.Position("Car").Y }

		t.Run(name+"/left alone, nothing moves", func(t *testing.T) {
			g := scenetest.Play(t, scenetest.Shipped(t, name))
			ids := []string{"Car", "Saloon", "Cone1", "Crate6"}
			var before []geom.Vec3
			for _, id := range ids {
				before = append(before, g.Position(id))
			}
			g.Run(180)
			for i, id := range ids {
				scenetest.Between(t, id+"'s drift", g.Position(id).Sub(before[i]).Len(), 0, 0.03)
			}
		})
		t.Run(name+"/the jump leads to the crates", func(t *testing.T) {
			g := flatOut(t, "Jump", 50)
			top := g.Position("Crate6")
			scenetest.Between(t, "the car's greatest height", worst(g, 230, height), 2.2, 4)
			scenetest.Between(t, "how far the top crate went", g.Position("Crate6").Sub(top).Len(), 1, 100)
			scenetest.Between(t, "uprightness", upright(g), 0.9, 1.001)
		})
		t.Run(name+"/over the slope", func(t *testing.T) {
			g := flatOut(t, "SlopeUp", 12)
			scenetest.Between(t, "the car's greatest height", worst(g, 200, height), 3.4, 5)
			scenetest.Between(t, "how far past it", g.Position("SlopeDown").Z-g.Position("Car").Z, 5, 60)
		})
		t.Run(name+"/no jump leads out among the trees", func(t *testing.T) {
			g := scenetest.Play(t, scenetest.Shipped(t, name))
			patchCar(t, g, `"position":[8,4,0],"rotation":[0,-1.57,0],"speed":36`)
			scenetest.Between(t, "the car's greatest x", worst(g, 90, func(g *scenetest.Game) float64 { return g.Position("Car").X }), 8, 16)
		})
		for _, runUp := range []float64{10, 20, 45} {
			t.Run(name+"/up the van's ramp without a jolt", func(t *testing.T) {
				g := flatOut(t, "Van", runUp)
				fastest := 0.0
				for tick := 0; tick < 300 && g.Visible("Car"); tick++ {
					fastest = math.Max(fastest, speedOf(g))
					g.Run(1)
				}
				scenetest.Between(t, "the share of its speed kept", speedOf(g)/fastest, 0.8, 1.1)
				scenetest.Between(t, "its height", height(g), 1, 1.6)
				g.RunUntil("weaponsVan.armed")
			})
		}
	}
}

func TestALampPostStopsTheCar(t *testing.T) {
	g := scenetest.Play(t, scenetest.Shipped(t, "test-track-night.json"))
	post := g.Position("Lamp2")
	put(g, "Car", geom.Vec3{X: post.X, Y: 1, Z: post.Z + 8})
	hold(g, "KeyW", 90)
	scenetest.Between(t, "way from the post to the car", g.Position("Car").Z-post.Z, 2.2, 2.5)
}
