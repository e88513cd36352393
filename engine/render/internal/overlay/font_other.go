//go:build !js

package overlay

import (
	"bytes"
	"image"
	"io"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// typesetter sets text in Go Medium, and what that lacks in the system's fonts.
type typesetter struct {
	sync.Mutex
	own       *font.Face
	system    *fontscan.FontMap // looked for only when it is needed
	segmenter shaping.Segmenter
	shaper    shaping.HarfbuzzShaper
	wrapper   shaping.LineWrapper
}

var fonts typesetter

// ResolveFace implements [shaping.Fontmap].
func (t *typesetter) ResolveFace(r rune) *font.Face {
	if t.own == nil {
		t.own, _ = font.ParseTTF(bytes.NewReader(gomedium.TTF)) // it is compiled in
	}
	if _, has := t.own.NominalGlyph(r); has || r < ' ' {
		return t.own
	}
	if t.system == nil {
		cache, err := os.UserCacheDir()
		if err != nil {
			cache = os.TempDir()
		}
		t.system = fontscan.NewFontMap(log.New(io.Discard, "", 0))
		_ = t.system.UseSystemFonts(filepath.Join(cache, "pitlane-fonts")) // without them, the character shows as a box
		t.system.SetQuery(fontscan.Query{Families: []string{fontscan.SansSerif}})
	}
	if face := t.system.ResolveFace(r); face != nil {
		return face
	}
	return t.own
}

// shape returns the runs of a line from left to right.
func (t *typesetter) shape(text string, size int) []shaping.Output {
	runes := []rune(text)
	if len(runes) == 0 {
		return nil
	}
	var runs []shaping.Output
	for _, input := range t.segmenter.Split(shaping.Input{Text: runes, RunEnd: len(runes), Direction: di.DirectionLTR, Size: fixed.I(size)}, t) {
		runs = append(runs, t.shaper.Shape(input))
	}
	// Only the wrapper works out the order of runs that go both ways.
	lines, _ := t.wrapper.WrapParagraph(shaping.WrapConfig{}, 1<<24, runes, shaping.NewSliceIterator(runs))
	runs = runs[:0:0]
	for _, line := range lines {
		slices.SortFunc(line, func(a, b shaping.Output) int { return int(a.VisualIndex - b.VisualIndex) })
		runs = append(runs, line...)
	}
	return runs
}

func measure(text string, size int) (width float64) {
	fonts.Lock()
	defer fonts.Unlock()
	for _, run := range fonts.shape(text, size) {
		width += float64(run.Advance) / 64
	}
	return width
}

func paint(l *Line) []byte {
	fonts.Lock()
	defer fonts.Unlock()
	pen, x := vector.NewRasterizer(l.Width, l.Height), float32(bleed(l.size))
	for _, run := range fonts.shape(l.text, l.size) {
		for _, glyph := range run.Glyphs {
			left, bottom := x+float32(glyph.XOffset)/64, float32(baseline(l.size))-float32(glyph.YOffset)/64
			trace(pen, run.Face.GlyphData(glyph.GlyphID), left, bottom, float32(l.size)/float32(run.Face.Upem()))
			x += float32(glyph.Advance) / 64
		}
	}
	cover := image.NewAlpha(pen.Bounds())
	pen.Draw(cover, cover.Rect, image.Opaque, image.Point{})
	return outlined(cover, outlineWidth(l.size))
}

func trace(pen *vector.Rasterizer, glyph font.GlyphData, x, y, scale float32) {
	outline, _ := glyph.(font.GlyphOutline)
	for _, s := range outline.Segments {
		p := s.Args
		for i := range p {
			p[i].X, p[i].Y = x+p[i].X*scale, y-p[i].Y*scale
		}
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			pen.ClosePath()
			pen.MoveTo(p[0].X, p[0].Y)
		case opentype.SegmentOpLineTo:
			pen.LineTo(p[0].X, p[0].Y)
		case opentype.SegmentOpQuadTo:
			pen.QuadTo(p[0].X, p[0].Y, p[1].X, p[1].Y)
		case opentype.SegmentOpCubeTo:
			pen.CubeTo(p[0].X, p[0].Y, p[1].X, p[1].Y, p[2].X, p[2].Y)
		}
	}
	pen.ClosePath()
}

// outlined returns white text over copies of itself in black, each shifted by about radius.
func outlined(cover *image.Alpha, radius float64) []byte {
	const directions, opacity = 16, 0xbb
	var shifts []image.Point
	for i := range 2 * directions { // an inner ring as well, or thin strokes would leave a gap
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / directions)
		reach := radius / float64(1+i/directions)
		if shift := image.Pt(int(math.Round(reach*cos)), int(math.Round(reach*sin))); !slices.Contains(shifts, shift) {
			shifts = append(shifts, shift)
		}
	}
	pixels := make([]byte, 0, 4*len(cover.Pix))
	for i, ink := range cover.Pix {
		var near uint8
		for _, shift := range shifts {
			near = max(near, cover.AlphaAt(i%cover.Stride+shift.X, i/cover.Stride+shift.Y).A)
		}
		pixels = append(pixels, ink, ink, ink, ink+uint8(int(255-ink)*int(near)*opacity/(255*255)))
	}
	return pixels
}
