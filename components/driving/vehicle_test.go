package driving_test

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/components/driving"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

// rideHeight is where the default chassis stands: half its height, and a wheel's radius.
const rideHeight = 0.55 + 0.352

func block(id, props string) string {
	return `"` + id + `":{"components":{"MeshPrimitive":{` + props + `},"Physics":{"motionType":"static"}}}`
}

var tarmac = block("Ground", `"width":4000,"height":2,"depth":4000,"position":[0,-1,0]`)

func vehicle(props string) string {
	return `"Car":{"tags":["player"],"components":{"Vehicle":{` + props + `}}}`
}

func sceneOf(entities ...string) string { return "{" + strings.Join(entities, ",") + "}" }

// onTarmac plays a Vehicle on level ground, from the start.
func onTarmac(t *testing.T, props string, others ...string) *scenetest.Game {
	t.Helper()
	return scenetest.Play(t, sceneOf(append([]string{tarmac, vehicle(props)}, others...)...))
}

func theCar(g *scenetest.Game) ecs.Entity { return g.World().Find("Car") }

func speedOf(g *scenetest.Game) float64 { return ecs.Get[driving.Vehicle](g.World(), theCar(g)).Speed }

func axis(g *scenetest.Game, local geom.Vec3) geom.Vec3 {
	return g.World().Rotation(theCar(g)).Rotate(local)
}

func upright(g *scenetest.Game) float64 { return axis(g, geom.Vec3{Y: 1}).Y }

func readOut(t *testing.T, g *scenetest.Game, name string) float64 {
	t.Helper()
	return get(t, g, "Car").State["Vehicle"][name].(float64)
}

// slipOf is the angle between the car's nose and the way it is going.
func slipOf(g *scenetest.Game) float64 {
	velocity := physics.Of(g.World(), theCar(g)).Velocity
	return math.Abs(math.Atan2(velocity.Dot(axis(g, geom.Vec3{X: 1})), velocity.Dot(axis(g, geom.Vec3{Z: -1}))))
}

// worst runs some ticks and returns the most that a measure comes to.
func worst(g *scenetest.Game, ticks int, measure func(*scenetest.Game) float64) float64 {
	most := math.Inf(-1)
	for range ticks {
		g.Run(1)
		most = max(most, measure(g))
	}
	return most
}

func tilt(g *scenetest.Game) float64 { return math.Acos(min(1, upright(g))) }

func TestAVehicleDrivesTowardMinusZBrakesAndReverses(t *testing.T) {
	g := onTarmac(t, ``)
	near(t, "heading", g.World().Heading(theCar(g)), geom.Vec3{Z: -1})
	near(t, "heading after a restore", g.Fork().World().Heading(theCar(g)), geom.Vec3{Z: -1})
	g.Run(120)
	scenetest.Between(t, "ride height", g.Position("Car").Y, rideHeight-0.002, rideHeight+0.002)

	g.Press("KeyW")
	g.Run(40)
	scenetest.Between(t, "squat", axis(g, geom.Vec3{Z: -1}).Y, 0.015, 0.08)
	g.Run(260)
	scenetest.Between(t, "top speed", speedOf(g), 35.9, 36.1)
	scenetest.Between(t, "wander", g.Position("Car").X, -0.05, 0.05)
	scenetest.Between(t, "z", g.Position("Car").Z, -150, -120)

	g.Release("KeyW")
	g.Press("KeyS")
	g.Run(60)
	scenetest.Between(t, "speed after a second of braking", speedOf(g), 9, 12)
	scenetest.Between(t, "dive", axis(g, geom.Vec3{Z: -1}).Y, -0.1, -0.03)
	g.Run(120)
	scenetest.Between(t, "reverse", speedOf(g), -10.1, -9.9)
	g.Press("KeyD")
	scenetest.Between(t, "fastest reverse on full lock", worst(g, 180, speedOf), -10.1, -9)
}

