package testfiles

import (
	"encoding/binary"
	"strings"
	"unicode/utf16"
)

// Forms returns a UTF-8 text with LF line ends as editors save it, by the name of each form.
func Forms(text string) map[string]string {
	windows := "\uFEFF" + strings.NewReplacer("\n  ", "\r\n\t", "\n", "\r\n").Replace(text)
	var little, big []byte
	for _, unit := range utf16.Encode([]rune(windows)) {
		little, big = binary.LittleEndian.AppendUint16(little, unit), binary.BigEndian.AppendUint16(big, unit)
	}
	return map[string]string{
		"clean": text, "windows": windows, "cr": strings.ReplaceAll(text, "\n", "\r"),
		"commented": "// \"op\", é\n/* a\nb */ " + text + " // the end", "utf-16le": string(little), "utf-16be": string(big),
	}
}
