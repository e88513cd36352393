package command

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/pitlane/pitlane/engine/model"
	"github.com/pitlane/pitlane/engine/scene"
)

func reportFindings(file string, report model.Report) (findings []finding) {
	add := func(severity string, list []model.Finding) {
		for _, f := range list {
			findings = append(findings, finding{file, scene.Diagnostic{Severity: severity, Line: f.Line, Column: f.Column, Message: f.Message}})
		}
	}
	add("error", report.Errors)
	add("warning", report.Warnings)
	return findings
}

func counts(r model.Report) string {
	text := fmt.Sprintf("%s, %s, %s", count(r.Triangles, "triangle"), count(r.Objects, "object"), count(r.Materials, "material"))
	for _, part := range []struct {
		number int
		noun   string
	}{{r.Wheels, "wheel"}, {r.Spots, "spot light"}, {r.Lights - r.Spots, "point light"}, {r.Sockets, "socket"}} {
		if part.number > 0 {
			text += ", " + count(part.number, part.noun)
		}
	}
	return text
}

func count(number int, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return fmt.Sprint(number, " ", noun)
}

func printClearance(w io.Writer, gaps []model.Clearance) {
	if len(gaps) == 0 {
		return
	}
	fmt.Fprint(w, "\nClearance, the tightest first. A negative gap is an overlap.\n")
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "  Wheel\tObject\tGap\tTo\tSteer\tTravel\tRange")
	for _, c := range gaps {
		swept := "visual"
		if c.Legacy {
			swept = "legacy pose"
		}
		fmt.Fprintf(table, "  %s\t%s\t%+.3f m\t%s\t%+.2f rad\t%+.3f m\t%s\n", c.Connection, c.Wheel, c.Gap, c.Against, c.Steer, c.Travel, swept)
	}
	_ = table.Flush()
}
