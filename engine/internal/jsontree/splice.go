package jsontree

import (
	"cmp"
	"iter"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/stable"
)

// Splice replaces the bytes from Start up to End with Text.
type Splice struct {
	Start, End int
	Text       string
}

// Apply returns text after splices, which must not overlap.
func Apply(text string, splices []Splice) string {
	stable.Sort(splices, func(a, b Splice) int { return cmp.Compare(a.Start, b.Start) })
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

// Member is a key and a value to insert. In an array the key is ignored.
type Member struct {
	Key   string
	Value Node
}

// entries yields the first node and the value of each member or element of a container.
func (n Node) entries() iter.Seq2[Node, Node] {
	if n.Kind() == Object {
		return n.Members()
	}
	return func(yield func(Node, Node) bool) {
		for _, item := range n.Items() {
			if !yield(item, item) {
				return
			}
		}
	}
}

// Append adds members at the end of an object or array, laid out like the ones it has.
// An empty one grows down the page when block is set, and otherwise stays on its line.
func (s Style) Append(container Node, block bool, members ...Member) []Splice {
	text := container.tree.text
	var lastStart, last Node
	for first, value := range container.entries() {
		lastStart, last = first, value
	}
	if last.Kind() == Missing {
		return []Splice{s.fill(container, block, members)}
	}
	end, trailingComma := pastComma(last)
	var splices []Splice
	tail := ","
	if !trailingComma {
		splices, tail = append(splices, Splice{last.End(), last.End(), ","}), ""
	}
	if lineStart(text, lastStart.Start()) < 0 {
		return append(splices, Splice{end, end, inlineMembers(container, members) + tail})
	}
	end = pastLineComments(text, end)
	return append(splices, Splice{end, end, s.blockMembers(container, members, s.MarginAt(text, lastStart.Start())) + tail})
}

// Insert adds a member to an object ahead of the value next, and of any comments above that.
func (s Style) Insert(object, next Node, member Member) Splice {
	text, at := object.tree.text, object.Start()+1
	for _, value := range object.Members() {
		if value == next {
			break
		}
		at, _ = pastComma(value)
	}
	key := next.Key().Start()
	if lineStart(text, key) < 0 {
		return Splice{key, key, inlineMembers(object, []Member{member})[1:] + ", "}
	}
	at = pastLineComments(text, at)
	return Splice{at, at, s.blockMembers(object, []Member{member}, s.MarginAt(text, key)) + ","}
}

// fill gives an empty container its first members, after any comments that it holds.
func (s Style) fill(container Node, block bool, members []Member) Splice {
	text, closer := container.tree.text, container.End()-1
	start := len(strings.TrimRight(text[:closer], " \t\r\n"))
	if block || strings.ContainsAny(container.Raw(), "\r\n") {
		margin := s.MarginAt(text, container.Start())
		return Splice{start, closer, s.blockMembers(container, members, margin+s.Indent) + s.LineEnd + margin}
	}
	if container.Kind() == Array {
		return Splice{start, closer, inlineMembers(container, members)[1:]}
	}
	return Splice{start, closer, inlineMembers(container, members) + " "}
}

func (m Member) label(container Node) string {
	if container.Kind() == Array {
		return ""
	}
	return Quote(m.Key) + ": "
}

func inlineMembers(container Node, members []Member) string {
	parts := make([]string, len(members))
	for i, member := range members {
		parts[i] = " " + member.label(container) + Inline(member.Value)
	}
	return strings.Join(parts, ",")
}

func (s Style) blockMembers(container Node, members []Member, margin string) string {
	parts := make([]string, len(members))
	for i, member := range members {
		parts[i] = s.LineEnd + margin + member.label(container) + s.Format(member.Value, margin)
	}
	return strings.Join(parts, ",")
}

// Delete removes the members of an object that doomed picks. A member on lines of its own takes
// those lines with it, and a comment at their end; every other comment stays.
func Delete(object Node, doomed func(key string) bool) []Splice {
	return remove(object, func(key Node) bool { return doomed(key.Text()) })
}

// remove is [Delete] for either kind of container; doomed gets a key or an element.
func remove(container Node, doomed func(first Node) bool) []Splice {
	text := container.tree.text
	var splices []Splice
	var survivor, last Node
	for first, value := range container.entries() {
		if last = value; !doomed(first) {
			survivor = value
			continue
		}
		end, comma := pastComma(value)
		start := len(strings.TrimRight(text[:first.Start()], " \t"))
		switch after := pastLineComments(text, end); {
		case lineStart(text, first.Start()) >= 0 && endsLine(text, after):
			start, end = len(strings.TrimSuffix(text[:start-1], "\r")), after
		case comma && (survivor.Kind() == Missing || lineStart(text, first.Start()) >= 0) && !endsLine(text, end):
			// What follows moves up into this one's place.
			start, end = first.Start(), len(text)-len(strings.TrimLeft(text[end:], " \t"))
		}
		if len(splices) > 0 {
			start = max(start, splices[len(splices)-1].End)
		}
		splices = append(splices, Splice{start, end, ""})
	}
	if splices == nil {
		return nil
	}
	if survivor.Kind() == Missing {
		if rest := container.after(splices); strings.TrimSpace(rest[1:len(rest)-1]) == "" {
			return []Splice{container.Replace(rest[:1] + rest[len(rest)-1:])}
		}
	} else if _, trailingComma := pastComma(last); !trailingComma && survivor != last {
		end, _ := pastComma(survivor)
		splices = append(splices, Splice{end - 1, end, ""})
	}
	return splices
}

// after returns the node's text as it is after splices that lie within it.
func (n Node) after(splices []Splice) string {
	moved := make([]Splice, len(splices))
	for i, splice := range splices {
		moved[i] = Splice{splice.Start - n.Start(), splice.End - n.Start(), splice.Text}
	}
	return Apply(n.Raw(), moved)
}

// Trail measures what belongs after a member's value: its comma, and comments that end its line.
// comma is the offset of the comma from the value's end, or -1.
func (n Node) Trail() (end, comma int) {
	end, found := pastComma(n)
	if comma = -1; found {
		comma = end - 1 - n.End()
	}
	if after := pastLineComments(n.tree.text, end); after > end && endsLine(n.tree.text, after) {
		end = after
	}
	return end, comma
}

// endsLine reports whether only space stands between at and a line end.
func endsLine(text string, at int) bool {
	rest := strings.TrimLeft(text[at:], " \t")
	return rest != "" && (rest[0] == '\n' || rest[0] == '\r')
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
