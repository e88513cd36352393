// Package ebitengame plays a Pitlane scene in an Ebitengine program.
//
//	scene := engine.New(components.Registry())
//	if _, err := scene.Load(text); err != nil {
//		log.Fatal(err)
//	}
//	err := ebiten.RunGame(ebitengame.New(scene))
//
// To combine it with a game of your own, call [Game.Update] from your Update, and [Game.Draw] from your Draw with the
// screen, a part of it, or any other image.
package ebitengame

import (
	"cmp"
	"image"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/render"
	renderer "github.com/pitlane/pitlane/engine/render/ebiten"
)

// Game is an [ebiten.Game] that plays a scene. Use the scene only from Ebitengine's Update and Draw while it runs.
type Game struct {
	// Input passes the player's devices to the scene, and can withhold them.
	Input *Input
	// Area is where on the screen the picture appears, for the pointer. Empty, it is the bounds of the image that was
	// last drawn into. Set it if you draw into an offscreen image and place that yourself.
	Area image.Rectangle
	// PixelRatio is the number of the screen's pixels for each device-independent one. It scales drags, the widths of
	// lines and the on-screen stick. [Game.Layout] sets it, and zero means 1.
	PixelRatio float64
	// Muted silences the scene's sounds. To play sounds of your own too, call audio.NewContext before the first Draw.
	Muted bool

	scene    *engine.Game
	renderer *renderer.Renderer
	speaker  speaker
	drawn    image.Rectangle
	updated  time.Time
	failure  error // from Draw, which cannot return it
}

// New returns a game that plays scene. What the renderer cannot draw is reported to the scene's OnWarning.
func New(scene *engine.Game) *Game {
	g := &Game{Input: NewInput(scene), scene: scene, renderer: renderer.New()}
	g.renderer.OnWarning = func(message string) {
		if scene.OnWarning != nil {
			scene.OnWarning(message)
		}
	}
	g.speaker.warn = g.renderer.OnWarning
	scene.List().SetEffectSupport(g.renderer.Supports)
	return g
}

// Update gives the scene its input, and lets the real time since the last call pass, so the scene runs at its own 60
// ticks a second whatever Ebitengine's TPS is. The error is a component's fault, which has paused the scene, or a
// failure to draw.
func (g *Game) Update() error {
	area := g.Area
	if area.Empty() {
		area = g.drawn
	}
	now := time.Now()
	seconds := now.Sub(cmp.Or(g.updated, now)).Seconds()
	failure := g.failure
	g.updated, g.failure = now, nil
	return cmp.Or(g.Input.Update(area, g.PixelRatio), g.scene.Advance(seconds), failure)
}

// Draw fills dst, which may be a sub-image, with the scene. What dst held shows through a clear colour with alpha.
func (g *Game) Draw(dst *ebiten.Image) {
	if g.drawn = dst.Bounds(); g.drawn.Empty() {
		return
	}
	_, fault := g.scene.Draw(float64(g.drawn.Dx()) / float64(g.drawn.Dy()))
	list := g.scene.List()
	covered := len(list.Covered)
	if stick, _, shown := g.Input.controls.Stick(&g.Input.state); shown {
		at, r := stick.Center, stick.Radius
		list.Covered = append(list.Covered, render.Rect{Left: at.X - r, Top: at.Y - r, Right: at.X + r, Bottom: at.Y + r})
	}
	g.failure = cmp.Or(g.failure, fault, g.renderer.Draw(dst, list, orOne(g.PixelRatio)))
	list.Covered = list.Covered[:covered]
	g.Input.Draw(dst)
	g.speaker.play(g.scene.List(), g.Muted)
}

// Layout makes the screen fill the window, at the monitor's full resolution.
func (g *Game) Layout(outsideWidth, outsideHeight int) (screenWidth, screenHeight int) {
	g.PixelRatio = 1
	if monitor := ebiten.Monitor(); monitor != nil {
		g.PixelRatio = orOne(monitor.DeviceScaleFactor())
	}
	pixels := func(size int) int { return max(1, int(math.Ceil(float64(size)*g.PixelRatio))) }
	return pixels(outsideWidth), pixels(outsideHeight)
}

// Close frees the game's images and shaders, and stops its sounds. It leaves the scene open.
func (g *Game) Close() {
	g.renderer.Close()
	g.speaker.close()
	if g.Input.disc != nil {
		g.Input.disc.Deallocate()
	}
}
