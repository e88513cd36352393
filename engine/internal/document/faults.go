package document

import "github.com/pitlane/pitlane/engine/internal/jsontree"

// fault is a mistake that shows only when entities are taken together.
type fault struct {
	id                  string
	kind                *Kind  // the component where it shows, or nil
	prop                string // dotted, or empty
	inner               bool   // the component is that of the entity's inner blueprint
	blueprint           string // the other entity involved, if there is one
	warning             bool
	message, suggestion string
}

// faults returns every fault, by the id of the entity where it shows.
func (d *Document) faults() map[string][]fault {
	byID := map[string][]fault{}
	for _, f := range append(d.poolFaults(), d.miscasedReferences()...) {
		byID[f.id] = append(byID[f.id], f)
	}
	return byID
}

// report records each of an entity's faults at the key that is nearest to it.
func (d *decoder) report(faults []fault, entity jsontree.Node) {
	for _, f := range faults {
		holder := entity
		if f.inner {
			holder = d.innerOf(entity)
		}
		if place := nearestKey(holder, f.kind, f.prop); f.warning {
			d.Warn(place, f.message, f.suggestion)
		} else {
			d.Fail(place, f.message, f.suggestion)
		}
	}
}
