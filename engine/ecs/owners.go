package ecs

import "slices"

// Owners returns the entities that have a component, oldest first. It visits no others.
func (h host) Owners(name string) []Entity {
	// A store has them in the order in which they got the component.
	var rows []int32
	for e := range h.storeNamed(name).owners.all() {
		rows = append(rows, h.record(e).row)
	}
	slices.Sort(rows)
	owners := make([]Entity, len(rows))
	for i, row := range rows {
		owners[i] = h.everyone.rows[row]
	}
	return owners
}
