package model

import (
	"cmp"
	"fmt"
	"maps"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/state"
)

// Limits on a batch and its answer.
const (
	maxOperations = 256
	maxBatchBytes = 16 << 20
	maxResultIDs  = 256
)

// Batch is one transaction, and one undo step.
type Batch struct {
	RequestID  string
	Expected   Head
	Operations []byte // a JSON list; an error's Line and Column count in this text
}

// Receipt is the answer to a batch.
type Receipt struct {
	Head, Committed Head // now, and just after the batch first ran
	Replayed        bool // it had run before, so nothing ran now
	Results         []Result
}

// Result is what one operation made or touched. The results of a batch list 256 IDs in all.
type Result struct {
	Object                 string // empty for an operation on no object
	Faces, Vertices        []uint64
	FaceCount, VertexCount int // before the lists were cut
	Metrics                Metrics
}

// Metrics is the size of an object's mesh after an operation.
type Metrics struct{ Vertices, Faces, Corners int }

// Apply runs all of a batch or none of it. Sending a batch again is safe: it returns the first receipt.
func (d *Document) Apply(batch Batch) (Receipt, error) {
	if rule := args.NameRule(batch.RequestID); rule != "" {
		return Receipt{}, refusal(args.Invalid, "request_id", "%s", rule)
	}
	if err := checkBatchBytes(len(batch.Operations)); err != nil {
		return Receipt{}, public(err, batch.RequestID, "")
	}
	text := string(batch.Operations)
	list, err := parse(text)
	if err == nil {
		err = checkBatch(list)
	}
	var receipt Receipt
	if err == nil {
		receipt, err = d.transact(batch.RequestID, batch.Expected, list, nil)
	}
	return receipt, public(err, batch.RequestID, text)
}

func checkBatchBytes(size int) error {
	if size > maxBatchBytes {
		return args.Errorf(args.OverBudget, "operations", "take %d bytes, and the limit on a batch is %d MiB", size, maxBatchBytes>>20)
	}
	return nil
}

func checkBatch(list jsontree.Node) error {
	switch count := list.Len(); {
	case list.Kind() != jsontree.Array || count == 0:
		return faultAt(list, args.Invalid, "operations", "must be a list of 1 to %d operations, not %s", maxOperations, list.Describe())
	case count > maxOperations:
		return faultAt(list, args.OverBudget, "operations", "are %d, and the limit on a batch is %d", count, maxOperations)
	}
	return checkBatchBytes(len(list.Raw()))
}

// transact applies a list of operations. If made is not nil, it gains the offset where each new object was made.
func (d *Document) transact(id string, expected Head, list jsontree.Node, made map[string]int) (Receipt, error) {
	operations, err := state.Parse(list)
	if err != nil {
		return Receipt{}, err
	}
	entry := &record{id: id, expected: expected, operations: fingerprint(state.Defaults(operations), list)}
	if d.requests.used[id] {
		return d.repeat(entry)
	}
	if err := cmp.Or(d.Expect(expected), d.requests.room(), d.history.room()); err != nil {
		return Receipt{}, err
	}
	step, results, err := run(d.state(), operations, d.maxJoints, made)
	if err != nil {
		return Receipt{}, err
	}
	step.record(id, list)
	entry.complete(Head{d.head.Generation + 1, step.state.Content()}, results)
	batches := d.history.moments[d.history.cursor].textBytes + step.textBytes
	if err := d.checkSourceSize(step.state, batches, len(entry.line)); err != nil {
		return Receipt{}, err
	}
	d.history.push(step)
	d.requests.add(entry)
	d.head = entry.committed
	return entry.receipt(d.head), nil
}

// repeat answers a request whose id has been used.
func (d *Document) repeat(again *record) (Receipt, error) {
	first, rule := d.requests.find(again.id), ""
	switch {
	case first == nil:
		rule = "was used by a batch whose receipt is no longer kept"
	case first.operations != again.operations:
		rule = "was used for other operations"
	case first.expected != again.expected:
		rule = fmt.Sprintf("was used with another expected head, at generation %d", first.expected.Generation)
	default:
		receipt := first.receipt(d.head)
		receipt.Replayed = true
		return receipt, nil
	}
	return Receipt{}, refusal(args.RequestIDReused, "request_id", "%s; give this batch a new id", rule)
}

// run returns the moment that operations lead to from a state.
func run(from *state.State, operations []*state.Operation, maxJoints int, made map[string]int) (*moment, []Result, error) {
	draft, results, room := state.NewDraft(from, maxJoints), make([]Result, len(operations)), maxResultIDs
	for i, op := range operations {
		outcome, err := draft.Run(op)
		if err != nil {
			return nil, nil, err
		}
		results[i] = resultOf(outcome, room)
		room -= len(results[i].Faces) + len(results[i].Vertices)
	}
	next, added, err := draft.Finish()
	if made != nil {
		maps.Copy(made, draft.Made)
	}
	// A batch that only deletes adds nothing, and a weight of 0 would keep its state for good.
	return &moment{state: next, weight: max(added, 1)}, results, err
}

// resultOf lists no more IDs than there is room for, faces first.
func resultOf(outcome state.Outcome, room int) (r Result) {
	o := outcome.Object
	if o == nil {
		return r
	}
	r.Object, r.Metrics = o.Name, Metrics{len(o.Mesh.Vertices), len(o.Mesh.Faces), o.Corners}
	r.FaceCount, r.VertexCount = len(outcome.Faces), len(outcome.Vertices)
	face, vertex := func(i int) uint64 { return outcome.Faces[i] }, func(i int) uint64 { return outcome.Vertices[i] }
	if outcome.Whole {
		r.FaceCount, r.VertexCount = r.Metrics.Faces, r.Metrics.Vertices
		face, vertex = func(i int) uint64 { return o.Mesh.Faces[i].ID }, func(i int) uint64 { return o.Mesh.Vertices[i].ID }
	}
	for i := range min(r.FaceCount, room) {
		r.Faces = append(r.Faces, face(i))
	}
	for i := range min(r.VertexCount, room-len(r.Faces)) {
		r.Vertices = append(r.Vertices, vertex(i))
	}
	return r
}
