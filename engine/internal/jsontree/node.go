// Package jsontree reads and edits JSON text that may hold comments, trailing commas and a BOM.
//
// [Parse] indexes the text into a flat, pointer-free token array, which the collector never scans,
// and edits are [Splice] values, so every byte that an edit does not name stays as it was written.
// Nothing recurses deeper than [MaxDepth]: a stack overflow in WebAssembly cannot be recovered.
package jsontree

import (
	"iter"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Kind is the JSON type of a value.
type Kind uint8

// The kinds of value. Missing is the kind of the zero [Node].
const (
	Missing Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
)

// token is one value or one object key. A container is followed by its contents.
type token struct {
	start, end uint32 // bytes of the text
	next       uint32 // index of the first token after the contents
	kind       Kind
	escaped    bool // a string that holds a backslash
}

type tree struct {
	text   string
	tokens []token
}

// Node is a value or an object key within parsed text. The zero Node stands for a missing one.
type Node struct {
	tree  *tree
	index uint32
}

func (n Node) token() *token { return &n.tree.tokens[n.index] }

// Kind returns the node's JSON type.
func (n Node) Kind() Kind {
	if n.tree == nil {
		return Missing
	}
	return n.token().kind
}

// Given reports whether the node is present and not null.
func (n Node) Given() bool { return n.Kind() > Null }

// Start returns the offset of the node's first byte.
func (n Node) Start() int { return int(n.token().start) }

// End returns the offset just past the node's last byte.
func (n Node) End() int { return int(n.token().end) }

// Raw returns the node as it is written.
func (n Node) Raw() string { return n.tree.text[n.Start():n.End()] }

// Bool reports whether the node is true.
func (n Node) Bool() bool { return n.Kind() == Bool && n.tree.text[n.Start()] == 't' }

// Float returns a number's value, and false when it is no number or too large for a float64.
func (n Node) Float() (float64, bool) {
	if n.Kind() != Number {
		return 0, false
	}
	raw := n.Raw()
	if value, isShort := shortDecimal(raw); isShort {
		return value, true
	}
	value, err := strconv.ParseFloat(raw, 64)
	return value, err == nil
}

// shortDecimal reads the usual number of a scene, which has few digits and no exponent. Its digits and its power of
// ten are both exact in a float64, so one division rounds as [strconv.ParseFloat] does.
func shortDecimal(number string) (value float64, ok bool) {
	const longest = 15
	if len(number) > longest {
		return 0, false
	}
	var digits, divisor int64
	for i := range len(number) {
		switch c := number[i]; {
		case isDigit(c):
			digits, divisor = digits*10+int64(c-'0'), divisor*10
		case c == '.':
			divisor = 1
		case c != '-':
			return 0, false
		}
	}
	if value = float64(digits) / float64(max(divisor, 1)); number[0] == '-' {
		value = -value
	}
	return value, true
}

// Text returns a string's value, or "" for any other kind. It may share memory with the whole text:
// clone what you keep.
func (n Node) Text() string {
	if n.Kind() != String {
		return ""
	}
	t := n.token()
	inner := n.tree.text[t.start+1 : t.end-1]
	if t.escaped {
		return unescape(inner)
	}
	return inner
}

// Members yields an object's keys and values in written order.
func (n Node) Members() iter.Seq2[Node, Node] {
	return func(yield func(Node, Node) bool) {
		if n.Kind() != Object {
			return
		}
		tokens := n.tree.tokens
		for i := n.index + 1; i < tokens[n.index].next; i = tokens[i+1].next {
			if !yield(Node{n.tree, i}, Node{n.tree, i + 1}) {
				return
			}
		}
	}
}

// Items yields an array's elements with their positions.
func (n Node) Items() iter.Seq2[int, Node] {
	return func(yield func(int, Node) bool) {
		if n.Kind() != Array {
			return
		}
		tokens := n.tree.tokens
		for at, i := 0, n.index+1; i < tokens[n.index].next; at, i = at+1, tokens[i].next {
			if !yield(at, Node{n.tree, i}) {
				return
			}
		}
	}
}

// Len counts an array's elements or an object's members.
func (n Node) Len() int {
	count := 0
	for range n.Items() {
		count++
	}
	for range n.Members() {
		count++
	}
	return count
}

// Get returns the value of an object's member, or the zero Node.
func (n Node) Get(name string) Node {
	for key, value := range n.Members() {
		if key.Text() == name {
			return value
		}
	}
	return Node{}
}

// At returns an array's element, or the zero Node.
func (n Node) At(index int) Node {
	for i, item := range n.Items() {
		if i == index {
			return item
		}
	}
	return Node{}
}

// Key returns the key of a value that is an object's member.
func (n Node) Key() Node { return Node{n.tree, n.index - 1} }

// Describe names the value for a message, such as `the text "abc"` or `a list`.
func (n Node) Describe() string {
	switch n.Kind() {
	case Missing:
		return "nothing"
	case String:
		return "the text " + Quote(Shorten(n.Text()))
	case Array:
		return "a list of " + strconv.Itoa(n.Len())
	case Object:
		return "an object"
	default:
		return Shorten(n.Raw())
	}
}

// Shorten cuts text to a length that suits a message.
func Shorten(text string) string {
	const longest = 60
	if len(text) <= longest {
		return text
	}
	return strings.ToValidUTF8(text[:longest], "") + "…"
}

// unescape decodes the inside of a string that the scanner has accepted.
func unescape(inner string) string {
	out := make([]byte, 0, len(inner))
	for i := 0; i < len(inner); i++ {
		if inner[i] != '\\' {
			out = append(out, inner[i])
			continue
		}
		i++
		if inner[i] != 'u' {
			out = append(out, escapeValues[strings.IndexByte(escapeLetters, inner[i])])
			continue
		}
		r := hexRune(inner[i+1:])
		i += 4
		if utf16.IsSurrogate(r) && strings.HasPrefix(inner[i+1:], `\u`) {
			if pair := utf16.DecodeRune(r, hexRune(inner[i+3:])); pair != utf8.RuneError {
				r = pair
				i += 6
			}
		}
		out = utf8.AppendRune(out, r)
	}
	return string(out)
}

const (
	escapeLetters = `"\/bfnrt`
	escapeValues  = "\"\\/\b\f\n\r\t"
)

// hexRune reads four hexadecimal digits, or returns -1.
func hexRune(text string) rune {
	if len(text) < 4 {
		return -1
	}
	value, err := strconv.ParseUint(text[:4], 16, 16)
	if err != nil {
		return -1
	}
	return rune(value)
}
