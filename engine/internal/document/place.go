package document

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/scene"
)

// cursor is a place in a text. It only moves forward, so placing many things takes one pass.
type cursor struct {
	offset, line, column int
	lineStart            int
}

func startOf(text string) cursor {
	start := len(text) - len(strings.TrimPrefix(text, "\uFEFF"))
	return cursor{offset: start, line: 1, column: 1, lineStart: start}
}

func (c *cursor) moveTo(text string, offset int) {
	for ; c.offset < offset; c.offset++ {
		switch b := text[c.offset]; {
		case b == '\n' || b == '\r' && !strings.HasPrefix(text[c.offset:], "\r\n"):
			c.line, c.column, c.lineStart = c.line+1, 1, c.offset+1
		case utf8.RuneStart(b):
			c.column++
		}
	}
}

// place describes the length bytes at the cursor.
func (c *cursor) place(text string, length int) scene.Diagnostic {
	return scene.Diagnostic{
		Line: c.line, Column: c.column, Excerpt: c.excerpt(text),
		Length: utf8.RuneCountInString(firstLine(text[c.offset:min(c.offset+length, len(text))])),
	}
}

func (c *cursor) excerpt(text string) string {
	const widest, latestPlace, context = 160, 120, 40 // bytes
	start, prefix := c.lineStart, ""
	if c.offset-start > latestPlace && len(firstLine(text[start:min(start+widest+1, len(text))])) > widest {
		start, prefix = c.offset-context, "…"
	}
	line := firstLine(text[start:min(start+widest+1, len(text))])
	if len(line) > widest {
		line = line[:widest] + "…"
	}
	return prefix + strings.ToValidUTF8(line, "")
}

func firstLine(text string) string {
	if end := strings.IndexAny(text, "\r\n"); end >= 0 {
		return text[:end]
	}
	return text
}

// diagnose sorts problems and gives each its place in text.
func diagnose(text string, problems []schema.Problem) (diagnostics []scene.Diagnostic) {
	slices.SortStableFunc(problems, func(a, b schema.Problem) int { return cmp.Compare(a.Offset, b.Offset) })
	at := startOf(text)
	for _, problem := range problems {
		at.moveTo(text, problem.Offset)
		d := at.place(text, problem.Length)
		d.Severity, d.Message, d.Suggestion = "error", problem.Message, problem.Suggestion
		if problem.Warning {
			d.Severity = "warning"
		}
		diagnostics = append(diagnostics, d)
	}
	if len(problems) >= schema.MaxProblems {
		diagnostics = append(diagnostics, scene.Diagnostic{Severity: "note", Message: "there may be more mistakes than are listed"})
	}
	return diagnostics
}

// Locate returns the place of the key of a dotted prop or, if that is not written, of the nearest
// thing around it that is. component and prop may be empty. An unknown id has no place.
// The first call after a change reads the whole text.
func (d *Document) Locate(id, component, prop string) scene.Diagnostic {
	s := d.byID[id]
	if s == nil {
		return scene.Diagnostic{}
	}
	m := d.parsed(s)
	nearest := m.value
	if props := m.value.Get("components").Get(component); props.Kind() != jsontree.Missing {
		nearest = props
		if kind := d.catalog.Find(component); kind != nil {
			hops, _ := resolve(kind, prop)
			for _, hop := range hops {
				inner := written(nearest, hop.name, hop.alias)
				if inner.Kind() == jsontree.Missing {
					break
				}
				nearest = inner
			}
		}
	}
	at, key := d.placeOf(s), nearest.Key()
	at.moveTo(d.Text(), at.offset+key.Start()-m.start)
	return at.place(d.Text(), len(key.Raw()))
}

// placeOf returns where a segment's member starts.
func (d *Document) placeOf(wanted *segment) cursor {
	if d.places == nil {
		text, offset := d.Text(), len(d.head)
		at := startOf(text)
		d.places = make(map[*segment]cursor, d.Len())
		for s := range d.segments() {
			at.moveTo(text, offset+len(s.lead))
			d.places[s] = at
			offset += s.size()
		}
	}
	return d.places[wanted]
}
