package model

import (
	"math"
	"slices"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/state"
)

// Limits on what a document remembers of requests.
const (
	maxReceipts     = 128
	maxReceiptBytes = 2 << 20
	maxRequestIDs   = 65_536
)

// requests remembers every id that was used, and the receipts of the latest.
type requests struct {
	used    map[string]bool
	retired []string  // ids whose receipt was dropped, oldest first
	records []*record // oldest first

	recordBytes, retiredBytes int // in a source
}

// record is a stored receipt.
type record struct {
	id                  string
	expected, committed Head
	operations          string // a fingerprint
	results             []Result
	line                string // all of that as JSON
}

func (r *record) complete(committed Head, results []Result) {
	r.committed, r.results = committed, results
	r.line = state.Row(func(w state.Writer) {
		w.Key("request_id").Text(r.id)
		w.Key("expected").Object(func() { r.expected.write(w) })
		w.Key("committed").Object(func() { r.committed.write(w) })
		w.Key("fingerprint").Text(r.operations)
		w.Key("results").Array(func() {
			for _, result := range results {
				w.Object(func() { result.write(w) })
			}
		})
	})
}

func (r Result) write(w state.Writer) {
	if r.Object == "" {
		return
	}
	w.Key("object").Text(r.Object)
	w.Key("metrics").Floats(float64(r.Metrics.Vertices), float64(r.Metrics.Faces), float64(r.Metrics.Corners))
	if r.FaceCount+r.VertexCount > 0 {
		w.Key("face_count").Int(r.FaceCount)
		w.Key("faces").IDs(r.Faces)
		w.Key("vertex_count").Int(r.VertexCount)
		w.Key("vertices").IDs(r.Vertices)
	}
}

func readHead(v args.Value) Head {
	f := v.Object()
	head := Head{f.Need("generation").ID(), f.Or("content", `""`).Text()}
	if head.Generation > math.MaxInt64 {
		f.Refuse("generation", "must be below 2^63")
	}
	return head
}

func readRecord(f *args.Fields) *record {
	r := &record{id: f.Need("request_id").Name(), expected: readHead(f.Need("expected")), operations: f.Need("fingerprint").Text()}
	r.complete(readHead(f.Need("committed")), args.List(f.Need("results"), 0, maxReceiptBytes, readResult))
	return r
}

func readResult(v args.Value) (r Result) {
	f := v.Object()
	count := func(v args.Value) int { return v.Int(0, math.MaxInt32) }
	ids := func(key string) []uint64 { return append([]uint64(nil), f.Or(key, "[]").IDs()...) }
	if object, given := f.Maybe("object"); given {
		r.Object = object.Name()
		if sizes := args.List(f.Need("metrics"), 3, 3, count); sizes != nil {
			r.Metrics = Metrics{sizes[0], sizes[1], sizes[2]}
		}
		r.FaceCount, r.Faces = count(f.Or("face_count", "0")), ids("faces")
		r.VertexCount, r.Vertices = count(f.Or("vertex_count", "0")), ids("vertices")
	}
	return r
}

// receipt returns a copy that the caller may change.
func (r *record) receipt(now Head) Receipt {
	results := slices.Clone(r.results)
	for i, result := range results {
		results[i].Faces, results[i].Vertices = slices.Clone(result.Faces), slices.Clone(result.Vertices)
	}
	return Receipt{Head: now, Committed: r.committed, Results: results}
}

func (q *requests) find(id string) *record {
	if at := slices.IndexFunc(q.records, func(r *record) bool { return r.id == id }); at >= 0 {
		return q.records[at]
	}
	return nil
}

func (q *requests) room() error {
	if len(q.used) >= maxRequestIDs {
		return refusal(args.OverBudget, "request_id", `the document has used its %d request ids; delete "retired_request_ids" from its source to go on`, maxRequestIDs)
	}
	return nil
}

func (q *requests) add(r *record) {
	q.used[r.id] = true
	q.records = append(q.records, r)
	q.recordBytes += len(r.line)
	for len(q.records) > maxReceipts || q.recordBytes > maxReceiptBytes {
		oldest := q.records[0]
		q.records[0], q.records = nil, q.records[1:]
		q.recordBytes -= len(oldest.line)
		q.retire(oldest.id)
	}
}

func (q *requests) retire(id string) {
	q.used[id] = true
	q.retired = append(q.retired, id)
	q.retiredBytes += len(jsontree.Quote(id)) + state.LineOverhead
}
