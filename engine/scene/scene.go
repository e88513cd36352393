// Package scene holds what loading a scene reports: diagnostics, and the error that carries them.
// The format itself is described in docs/scenes.md.
package scene

import (
	"strconv"
	"strings"
)

// MaxBytes is the size of the largest scene text.
const MaxBytes = 64 << 20

// Diagnostic is one remark about a scene's text.
type Diagnostic struct {
	// Severity is "error", which stops the load, "warning" or "note".
	Severity string `json:"severity"`
	// Line counts from 1. It is 0 for a remark that has no place.
	Line int `json:"line"`
	// Column counts characters (code points) from 1.
	Column int `json:"column"`
	// Length is how many characters of the line the remark is about.
	Length     int    `json:"length"`
	Message    string `json:"message"`
	Suggestion string `json:"suggestion"`
	// Excerpt is the line. A long one is cut down to the place, with "…" at each cut.
	Excerpt string `json:"excerpt"`
}

// Format returns "file:line:col: error: message; suggestion", without the parts that are absent.
func (d Diagnostic) Format(file string) string {
	place := file
	if d.Line > 0 {
		if place != "" {
			place += ":"
		}
		place += strconv.Itoa(d.Line) + ":" + strconv.Itoa(d.Column)
	}
	text := d.Severity + ": " + d.Message
	if d.Suggestion != "" {
		text += "; " + d.Suggestion
	}
	if place == "" {
		return text
	}
	return place + ": " + text
}

// Error is a scene that cannot be loaded. It holds the warnings too, all in the order of the text.
type Error struct {
	Diagnostics []Diagnostic
}

// Error lists the first few errors, one a line.
func (e *Error) Error() string {
	const most = 10
	var lines []string
	for _, d := range e.Diagnostics {
		if d.Severity == "error" {
			lines = append(lines, d.Format(""))
		}
	}
	if lines == nil {
		return "the scene cannot be loaded"
	}
	if len(lines) > most {
		lines = append(lines[:most], "and "+strconv.Itoa(len(lines)-most)+" more")
	}
	return strings.Join(lines, "\n")
}
