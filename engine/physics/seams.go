package physics

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
)

// addFixedContacts adds the patches with static and kinematic bodies, which are in the order of their dynamic ones.
// It leaves out those that another hides, or a body would trip on the seam where a ramp meets a platform.
func (s *space) addFixedContacts(patches []int32) {
	owner := func(i int) int32 { return s.pairs[s.patches[patches[i]].pair].a }
	for first, i := 0, 0; i < len(patches); i++ {
		if owner(i) != owner(first) {
			first = i
		}
		p, hidden := &s.patches[patches[i]], false
		for j := first; j < len(patches) && owner(j) == owner(i) && !hidden; j++ {
			hidden = j != i && s.hides(&s.patches[patches[j]], p)
		}
		if p.hidden = hidden; !hidden {
			s.queue(patches[i])
		} else {
			s.unload(p)
		}
	}
}

// hides reports whether a patch is on a side of a box that lies under the surface of cover's body, and ends flush with it.
func (s *space) hides(cover, p *patch) bool {
	const steep, probe = 0.9, 5 * margin
	box, over := &s.bodies[s.pairs[p.pair].b].placed, &s.bodies[s.pairs[cover.pair].b].placed
	up, cos := cover.normal, cover.normal.Dot(p.normal)
	if !box.box || !over.box || cover.hidden || math.Abs(cos) > steep {
		return false
	}
	surface := over.center.Dot(up) + abs(over.toLocal(up)).Dot(geom.Vec3{X: over.half[0], Y: over.half[1], Z: over.half[2]})
	climb := up.AddScaled(p.normal, -cos).Scale(1 / (1 - float64(cos*cos))) // along the side, one metre up
	for k := range p.count {
		at := box.mass.Add(s.points[p.first+k].onB)
		depth := surface - at.Dot(up)
		above := at.AddScaled(climb, depth+probe)
		rim := above.Sub(box.toWorld(box.outside(box.toLocal(above.Sub(box.center)))))
		if depth < -margin || rim.Dot(up)-surface > margin || over.outside(over.toLocal(rim.Sub(over.center))).Len() > probe {
			return false
		}
	}
	return true
}
