package survey

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/pitlane/pitlane/engine/asset"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
	"github.com/pitlane/pitlane/engine/model/internal/solid"
	"github.com/pitlane/pitlane/engine/model/internal/state"
)

// Gap is where a wheel comes nearest to the body.
type Gap struct {
	Wheel *state.Wheel
	solid.Gap
}

// LegacyRange returns how far a wheel without visual limits is taken to steer and travel, either way.
func LegacyRange(radius float64) (steer, travel float64) {
	return 0.55, geom.Clamp(float64(0.8*radius), 0.01, 5)
}

// displayedRange returns how far a wheel is ever shown to steer, rise and drop.
func displayedRange(wheel *state.Wheel) (steer, compression, droop float64) {
	const fullLock = 1.2
	if v := (*asset.Visual)(wheel.Visual); v != nil {
		steer, compression = v.Limit(fullLock, math.Inf(1))
		_, lowest := v.Limit(0, math.Inf(-1))
		droop = -lowest
	} else {
		steer, compression = LegacyRange(wheel.Radius)
		droop = compression
	}
	if !wheel.Steers() {
		steer = 0
	}
	return steer, compression, droop
}

// Clearance sweeps each wheel, with its descendants, against all that belongs to no wheel. The tightest comes first.
// The model must be within the limit on triangles.
func Clearance(s *state.State) (gaps []Gap, warnings []state.Problem) {
	if s.Wheels.Len() == 0 {
		return nil, nil
	}
	parts, tires := divide(s)
	body := solid.NewBody(parts)
	for _, wheel := range s.Wheels.Sorted() {
		sweep := solid.Sweep{Tire: tires[wheel], Anchor: s.Anchor(wheel)}
		sweep.Steer, sweep.Compression, sweep.Droop = displayedRange(wheel)
		if gap, found, err := body.Clearance(sweep); err != nil {
			warnings = append(warnings, state.Problem{Code: "unchecked", Object: wheel.Object,
				Message: fmt.Sprintf("the clearance of %q was not checked: %v", wheel.Object, err)})
		} else if found {
			gaps = append(gaps, Gap{wheel, gap})
		}
	}
	slices.SortStableFunc(gaps, func(a, b Gap) int { return cmp.Compare(a.Distance, b.Distance) })
	for _, gap := range gaps {
		if gap.Distance <= 0 {
			warnings = append(warnings, state.Problem{Code: "clearance", Object: gap.Wheel.Object, Message: gap.complaint()})
		}
	}
	return gaps, warnings
}

// divide puts every object in model space, as a part of the body or of a wheel.
func divide(s *state.State) (body []solid.Part, tires map[*state.Wheel][]*mesh.Mesh) {
	tires = map[*state.Wheel][]*mesh.Mesh{}
	for _, o := range s.Objects.Sorted() {
		shown := s.Shown(o).Mesh
		if len(shown.Faces) == 0 {
			continue
		}
		var wheel *state.Wheel
		for _, holder := range s.Lineage(o) {
			wheel = cmp.Or(wheel, s.Wheels.Get(holder.Name))
		}
		if placed := shown.Transformed(s.World(o)); wheel != nil {
			tires[wheel] = append(tires[wheel], placed)
		} else {
			body = append(body, solid.Part{Name: o.Name, Mesh: placed})
		}
	}
	return body, tires
}

func (g Gap) complaint() string {
	contact, remedy := fmt.Sprintf("touches %q", g.Part), `narrow its "visual" limits or make room`
	if g.Distance < 0 {
		contact = fmt.Sprintf("cuts %.3g m into %q", -g.Distance, g.Part)
	}
	if g.Wheel.Visual == nil {
		remedy = `that is the legacy range, which "visual" limits replace`
	}
	return fmt.Sprintf("the wheel %q %s at steer %.3g rad and travel %.3g m; %s", g.Wheel.Object, contact, g.Steer, g.Travel, remedy)
}
