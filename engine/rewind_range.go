package engine

import (
	"slices"

	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/journal"
)

// source is the document at the start of a history: a text, and edits that have yet to be applied to it.
type source struct {
	text  string
	edits []journal.Entry
}

func (s *source) size() int { return len(s.text) + sizeOf(s.edits...) }

func (s *source) add(entries []journal.Entry) {
	for _, entry := range entries {
		switch entry.Kind {
		case journal.Text:
			*s = source{text: string(entry.Data)}
		case journal.Edit:
			s.edits = append(s.edits, journal.Entry{Data: entry.Data})
		default:
		}
	}
}

// apply leaves only the text, which takes reading all of it.
func (s *source) apply(c *document.Catalog) error {
	if len(s.edits) == 0 {
		return nil
	}
	d, _, err := document.Open(c, s.text)
	for i := 0; err == nil && i < len(s.edits); i++ {
		ops, _ := parse("", s.edits[i].Data)
		_, err = d.Edit(ops, "")
	}
	if err == nil {
		*s = source{text: d.Text()}
	}
	return err
}

// passSource moves the start of the history past some entries.
func (g *Game) passSource(passed, rest []journal.Entry) {
	const mostWaiting = 512
	isEdit := func(entry journal.Entry) bool { return entry.Revision != nil }
	switch s := &g.history.source; {
	case !slices.ContainsFunc(passed, isEdit):
	case !slices.ContainsFunc(rest, isEdit):
		*s = source{text: g.Source()}
	default:
		if s.add(passed); len(s.edits) > mostWaiting {
			_ = s.apply(&g.registry.scene) // whoever asks for the text will hear of it
		}
	}
}

// kept returns a range of the history as it now is, what-ifs included.
func (g *Game) kept(from, to int) (journal.Range, error) {
	span, err := g.keptSpan(from, to)
	if err != nil {
		return journal.Range{}, err
	}
	h := g.history
	_, last, _ := g.keptRange()
	start, end := placeOf(h.entries, span.From, last), placeOf(h.entries, span.To, last)
	s := source{h.source.text, slices.Clone(h.source.edits)}
	s.add(h.entries[:start.next])
	if err := s.apply(&g.registry.scene); err != nil {
		return journal.Range{}, err
	}
	kept := journal.Range{Tick: span.From, To: span.To, Text: s.text, Entries: slices.Clone(h.entries[start.next:end.next])}
	var r replayer
	g.pursue(&r, course{entries: h.entries, start: &h.checkpoints[h.latest(start)], from: start, to: start}, never)
	if !r.pristine {
		g.backstage(&r, func() { kept.Snapshot = g.Snapshot() })
	}
	return kept, nil
}
