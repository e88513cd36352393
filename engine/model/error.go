package model

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/state"
)

// Error is a refusal.
type Error struct {
	// Class is stale_head, request_id_reused, invalid, unsupported, over_budget, missing_object, duplicate_object,
	// unknown_element, invalid_face or corrupt_source.
	Class            string
	Batch            string // the request id, if a batch is at fault
	Operation        int    // the index in the batch, from 0, or -1
	Op               string // that operation's name
	Field            string // a path within the operation, such as "polygons[2].uvs"
	Rule             string
	Line, Column     int  // in the text given, from 1, or 0
	Expected, Actual Head // for stale_head
}

// Error names the batch, operation, field and rule, but not the line and column.
func (e *Error) Error() string {
	var parts []string
	if e.Batch != "" {
		parts = append(parts, fmt.Sprintf("batch %q", e.Batch))
	}
	if e.Operation >= 0 {
		parts = append(parts, args.Index("operations", e.Operation))
		if e.Op != "" && args.NameRule(e.Op) == "" {
			parts[len(parts)-1] += " (" + e.Op + ")"
		}
	}
	if e.Field != "" {
		parts = append(parts, e.Field)
	}
	return strings.Join(append(parts, e.Rule), ": ")
}

func refusal(class args.Class, field, format string, values ...any) *Error {
	return &Error{Class: string(class), Operation: -1, Field: field, Rule: fmt.Sprintf(format, values...)}
}

// public turns an error of the inner packages into an [*Error], placed in text unless that is empty.
func public(err error, batch, text string) error {
	if err == nil {
		return nil
	}
	e, isPublic := errors.AsType[*Error](err)
	if !isPublic {
		fault, placed := errors.AsType[*state.Fault](err)
		if !placed {
			fault = state.FaultIn(jsontree.Node{}, err)
		}
		e = &Error{Class: string(fault.Class), Operation: fault.Index, Op: fault.Op, Field: fault.Field, Rule: fault.Rule}
		if text != "" && fault.At.Kind() != jsontree.Missing {
			at := placeOf(text, fault.At.Start())
			e.Line, e.Column = at.line, at.column
		}
	}
	e.Batch = cmp.Or(e.Batch, batch)
	return e
}

// faultAt refuses a value of a text.
func faultAt(at jsontree.Node, class args.Class, field, format string, values ...any) error {
	return &state.Fault{Class: class, Index: -1, Field: field, Rule: fmt.Sprintf(format, values...), At: at}
}
