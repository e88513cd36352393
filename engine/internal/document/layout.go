package document

import (
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

// margin returns the indentation of a segment's member, and whether it is the first on its line.
func (c *content) margin() (margin string, startsLine bool) {
	newline := strings.LastIndexAny(c.lead, "\r\n")
	if newline < 0 {
		return "", false
	}
	line := c.lead[newline+1:]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))], true
}

// styleOf returns the style for text added inside a segment's member.
func (d *Document) styleOf(s *segment) jsontree.Style {
	style := d.style
	style.Margin, _ = s.margin()
	return style
}

// insertAfter makes room for a member after another or, given the ring, in a map that has none.
// It reports whether the member gets lines of its own.
func (d *Document) insertAfter(at *segment) (s *segment, ownLines bool) {
	c := content{lead: " ", comma: -1}
	margin, ownLines := at.margin()
	first := at == d.ring
	if first {
		outer := d.style.MarginAt(d.head, len(d.head))
		at, margin, ownLines = d.ring.prev, outer+d.style.Indent, true
		d.setEnds(d.head, d.style.LineEnd+outer+strings.TrimLeft(d.tail, blank))
	} else if at.comma >= 0 {
		c.trail, c.comma = ",", 0
	} else {
		before := at.content
		before.trail, before.comma = ","+before.trail, 0
		d.put(at, before)
	}
	if ownLines = ownLines || strings.Contains(at.trail, "//"); ownLines {
		c.lead = d.style.LineEnd + margin
	}
	s = &segment{}
	d.link(s, at.next)
	d.link(at, s)
	d.put(s, c)
	if first || d.last == at {
		d.last = s
	}
	return s, ownLines
}

// cut removes a segment's member and a comment that ends its line. The comments above it stay.
func (d *Document) cut(s *segment) {
	if s == d.last {
		d.retreatLast()
	}
	following := d.tail
	if s.next != d.ring {
		following = s.next.lead
	}
	rest := strings.TrimLeft(following, " \t")
	lead := strings.TrimRight(s.lead, blank)
	_, startsLine := s.margin()
	movesUp := !strings.HasPrefix(rest, "\n") && !strings.HasPrefix(rest, "\r")
	switch {
	case movesUp && s.next.member != "" && (startsLine || s.prev == d.ring):
		next := s.next.content
		next.lead = s.lead[len(lead):] + rest
		d.put(s.next, next)
	case movesUp && startsLine:
		lead = s.lead // its line end may close a comment
	}
	if lead != "" {
		// The comments get a segment of their own, so that the entity's is seen to have left.
		comments := &segment{}
		d.link(comments, s.next)
		d.link(s, comments)
		d.put(comments, content{lead: lead})
	}
	d.link(s.prev, s.next)
	d.discard(s)
	if d.ring.next == d.ring {
		d.setEnds(d.head, strings.TrimLeft(d.tail, blank))
	}
}

// retreatLast makes the member before the last one the last, with a comma only if that one had one.
func (d *Document) retreatLast() {
	trailingComma := d.last.comma >= 0
	d.last = d.last.prev
	for d.last != d.ring && d.last.member == "" {
		d.last = d.last.prev
	}
	if c := d.last.content; d.last != d.ring && !trailingComma {
		c.trail, c.comma = c.trail[:c.comma]+c.trail[c.comma+1:], -1
		d.put(d.last, c)
	}
}
