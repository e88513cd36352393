package document

import (
	"slices"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

// entry is a member of an object with the text around it. The zero entry is a missing one.
type entry struct {
	lead  string // space and comments
	label string // the key, up to the value
	value jsontree.Node
	gap   string // between the value and its comma
	trail string // comments that end the line
}

// listing is an object cut into entries.
type listing struct {
	keys          []string
	entries       map[string]*entry
	tail          string
	trailingComma bool
}

var noEntry entry

func (l *listing) get(key string) *entry {
	if e := l.entries[key]; e != nil {
		return e
	}
	return &noEntry
}

func list(text string, object jsontree.Node, at place) (l listing) {
	if object.Kind() != jsontree.Object {
		return l
	}
	l.entries = map[string]*entry{}
	from := object.Start() + 1
	for key, value := range object.Members() {
		name := key.Text()
		// A prop is the same prop under its alias.
		if field := at.field(name); field != nil && object.Get(field.Name).Kind() == jsontree.Missing {
			name = field.Name
		}
		end, comma := value.Trail()
		after := text[value.End():end]
		l.keys, l.trailingComma = append(l.keys, name), comma >= 0
		l.entries[name] = &entry{text[from:key.Start()], text[key.Start():value.Start()], value, after[:max(comma, 0)], after[comma+1:]}
		from = end
	}
	l.tail = text[from : object.End()-1]
	return l
}

// shared lists the keys that another listing has too.
func (l *listing) shared(other *listing) []string {
	return slices.DeleteFunc(slices.Clone(l.keys), func(key string) bool { return other.entries[key] == nil })
}

// order lists the keys of first, with each that only second has ahead of the one that it precedes there.
func order(first, second *listing) (keys []string) {
	var waiting []string
	ahead := map[string][]string{} // by the next key that both have
	for _, key := range second.keys {
		if first.entries[key] == nil {
			waiting = append(waiting, key)
		} else {
			ahead[key], waiting = waiting, nil
		}
	}
	for _, key := range first.keys {
		keys = append(append(keys, ahead[key]...), key)
	}
	return append(keys, waiting...)
}

// object merges two objects member by member, and the comments between the members likewise.
func (m *merger) object(nodes [3]jsontree.Node, at place) string {
	var sides [3]listing
	for side, node := range nodes {
		sides[side] = list(m.texts[side], node, at)
	}
	base, ours, theirs := &sides[inBase], &sides[inOurs], &sides[inTheirs]
	keys := order(theirs, ours)
	if slices.Equal(theirs.shared(base), base.shared(theirs)) && !slices.Equal(ours.shared(base), base.shared(ours)) {
		keys = order(ours, theirs)
	}

	out := objectWriter{lineEnd: m.style.LineEnd}
	for _, key := range keys {
		b, o, t := base.get(key), ours.get(key), theirs.get(key)
		value := m.value([3]jsontree.Node{b.value, o.value, t.value}, m.enter(at, key))
		switch {
		case value == "":
			if t.lead != b.lead {
				out.orphans = out.join(out.orphans, strings.TrimRight(t.lead, blank))
			}
		case t == &noEntry:
			added := *o
			if n := len(theirs.keys); n > 0 && !hasComment(o.lead) {
				if usual := theirs.get(theirs.keys[n-1]).lead; !hasComment(usual) && breaksLine(usual) != breaksLine(o.lead) {
					added.lead = usual
				}
			}
			out.member(added, value)
		case o == &noEntry:
			out.member(*t, value)
		default:
			merged := *t
			merged.lead, merged.trail = m.space([3]string{b.lead, o.lead, t.lead}), m.trail([3]string{b.trail, o.trail, t.trail})
			out.member(merged, value)
		}
	}
	tail := m.space([3]string{base.tail, ours.tail, theirs.tail})
	if len(theirs.keys) == 0 && !hasComment(tail) {
		tail = ours.tail
	}
	return out.close(tail, theirs.trailingComma)
}

func hasComment(space string) bool { return strings.Contains(space, "/") }
func breaksLine(space string) bool { return strings.ContainsAny(space, "\r\n") }

// space merges a stretch of space and comments. Where both sides changed it, theirs is joined by our new comments.
func (m *merger) space(texts [3]string) string {
	base, ours, theirs := texts[inBase], texts[inOurs], texts[inTheirs]
	if ours == base || !hasComment(ours) && !hasComment(base) {
		return theirs
	} else if theirs == base {
		return ours
	}
	end := m.style.LineEnd + theirs[len(strings.TrimRight(theirs, " \t")):]
	merged := theirs
	for line := range strings.Lines(ours) {
		comment := strings.Trim(line, blank)
		whole := strings.HasPrefix(comment, "//") || strings.HasPrefix(comment, "/*") && strings.Index(comment[2:], "*/") == len(comment)-4
		if whole && !strings.Contains(base, comment) && !strings.Contains(theirs, comment) {
			merged += comment + end
		}
	}
	return merged
}

// trail merges the comments that end a line.
func (m *merger) trail(texts [3]string) string {
	base, ours, theirs := texts[inBase], texts[inOurs], texts[inTheirs]
	switch {
	case ours == base || ours == theirs:
		return theirs
	case theirs == base:
		return ours
	case breaksLine(ours):
		return theirs // after a // it would end early
	}
	return theirs + ours
}

// objectWriter writes an object from pieces of several, and keeps a line comment from swallowing what follows it.
type objectWriter struct {
	lineEnd string
	text    []byte
	last    *entry // its comma and trail are not written yet
	orphans string // comments from above members that are gone
}

func (w *objectWriter) join(comments, space string) string {
	next := strings.TrimLeft(space, " \t")
	if strings.Contains(comments, "//") && !strings.HasPrefix(next, "\n") && !strings.HasPrefix(next, "\r") {
		return comments + w.lineEnd + space
	}
	return comments + space
}

func (w *objectWriter) advance(comma bool, space string) {
	if space = w.join(w.orphans, space); w.last != nil {
		if w.text = append(w.text, w.last.gap...); comma {
			w.text = append(w.text, ',')
		}
		space = w.join(w.last.trail, space)
	}
	w.text, w.orphans = append(w.text, space...), ""
}

func (w *objectWriter) member(e entry, value string) {
	w.advance(true, e.lead)
	w.text, w.last = append(append(w.text, e.label...), value...), &e
}

func (w *objectWriter) close(tail string, trailingComma bool) string {
	if w.last == nil && !hasComment(w.orphans+tail) {
		return "{}"
	}
	w.advance(trailingComma, tail)
	return "{" + string(w.text) + "}"
}
