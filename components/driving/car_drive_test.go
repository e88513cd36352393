package driving_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
)

func playCar(t *testing.T, props string) *scenetest.Game {
	return scenetest.Play(t, `{"Car":{"components":{"MeshPrimitive":{"position":[0,0.5,0]},"CarDrive":{`+props+`}}}}`)
}

func speed(t *testing.T, g *scenetest.Game) float64 {
	return get(t, g, "Car").Components["CarDrive"]["speed"].(float64)
}

func yaw(t *testing.T, g *scenetest.Game) float64 { return get(t, g, "Car").Rotation[1] }

func slide(t *testing.T, g *scenetest.Game) float64 {
	return get(t, g, "Car").State["CarDrive"]["slide"].(float64)
}

func TestACarAtRestStaysPutEvenWhenSteered(t *testing.T) {
	g := playCar(t, ``)
	hold(g, "KeyA", 60)
	scenetest.Same(t, "position", g.Position("Car"), geom.Vec3{Y: 0.5})
	scenetest.Same(t, "yaw", yaw(t, g), 0)
}

func TestThrottlePullsHardestAtFirstAndEndsAtTopSpeed(t *testing.T) {
	g := playCar(t, ``)
	hold(g, "KeyW", 60)
	first := speed(t, g)
	scenetest.Between(t, "speed after a second", first, 14, 16)
	hold(g, "KeyW", 60)
	scenetest.Between(t, "gain in the next second", speed(t, g)-first, 5, first-2)
	hold(g, "KeyW", 120)
	scenetest.Same(t, "speed", speed(t, g), 30)
	at := g.Position("Car")
	scenetest.Same(t, "straight along +Z", at.X == 0 && at.Y == 0.5 && at.Z > 60, true)
}

func TestTheBrakeStopsAndThenReverses(t *testing.T) {
	g := playCar(t, `"speed":18`)
	hold(g, "KeyS", 29)
	scenetest.Between(t, "speed just short of half a second", speed(t, g), 0.5, 0.7)
	hold(g, "KeyS", 120)
	scenetest.Same(t, "speed", speed(t, g), -10)
}

func TestACoastingCarComesToACompleteStop(t *testing.T) {
	g := playCar(t, `"speed":12`)
	g.Run(121)
	scenetest.Same(t, "speed", speed(t, g), 0)
	scenetest.Between(t, "distance", g.Position("Car").Z, 11.8, 12)
}

func TestLeftIsTowardPlusXForwardAndInReverse(t *testing.T) {
	for _, c := range []struct {
		pedal, wheel string
		x, yaw       float64
	}{{"KeyW", "KeyA", 1, 1}, {"KeyW", "KeyD", -1, -1}, {"KeyS", "KeyA", 1, -1}} {
		g := playCar(t, ``)
		g.Press(c.pedal)
		hold(g, c.wheel, 60)
		scenetest.Between(t, fmt.Sprint(c, " x"), g.Position("Car").X*c.x, 1, 10)
		scenetest.Between(t, fmt.Sprint(c, " yaw"), yaw(t, g)*c.yaw, 0.5, 2)
	}
}

func TestArrowsStickAndGamepadDriveAsTheLettersDo(t *testing.T) {
	const key, stick, pad = "keyboard.keydown ", "touch.stick ", "gamepad.changed "
	drive := func(events string) geom.Vec3 {
		g := playCar(t, `"speed":5`)
		for event := range strings.SplitSeq(events, ";") {
			name, data, _ := strings.Cut(event, " ")
			g.Send(name, data)
		}
		g.Run(60)
		return g.Position("Car")
	}
	for letters, others := range map[string][]string{
		key + `{"code":"KeyW"};` + key + `{"code":"KeyD"}`: {
			key + `{"code":"ArrowUp"};` + key + `{"code":"ArrowRight"}`,
			stick + `{"x":1,"y":1}`,
			pad + `{"axes":[1,-1]}`,
			pad + `{"axes":[1,0.4],"buttons":[0,0,0,0,0,0,0,1]}`,
		},
		key + `{"code":"KeyS"};` + key + `{"code":"KeyA"}`: {
			key + `{"code":"ArrowDown"};` + key + `{"code":"ArrowLeft"}`,
			pad + `{"axes":[-1,0],"buttons":[0,0,0,0,0,0,1,0]}`,
		},
		key + `{"code":"ShiftLeft"}`: {key + `{"code":"ShiftRight"}`, pad + `{"buttons":[0,1]}`},
	} {
		for _, other := range others {
			scenetest.Same(t, other, drive(other), drive(letters))
		}
	}
}

