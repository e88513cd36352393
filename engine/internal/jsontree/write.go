package jsontree

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Writer builds compact JSON and places the commas. The zero Writer is ready.
type Writer struct {
	Bytes []byte
}

func (w *Writer) separate() {
	if n := len(w.Bytes); n > 0 && w.Bytes[n-1] != '{' && w.Bytes[n-1] != '[' && w.Bytes[n-1] != ':' {
		w.Bytes = append(w.Bytes, ',')
	}
}

// Raw writes a value that is already JSON.
func (w *Writer) Raw(json string) {
	w.separate()
	w.Bytes = append(w.Bytes, json...)
}

// Object writes an object whose members fill writes.
func (w *Writer) Object(fill func()) {
	w.Raw("{")
	fill()
	w.Bytes = append(w.Bytes, '}')
}

// Array writes an array whose elements fill writes.
func (w *Writer) Array(fill func()) {
	w.Raw("[")
	fill()
	w.Bytes = append(w.Bytes, ']')
}

// Key starts a member, and returns w for writing its value.
func (w *Writer) Key(name string) *Writer {
	w.Text(name)
	w.Bytes = append(w.Bytes, ':')
	return w
}

// Text writes a string.
func (w *Writer) Text(text string) {
	w.separate()
	w.Bytes = appendQuoted(w.Bytes, text)
}

// Texts writes an array of strings.
func (w *Writer) Texts(texts []string) {
	w.Array(func() {
		for _, text := range texts {
			w.Text(text)
		}
	})
}

// Bool writes true or false.
func (w *Writer) Bool(value bool) { w.Raw(strconv.FormatBool(value)) }

// Int writes an integer.
func (w *Writer) Int(value int) {
	w.separate()
	w.Bytes = strconv.AppendInt(w.Bytes, int64(value), 10)
}

// Float writes the shortest number that reads back as value, or null if JSON has none.
func (w *Writer) Float(value float64) {
	size := math.Abs(value)
	if !(size <= math.MaxFloat64) {
		w.Raw("null")
		return
	}
	format := byte('f')
	if size != 0 && (size < 1e-6 || size >= 1e21) {
		format = 'e'
	}
	w.separate()
	w.Bytes = strconv.AppendFloat(w.Bytes, value, format, -1, 64)
}

// Node writes a parsed value as strict JSON, without its comments and spacing.
func (w *Writer) Node(n Node) {
	switch n.Kind() {
	case Missing:
		w.Raw("null")
	case Object:
		w.Object(func() {
			for key, value := range n.Members() {
				w.Key(key.Text()).Node(value)
			}
		})
	case Array:
		w.Array(func() {
			for _, item := range n.Items() {
				w.Node(item)
			}
		})
	default:
		w.Raw(n.Raw())
	}
}

// Compact returns the value as strict JSON on one line.
func (n Node) Compact() string {
	var w Writer
	w.Node(n)
	return string(w.Bytes)
}

// Quote returns text as a JSON string.
func Quote(text string) string { return string(appendQuoted(nil, text)) }

func appendQuoted(out []byte, text string) []byte {
	const hex = "0123456789abcdef"
	if !utf8.ValidString(text) { // which is much quicker to find out than to mend
		text = strings.ToValidUTF8(text, "\uFFFD")
	}
	out = append(slices.Grow(out, len(text)+len(text)/4+len(`""`)), '"') // with room for a scene's many quotes
	for i := range len(text) {
		c := text[i]
		if c >= ' ' && c != '"' && c != '\\' {
			out = append(out, c)
		} else if c == '"' {
			out = append(out, '\\', c)
		} else if at := strings.IndexByte(escapeValues, c); at >= 0 {
			out = append(out, '\\', escapeLetters[at])
		} else {
			out = append(out, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
		}
	}
	return append(out, '"')
}
