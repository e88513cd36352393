package desktop

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/pitlane/pitlane/engine/render"
)

// Sizes are in device-independent pixels.
const fontSize, lineHeight, padding, margin = 13, 19, 10, 12

var monospace = sync.OnceValue(func() *opentype.Font {
	parsed, _ := opentype.Parse(gomono.TTF) // it is compiled in
	return parsed
})

// card is text on a dark ground. Its image is made again only when the text or the screen changes.
type card struct {
	lines  []line
	image  *ebiten.Image
	screen image.Point
	scale  float64
}

func (c *card) set(lines []line) {
	if !slices.Equal(lines, c.lines) {
		c.lines, c.scale = lines, 0
	}
}

// draw places the card on the screen: x and y run from 0, at the left or top, to 1. It returns what it covers.
func (c *card) draw(screen *ebiten.Image, scale, x, y float64) render.Rect {
	if len(c.lines) == 0 {
		return render.Rect{}
	}
	size := screen.Bounds().Size()
	if c.scale != scale || c.screen != size {
		if c.image != nil {
			c.image.Deallocate()
		}
		c.image, c.screen, c.scale = ebiten.NewImageFromImage(paint(c.lines, size, scale)), size, scale
	}
	spare := size.Sub(c.image.Bounds().Size())
	place := func(share float64, spare int) float64 {
		return math.Round(margin*scale + share*(float64(spare)-2*margin*scale))
	}
	var options ebiten.DrawImageOptions
	left, top, own := place(x, spare.X), place(y, spare.Y), c.image.Bounds().Size()
	options.GeoM.Translate(left, top)
	screen.DrawImage(c.image, &options)
	return render.Rect{Left: left / scale, Top: top / scale, Right: (left + float64(own.X)) / scale, Bottom: (top + float64(own.Y)) / scale}
}

func paint(lines []line, screen image.Point, scale float64) *image.RGBA {
	face, _ := opentype.NewFace(monospace(), &opentype.FaceOptions{Size: fontSize * scale, DPI: 72, Hinting: font.HintingFull})
	pixels := func(size float64) int { return int(math.Round(size * scale)) }
	advance, around := font.MeasureString(face, "0").Ceil(), 2*pixels(margin+padding)
	lines = wrap(lines, max(8, (screen.X-around)/advance), max(1, (screen.Y-around)/pixels(lineHeight)))
	columns := 0
	for _, l := range lines {
		columns = max(columns, utf8.RuneCountInString(l.text))
	}
	picture := image.NewRGBA(image.Rect(0, 0, columns*advance+2*pixels(padding), len(lines)*pixels(lineHeight)+2*pixels(padding)))
	draw.Draw(picture, picture.Rect, image.NewUniform(color.NRGBA{0x12, 0x14, 0x1b, 0xe6}), image.Point{}, draw.Src)
	for i, l := range lines {
		dot := fixed.P(pixels(padding), pixels(padding+fontSize+1)+i*pixels(lineHeight))
		(&font.Drawer{Dst: picture, Src: image.NewUniform(l.color), Face: face, Dot: dot}).DrawString(l.text)
	}
	return picture
}
