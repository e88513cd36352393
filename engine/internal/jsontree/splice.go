package jsontree

import (
	"cmp"
	"slices"
	"strings"
)

// Splice replaces the bytes from Start up to End with Text.
type Splice struct {
	Start, End int
	Text       string
}

// Apply returns text after splices, which must not overlap.
func Apply(text string, splices []Splice) string {
	slices.SortStableFunc(splices, func(a, b Splice) int { return cmp.Compare(a.Start, b.Start) })
	var out strings.Builder
	out.Grow(len(text))
	at := 0
	for _, splice := range splices {
		out.WriteString(text[at:splice.Start])
		out.WriteString(splice.Text)
		at = splice.End
	}
	out.WriteString(text[at:])
	return out.String()
}

// Replace puts text in the node's place.
func (n Node) Replace(text string) Splice { return Splice{n.Start(), n.End(), text} }

// Update turns old into value, touching only the scalars that differ where both have the same shape.
func Update(old, value Node) []Splice {
	olds, values := old.children(), value.children()
	if old.Kind() != value.Kind() || len(olds) != len(values) || !sameScalar(old, value) {
		return []Splice{old.Replace(Inline(value))}
	}
	var splices []Splice
	for i := range olds {
		splices = append(splices, Update(olds[i], values[i])...)
	}
	return splices
}

// children lists an array's elements, or an object's keys and values in turn.
func (n Node) children() (nodes []Node) {
	for _, item := range n.Items() {
		nodes = append(nodes, item)
	}
	for key, value := range n.Members() {
		nodes = append(nodes, key, value)
	}
	return nodes
}

func sameScalar(a, b Node) bool {
	x, _ := a.Float()
	y, _ := b.Float()
	return x == y && a.Text() == b.Text() && a.Bool() == b.Bool()
}

// Member is a key and a value to insert.
type Member struct {
	Key   string
	Value Node
}

// Append adds members at the end of an object, laid out like the ones it has.
// An empty object grows down the page when block is set, and otherwise stays on its line.
func (s Style) Append(object Node, block bool, members ...Member) []Splice {
	text := object.tree.text
	var last Node
	for _, value := range object.Members() {
		last = value
	}
	if last.Kind() == Missing {
		return []Splice{s.fill(object, block, members)}
	}
	end, trailingComma := pastComma(last)
	var splices []Splice
	tail := ","
	if !trailingComma {
		splices, tail = append(splices, Splice{last.End(), last.End(), ","}), ""
	}
	if lineStart(text, last.Key().Start()) < 0 {
		return append(splices, Splice{end, end, inlineMembers(members) + tail})
	}
	end = pastLineComments(text, end)
	return append(splices, Splice{end, end, s.blockMembers(members, s.MarginAt(text, last.Key().Start())) + tail})
}

// fill gives an empty object its first members, after any comments that it holds.
func (s Style) fill(object Node, block bool, members []Member) Splice {
	text, closer := object.tree.text, object.End()-1
	start := len(strings.TrimRight(text[:closer], " \t\r\n"))
	if !block && !strings.Contains(object.Raw(), "\n") && !strings.Contains(object.Raw(), "//") {
		return Splice{start, closer, inlineMembers(members) + " "}
	}
	margin := s.MarginAt(text, object.Start())
	return Splice{start, closer, s.blockMembers(members, margin+s.Indent) + s.LineEnd + margin}
}

func inlineMembers(members []Member) string {
	parts := make([]string, len(members))
	for i, member := range members {
		parts[i] = " " + Quote(member.Key) + ": " + Inline(member.Value)
	}
	return strings.Join(parts, ",")
}

func (s Style) blockMembers(members []Member, margin string) string {
	parts := make([]string, len(members))
	for i, member := range members {
		parts[i] = s.LineEnd + margin + Quote(member.Key) + ": " + s.Format(member.Value, margin)
	}
	return strings.Join(parts, ",")
}

// Delete removes the members of an object that doomed picks. A member on lines of its own takes
// those lines with it, and a comment at their end; every other comment stays.
func Delete(object Node, doomed func(key string) bool) []Splice {
	text := object.tree.text
	var splices []Splice
	var survivor, last Node
	for key, value := range object.Members() {
		if last = value; !doomed(key.Text()) {
			survivor = value
			continue
		}
		end, _ := pastComma(value)
		start := len(strings.TrimRight(text[:key.Start()], " \t"))
		if after := pastLineComments(text, end); lineStart(text, key.Start()) >= 0 {
			if rest := strings.TrimLeft(text[after:], " \t"); rest[0] == '\n' || rest[0] == '\r' {
				start, end = len(strings.TrimSuffix(text[:start-1], "\r")), after
			}
		}
		splices = append(splices, Splice{start, end, ""})
	}
	if splices == nil {
		return nil
	}
	if survivor.Kind() == Missing {
		rest := Apply(text[:object.End()-1], splices)[object.Start()+1:]
		if strings.TrimSpace(rest) == "" {
			return []Splice{object.Replace("{}")}
		}
	} else if _, trailingComma := pastComma(last); !trailingComma && survivor != last {
		end, _ := pastComma(survivor)
		splices = append(splices, Splice{end - 1, end, ""})
	}
	return splices
}

// pastComma returns the offset after the comma that follows a value, or else the value's end.
func pastComma(value Node) (end int, found bool) {
	if at := skipTrivia(value.tree.text, value.End()); value.tree.text[at] == ',' {
		return at + 1, true
	}
	return value.End(), false
}

// pastLineComments returns the end of the comments that follow at on the same line.
func pastLineComments(text string, at int) int {
	for {
		start := len(text) - len(strings.TrimLeft(text[at:], " \t"))
		end := skipComment(text, start)
		if end == start {
			return at
		}
		at = end
	}
}

// lineStart returns where offset's line begins, or -1 if more than space precedes it there.
func lineStart(text string, offset int) int {
	if before := strings.TrimRight(text[:offset], " \t"); strings.HasSuffix(before, "\n") {
		return len(before)
	}
	return -1
}
