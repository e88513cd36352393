// Example puts a 3D scene behind a 2D Ebitengine interface: a speedometer that reads the scene, and a button that
// emits an event to it. Drive with WASD.
package main

import (
	"image"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/components/driving"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ebitengame"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/files"
	"github.com/pitlane/pitlane/scenes"
)

const width, height = 800, 500

var button = image.Rect(24, height-68, 184, height-24)

type game struct {
	scene *engine.Game
	view  *ebitengame.Game
}

func (g *game) Update() error {
	// A press on the button must not also turn the camera.
	overButton := image.Pt(ebiten.CursorPosition()).In(button)
	g.view.Input.IgnorePointer = overButton
	if overButton && inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		if err := g.scene.Emit("vehicle.toggleHeadlights", []byte(`{"entityId":"Car"}`)); err != nil {
			return err
		}
	}
	return g.view.Update()
}

func (g *game) Draw(screen *ebiten.Image) {
	g.view.Draw(screen)

	world := g.scene.World()
	if car := ecs.Get[driving.Vehicle](world, world.Find("Car")); car != nil {
		drawSpeedometer(screen, width-100, height-100, car.Speed*3.6)
		drawButton(screen, button, "Headlights", car.Headlights)
	}
}

func (g *game) Layout(int, int) (int, int) { return width, height }

func main() {
	scene := engine.New(components.Registry())
	scene.ReadFile = files.In(scenes.FS, ".")
	scene.OnWarning = func(message string) { log.Print(message) }
	text, err := scenes.FS.ReadFile("vehicle.json")
	if err != nil {
		log.Fatal(err)
	}
	if _, err := scene.Load(text); err != nil {
		log.Fatal(err)
	}

	ebiten.SetWindowTitle("Speedometer: drive with WASD")
	ebiten.SetWindowSize(width, height)
	if err := ebiten.RunGame(&game{scene, ebitengame.New(scene)}); err != nil {
		log.Fatal(err)
	}
}