func TestAKeyHeldAtAnySpeedTurnsWithoutASpinOrAFlip(t *testing.T) {
	for _, speed := range []float64{8, 20, 36, 80} {
		g := onTarmac(t, fmt.Sprintf(`"speed":%v,"topSpeed":%v`, speed, speed))
		g.Press("KeyW")
		g.Run(30)
		g.Press("KeyD")
		scenetest.Between(t, fmt.Sprint("slip at ", speed), worst(g, 60, slipOf), 0, 0.35)
		scenetest.Between(t, "heading, to the right", g.World().Heading(theCar(g)).X, 0.2, 1)
		scenetest.Between(t, "lean, outward", axis(g, geom.Vec3{X: 1}).Y, 0.03, 0.15)
		g.Release("KeyD")
		for i := range 8 { // a slalom, braking in the last turns
			if i == 6 {
				g.Release("KeyW")
				g.Press("KeyS")
			}
			key := []string{"KeyA", "KeyD"}[i%2]
			g.Press(key)
			scenetest.Between(t, fmt.Sprint("tilt at ", speed), worst(g, 35, tilt), 0, 0.2)
			if g.Release(key); speedOf(g) > 10 {
				scenetest.Between(t, fmt.Sprint("slip in a slalom at ", speed), slipOf(g), 0, 0.3)
			}
		}
	}
}

func TestAToyAndALorryCornerLikeACar(t *testing.T) {
	for _, size := range []string{`"chassis":[0.3,0.15,0.6],"position":[0,0.2,0]`, `"chassis":[2.6,3.8,12],"position":[0,2.6,0]`} {
		g := onTarmac(t, size)
		g.Press("KeyW")
		g.Press("KeyD")
		scenetest.Between(t, "tilt with "+size, worst(g, 300, tilt), 0.03, 0.2)
		scenetest.Between(t, "speed", speedOf(g), 30, 36.1)
	}
}

func TestTheHandbrakeSlidesAndLettingGoCatchesIt(t *testing.T) {
	g := onTarmac(t, `"speed":36`)
	g.Press("KeyW")
	g.Press("KeyA")
	g.Run(30)
	g.Press("ShiftLeft")
	scenetest.Between(t, "slip", worst(g, 30, slipOf), 0.4, 1)
	g.Release("ShiftLeft")
	g.Release("KeyA")
	g.Run(90)
	scenetest.Between(t, "slip, later", slipOf(g), 0, 0.02)
	scenetest.Between(t, "speed", speedOf(g), 15, 36)
}

func TestABrakedOrParkedVehicleHoldsStill(t *testing.T) {
	for _, degrees := range []float64{0, 15} {
		for _, yaw := range []float64{0, math.Pi / 2, math.Pi, 0.7} {
			for _, key := range []string{"ShiftLeft", "KeyQ"} {
				slope := degrees * math.Pi / 180
				e := geom.FromEuler(geom.Vec3{X: slope}).Mul(geom.FromYaw(yaw)).Euler()
				g := scenetest.Play(t, sceneOf(
					block("Hill", fmt.Sprintf(`"width":100,"height":2,"depth":100,"position":[0,-1,0],"rotation":[%v,0,0]`, slope)),
					vehicle(fmt.Sprintf(`"position":[0,1.1,0],"rotation":[%v,%v,%v]`, e.X, e.Y, e.Z))))
				g.Press(key)
				g.Run(180)
				what, start, last := fmt.Sprintf(" on %v° at yaw %.1f with %s", degrees, yaw, key), g.Position("Car"), geom.Vec3{}
				scenetest.Between(t, "settling"+what, math.Hypot(start.X, start.Z), 0, 0.2)
				travelled := 0.0 // by a corner of the roof, so that shaking on the spot counts too
				for tick := range 1800 {
					corner := g.Position("Car").Add(axis(g, geom.Vec3{X: 1, Y: 0.5, Z: 2}))
					if tick > 0 {
						travelled += corner.Sub(last).Len()
					}
					last = corner
					g.Run(1)
				}
				t.Logf("%.2g m%s", travelled, what)
				scenetest.Between(t, "path"+what, travelled, 0, 0.001)
				scenetest.Same(t, "corners on the ground", readOut(t, g, "grounded"), 4)
			}
		}
	}
}

