package overlay

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pitlane/pitlane/engine/render"
)

// keptFrames is how long text that is no longer shown stays ready, so that blinking costs nothing.
const keptFrames = 40

// Line is one line of text, which a renderer copies to a texture of its own.
type Line struct {
	// Width and Height are the image's, which has room around the text for its outline.
	Width, Height int
	// Texture is the renderer's to set.
	Texture any

	text    string
	size    int
	advance float64
}

// Pixels draws the line in white with a dark outline, as premultiplied RGBA. Emoji may keep their colours.
// The result is valid until the next call for any line.
func (l *Line) Pixels() []byte { return paint(l) }

func bleed(size int) int            { return size/4 + 2 }
func lineHeight(size int) int       { return size * 13 / 10 }
func baseline(size int) int         { return bleed(size) + size }
func outlineWidth(size int) float64 { return 0.6 + float64(size)/16 }

// block is a label's text, wrapped.
type block struct {
	text       string
	size, room int
	lines      []Line
	width      float64
	used       int
}

// blockOf returns text of a size in pixels, wrapped to a width.
func (o *Overlay) blockOf(text string, size, room int) *block {
	for _, b := range o.blocks {
		if b.size == size && b.room == room && b.text == text {
			b.used = o.frame
			return b
		}
	}
	b := &block{text: text, size: size, room: room, used: o.frame}
	for paragraph := range strings.SplitSeq(text[:min(len(text), render.MaxLabelText)], "\n") {
		for more := text != ""; more; more = paragraph != "" {
			end, advance := len(paragraph), measure(paragraph, size)
			if advance > float64(room) {
				end = fit(paragraph, size, float64(room))
			}
			line := Line{text: strings.TrimRight(paragraph[:end], " \r"), size: size, Height: lineHeight(size) + 2*bleed(size)}
			if line.text != paragraph {
				advance = measure(line.text, size)
			}
			line.advance = math.Ceil(advance)
			line.Width = int(min(line.advance, float64(2*room))) + 2*bleed(size)
			b.lines, b.width = append(b.lines, line), max(b.width, line.advance)
			paragraph = strings.TrimLeft(paragraph[end:], " ")
		}
	}
	o.blocks = append(o.blocks, b)
	return b
}

// fit returns how many bytes of too long a text go on one line. It breaks at a space or between ideographs, or else within a word.
func fit(text string, size int, room float64) int {
	word, letter, previous := 0, 0, rune(0)
	for i, r := range text {
		if i > 0 && !joins(r) && previous != zeroWidthJoiner {
			if letter > 0 && measure(text[:i], size) > room {
				break
			}
			if letter = i; r == ' ' || r >= firstKana && r < 0xa000 {
				word = i
			}
		}
		previous = r
	}
	switch {
	case word > 0:
		return word
	case letter > 0:
		return letter
	}
	_, width := utf8.DecodeRuneInString(text)
	return width
}

const zeroWidthJoiner, firstKana = 0x200d, 0x3041

// joins reports whether r belongs to the character before it: an accent, a variation selector or a skin tone.
func joins(r rune) bool {
	return r >= 0x300 && r < 0x370 || r == zeroWidthJoiner || r>>4 == 0xfe0 || r >= 0x1f3fb && r <= 0x1f3ff
}

// Release forgets the text that has not been shown lately, or all of it, and hands free each texture that it had.
func (o *Overlay) Release(all bool, free func(texture any)) {
	o.blocks = slices.DeleteFunc(o.blocks, func(b *block) bool {
		if !all && o.frame-b.used < keptFrames {
			return false
		}
		for i := range b.lines {
			if texture := b.lines[i].Texture; texture != nil {
				free(texture)
			}
		}
		return true
	})
}
