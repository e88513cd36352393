package desktop

import (
	"fmt"
	"image"
	"image/color"
	"log"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ebitengame"
	"github.com/pitlane/pitlane/tools/internal/xvfb"
)

// host is an Ebitengine program that shows a scene in a part of its screen, and prints what reaches that scene.
type host struct {
	view  *ebitengame.Game
	scene *engine.Game
}

var inset = image.Rect(100, 50, 200, 150)

func runHost() {
	type probe struct{}
	registry := engine.NewRegistry()
	engine.Define(registry, engine.Component[probe]{Name: "Probe", Help: "Prints camera moves.", Draw: func(f *engine.Frame) {
		if f.OrbitX != 0 || f.OrbitY != 0 || f.Zoom != 0 {
			fmt.Println("look", f.OrbitX, f.OrbitY, f.Zoom)
		}
	}})
	scene := engine.New(registry)
	scene.On("keyboard.*", func(name string, data []byte) { fmt.Println(name, string(data)) })
	if _, err := scene.Load([]byte(`{"clearColor":[0,0,1],"entities":{"A":{"components":{"Probe":{}}}}}`)); err != nil {
		log.Fatal(err)
	}
	ebiten.SetWindowTitle("Host")
	ebiten.SetWindowSize(200, 150)
	if err := ebiten.RunGame(host{ebitengame.New(scene), scene}); err != nil {
		log.Fatal(err)
	}
}

func (h host) Update() error {
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		fmt.Println("press")
	}
	if inpututil.IsMouseButtonJustReleased(ebiten.MouseButtonLeft) {
		fmt.Println("lift")
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyF2) {
		h.view.Input.IgnoreKeys = true
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyF5) {
		return h.scene.Restart()
	}
	return h.view.Update()
}

func (h host) Draw(screen *ebiten.Image) {
	screen.Fill(green)
	h.view.Draw(screen.SubImage(inset).(*ebiten.Image))
}

func (h host) Layout(width, height int) (int, int) { return width, height }

func TestTheAdapterKeepsToAPartOfItsHost(t *testing.T) {
	display := xvfb.New(t)
	p := display.Start("host")
	p.Until("a first frame", func() bool { s := display.Screen(); return count(s, s.Rect, exactly(green)) > 0 })
	p.Window("^Host$")
	p.Until("the scene in its place, and nowhere else", func() bool {
		screen, isScene := display.Screen(), func(c color.RGBA) bool { return c.B == 0xff } // under the fallback grid too
		return count(screen, inset, isScene) == 10_000 && count(screen, screen.Rect, exactly(green)) == 20_000
	})
	want := ""
	for _, step := range [][2]string{
		{"mousemove 50 100 mousedown 1", "press"}, // beside the scene
		{"mousemove 150 100 mouseup 1", "lift"},
		{"mousedown 1", "press"},
		{"mousemove 60 110", "look -90 10 0"}, // a drag goes on outside it
		{"mouseup 1", "lift"},
		{"mousemove 150 100 click 5", "look 0 0 100"},
		{"keydown Left", `keyboard.keydown {"code":"ArrowLeft"}`},
		{"key F5", `keyboard.keydown {"code":"ArrowLeft"}`}, // a fresh world is told what is held
		{"key F2", `keyboard.keyup {"code":"ArrowLeft"}`},
	} {
		display.Do(strings.Fields(step[0])...)
		want += step[1] + "\n"
		p.Until(step[1], func() bool { return len(p.Stdout.String()) >= len(want) })
		if got := p.Stdout.String(); got != want {
			t.Fatalf("after %s it has printed\n%s\nand not\n%s", step[0], got, want)
		}
	}
}