var ramp = block("Ramp", `"width":10,"height":1,"depth":14,"position":[0,1.2,-40],"rotation":[0.26,0,0]`)

func TestAVehicleJumpsLandsAndResumesExactlyFromMidAir(t *testing.T) {
	g := onTarmac(t, `"speed":30`, ramp)
	g.Press("KeyW")
	for g.Position("Car").Z > -52 && g.Tick() < 300 {
		g.Run(1)
	}
	scenetest.Same(t, "corners on the ground", readOut(t, g, "grounded"), 0)
	scenetest.Between(t, "height", g.Position("Car").Y, 4, 8)
	g.Send("vehicle.detachWheel", `{"entityId":"Car"}`)
	g.Send("car.slip", `{"entityId":"Car"}`)
	g.Run(2)
	fork := g.Fork()
	for range 6 {
		g.Run(30)
		fork.Run(30)
		scenetest.Same(t, "hash", fork.Hash(), g.Hash())
	}

	g = onTarmac(t, `"speed":30`, ramp)
	g.Press("KeyW")
	scenetest.Between(t, "tilt", worst(g, 240, tilt), 0.2, 0.45)
	scenetest.Between(t, "speed", speedOf(g), 34, 36.1)
	scenetest.Between(t, "wander", g.Position("Car").X, -1, 1)
	scenetest.Same(t, "wheels lost", readOut(t, g, "wheelsLost"), 0)
}

func TestAVehicleClimbsAKerbAndAHill(t *testing.T) {
	for _, speed := range []float64{3, 15, 36} {
		g := onTarmac(t, fmt.Sprintf(`"topSpeed":%v,"speed":%v`, speed, speed),
			block("Pavement", `"width":400,"height":0.4,"depth":400,"position":[0,0,-228],"rotation":[0,0.5,0]`))
		g.Press("KeyW")
		scenetest.Between(t, "tilt", worst(g, int(3000/speed)+60, tilt), 0.01, 0.2)
		scenetest.Between(t, "height", g.Position("Car").Y-rideHeight, 0.19, 0.21)
		scenetest.Between(t, "speed", speedOf(g)/speed, 0.95, 1.05)
	}
	g := onTarmac(t, ``, block("Hill", `"width":20,"height":0.2,"depth":200,"position":[0,0,-8],"rotation":[0.35,0,0]`))
	hold(g, "KeyW", 300)
	scenetest.Between(t, "height up a hill of 20°", g.Position("Car").Y, 10, 34)
}

func TestAVehicleBacksOutFromUnderARamp(t *testing.T) {
	g := onTarmac(t, `"position":[0,1,-70],"rotation":[0,3.1,0],"speed":30,"breakSpeed":0`, ramp)
	hold(g, "KeyW", 180)
	scenetest.Between(t, "z, wedged", g.Position("Car").Z, -46, -41)
	hold(g, "KeyS", 120)
	scenetest.Between(t, "z", g.Position("Car").Z, -70, -55)
}

func TestABeachedVehicleWrigglesOff(t *testing.T) {
	g := onTarmac(t, `"position":[0,1.4,0]`, block("Plinth", `"height":0.7,"depth":2,"position":[0,0.35,0]`))
	g.Run(60)
	scenetest.Same(t, "corners on the ground", readOut(t, g, "grounded"), 0)
	hold(g, "KeyW", 180)
	scenetest.Between(t, "z", g.Position("Car").Z, -100, -10)
}

