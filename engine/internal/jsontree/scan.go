package jsontree

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Limits on one text.
const (
	MaxValues = 16_000_000
	MaxDepth  = 64
)

const byteOrderMark = "\uFEFF"

type scanner struct {
	tree
	at     int
	values int
	open   [MaxDepth]uint32 // tokens of the containers not yet closed
	depth  int
	checks bool // keeps only those tokens
}

// Parse indexes text and returns its root value, or its first syntax error.
func Parse(text string) (Node, *SyntaxError) {
	if !utf8.ValidString(text) || strings.IndexByte(text[:min(len(text), 2)], 0) >= 0 {
		return Node{}, encodingError(text)
	}
	// Scene text runs at about a token per six bytes. A long one is guessed again once its start has been read.
	const bytesPerToken, largestGuess = 6, 1 << 16
	s := scanner{tree: tree{text, make([]token, 0, min(len(text)/bytesPerToken+4, largestGuess))}}
	s.at = StartOf(text).Offset
	if len(text) > 2*MaxValues { // it may hold too many, whose tokens would take up to 512 MiB
		check := s
		check.checks = true
		if err := check.document(); err != nil {
			return Node{}, err
		}
	}
	if err := s.document(); err != nil {
		return Node{}, err
	}
	return Node{tree: &tree{text, s.tokens}}, nil
}

func (s *scanner) document() *SyntaxError {
	for {
		opened, err := s.value()
		if err != nil {
			return err
		}
		if err := s.nextMember(opened); err != nil {
			return err
		}
		if s.depth == 0 {
			break
		}
	}
	if s.peek(); s.at < len(s.text) {
		return s.unexpected("the end of the text")
	}
	return nil
}

// peek moves past space and comments and returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	if s.at < len(s.text) {
		if c := s.text[s.at]; c > ' ' && c != '/' {
			return c
		}
	}
	if s.at = skipTrivia(s.text, s.at); s.at == len(s.text) {
		return 0
	}
	return s.text[s.at]
}

// skipTrivia returns the first offset from at that is neither space nor a complete comment.
func skipTrivia(text string, at int) int {
	for at < len(text) {
		switch text[at] {
		case ' ', '\t', '\n', '\r':
			at++
		case '/':
			end := skipComment(text, at)
			if end == at {
				return at
			}
			at = end
		default:
			return at
		}
	}
	return at
}

// skipComment returns the end of the comment that starts at at, or at if none does.
func skipComment(text string, at int) int {
	switch rest := text[at:]; {
	case strings.HasPrefix(rest, "//"):
		if length := strings.IndexAny(rest, "\r\n"); length >= 0 {
			return at + length
		}
		return len(text)
	case strings.HasPrefix(rest, "/*"):
		if length := strings.Index(rest[2:], "*/"); length >= 0 {
			return at + length + len("/**/")
		}
	}
	return at
}

// value reads a scalar, or the bracket that opens a container.
func (s *scanner) value() (opened bool, err *SyntaxError) {
	c := s.peek()
	if s.checks {
		s.tokens = s.tokens[:s.depth]
	}
	if s.values++; s.values > MaxValues {
		return false, s.fail(1, "the text is over the limit of 16 million JSON values", "split the scene")
	}
	switch {
	case c == '{':
		return true, s.push(Object)
	case c == '[':
		return true, s.push(Array)
	case c == '"':
		return false, s.quoted()
	case c == '-' || isDigit(c):
		return false, s.number()
	}
	switch word := s.word(); word {
	case "true", "false":
		s.add(Bool, s.at+len(word), false)
	case "null":
		s.add(Null, s.at+len(word), false)
	default:
		return false, s.unexpected(wantValue)
	}
	return false, nil
}

// nextMember closes the containers that end here and stops before the next value.
func (s *scanner) nextMember(justOpened bool) *SyntaxError {
	for ; s.depth > 0; justOpened = false {
		container := &s.tokens[s.open[s.depth-1]]
		closer, want := byte(']'), wantArrayComma
		if container.kind == Object {
			closer, want = '}', wantObjectComma
		}
		c := s.peek()
		if !justOpened && c != closer {
			if c != ',' {
				return s.unexpected(want)
			}
			s.at++
			c = s.peek()
		}
		if c != closer {
			if container.kind == Object {
				return s.key()
			}
			return nil
		}
		s.at++
		container.end, container.next = uint32(s.at), uint32(len(s.tokens))
		s.depth--
	}
	return nil
}

