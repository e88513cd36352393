package jsontree

import "strings"

// Style is how a text lays itself out, so that what is added to it looks the same.
type Style struct {
	Indent  string // one level
	LineEnd string
	Margin  string // the indentation of the text's first line, when the text is part of a larger one
}

// DetectStyle takes the line end and the indentation from the first indented line of text.
func DetectStyle(text string) Style {
	style := Style{Indent: "  ", LineEnd: "\n"}
	for line := range strings.Lines(text) {
		if strings.HasSuffix(line, "\r\n") {
			style.LineEnd = "\r\n"
		}
		if content := strings.TrimLeft(line, " \t"); len(content) < len(line) && strings.HasPrefix(content, `"`) {
			style.Indent = line[:len(line)-len(content)]
			break
		}
	}
	return style
}

// MarginAt returns the indentation of the line that holds offset.
func (s Style) MarginAt(text string, offset int) string {
	// The search is bounded, so that edits in a file of one long line stay cheap.
	const longestLine = 1024
	from := max(0, offset-longestLine)
	newline := strings.LastIndexByte(text[from:offset], '\n')
	if newline < 0 {
		return s.Margin
	}
	line := text[from+newline+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// Format lays a value out at a margin: objects of objects and long lines down the page, the rest on one line.
func (s Style) Format(value Node, margin string) string {
	const widestLine = 100
	line := Inline(value)
	long := len(margin)+len(line) > widestLine
	breaks := value.Kind() == Object && (long || holdsObject(value)) || value.At(0).Kind() == Object && long
	if !breaks || value.Len() == 0 {
		return line
	}
	var out strings.Builder
	inner, separator := margin+s.Indent, line[:1]
	for first, member := range value.entries() {
		out.WriteString(separator + s.LineEnd + inner)
		if first != member {
			out.WriteString(first.Raw() + ": ")
		}
		out.WriteString(s.Format(member, inner))
		separator = ","
	}
	return out.String() + s.LineEnd + margin + line[len(line)-1:]
}

// Inline lays a value out on one line.
func Inline(value Node) string {
	var parts []string
	switch value.Kind() {
	case Array:
		for _, item := range value.Items() {
			parts = append(parts, Inline(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case Object:
		for key, member := range value.Members() {
			parts = append(parts, key.Raw()+": "+Inline(member))
		}
		if parts == nil {
			return "{}"
		}
		return "{ " + strings.Join(parts, ", ") + " }"
	default:
		return value.Compact()
	}
}

func holdsObject(object Node) bool {
	for _, member := range object.Members() {
		if member.Kind() == Object {
			return true
		}
	}
	return false
}