func TestAnEditBeforeTheFirstTickEqualsALoad(t *testing.T) {
	scenes := []string{
		`"Vehicle":{"position":[3,1,0]}`,
		`"MeshPrimitive":{"position":[0,2,5]},"Vehicle":{"position":[3,1,0]}`,
		`"MeshPrimitive":{"position":[0,2,5]}`,
		`"Vehicle":{"position":[0,1,4],"rotation":[0,1,0],"speed":5,"chassis":[2,1,5],"mass":900}`,
	}
	scene := func(components string) string { return sceneOf(tarmac, `"Car":{"components":{`+components+`}}`) }
	for _, from := range scenes {
		for _, to := range scenes {
			edited, loaded := scenetest.Play(t, scene(from)), scenetest.Play(t, scene(to))
			_, err := edited.Reload([]byte(scene(to)))
			must(t, err)
			for _, g := range []*scenetest.Game{edited, loaded} {
				hold(g, "KeyW", 30)
			}
			near(t, "position from "+from+" to "+to, edited.Position("Car"), loaded.Position("Car"))
			near(t, "heading", edited.World().Heading(theCar(edited)), loaded.World().Heading(theCar(loaded)))
		}
	}
}

func TestAVehicleDrivesOnWhenItsPrimitiveIsTakenAway(t *testing.T) {
	g := scenetest.Play(t, sceneOf(tarmac, `"Car":{"components":{"MeshPrimitive":{"position":[7,1,0]},"Vehicle":{}}}`))
	hold(g, "KeyW", 60)
	_, err := g.Reload([]byte(sceneOf(tarmac, vehicle(``))))
	must(t, err)
	hold(g, "KeyW", 60)
	scenetest.Between(t, "z", g.Position("Car").Z, -35, -28)
	scenetest.Between(t, "x", g.Position("Car").X, 6.9, 7.1)
}

func TestTheTeachingSceneEndsWithALostWheel(t *testing.T) {
	g := scenetest.Play(t, scenetest.Shipped(t, "vehicle.json"))
	g.Press("KeyW")
	scenetest.Between(t, "height of the jump", worst(g, 220, func(g *scenetest.Game) float64 { return g.Position("Driver").Y }), 4, 8)
	g.RunUntil("vehicle.wheelLost")
	scenetest.Between(t, "z", g.Position("Car").Z, -128, -126)
}

func TestACarThatIsRolledAtSpeedSoonDrivesOn(t *testing.T) {
	g := onTarmac(t, `"position":[0,1.5,0],"rotation":[0,0,3],"speed":30`)
	scenetest.Between(t, "tick of the recovery", float64(g.RunUntil("vehicle.recovered").Tick), 90, 240)
}

func TestAFlippedVehicleGetsBackOnItsWheels(t *testing.T) {
	for name, right := range map[string]func(*scenetest.Game){
		"by itself":   func(g *scenetest.Game) { g.Tweak("Car", "Vehicle", "recoverSeconds", "1.5") },
		"by a key":    func(g *scenetest.Game) { hold(g, "KeyR", 1) },
		"by a button": func(g *scenetest.Game) { g.Send("gamepad.changed", `{"buttons":[0,0,0,1]}`) },
		"by an event": func(g *scenetest.Game) { g.Send("vehicle.recover", `{"entityId":"Car"}`) },
	} {
		g := onTarmac(t, `"rotation":[0,1,3.14],"recoverSeconds":0`)
		g.Run(200)
		scenetest.Between(t, "on its roof", upright(g), -1.01, -0.99)
		right(g)
		g.Run(200)
		scenetest.Between(t, name, upright(g), 0.999, 1)
		scenetest.Between(t, "heading", g.World().Heading(theCar(g)).Dot(geom.Vec3{X: -math.Sin(1), Z: -math.Cos(1)}), 0.999, 1.001)
		scenetest.Same(t, "events", len(g.Events("vehicle.recovered")), 1)
	}
}

