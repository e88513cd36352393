package main

import (
	"image"
	"image/color"
	"testing"

	"github.com/pitlane/pitlane/tools/internal/xvfb"
)

func TestMain(m *testing.M) { xvfb.Main(m, map[string]func(){"example": main}) }

func TestTheButtonSwitchesTheHeadlights(t *testing.T) {
	display := xvfb.New(t)
	p := display.Start("example")
	pixel := func(x, y int) color.RGBA { return display.Part(image.Rect(x, y, x+1, y+1)).RGBAAt(x, y) }
	p.Until("a first frame", func() bool { return pixel(400, 100) != color.RGBA{A: 0xff} })
	p.Window("^Speedometer")
	// The button is lit by the car's prop, so it shows that the event reached the scene.
	isLit := func() bool { return pixel(button.Min.X+4, button.Min.Y+4) == color.RGBA(amber) }
	if isLit() {
		t.Fatal("the headlights start on")
	}
	display.Do("mousemove", "100", "450", "click", "1")
	p.Until("the button lights up", isLit)
}
