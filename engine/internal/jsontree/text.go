package jsontree

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"
)

// Cursor is a place in a text. It only moves forward, so placing many things takes one pass.
type Cursor struct {
	Line, Column      int // from 1; columns count characters
	Offset, LineStart int // in bytes
}

// StartOf returns the place of a text's first character.
func StartOf(text string) Cursor {
	start := len(text) - len(strings.TrimPrefix(text, byteOrderMark))
	return Cursor{1, 1, start, start}
}

// MoveTo moves the cursor on to offset.
func (c *Cursor) MoveTo(text string, offset int) {
	for ; c.Offset < offset; c.Offset++ {
		switch b := text[c.Offset]; {
		case b == '\n' || b == '\r' && !strings.HasPrefix(text[c.Offset:], "\r\n"):
			c.Line, c.Column, c.LineStart = c.Line+1, 1, c.Offset+1
		case utf8.RuneStart(b):
			c.Column++
		}
	}
}

// FromUTF16 converts a text that starts with a UTF-16 byte order mark, and returns any other as it is.
// Damaged UTF-16 is left too, for the parser to refuse, and so is a text of more than limit bytes.
func FromUTF16(text string, limit int) string {
	high := 0
	if strings.HasPrefix(text, "\xff\xfe") {
		high = 1
	} else if !strings.HasPrefix(text, "\xfe\xff") {
		return text
	}
	if len(text)%2 != 0 || len(text) > limit {
		return text
	}
	unit := func(at int) rune { return rune(text[at+high])<<8 | rune(text[at+1-high]) }
	var out strings.Builder
	out.Grow(len(text) / 2)
	for at := 0; at < len(text); at += 2 {
		r := unit(at)
		if utf16.IsSurrogate(r) {
			if at += 2; at == len(text) {
				return text
			}
			if r = utf16.DecodeRune(r, unit(at)); r == '\uFFFD' {
				return text
			}
		}
		out.WriteRune(r)
	}
	return out.String()
}

// CommonPrefix returns how many bytes two texts share at their start. In wasm it is several times as fast as ==,
// which takes a byte at a time there.
func CommonPrefix(a, b string) int {
	length, most := 0, min(len(a), len(b))
	for length+8 <= most && eightBytes(a[length:]) == eightBytes(b[length:]) {
		length += 8
	}
	for length < most && a[length] == b[length] {
		length++
	}
	return length
}

// Same is == for long texts.
func Same(a, b string) bool { return len(a) == len(b) && CommonPrefix(a, b) == len(a) }

// eightBytes returns the start of a text, which the compiler reads in one load.
func eightBytes(text string) uint64 {
	_ = text[7]
	return uint64(text[0]) | uint64(text[1])<<8 | uint64(text[2])<<16 | uint64(text[3])<<24 |
		uint64(text[4])<<32 | uint64(text[5])<<40 | uint64(text[6])<<48 | uint64(text[7])<<56
}

// View returns bytes as text without copying them. Nothing may keep the result, or any part of it.
func View(bytes []byte) string { return unsafe.String(unsafe.SliceData(bytes), len(bytes)) }