func (s *scanner) key() *SyntaxError {
	if s.peek() != '"' {
		return s.unexpected(wantKey)
	}
	if err := s.quoted(); err != nil {
		return err
	}
	if s.peek() != ':' {
		return s.unexpected("a colon after the key")
	}
	s.at++
	return nil
}

func (s *scanner) push(kind Kind) *SyntaxError {
	if s.depth == MaxDepth {
		return s.fail(1, "the text is over the nesting limit of 64", "flatten this value")
	}
	s.open[s.depth] = uint32(len(s.tokens))
	s.depth++
	s.add(kind, s.at+1, false)
	return nil
}

func (s *scanner) add(kind Kind, end int, escaped bool) {
	if len(s.tokens) == cap(s.tokens) {
		s.grow()
	}
	s.tokens = append(s.tokens, token{uint32(s.at), uint32(end), uint32(len(s.tokens) + 1), kind, escaped})
	s.at = end
}

// grow makes room for the rest of the text, if that is like what came before. Left to append, a large scene would
// leave several times its tokens behind, and a wasm memory never shrinks.
func (s *scanner) grow() {
	const mostGrowth = 64 // the rest may be one long string
	have := int64(len(s.tokens))
	likely := have * int64(len(s.text)-s.at) / int64(s.at)
	s.tokens = slices.Grow(s.tokens, int(min(likely+have/16+1, have*mostGrowth)))
}

func (s *scanner) quoted() *SyntaxError {
	text, escaped := s.text, false
	for i := s.at + 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			s.add(String, i+1, escaped)
			return nil
		case c == '\\' && i+1 < len(text):
			escaped = true
			i++
			if strings.IndexByte(escapeLetters, text[i]) < 0 && (text[i] != 'u' || hexRune(text[i+1:]) < 0) {
				s.at = i - 1
				return s.fail(2, "this backslash starts no valid escape", `write \\ for a backslash, or / in a path`)
			}
		case c == '\n' || c == '\r':
			return s.fail(i-s.at, "this text has no closing quote on its line", `end it with a straight "`)
		case c < ' ':
			s.at = i
			return s.fail(1, "a control character inside quotes", `write it as an escape, such as \t`)
		}
	}
	return s.fail(1, "the text ends inside quotes", "the file may be cut off")
}

func (s *scanner) number() *SyntaxError {
	text, i := s.text, s.at
	if text[i] == '-' {
		i++
	}
	end := skipDigits(text, i)
	valid := end > i && (text[i] != '0' || end == i+1)
	if end < len(text) && text[end] == '.' {
		i, end = end+1, skipDigits(text, end+1)
		valid = valid && end > i
	}
	if end < len(text) && text[end]|0x20 == 'e' {
		if i = end + 1; i < len(text) && (text[i] == '+' || text[i] == '-') {
			i++
		}
		end = skipDigits(text, i)
		valid = valid && end > i
	}
	if !valid || end < len(text) && isWordByte(text[end]) {
		word, fix := s.word(), "write it like 0.5, -12 or 1e-3, without a unit"
		if s.followsDecimalComma() && skipDigits(word, 0) == len(word) {
			fix = useDecimalPoint
		}
		return s.fail(len(word), Shorten(word)+" is not a JSON number", fix)
	}
	s.add(Number, end, false)
	return nil
}

// word returns the run of letters, digits and number signs that starts here.
func (s *scanner) word() string {
	end := s.at
	for end < len(s.text) && isWordByte(s.text[end]) {
		end++
	}
	return s.text[s.at:end]
}

func skipDigits(text string, at int) int {
	for at < len(text) && isDigit(text[at]) {
		at++
	}
	return at
}

func isDigit(c byte) bool { return c-'0' <= 9 }

func isWordByte(c byte) bool {
	return isDigit(c) || c|0x20-'a' < 26 || c == '.' || c == '-' || c == '+' || c == '_'
}
