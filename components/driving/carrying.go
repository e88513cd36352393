package driving

import "github.com/pitlane/pitlane/engine/ecs"

// carrierOf returns the vehicle that e sits in, or the van that holds it, or zero. Seats and vans both move and hide
// what they carry, so neither takes an entity that has a carrier.
func carrierOf(w *ecs.World, e ecs.Entity) ecs.Entity {
	if r := ecs.Get[Rider](w, e); r != nil && r.seated {
		return r.seatedIn
	}
	for van, v := range ecs.Each[WeaponsVan](w) {
		if v.car == e { // a car on a flatbed is held, though not stowed
			return van
		}
	}
	container, _ := w.StowedIn(e)
	return container
}

// carries reports whether inner is carried by outer, or by something that is. Two that carried each other would fly
// off, or vanish.
func carries(w *ecs.World, outer, inner ecs.Entity) bool {
	for range w.Len() { // a snapshot may hold any chain
		if inner = carrierOf(w, inner); inner == 0 || inner == outer {
			break
		}
	}
	return inner == outer
}
