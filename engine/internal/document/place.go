package document

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/internal/stable"
	"github.com/pitlane/pitlane/engine/scene"
)

// placeAt describes the length bytes at the cursor.
func placeAt(c jsontree.Cursor, text string, length int) scene.Diagnostic {
	return scene.Diagnostic{
		Line: c.Line, Column: c.Column, Excerpt: excerptAt(c, text),
		Length: utf8.RuneCountInString(firstLine(text[c.Offset:min(c.Offset+length, len(text))])),
	}
}

func excerptAt(c jsontree.Cursor, text string) string {
	const widest, latestPlace, context = 160, 120, 40 // bytes
	start, prefix := c.LineStart, ""
	if c.Offset-start > latestPlace && len(firstLine(text[start:min(start+widest+1, len(text))])) > widest {
		start, prefix = c.Offset-context, "…"
	}
	line := firstLine(text[start:min(start+widest+1, len(text))])
	if len(line) > widest {
		line = line[:widest] + "…"
	}
	return prefix + strings.Clone(strings.ToValidUTF8(line, ""))
}

func firstLine(text string) string {
	if end := strings.IndexAny(text, "\r\n"); end >= 0 {
		return text[:end]
	}
	return text
}

// diagnose sorts problems and gives each its place in text.
func diagnose(text string, problems []schema.Problem) (diagnostics []scene.Diagnostic) {
	stable.Sort(problems, func(a, b schema.Problem) int { return cmp.Compare(a.Offset, b.Offset) })
	at := jsontree.StartOf(text)
	for _, problem := range problems {
		at.MoveTo(text, problem.Offset)
		d := placeAt(at, text, problem.Length)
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
	at, key := d.placeOf(s), nearestKey(m.value, d.catalog.Find(component), prop)
	at.MoveTo(d.Text(), at.Offset+key.Start()-m.start)
	return placeAt(at, d.Text(), len(key.Raw()))
}

// nearestKey returns the key of an entity's dotted prop, or of the nearest thing around it that is written. kind may be nil.
func nearestKey(entity jsontree.Node, kind *Kind, prop string) jsontree.Node {
	if kind == nil || entity.Get("components").Get(kind.Name).Kind() == jsontree.Missing {
		return entity.Key()
	}
	nearest := entity.Get("components").Get(kind.Name)
	hops, _ := resolve(kind, prop)
	for _, hop := range hops {
		inner := written(nearest, hop.name, hop.alias)
		if inner.Kind() == jsontree.Missing {
			break
		}
		nearest = inner
	}
	return nearest.Key()
}

// placeOf returns where a segment's member starts.
func (d *Document) placeOf(wanted *segment) jsontree.Cursor {
	if d.places == nil {
		text, offset := d.Text(), len(d.head)
		at := jsontree.StartOf(text)
		d.places = make(map[*segment]jsontree.Cursor, d.Len())
		for s := range d.segments() {
			at.MoveTo(text, offset+len(s.lead))
			d.places[s] = at
			offset += s.size()
		}
	}
	return d.places[wanted]
}
