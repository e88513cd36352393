package schema

import (
	"errors"
	"strconv"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

// Problem is one mistake in decoded text.
type Problem struct {
	Warning             bool
	Offset, Length      int // in bytes
	Message, Suggestion string
}

// MaxProblems bounds the warnings, and apart from them the errors, that one text collects.
const MaxProblems = 200

// Full reports whether further warnings would be dropped.
func (d *Decoder) Full() bool { return len(d.Problems) >= MaxProblems }

// Fail records an error at node.
func (d *Decoder) Fail(node jsontree.Node, message, suggestion string) {
	if d.Failed = true; len(d.Problems) < 2*MaxProblems {
		d.record(false, node, message, suggestion)
	}
}

// Warn records a warning at node.
func (d *Decoder) Warn(node jsontree.Node, message, suggestion string) {
	if !d.Full() {
		d.record(true, node, message, suggestion)
	}
}

func (d *Decoder) record(warning bool, node jsontree.Node, message, suggestion string) {
	problem := Problem{Warning: warning, Message: message, Suggestion: suggestion}
	if node.Kind() != jsontree.Missing {
		problem.Offset, problem.Length = node.Start(), node.End()-node.Start()
	}
	d.Problems = append(d.Problems, problem)
}

// Err returns the problems as one error, warnings included, or nil if there are none.
func (d *Decoder) Err() error {
	const most = 10
	var lines []string
	for _, p := range d.Problems[:min(len(d.Problems), most)] {
		lines = append(lines, strings.TrimSuffix(p.Message+"; "+p.Suggestion, "; "))
	}
	if lines == nil {
		return nil
	}
	return errors.New(strings.Join(lines, "\n"))
}

func (d *Decoder) place() string { return strings.Join(d.path, ".") }

func (d *Decoder) refuse(node jsontree.Node, want, suggestion string) {
	d.Fail(node, d.place()+" must be "+want+", not "+node.Describe(), suggestion)
}

// expect reports whether node is of a kind, and records an error if not.
func (d *Decoder) expect(node jsontree.Node, kind jsontree.Kind, want string) bool {
	if node.Kind() != kind {
		d.refuse(node, want, conversionHint(node, kind))
	}
	return node.Kind() == kind
}

func conversionHint(node jsontree.Node, want jsontree.Kind) string {
	text := node.Text()
	_, notNumber := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	switch {
	case want == jsontree.Number && notNumber == nil && strings.Contains(text, ","):
		return "remove the quotes, and write decimals with a point"
	case want == jsontree.Number && notNumber == nil, want == jsontree.Bool && (text == "true" || text == "false"):
		return "remove the quotes"
	case want == jsontree.Number:
		return "write a plain number, such as 2.5"
	case want == jsontree.Bool:
		return "write true or false, without quotes"
	case want == jsontree.String:
		return "write it in double quotes"
	case want == jsontree.Array:
		return "put it in [ ]"
	}
	return "write it as { }, with named values inside"
}
