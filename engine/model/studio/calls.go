package studio

import (
	"math"

	"github.com/pitlane/pitlane/engine/model"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/state"
	"github.com/pitlane/pitlane/engine/model/internal/survey"
)

func (*Studio) apply(f *args.Fields) action {
	batch := model.Batch{RequestID: f.Need("request_id").Name(), Expected: readHead(f.Need("expected"))}
	operations := f.Need("operations").Node()
	mode := f.Or("result_mode", `"selections"`).OneOf("selections", "summary")
	return func(d *document) ([]byte, error) {
		batch.Operations = []byte(operations.Raw())
		receipt, err := d.Apply(batch)
		if err != nil {
			return nil, err
		}
		return d.reply(func(w state.Writer) {
			writeHead(w.Key("head"), receipt.Head)
			writeHead(w.Key("committed"), receipt.Committed)
			w.Key("replayed").Bool(receipt.Replayed)
			if mode == "summary" {
				w.Key("operations").Int(operations.Len())
			} else {
				writeResults(w, receipt.Results, operations.Len())
			}
		}), nil
	}
}

func (*Studio) inspect(f *args.Fields) action {
	query := model.Query{
		Domain: f.Or("domain", `"overview"`).Name(),
		Offset: f.Or("offset", "0").Int(0, math.MaxInt32),
		Limit:  f.Or("limit", "32").Int(1, survey.MaxRows),
	}
	if object, ok := f.Maybe("object"); ok {
		query.Object = object.Name()
	}
	return func(d *document) ([]byte, error) {
		page, err := d.Inspect(query)
		if err != nil {
			return nil, err
		}
		return d.reply(func(w state.Writer) { writeMembers(w, page) }), nil
	}
}

func (*Studio) history(f *args.Fields) action {
	expected := readHead(f.Need("expected"))
	step := f.Need("action").OneOf("undo", "redo", "checkpoint")
	return func(d *document) ([]byte, error) {
		position, err := d.History(expected, step)
		if err != nil {
			return nil, err
		}
		return object(func(w state.Writer) {
			writeHead(w.Key("head"), position.Head)
			w.Key("cursor").Int(position.Cursor)
			w.Key("total").Int(position.Total)
		}), nil
	}
}

func (*Studio) check(f *args.Fields) action {
	return atHead(f, func(d *document) ([]byte, error) {
		report := d.Check()
		return d.reply(func(w state.Writer) {
			writeReport(w, report)
			writeSamples(w.Key("motion"), d.diagnosticPoses(report))
		}), nil
	})
}

func (*Studio) source(f *args.Fields) action {
	withHistory := f.Or("history", "true").Bool()
	return atHead(f, func(d *document) ([]byte, error) {
		if withHistory {
			return d.Source(), nil
		}
		return d.PublishedSource(), nil
	})
}

func (*Studio) glb(f *args.Fields) action {
	if f.Or("draft", "false").Bool() {
		return atHead(f, (*document).DraftGLB)
	}
	return atHead(f, (*document).GLB)
}

// atHead gives a call that changes nothing an optional "expected".
func atHead(f *args.Fields, run action) action {
	field, ok := f.Maybe("expected")
	if !ok {
		return run
	}
	expected := readHead(field)
	return func(d *document) ([]byte, error) {
		if err := d.Expect(expected); err != nil {
			return nil, err
		}
		return run(d)
	}
}
