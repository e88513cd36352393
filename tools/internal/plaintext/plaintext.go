// Package plaintext turns JSON as people save it into the strict UTF-8 that encoding/json reads, and encodes
// text as its file was.
package plaintext

import (
	"bytes"
	"encoding/binary"
	"regexp"
	"unicode/utf16"
)

const byteOrderMark = "\uFEFF"

type byteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

// orderOf is nil unless a text starts with UTF-16's byte order mark.
func orderOf(text []byte) byteOrder {
	switch {
	case bytes.HasPrefix(text, []byte("\xff\xfe")):
		return binary.LittleEndian
	case bytes.HasPrefix(text, []byte("\xfe\xff")):
		return binary.BigEndian
	}
	return nil
}

// IsUTF16 goes by the byte order mark.
func IsUTF16(text []byte) bool { return orderOf(text) != nil }

// UTF8 drops a byte order mark, and converts the UTF-16 that one announces. Other bytes stay as they are.
func UTF8(text []byte) []byte {
	if order := orderOf(text); order != nil {
		units := make([]uint16, len(text)/2)
		for i := range units {
			units[i] = order.Uint16(text[2*i:])
		}
		text = []byte(string(utf16.Decode(units)))
	}
	return bytes.TrimPrefix(text, []byte(byteOrderMark))
}

// EncodedLike returns UTF-8 text as UTF-16 if the old file is that. Its byte order mark and line ends are in the text.
func EncodedLike(old, text []byte) []byte {
	order := orderOf(old)
	if order == nil {
		return text
	}
	encoded := append(make([]byte, 0, 2*len(text)+2), old[:2]...)
	for _, unit := range utf16.Encode(bytes.Runes(UTF8(text))) {
		encoded = order.AppendUint16(encoded, unit)
	}
	return encoded
}

var (
	stringOrComment       = regexp.MustCompile(`(?s)"(?:[^"\\\r\n]|\\.)*"|//[^\r\n]*|/\*.*?\*/`)
	stringOrTrailingComma = regexp.MustCompile(`(?s)"(?:[^"\\\r\n]|\\.)*"|,\s*[\]}]`)
	notLineEnd            = regexp.MustCompile(`[^\r\n]+`)
)

// Strict drops what scenes allow and JSON does not: comments and trailing commas. Lines keep their numbers.
func Strict(text []byte) []byte {
	text = stringOrComment.ReplaceAllFunc(text, func(match []byte) []byte {
		if match[0] == '"' {
			return match
		}
		return notLineEnd.ReplaceAll(match, []byte(" "))
	})
	return stringOrTrailingComma.ReplaceAllFunc(text, func(match []byte) []byte {
		return bytes.TrimPrefix(match, []byte(","))
	})
}
