package document

import (
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/scene"
)

// surelyFewValues is the size up to which a text cannot hold too many values: each takes two bytes.
const surelyFewValues = 2 * jsontree.MaxValues

// Reload replaces the whole text, as one undo step or, if it is the same text, as none. Entities that
// say what they said before stay the same pointers. On an error, a *[scene.Error], nothing changes.
func (d *Document) Reload(text string) (Change, []scene.Diagnostic, error) {
	var diagnostics []scene.Diagnostic
	change, err := d.transact("", func() (err error) {
		diagnostics, err = d.replaceText(jsontree.FromUTF16(text, scene.MaxBytes))
		return err
	})
	return change, diagnostics, err
}

func (d *Document) replaceText(text string) ([]scene.Diagnostic, error) {
	if d.replaceOneEntity(text) {
		d.text = text
		return d.Warnings(), nil
	}
	next, diagnostics, err := read(d.catalog, text, d)
	if err == nil {
		d.adopt(next)
	}
	return diagnostics, err
}

// replaceOneEntity is the short way for a text that differs within one entity and harms nothing else.
// It reports false, having changed nothing, for any other.
func (d *Document) replaceOneEntity(text string) bool {
	if len(text) > surelyFewValues {
		return false
	}
	old := d.Text()
	shared := jsontree.CommonPrefix(old, text)
	if shared == len(old) && shared == len(text) {
		return true
	}
	s, start := d.segmentAt(shared)
	if s == nil || s.entity == nil || shared < start {
		return false
	}
	rest := old[start+len(s.member):]
	if start+len(rest) > len(text) || !jsontree.Same(text[len(text)-len(rest):], rest) {
		return false
	}
	m, _ := d.parseMember(text[start : len(text)-len(rest)])
	if !isEntity(m.value) || m.value.Key().Text() != s.entity.ID {
		return false
	}
	decoder := decoder{catalog: d.catalog}
	entity := decoder.authored(s.entity.ID, m.value)
	if decoder.Failed || entity.declaredPools() != s.entity.declaredPools() {
		return false
	}
	c := s.content
	c.member, c.entity, c.warned = m.bare(), entity.orSame(s.entity), len(decoder.Problems) > 0
	d.put(s, c)
	return true
}

// segmentAt returns the segment that holds an offset, and where its member starts.
func (d *Document) segmentAt(offset int) (found *segment, memberStart int) {
	start := len(d.head)
	for s := range d.segments() {
		if offset < start+s.size() {
			return s, start + len(s.lead)
		}
		start += s.size()
	}
	return nil, 0
}

// Warnings gives what reading the whole text would, decoding only the parts that have any.
func (d *Document) Warnings() []scene.Diagnostic {
	decoder := decoder{catalog: d.catalog}
	if d.wrapped {
		root, _ := jsontree.Parse(d.head + d.tail)
		decoder.wrapper(root)
		for i := range decoder.Problems {
			if p := &decoder.Problems[i]; p.Offset >= len(d.head) {
				p.Offset += d.size - len(d.head) - len(d.tail)
			}
		}
	}
	revisit := func(wanted func(*segment) bool, visit func(*segment, jsontree.Node)) {
		start := len(d.head)
		for s := range d.segments() {
			if wanted(s) && !decoder.Full() {
				m, first := d.parsed(s), len(decoder.Problems)
				visit(s, m.value)
				for i := first; i < len(decoder.Problems); i++ {
					decoder.Problems[i].Offset += start + len(s.lead) - m.start
				}
			}
			start += s.size()
		}
	}
	revisit(func(s *segment) bool { return s.warned }, func(s *segment, entity jsontree.Node) { decoder.authored(s.entity.ID, entity) })
	if faults := d.faults(); len(faults) > 0 {
		revisit(func(s *segment) bool { return s.entity != nil && faults[s.entity.ID] != nil },
			func(s *segment, entity jsontree.Node) { decoder.report(faults[s.entity.ID], entity) })
	}
	return diagnose(d.Text(), decoder.Problems)
}

// adopt makes the document equal to next, touching only the segments that differ. It copies the text
// that it takes, so that the history does not keep each version of the file alive.
func (d *Document) adopt(next *Document) {
	for s := d.ring.next; s != d.ring; {
		following := s.next
		if s.entity == nil || next.byID[s.entity.ID] == nil {
			d.discard(s)
		}
		s = following
	}
	previous, last := d.ring, d.ring
	for wanted := range next.segments() {
		var s *segment
		if wanted.entity != nil {
			s = d.byID[wanted.entity.ID]
		}
		if s == nil {
			s = &segment{}
		}
		if c := wanted.content; !s.sameText(&c) {
			c.lead, c.member, c.trail = strings.Clone(c.lead), strings.Clone(c.member), strings.Clone(c.trail)
			d.put(s, c)
		}
		d.link(previous, s)
		if previous = s; wanted == next.last {
			last = s
		}
	}
	d.link(previous, d.ring)
	d.frame = next.frame
	d.head, d.tail, d.last = strings.Clone(d.head), strings.Clone(d.tail), last
	d.style.Indent = strings.Clone(d.style.Indent)
	d.text, d.places = next.text, nil
}
