package model

import (
	"maps"
	"slices"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/state"
)

// sourceReader opens a source. The stored model is taken as it is and the history is not run until undo needs it, so
// what the operations compute in this release cannot keep a source from opening.
type sourceReader struct {
	*Document
	root, model, log jsontree.Node // the last two may be missing
	text             string
	made             map[string]int
}

func (d *Document) readSource(root jsontree.Node, text string, made map[string]int) error {
	if err := checkFormat(root); err != nil {
		return err
	}
	f, r := args.Read(root), sourceReader{d, root, root.Get("model"), root.Get("history"), text, made}
	// A host may keep notes on a published source under "publication".
	for _, key := range []string{"$schema", "format", "version", "publication", "model", "history"} {
		f.Maybe(key)
	}
	d.head = readHead(f.Or("head", `{"generation":"0"}`))
	sealed := f.Or("seals", "{}").Object()
	stored := seals{sealed.Or("model", `""`).Text(), sealed.Or("history", `""`).Text()}
	receipts := state.ListOf(f.Or("receipts", "[]"))
	for _, id := range args.List(f.Or("retired_request_ids", "[]"), 0, maxRequestIDs, args.Value.Name) {
		d.requests.retire(id)
	}
	if err := f.Done(); err != nil {
		return state.FaultIn(root, err)
	}
	if err := state.Each(receipts, func(f *args.Fields) { d.requests.add(readRecord(f)) }); err != nil {
		return err
	}
	if err := r.readContent(stored); err != nil {
		return err
	}
	d.head.Content = d.state().Content()
	return nil
}

func checkFormat(root jsontree.Node) error {
	if root.Get("format").Text() != formatName {
		return faultAt(root, args.Invalid, "", `this is not a model: that is a list of operations, a list of batches, or a source with "format": %q`, formatName)
	}
	switch version, _ := root.Get("version").Float(); {
	case version > formatVersion:
		return faultAt(root.Get("version"), args.Unsupported, "version", "is %g, and this release reads up to %d; update Pitlane", version, formatVersion)
	case version != formatVersion:
		return state.FaultIn(root, args.Errorf(args.Invalid, "version", "must be %d, not %s", formatVersion, root.Get("version").Describe()))
	}
	return nil
}

// readContent takes the model from whichever of its two descriptions a person has edited, or else from "model".
func (r sourceReader) readContent(stored seals) error {
	hasModel, hasLog := r.model.Given(), r.log.Given()
	if !hasModel && !hasLog {
		return faultAt(r.root, args.Invalid, "model", `is required when there is no "history"`)
	}
	var modelEdited, logEdited bool
	if hasModel && hasLog {
		now := sealsOf(r.root)
		modelEdited, logEdited = now.model != stored.model, now.history != stored.history
	}
	if modelEdited && logEdited {
		return faultAt(r.log.Key(), args.Invalid, "", `both "model" and "history" differ from their seals, so it is not clear which is meant; `+
			`delete "model" to build it from the history, or delete "history" to keep the model`)
	}
	var current *state.State
	if hasModel {
		snapshot, made, err := state.ReadSnapshot(r.model, nil)
		if err != nil {
			return err
		}
		current, r.history = snapshot, historyFrom(snapshot)
		maps.Copy(r.made, made)
	}
	if modelEdited {
		at := placeOf(r.text, r.log.Key().Start())
		r.notices = append(r.notices, Finding{Code: "history_dropped", Line: at.line, Column: at.column,
			Message: `"model" was edited by hand, so "history" no longer leads to it and is ignored; save the document or delete "history"`})
	}
	if !hasLog || modelEdited {
		return nil
	}
	return r.readHistory(current, logEdited || !hasModel)
}

func (r sourceReader) readHistory(current *state.State, rebuild bool) error {
	f := args.Read(r.log)
	written, hasStart := f.Maybe("start")
	done := args.List(f.Or("done", "[]"), 0, maxSteps, readStoredBatch)
	undone := args.List(f.Or("undone", "[]"), 0, maxSteps-len(done), readStoredBatch)
	if err := f.Done(); err != nil {
		return state.FaultIn(r.log, err)
	}
	start := state.Empty()
	if hasStart {
		var err error
		if start, _, err = state.ReadSnapshot(written.Node(), current); err != nil {
			return err
		}
	}
	h := &r.history
	*h = historyFrom(start)
	for _, batch := range slices.Concat(done, undone) {
		m := &moment{}
		m.record(batch.id, batch.list)
		h.append(m)
		if !r.requests.used[batch.id] {
			r.requests.retire(batch.id)
		}
	}
	if !rebuild {
		h.cursor, h.moments[len(done)].state = len(done), current
		return nil
	}
	for i, batch := range done {
		if err := h.replay(i+1, batch.list, r.made); err != nil {
			return public(err, batch.id, r.text)
		}
		h.cursor++
	}
	return nil
}

// storedBatch is a batch in a file.
type storedBatch struct {
	id   string
	list jsontree.Node
}

func readStoredBatch(v args.Value) storedBatch { return readBatchFields(v.Object()) }

func readBatchFields(f *args.Fields) storedBatch {
	return storedBatch{f.Need("request_id").Name(), state.ListOf(f.Need("operations"))}
}
