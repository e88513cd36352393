package studio

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/pitlane/pitlane/engine/model"
	"github.com/pitlane/pitlane/engine/model/internal/state"
)

// ReportJSON is a report as the check call gives it.
func ReportJSON(report model.Report) []byte {
	return object(func(w state.Writer) { writeReport(w, report) })
}

// ErrorJSON is an error as a page sees it. A part that does not apply is null.
func ErrorJSON(err error) []byte {
	e := asRefusal(err)
	message := err.Error()
	if e.Line > 0 {
		message = fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, message)
	}
	return object(func(w state.Writer) {
		w.Key("message").Text(message)
		w.Key("class").Text(e.Class)
		w.Key("batch").Name(e.Batch)
		intFrom(w.Key("operation"), e.Operation, 0)
		w.Key("op").Name(e.Op)
		w.Key("field").Name(e.Field)
		w.Key("rule").Text(e.Rule)
		intFrom(w.Key("line"), e.Line, 1)
		intFrom(w.Key("column"), e.Column, 1)
		if e.Actual != (model.Head{}) {
			writeHead(w.Key("expected"), e.Expected)
			writeHead(w.Key("actual"), e.Actual)
		}
		if clash, ok := errors.AsType[*aliasConflict](err); ok {
			clash.actual.write(w.Key("actual_alias"))
		}
	})
}

func asRefusal(err error) *model.Error {
	if refusal, ok := errors.AsType[*model.Error](err); ok {
		return refusal
	}
	return refuse("internal", "", "%v", err)
}

func object(fill func(state.Writer)) []byte { return []byte(state.Row(fill)) }

// reply is an object that starts with the document's name.
func (d *document) reply(fill func(state.Writer)) []byte {
	return object(func(w state.Writer) {
		w.Key("document").Text(d.name)
		fill(w)
	})
}

// writeMembers adds the members of a JSON object that has some.
func writeMembers(w state.Writer, object []byte) {
	object = bytes.TrimSpace(object)
	w.Raw(string(object[1 : len(object)-1]))
}

func writeHead(w state.Writer, head model.Head) {
	if head == (model.Head{}) {
		w.Raw("null")
		return
	}
	w.Object(func() {
		w.Key("generation").ID(head.Generation)
		w.Key("content").Text(head.Content)
	})
}

func writeResults(w state.Writer, results []model.Result, total int) {
	w.Key("results").Array(func() {
		for i, result := range results {
			w.Object(func() {
				w.Key("result_index").Int(i)
				w.Key("object").Name(result.Object)
				w.Key("metrics").Object(func() {
					w.Key("vertices").Int(result.Metrics.Vertices)
					w.Key("faces").Int(result.Metrics.Faces)
					w.Key("corners").Int(result.Metrics.Corners)
				})
				w.Key("faces").IDs(result.Faces)
				w.Key("vertices").IDs(result.Vertices)
				w.Key("face_count").Int(result.FaceCount)
				w.Key("vertex_count").Int(result.VertexCount)
				w.Key("selections_truncated").Bool(len(result.Faces) < result.FaceCount || len(result.Vertices) < result.VertexCount)
			})
		}
	})
	omitted := max(total-len(results), 0)
	w.Key("results_total").Int(len(results) + omitted)
	w.Key("results_returned").Int(len(results))
	w.Key("results_omitted").Int(omitted)
	w.Key("results_truncated").Bool(omitted > 0)
}

func writeReport(w state.Writer, r model.Report) {
	writeHead(w.Key("head"), r.Head)
	w.Key("valid").Bool(len(r.Errors) == 0)
	w.Key("closed_objects").Int(r.ClosedObjects)
	w.Key("open_objects").Int(r.OpenObjects)
	writeFindings(w.Key("errors"), r.Errors)
	writeFindings(w.Key("warnings"), r.Warnings)
	w.Key("counts").Object(func() {
		w.Key("objects").Int(r.Objects)
		w.Key("triangles").Int(r.Triangles)
		w.Key("materials").Int(r.Materials)
		w.Key("wheels").Int(r.Wheels)
		w.Key("lights").Int(r.Lights)
		w.Key("spot_lights").Int(r.Spots)
		w.Key("sockets").Int(r.Sockets)
	})
	w.Key("clearance").Array(func() {
		for _, c := range r.Clearance {
			w.Object(func() {
				w.Key("connection").Text(c.Connection)
				w.Key("wheel").Text(c.Wheel)
				w.Key("against").Name(c.Against)
				w.Key("gap").Float(c.Gap)
				w.Key("steer").Float(c.Steer)
				w.Key("travel").Float(c.Travel)
				w.Key("legacy").Bool(c.Legacy)
			})
		}
	})
}

func writeFindings(w state.Writer, findings []model.Finding) {
	w.Array(func() {
		for _, f := range findings {
			w.Object(func() {
				w.Key("code").Text(f.Code)
				w.Key("object").Name(f.Object)
				w.Key("message").Text(f.Message)
				intFrom(w.Key("line"), f.Line, 1)
				intFrom(w.Key("column"), f.Column, 1)
			})
		}
	})
}

// intFrom writes null for a number below least.
func intFrom(w state.Writer, number, least int) {
	if number < least {
		w.Raw("null")
	} else {
		w.Int(number)
	}
}
