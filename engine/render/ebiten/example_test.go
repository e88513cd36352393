package ebiten_test

import (
	"fmt"
	"log"

	ebitengine "github.com/hajimehoshi/ebiten/v2"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/ebiten"
)

var (
	game   *engine.Game
	screen *ebitengine.Image
)

// Package ebitengame does this for you, and adds input and sound.
func ExampleRenderer_Draw() {
	// Once:
	list, renderer := game.List(), ebiten.New()
	renderer.OnWarning = func(text string) { log.Print(text) }
	list.SetEffectSupport(renderer.Supports)

	// In each Draw of your own:
	_, err := game.Draw(16.0 / 9) // brings the list up to date
	if err == nil {
		err = renderer.Draw(screen, list, 1) // any image or sub-image, and its pixel ratio
	}
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleRenderer_Supports() {
	list := engine.New(engine.NewRegistry()).List()
	list.SetEffectSupport(ebiten.New().Supports)

	halo := &render.Effect{Name: "halo", GLSL: `
vec4 effect(vec2 uv, vec3 color, vec4 params) {
	float a = max(1.0 - length(uv), 0.0) * params.x;
	return vec4(color * a, 0.0); // premultiplied: no alpha, so it only adds light
}`, Kage: `
func effect(uv vec2, color vec3, params vec4) vec4 {
	return vec4(color*max(1-length(uv), 0)*params.x, 0)
}`}

	if list.Supports(halo) {
		list.Sprites = append(list.Sprites, render.Sprite{
			Effect: halo, Position: geom.Vec3{Y: 1}, Radius: 2, Color: geom.Color{B: 1}, Params: [4]float64{0.8},
		})
	}
	fmt.Println(len(list.Sprites))
	// Output: 1
}
