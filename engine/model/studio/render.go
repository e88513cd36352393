package studio

import (
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/model"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/state"
	"github.com/pitlane/pitlane/engine/model/internal/survey"
)

const (
	maxSamples       = 4
	maxSteer         = 1.2
	maxSuspension    = 5
	minSide, maxSide = 16, 2048
)

// sample is a pose as physics would give it, before each wheel's visual limits.
type sample struct{ steer, suspension float64 }

// render says what to draw. A studio has no renderer, so its caller takes the pictures.
func (*Studio) render(f *args.Fields) action {
	expected := readHead(f.Need("expected"))
	var id string
	if field, ok := f.Maybe("request_id"); ok {
		id = field.Name()
	}
	var samples []sample
	motion, hasMotion := f.Maybe("motion")
	if hasMotion {
		samples = args.List(motion, 0, maxSamples, readSample)
	}
	width, height := f.Or("width", "512").Int(minSide, maxSide), f.Or("height", "320").Int(minSide, maxSide)
	night := f.Or("night", "false").Bool()
	return func(d *document) ([]byte, error) {
		if err := d.Expect(expected); err != nil {
			return nil, err
		}
		report := d.Check()
		isDraft := len(report.Errors) > 0
		if isDraft {
			if _, err := d.DraftGLB(); err != nil {
				return nil, err
			}
		}
		diagnostic := d.diagnosticPoses(report)
		if !hasMotion {
			samples = diagnostic
		} else if len(samples) > 0 && diagnostic == nil {
			return nil, refuse(args.Invalid, "motion", "only a vehicle that compiles, with its four wheels bound, can be posed")
		}
		bounds := d.inspected("overview").Get("bounds").Raw()
		return d.reply(func(w state.Writer) {
			writeHead(w.Key("head"), report.Head)
			w.Key("request_id").Name(id)
			w.Key("draft").Bool(isDraft)
			w.Key("width").Int(width)
			w.Key("height").Int(height)
			w.Key("night").Bool(night)
			w.Key("bounds").Raw(bounds)
			writeSamples(w.Key("motion"), samples)
			w.Key("checks").Object(func() { writeReport(w, report) })
		}), nil
	}
}

func readSample(v args.Value) sample {
	f := v.Object()
	f.Need("kind").OneOf("vehicle")
	return sample{f.Need("steer").Range(-maxSteer, maxSteer), f.Need("suspension").Range(-maxSuspension, maxSuspension)}
}

// diagnosticPoses are the corners of the range that takes every wheel to its limits. Only a whole vehicle has them.
func (d *document) diagnosticPoses(report model.Report) []sample {
	if report.Wheels == 0 || len(report.Errors) > 0 {
		return nil
	}
	var steer, compression, droop float64
	for _, wheel := range d.inspected("vehicle_wheels").Get("items").Items() {
		s, c, r := reach(wheel)
		steer, compression, droop = max(steer, s), max(compression, c), max(droop, r)
	}
	return []sample{{0 - steer, compression}, {steer, compression}, {0 - steer, 0 - droop}, {steer, 0 - droop}}
}

// reach is the least steering and travel that take a wheel to its limits.
func reach(wheel jsontree.Node) (steer, compression, droop float64) {
	visual := wheel.Get("visual")
	if !visual.Given() {
		steer, travel := survey.LegacyRange(number(wheel, "radius"))
		return steer, travel, travel
	}
	if gain := number(visual, "steer_gain"); gain > 0 {
		steer = min(number(visual, "steer_max")/gain, maxSteer)
	}
	return steer, number(visual, "compression"), number(visual, "droop")
}

func number(object jsontree.Node, key string) float64 {
	value, _ := object.Get(key).Float()
	return value
}

// inspected is the first page of a domain that every document has.
func (d *document) inspected(domain string) jsontree.Node {
	page, _ := d.Inspect(model.Query{Domain: domain})
	root, _ := jsontree.Parse(string(page))
	return root
}

func writeSamples(w state.Writer, samples []sample) {
	w.Array(func() {
		for _, s := range samples {
			w.Object(func() {
				w.Key("kind").Text("vehicle")
				w.Key("steer").Float(s.steer)
				w.Key("suspension").Float(s.suspension)
			})
		}
	})
}
