package gravity_test

import (
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// The params of a swirl.
const turned, brightness, flash = 0, 1, 2

func swirls(g *scenetest.Game, param int) (values []float64) {
	g.Pause() // so that the frame is of the last tick, and not of the way there
	for _, sprite := range g.Picture().Sprites {
		values = append(values, sprite.Params[param])
	}
	return values
}

func drawnRadius(t *testing.T, g *scenetest.Game, want float64) {
	t.Helper()
	box, _ := g.Picture().Bounds()
	near(t, "radius of the sphere", box.Size().Scale(0.5), geom.Vec3{X: want, Y: want, Z: want})
}

func TestTheThroatIsFortyTwoHundredthsOfTheCatchRadiusFromTickZero(t *testing.T) {
	g := play(t, mouth("A", `0,0,0`, `"radius":2`))
	g.Pause()
	drawnRadius(t, g, 0.84)
	g.Run(1)
	g.Tweak("A", "Wormhole", "radius", `10`)
	drawnRadius(t, g, 4.2)
}

func TestTheThroatIgnoresTheSpheresOwnSizeAndGivesItBack(t *testing.T) {
	g := play(t, mouth("A", `0,0,0`, `"radius":2`))
	g.Run(1)
	g.Tweak("A", "MeshPrimitive", "diameter", `3`)
	drawnRadius(t, g, 0.84)
	g.Tweak("A", "MeshPrimitive", "scale", `[2,2,2]`)
	drawnRadius(t, g, 0.84)
	_, err := g.Edit([]byte(`[{"op":"removeComponent","id":"A","component":"Wormhole"}]`), "")
	must(t, err)
	drawnRadius(t, g, 3)
}

func TestTheSwirlHasTheMouthsPlaceAndColourAndCoversItsCatchRadius(t *testing.T) {
	g := play(t, mouth("A", `1,2,3`, `"radius":2,"color":[1,0.5,0]`))
	sprite := g.Picture().Sprites[0]
	scenetest.Same(t, "position", sprite.Position, geom.Vec3{X: 1, Y: 2, Z: 3})
	scenetest.Same(t, "colour", sprite.Color, geom.Color{R: 1, G: 0.5})
	scenetest.Between(t, "half side", sprite.Radius, 2, 4)
	g.Tweak("A", "MeshPrimitive", "visible", `false`)
	scenetest.Same(t, "swirls of a hidden mouth", len(g.Picture().Sprites), 0)
}

func TestSpinIsTurnsASecond(t *testing.T) {
	g := play(t, pair)
	g.Run(240)
	scenetest.Between(t, "what is over of 1.2 turns", swirls(g, turned)[0], 0.1999, 0.2001)
	g.Tweak("A", "Wormhole", "spin", `2`)
	g.Run(15)
	scenetest.Between(t, "half a turn more", swirls(g, turned)[0], 0.6999, 0.7001)
}

func TestALoneMouthIsDimAndSlow(t *testing.T) {
	g := play(t, pair, mouth("Lone", `0,0,90`, `"link":"y"`))
	scenetest.Same(t, "brightness at tick 0", swirls(g, brightness), []float64{1, 1, 0.45})
	g.Run(60)
	scenetest.Between(t, "share of the spin", swirls(g, turned)[2]/swirls(g, turned)[0], 0.2499, 0.2501)
	g.Tweak("B", "Wormhole", "link", `"y"`)
	scenetest.Same(t, "brightness after an edit, with no tick", swirls(g, brightness), []float64{0.45, 1, 1})
}

func TestAJumpFlashesBothEndsForHalfASecond(t *testing.T) {
	g := play(t, pair, mouth("Other", `0,0,90`, ``), eastward)
	scenetest.Same(t, "before", swirls(g, flash), []float64{0, 0, 0})
	g.RunUntil(jumped)
	scenetest.Same(t, "at the jump", swirls(g, flash), []float64{1, 1, 0})
	g.Run(15)
	scenetest.Same(t, "halfway", swirls(g, flash), []float64{0.5, 0.5, 0})
	g.Run(15)
	scenetest.Same(t, "after", swirls(g, flash), []float64{0, 0, 0})
}

func TestTheFlashGoesToTheMouthsThatTheEventNames(t *testing.T) {
	g := play(t, pair)
	g.Send(jumped, `{"fromId":"Nowhere","toId":"B"}`)
	scenetest.Same(t, "flash", swirls(g, flash), []float64{0, 1})
}

func TestWithoutTheEffectThroatsAreBareJumpsAreTheSameAndOneWarningIsGiven(t *testing.T) {
	bare, full := play(t, pair, eastward), play(t, pair, eastward)
	bare.List().SetEffectSupport(func(*render.Effect) bool { return false })
	for range 60 {
		bare.Run(1)
		full.Run(1)
		scenetest.Same(t, "swirls", [2]int{len(bare.Picture().Sprites), len(full.Picture().Sprites)}, [2]int{0, 2})
	}
	box, _ := bare.List().Bounds()
	scenetest.Between(t, "the throat's radius", box.Max.Y, 0.8399, 0.8401)
	scenetest.Same(t, "warnings", bare.Warnings, []string{"[Wormhole] no adapter plugin registered"})
	scenetest.Same(t, "warnings with the effect", full.Warnings, nil)
	scenetest.Same(t, "jumps", route(bare), "A>B")
	scenetest.Same(t, "hash", bare.Hash(), full.Hash())
}

func TestASceneWithNoMouthGivesNoWarning(t *testing.T) {
	g := play(t, eastward)
	g.List().SetEffectSupport(func(*render.Effect) bool { return false })
	g.Picture()
	scenetest.Same(t, "warnings", g.Warnings, nil)
}