func TestHalfAPedalHoldsHalfTheTopSpeed(t *testing.T) {
	g := playCar(t, ``)
	g.Send("touch.stick", `{"y":0.5}`)
	g.Run(200)
	scenetest.Same(t, "speed", speed(t, g), 15)
}

func TestATapOnlyNudgesTheCar(t *testing.T) {
	g := playCar(t, `"speed":30`)
	g.Press("KeyW")
	hold(g, "KeyA", 6)
	g.Run(30)
	scenetest.Between(t, "yaw after a tap of 0.1 s", yaw(t, g), 0.02, 0.08)
}

func TestSpeedWidensTheTurn(t *testing.T) {
	radius := func(pace string) float64 {
		g := playCar(t, `"speed":`+pace+`,"maxSpeed":`+pace)
		g.Press("KeyW")
		hold(g, "KeyA", 30)
		before := yaw(t, g)
		hold(g, "KeyA", 1)
		return speed(t, g) / ((yaw(t, g) - before) * 60)
	}
	scenetest.Between(t, "radius at 4 m/s", radius("4"), 4.4, 4.6)
	scenetest.Between(t, "radius at 30 m/s", radius("30"), 20, 25)
}

func TestACornerSlidesALittleAndTheHandbrakeALot(t *testing.T) {
	plain, pulled := playCar(t, `"speed":25`), playCar(t, `"speed":25`)
	pulled.Press("ShiftLeft")
	hold(plain, "KeyA", 40)
	hold(pulled, "KeyA", 40)
	scenetest.Between(t, "slide outward", slide(t, plain), 1, 5)
	scenetest.Between(t, "slide on the handbrake", slide(t, pulled), 10, 20)
	scenetest.Between(t, "extra turn on the handbrake", yaw(t, pulled)/yaw(t, plain), 1.3, 2)
	plain.Run(90)
	scenetest.Same(t, "slide afterward", slide(t, plain), 0)
}

func TestSpeedIsALiveProp(t *testing.T) {
	g := playCar(t, `"drag":0`)
	g.Run(5)
	g.Tweak("Car", "CarDrive", "speed", `12`)
	g.Run(60)
	near(t, "position", g.Position("Car"), geom.Vec3{Y: 0.5, Z: 12})
}

func TestACarCarriesOnFromAPoseThatSomeoneElseWrote(t *testing.T) {
	g := playCar(t, `"speed":12,"drag":0`)
	g.Run(10)
	g.Tweak("Car", "MeshPrimitive", "position", `[100,3,100]`)
	g.Tweak("Car", "MeshPrimitive", "rotation", fmt.Sprint(`[0,`, math.Pi/2, `,0]`))
	g.Run(60)
	near(t, "position", g.Position("Car"), geom.Vec3{X: 112, Y: 3, Z: 100})
}

func TestAnUncontrolledCarIgnoresThePlayer(t *testing.T) {
	g := playCar(t, `"controlled":false,"speed":6,"drag":0`)
	g.Press("KeyA")
	hold(g, "KeyW", 60)
	near(t, "position", g.Position("Car"), geom.Vec3{Y: 0.5, Z: 6})
}

func TestTheEndsOfEveryRangeStayFinite(t *testing.T) {
	for _, props := range []string{
		`"speed":5,"maxSpeed":0,"reverseSpeed":0,"acceleration":0,"braking":0,"drag":0,"turnRadius":0.1,"turnRate":0,"grip":0`,
		`"speed":-1000,"maxSpeed":1000,"reverseSpeed":1000,"acceleration":1e4,"braking":1e4,"drag":1e4,"turnRate":20,"grip":1000`,
		`"maxSpeed":1000,"acceleration":1e4,"turnRadius":0.1,"turnRate":20,"grip":0`,
	} {
		g := playCar(t, props)
		g.Press("KeyA")
		for _, code := range []string{"KeyW", "ShiftLeft", "KeyS"} {
			hold(g, code, 100)
			scenetest.Same(t, "hash of a restored snapshot", g.Fork().Hash(), g.Hash())
		}
		scenetest.Between(t, props, g.Position("Car").Len(), 0, 1e5)
	}
}

func TestMarkersWithNoPlaceDoNothing(t *testing.T) {
	g := scenetest.Play(t, `{`+car("Parked", `0,0,0`)+`}`)
	_, err := g.Spawn("Car", []byte(`{"tags":["player"],"components":{"CarDrive":{},"WeaponsVan":{}}}`))
	must(t, err)
	hold(g, "KeyW", 30)
	scenetest.Same(t, "speed", speed(t, g), 0)
	scenetest.Same(t, "van events", story(g), "")
}