func TestTheSpringsAndTheEngineAreLive(t *testing.T) {
	for prop, want := range map[[2]string]float64{{"restLength", "0.6"}: 0.2, {"stiffness", "320"}: 30.0 / 320, {"mass", "5000"}: 0} {
		g := onTarmac(t, ``)
		g.Run(60)
		g.Tweak("Car", "Vehicle", prop[0], prop[1])
		g.Run(180)
		scenetest.Between(t, "rise with "+prop[0], g.Position("Car").Y-rideHeight, want-0.002, want+0.002)
	}
	for prop, want := range map[[2]string]float64{{"power", "150"}: 8.7, {"mass", "4800"}: 4.3, {"topSpeed", "5"}: 5, {"grip", "0.1"}: 3.6} {
		g := onTarmac(t, ``)
		g.Run(60)
		g.Tweak("Car", "Vehicle", prop[0], prop[1])
		hold(g, "KeyW", 60)
		scenetest.Between(t, "speed with "+prop[0], speedOf(g), want-0.2, want+0.2)
	}
}

func TestNoExtremeOfAPropMakesNaN(t *testing.T) {
	var described struct {
		Components []struct {
			Name  string
			Props []struct {
				Name, Type string
				Min, Max   *float64
				Slider     []float64
			}
		}
	}
	must(t, json.Unmarshal(components.Registry().Describe(), &described))
	var settings, lows, highs []string
	for _, component := range described.Components {
		for _, prop := range component.Props {
			if component.Name != "Vehicle" || prop.Slider == nil {
				continue
			}
			set := func(value float64) string {
				if prop.Type == "vector" {
					return fmt.Sprintf(`%q:[%v,%[2]v,%[2]v]`, prop.Name, value)
				}
				return fmt.Sprintf(`%q:%v`, prop.Name, value)
			}
			low, high := prop.Slider[0], prop.Slider[1]
			settings = append(settings, set(low), set(high))
			if prop.Min != nil {
				low = *prop.Min
			}
			if prop.Max != nil {
				high = *prop.Max
			}
			if settings = append(settings, set(low), set(high)); prop.Name != "position" {
				lows, highs = append(lows, set(low)), append(highs, set(high))
			}
		}
	}
	scenetest.Between(t, "settings", float64(len(settings)), 64, 200)
	for _, props := range append(settings, strings.Join(lows, ","), strings.Join(highs, ","), `"chassis":[0.1,100,0.1]`, `"chassis":[100,0.1,0.1]`) {
		g := onTarmac(t, props, ramp)
		for _, key := range []string{"KeyW", "KeyD", "ShiftLeft", "KeyS"} {
			g.Press(key)
			g.Run(50)
			g.Send("vehicle.detachWheel", `{"entityId":"Car"}`)
		}
		g.Picture()
		scenetest.Between(t, "distance with "+props, g.Position("Car").Len(), 0, 5000)
		scenetest.Same(t, "hash with "+props, g.Fork().Hash(), g.Hash()) // a snapshot holds no NaN
	}
}

func TestADrivenVehicleAllocatesNothing(t *testing.T) {
	g := engine.New(components.Registry())
	g.ReadFile = playModel(t, hatchback(t), ``).ReadFile
	_, err := g.Load([]byte(sceneOf(tarmac, vehicle(`"model":"car.json"`), passenger("Ann", `"vehicle":"Car"`),
		`"Other":{"components":{"Vehicle":{"position":[90,1,0],"headlights":true}}}`)))
	must(t, err)
	must(t, g.Emit("touch.stick", []byte(`{"x":1,"y":1}`)))
	must(t, g.Emit("vehicle.detachWheel", []byte(`{"entityId":"Car"}`)))
	allocs.None(t, "driving", 1, func() {
		for range 200 {
			must(t, g.Advance(1.0/60))
			_, err := g.Draw(1)
			must(t, err)
		}
	})
	scenetest.Same(t, "lamps", len(g.List().Lamps), 4)
}
