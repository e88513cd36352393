package jsontree

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// SyntaxError is the place where a text stops being JSON, with the likely fix.
type SyntaxError struct {
	Offset, Length      int // in bytes
	Message, Suggestion string
}

func (e *SyntaxError) Error() string {
	if e.Suggestion == "" {
		return e.Message
	}
	return e.Message + "; " + e.Suggestion
}

const (
	wantValue       = "a value"
	wantKey         = "a key in double quotes"
	wantArrayComma  = "a comma or ]"
	wantObjectComma = "a comma or }"

	useDecimalPoint = "write decimals with a point, not a comma"
)

func (s *scanner) fail(length int, message, suggestion string) *SyntaxError {
	return &SyntaxError{s.at, length, message, suggestion}
}

// EmptyText is the message for a text with no value. Its suggestion suits only a scene.
const EmptyText = "the text is empty"

// unexpected reports that something other than want stands at the current offset.
func (s *scanner) unexpected(want string) *SyntaxError {
	switch {
	case s.at == len(s.text) && len(s.tokens) == 0:
		return s.fail(0, EmptyText, "the smallest scene is {}")
	case s.at == len(s.text):
		return s.fail(0, "the text ends where "+want+" should be", "close every { and [; the file may be cut off")
	case strings.HasPrefix(s.text[s.at:], "/*"):
		return s.fail(2, "this comment never ends", "close it with */")
	}
	found := s.word()
	if found == "" {
		_, size := utf8.DecodeRuneInString(s.text[s.at:])
		found = s.text[s.at : s.at+size]
	}
	return s.fail(len(found), "expected "+want+", found "+strconv.Quote(Shorten(found)), s.likelyFix(want, found))
}

func (s *scanner) likelyFix(want, found string) string {
	lower := strings.ToLower(found)
	switch {
	case strings.ContainsAny(found, "“”„‘’«»"):
		return `replace curly quotes with straight ones: "`
	case found == "'":
		return "use double quotes"
	case found == "\u00a0":
		return "replace this non-breaking space with a plain one"
	case strings.ContainsAny(found, "−–—"):
		return "use a plain hyphen as the minus sign"
	case found == "<" && len(s.tokens) == 0:
		return "this looks like HTML, not JSON"
	case found == "`":
		return "remove the Markdown fence around the JSON"
	case found == "#":
		return "start a comment with //"
	case want == wantKey && isDigit(found[0]) && s.followsDecimalComma():
		return useDecimalPoint
	case found == ",":
		return "remove this comma"
	case found == "}" || found == "]":
		return "check that brackets pair up and every key has a value"
	case want == wantArrayComma || want == wantObjectComma:
		return "add a comma before this"
	case want == wantValue && (lower == "true" || lower == "false" || lower == "null"):
		return "write it in lower case: " + lower
	case want == wantValue && (found[0] == '.' || found[0] == '+'):
		return "start a number with a digit or a minus sign"
	case lower == "nan" || lower == "infinity":
		return "use a finite number"
	case isWordByte(found[0]) && (want == wantValue || want == wantKey):
		return "put text in double quotes"
	}
	return ""
}

func (s *scanner) followsDecimalComma() bool {
	return s.at >= 2 && s.text[s.at-1] == ',' && isDigit(s.text[s.at-2])
}

func encodingError(text string) *SyntaxError {
	const fix = "save the file as UTF-8"
	if strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") || strings.IndexByte(text[:min(len(text), 2)], 0) >= 0 {
		return &SyntaxError{0, 0, "the text is not UTF-8: it may be in a legacy code page, damaged or unmarked UTF-16, or binary", fix}
	}
	at := 0
	for {
		r, size := utf8.DecodeRuneInString(text[at:])
		if r == utf8.RuneError && size <= 1 {
			return &SyntaxError{at, 1, "this byte is not valid UTF-8, so the file may be in a legacy code page", fix}
		}
		at += size
	}
}
