package model

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/state"
)

const (
	maxSteps = 4096
	// maxKeptBytes bounds the states that are kept for undo. Older ones are worked out again from their operations.
	maxKeptBytes = state.MaxBytes
)

// moment is a state in the history, and the batch that led to it.
type moment struct {
	requestID  string
	operations []string // compact JSON
	textBytes  int      // in a source, of this batch and all before it

	state  *state.State // nil until it is worked out from the operations
	weight int          // the bytes that it adds to the state before; 0 if it must never be dropped
}

// record keeps the text of the batch.
func (m *moment) record(requestID string, list jsontree.Node) {
	m.requestID = requestID
	m.textBytes = len(jsontree.Quote(requestID)) + 4*state.LineOverhead
	for _, op := range list.Items() {
		line := op.Compact()
		m.operations = append(m.operations, line)
		m.textBytes += len(line) + state.LineOverhead
	}
}

// history is the undo log. The moment at the cursor always has its state, and so has the first, which no batch led to.
type history struct {
	moments []*moment
	cursor  int
	kept    int // the weight of the states that are held
}

func historyFrom(start *state.State) history { return history{moments: []*moment{{state: start}}} }

func (h *history) steps() int { return len(h.moments) - 1 }

func (h *history) room() error {
	if h.cursor >= maxSteps {
		return refusal(args.OverBudget, "", "the history is full at %d undo steps; make a checkpoint", maxSteps)
	}
	return nil
}

// push adds a moment after the cursor, in place of those that could be redone, and moves to it.
func (h *history) push(m *moment) {
	for _, undone := range h.moments[h.cursor+1:] {
		h.forget(undone)
	}
	h.moments = slices.Delete(h.moments, h.cursor+1, len(h.moments))
	h.append(m)
	h.cursor++
	h.trim(h.cursor)
}

func (h *history) append(m *moment) {
	m.textBytes += h.moments[h.steps()].textBytes
	h.moments = append(h.moments, m)
	h.kept += m.weight
}

func (h *history) forget(m *moment) {
	if m.weight > 0 {
		h.kept -= m.weight
		m.state, m.weight = nil, 0
	}
}

// trim forgets the states furthest from a moment until the rest fit well, so that it is seldom needed.
func (h *history) trim(near int) {
	if h.kept <= maxKeptBytes {
		return
	}
	for first, last := 0, h.steps(); first < last && h.kept > maxKeptBytes*3/4; {
		far := first
		if last-near > near-first {
			far, last = last, last-1
		} else {
			first++
		}
		if far != h.cursor {
			h.forget(h.moments[far])
		}
	}
}

// recall gives a moment its state, replaying batches from the nearest earlier state if need be.
func (h *history) recall(target int) error {
	known := target
	for h.moments[known].state == nil {
		known--
	}
	for ; known < target; known++ {
		m := h.moments[known+1]
		list, err := parse("[" + strings.Join(m.operations, ",") + "]")
		if err == nil {
			err = h.replay(known+1, list, nil)
		}
		if err != nil {
			return public(err, m.requestID, "")
		}
	}
	return nil
}

// replay works out the state of a moment from that of the one before.
func (h *history) replay(at int, list jsontree.Node, made map[string]int) error {
	operations, err := state.Parse(list)
	if err != nil {
		return err
	}
	next, _, err := run(h.moments[at-1].state, operations, state.MaxJoints, made)
	if err != nil {
		return err
	}
	h.moments[at].state, h.moments[at].weight = next.state, next.weight
	h.kept += next.weight
	h.trim(at)
	return nil
}

// Position is a place in the history: Cursor of the Total steps are done.
type Position struct {
	Head          Head
	Cursor, Total int
}

// History does "undo", "redo" or "checkpoint". A checkpoint keeps the model and the receipts, and empties the history.
func (d *Document) History(expected Head, action string) (Position, error) {
	if action != "undo" && action != "redo" && action != "checkpoint" {
		return Position{}, refusal(args.Invalid, "action", `must be "undo", "redo" or "checkpoint", not %q`, jsontree.Shorten(action))
	}
	if err := d.Expect(expected); err != nil {
		return Position{}, err
	}
	h := &d.history
	if action == "checkpoint" {
		*h = historyFrom(d.state())
	} else if err := d.step(action); err != nil {
		return Position{}, err
	}
	d.advance()
	return Position{d.head, h.cursor, h.steps()}, nil
}

// step moves the cursor for "undo" or "redo".
func (d *Document) step(action string) error {
	h, target := &d.history, d.history.cursor+1
	if action == "undo" {
		target = h.cursor - 1
	}
	if target < 0 || target > h.steps() {
		return refusal(args.Invalid, "action", "there is nothing to %s", action)
	}
	if e, failed := errors.AsType[*Error](h.recall(target)); failed {
		e.Rule += fmt.Sprintf(" (%s has to run this stored batch again; the model itself is unharmed)", action)
		return e
	}
	// An earlier, larger model would be saved along with all the batches that came after it.
	if err := d.checkSourceSize(h.moments[target].state, h.moments[h.steps()].textBytes, 0); err != nil {
		return err
	}
	h.cursor = target
	return nil
}
