package model

import (
	"slices"

	"github.com/pitlane/pitlane/engine/model/internal/state"
	"github.com/pitlane/pitlane/engine/model/internal/survey"
)

// Report is the outcome of [Document.Check].
type Report struct {
	Head             Head
	Errors, Warnings []Finding // the errors are what [Document.GLB] refuses

	Objects, ClosedObjects, OpenObjects                  int
	Triangles, Materials, Wheels, Lights, Spots, Sockets int // Spots are among the Lights

	Clearance []Clearance // for each wheel, the tightest first
}

// Finding is an error or a warning. Line and Column are where its object was made in the text that [Read] took, or 0.
type Finding struct {
	Code, Object, Message string
	Line, Column          int
}

// Clearance is the smallest gap between a wheel and the body, over the range in which the wheel is displayed.
type Clearance struct {
	Wheel, Connection string
	Against           string  // the nearest object
	Gap               float64 // metres; negative for the depth of an overlap
	Steer, Travel     float64 // the pose: radians to the driver's right, and metres of compression
	Legacy            bool    // the wheel has no visual limits
}

// Check finds what keeps the model from compiling, checks each mesh, and measures the clearance of the wheels.
func (d *Document) Check() Report {
	s := d.state()
	r := Report{
		Head: d.head, Objects: s.Objects.Len(), Triangles: survey.Triangles(s), Materials: s.Materials.Len(),
		Wheels: s.Wheels.Len(), Lights: s.Lights.Len(), Sockets: s.Sockets.Len(),
	}
	for _, light := range s.Lights.Sorted() {
		if light.Spot {
			r.Spots++
		}
	}
	r.Errors = d.findings(s.VehicleProblems())
	_, unexportable := s.Export(false)
	if unexportable != nil {
		r.Errors = append(r.Errors, Finding{Code: "export", Message: unexportable.Error()})
	}
	var warnings []state.Problem
	r.ClosedObjects, r.OpenObjects, warnings = survey.Meshes(s)
	r.Warnings = slices.Concat(d.notices, d.findings(warnings))
	if unexportable == nil {
		gaps, warnings := survey.Clearance(s)
		r.Warnings = append(r.Warnings, d.findings(warnings)...)
		for _, gap := range gaps {
			r.Clearance = append(r.Clearance, Clearance{
				Wheel: gap.Wheel.Object, Connection: gap.Wheel.Connection, Against: gap.Part,
				Gap: gap.Distance, Steer: gap.Steer, Travel: gap.Travel, Legacy: gap.Wheel.Visual == nil,
			})
		}
	}
	return r
}

func (d *Document) findings(problems []state.Problem) (findings []Finding) {
	for _, p := range problems {
		at := d.places[p.Object]
		findings = append(findings, Finding{p.Code, p.Object, p.Message, at.line, at.column})
	}
	return findings
}
