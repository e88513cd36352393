// Package forms writes a test's text as people save it.
package forms

import (
	"encoding/binary"
	"unicode/utf16"
)

// UTF16 returns text in both byte orders, each after its byte order mark.
func UTF16(text string) (little, big []byte) {
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		little, big = binary.LittleEndian.AppendUint16(little, unit), binary.BigEndian.AppendUint16(big, unit)
	}
	return little, big
}
