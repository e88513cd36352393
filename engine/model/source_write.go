package model

import (
	"fmt"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/state"
)

const (
	formatName     = "pitlane-model"
	formatVersion  = 1
	maxSourceBytes = 64 << 20
)

// Source returns the working source: the model, its head, the history and the receipts.
func (d *Document) Source() []byte { return d.source(d.history.steps() > 0) }

// PublishedSource returns the source without the history.
func (d *Document) PublishedSource() []byte { return d.source(false) }

func (d *Document) source(withHistory bool) []byte {
	p := &state.Page{}
	p.Block("{", "}", func() {
		p.Line(fmt.Sprintf(`"format": %q`, formatName))
		p.Line(fmt.Sprintf(`"version": %d`, formatVersion))
		p.Line(`"head": ` + state.Row(d.head.write))
		d.state().Write(p, "model", nil)
		if withHistory {
			d.history.write(p)
			written, _ := jsontree.Parse(string(p.Bytes) + "}")
			p.Line(`"seals": ` + state.Row(sealsOf(written).write))
		}
		d.requests.write(p)
	})
	return append(p.Bytes, '\n')
}

// seals are fingerprints of the two texts that each describe the model. They show which one a person has edited.
// They are of the text and not of what it computes to, so a new release does not break them.
type seals struct{ model, history string }

func sealsOf(source jsontree.Node) seals {
	history := source.Get("history")
	return seals{fingerprint(nil, source.Get("model")), fingerprint(nil, history.Get("start"), history.Get("done"))}
}

func (s seals) write(w state.Writer) {
	w.Key("model").Text(s.model)
	w.Key("history").Text(s.history)
}

func (h *history) write(p *state.Page) {
	batches := func(key string, moments []*moment) {
		p.Block(jsontree.Quote(key)+": [", "]", func() {
			for _, m := range moments {
				p.Block(`{"request_id": `+jsontree.Quote(m.requestID)+`, "operations": [`, "]}", func() {
					for _, line := range m.operations {
						p.Line(line)
					}
				})
			}
		})
	}
	p.Block(`"history": {`, "}", func() {
		if start := h.moments[0].state; start.Content() != state.Empty().Content() {
			start.Write(p, "start", h.moments[h.cursor].state)
		}
		batches("done", h.moments[1:h.cursor+1])
		batches("undone", h.moments[h.cursor+1:])
	})
}

func (q *requests) write(p *state.Page) {
	p.Block(`"receipts": [`, "]", func() {
		for _, r := range q.records {
			p.Line(r.line)
		}
	})
	p.Block(`"retired_request_ids": [`, "]", func() {
		for _, id := range q.retired {
			p.Line(jsontree.Quote(id))
		}
	})
}

// checkSourceSize refuses a state whose source would be too large to open again, with so many bytes of batches and
// of a new receipt.
func (d *Document) checkSourceSize(current *state.State, batches, receipt int) error {
	const frame = 16 << 10 // the head, the seals, and the lines around batches and receipts
	room := maxSourceBytes - frame - d.requests.recordBytes - receipt - d.requests.retiredBytes
	start := d.history.moments[0].state
	if current.TextBound()+start.TextBound()+batches <= room {
		return nil
	}
	model := current.TextSize()
	if size := model + start.TextSize() + batches; size <= room || size-start.TextSaved(current) <= room {
		return nil
	}
	remedy := ""
	if d.history.cursor > 0 && receipt > 0 && model < room {
		remedy = "; make a checkpoint to drop its history"
	}
	return refusal(args.OverBudget, "", "the source would be over its limit of %d MiB%s", maxSourceBytes>>20, remedy)
}
