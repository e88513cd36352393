package main

import (
	"image"
	"image/color"
	"math"
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Nothing in this file knows of Pitlane.

var (
	dark  = color.NRGBA{0x12, 0x14, 0x1b, 0xe6}
	pale  = color.NRGBA{0xf2, 0xf4, 0xf8, 0xff}
	amber = color.NRGBA{0xff, 0xb0, 0x20, 0xff}
)

func drawSpeedometer(screen *ebiten.Image, x, y float32, speed float64) {
	const radius, fastest = 80, 140
	spoke := func(speed, from, to float64, thickness float32, ink color.Color) {
		sin, cos := math.Sincos((0.75 + 1.5*speed/fastest) * math.Pi)
		vector.StrokeLine(screen, x+float32(cos*from), y+float32(sin*from), x+float32(cos*to), y+float32(sin*to), thickness, ink, true)
	}
	speed = math.Abs(speed)
	vector.FillCircle(screen, x, y, radius, dark, true)
	for mark := 0.0; mark <= fastest; mark += 20 {
		spoke(mark, radius-16, radius-6, 2, pale)
	}
	spoke(min(speed, fastest), -8, radius-20, 4, amber)
	drawLabel(screen, strconv.Itoa(int(speed+0.5))+" km/h", image.Pt(int(x), int(y)+58), pale)
}

func drawButton(screen *ebiten.Image, r image.Rectangle, label string, on bool) {
	ground, ink := dark, pale
	if on {
		ground, ink = amber, dark
	}
	vector.FillRect(screen, float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy()), ground, false)
	drawLabel(screen, label, r.Min.Add(r.Max).Div(2), ink)
}

var (
	bold, _ = opentype.Parse(gobold.TTF)
	face, _ = opentype.NewFace(bold, &opentype.FaceOptions{Size: 17, DPI: 72})
	labels  = map[string]*ebiten.Image{}
)

func drawLabel(screen *ebiten.Image, text string, center image.Point, ink color.Color) {
	if labels[text] == nil {
		picture := image.NewRGBA(image.Rect(0, 0, font.MeasureString(face, text).Ceil(), 22))
		(&font.Drawer{Dst: picture, Src: image.White, Face: face, Dot: fixed.P(0, 17)}).DrawString(text)
		labels[text] = ebiten.NewImageFromImage(picture)
	}
	corner := center.Sub(labels[text].Bounds().Max.Div(2))
	var options ebiten.DrawImageOptions
	options.GeoM.Translate(float64(corner.X), float64(corner.Y))
	options.ColorScale.ScaleWithColor(ink)
	screen.DrawImage(labels[text], &options)
}
