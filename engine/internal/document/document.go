// Package document keeps a scene as it was authored: its text, byte for byte, and the entities that
// the text decodes to.
//
//   - Read a scene: [Open], [Document.Entities], [Document.Settings], [Document.Text].
//   - Change it: [Document.Edit], [Document.Reload], [Document.Undo], [Document.Redo]. Each returns a [Change].
//   - Point at something in it: [Document.Locate].
//
// The text is held as a ring of segments, one an entity, between a head and a tail. An edit rewrites
// only the segments it names, and an undo step is the earlier value of those, so neither costs more
// in a larger file.
package document

import (
	"iter"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/scene"
)

// MaxEntities limits a scene's entities and pool slots together.
const MaxEntities = 500_000

// Document is a valid scene and its undo history. It is not safe for concurrent use.
type Document struct {
	catalog *Catalog
	frame
	ring *segment // holds no text; the first segment follows it and the last precedes it
	byID map[string]*segment

	open    *step // collects what the change in progress overwrites
	history history

	// Derived from the segments on demand; empty when out of date.
	text   string
	places map[*segment]jsontree.Cursor

	holders map[*Kind][]*segment // see With; it outlives a change of props
}

// frame is everything about a document but its segments.
type frame struct {
	head, tail string // up to the brace that opens the entity map, and from the space before its closing one
	wrapped    bool
	style      jsontree.Style
	settings   *Settings
	last       *segment // the last that has a member, or the ring
	size       int      // of the whole text
}

// segment is a stretch of the entity map's text.
type segment struct {
	prev, next *segment
	content
}

// content is one member of the entity map with what surrounds it, or else just comments in lead.
type content struct {
	lead   string  // space and comments
	member string  // key, colon and value
	trail  string  // the comma, and comments that end the line
	comma  int     // its offset in trail, or -1
	entity *Entity // nil for comments and for $schema
	warned bool    // decoding member may give warnings
}

func (c *content) size() int { return len(c.lead) + len(c.member) + len(c.trail) }

func (c *content) sameText(other *content) bool {
	return c.lead == other.lead && c.member == other.member && c.trail == other.trail
}

// Open reads a scene and returns its warnings. The error is a *[scene.Error], which holds them too.
func Open(c *Catalog, text string) (*Document, []scene.Diagnostic, error) {
	return read(c, jsontree.FromUTF16(text, scene.MaxBytes), nil)
}

// OpenVersion is [Open] for another version of the document's text. The two share the entities that are the same.
func (d *Document) OpenVersion(text string) (*Document, error) {
	version, _, err := read(d.catalog, jsontree.FromUTF16(text, scene.MaxBytes), d)
	return version, err
}

// Text returns the scene as it would be saved.
func (d *Document) Text() string {
	if d.text == "" {
		var out strings.Builder
		out.Grow(d.size)
		out.WriteString(d.head)
		for s := range d.segments() {
			out.WriteString(s.lead)
			out.WriteString(s.member)
			out.WriteString(s.trail)
		}
		out.WriteString(d.tail)
		d.text = out.String()
	}
	return d.text
}

// Settings returns the scene-wide values, which the caller must not change.
func (d *Document) Settings() *Settings { return d.settings }

// Len counts the entities.
func (d *Document) Len() int { return len(d.byID) }

// Entities yields the entities in written order.
func (d *Document) Entities() iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for s := range d.segments() {
			if s.entity != nil && !yield(s.entity) {
				return
			}
		}
	}
}

// With returns the entities that have a component, in written order. Asking again during a drag does not search the scene.
func (d *Document) With(kind *Kind) []*Entity {
	holders, known := d.holders[kind]
	if !known {
		for s := range d.segments() {
			if s.entity == nil {
				continue
			}
			if _, has := s.entity.Component(kind); has {
				holders = append(holders, s)
			}
		}
		if d.holders == nil {
			d.holders = map[*Kind][]*segment{}
		}
		d.holders[kind] = holders
	}
	entities := make([]*Entity, len(holders))
	for i, s := range holders {
		entities[i] = s.entity
	}
	return entities
}

// Entity returns the entity with an id, or nil.
func (d *Document) Entity(id string) *Entity {
	if s := d.byID[id]; s != nil {
		return s.entity
	}
	return nil
}

func (d *Document) segments() iter.Seq[*segment] {
	return func(yield func(*segment) bool) {
		for s := d.ring.next; s != d.ring; s = s.next {
			if !yield(s) {
				return
			}
		}
	}
}

// member is the text of one member of the entity map, parsed apart from the rest.
type member struct {
	text  string // with the brackets that make it JSON, at the depth that it has in the scene
	start int    // the length of the opening ones, and of the closing ones
	value jsontree.Node
}

// parseMember parses the text of a segment's member. Its value is missing if text is anything else.
func (d *Document) parseMember(text string) (member, *jsontree.SyntaxError) {
	if d.wrapped {
		return parseEnclosed("[{"+text+"}]", 2)
	}
	return parseEnclosed("{"+text+"}", 1)
}

func parseEnclosed(text string, brackets int) (member, *jsontree.SyntaxError) {
	m := member{text: text, start: brackets}
	object, err := jsontree.Parse(text)
	if object.Kind() == jsontree.Array {
		object = object.At(0)
	}
	for key, value := range object.Members() {
		if key.Start() == brackets && value.End() == len(text)-brackets {
			m.value = value
		}
	}
	return m, err
}

// parsed returns the member of a segment, which is always valid.
func (d *Document) parsed(s *segment) member {
	m, _ := d.parseMember(s.member)
	return m
}

func (m member) bare() string { return m.text[m.start : len(m.text)-m.start] }
