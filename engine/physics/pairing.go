package physics

import "slices"

// findPairs adds the pairs that bodies with new rooms have. Two whose old rooms overlapped are a pair already.
func (s *space) findPairs() {
	for _, t := range [...]*tree{&s.moving, &s.fixed} {
		s.found = s.found[:0]
		for _, b := range s.restless {
			if t == &s.moving || b.Motion == Dynamic {
				*extend(&s.found) = b.slot
			}
		}
		if len(s.found) > 0 {
			if s.refresh(t); len(t.nodes) > 0 {
				s.descend(t.nodes, 0, 0)
			}
		}
	}
	for _, b := range s.restless {
		b.pairedRoom = b.room
	}
	s.restless = s.restless[:0]
	s.mergeNewPairs()
}

// pairKey sorts pairs by their first slot, and then by their second.
type pairKey int64

func keyOf(a, b *Body) pairKey { return pairKey(a.slot)<<32 | pairKey(b.slot) }

// mergeNewPairs puts each new pair after the old ones of its first body. It works back from the end, so each moves once.
func (s *space) mergeNewPairs() {
	slices.Sort(s.newPairs)
	unmoved := len(s.pairs)
	s.pairs = slices.Grow(s.pairs, len(s.newPairs))[:unmoved+len(s.newPairs)]
	for i, pairs := len(s.newPairs)-1, s.pairs; i >= 0; i-- {
		fresh, end := pair{a: int32(s.newPairs[i] >> 32), b: int32(s.newPairs[i])}, unmoved
		for unmoved > 0 && pairs[unmoved-1].a > fresh.a {
			unmoved--
		}
		copy(pairs[unmoved+i+1:], pairs[unmoved:end])
		pairs[unmoved+i] = fresh
	}
	s.newPairs = s.newPairs[:0]
}

// descend takes the slots in s.found[from:] down from a node. Together they are sifted with no branch, where one alone
// would take a branch at each node that the processor cannot predict.
func (s *space) descend(nodes []node, index int32, from int) {
	n, end := &nodes[index], len(s.found)
	slots, kept := slices.Grow(s.found, end-from)[:end+end-from], end
	low, high, rooms := n.box.Min, n.box.Max, s.rooms
	for _, slot := range slots[from:end] {
		slots[kept] = slot
		r := &rooms[slot]
		kept += bit(low.X <= r.Max.X) & bit(r.Min.X <= high.X) & bit(low.Y <= r.Max.Y) & bit(r.Min.Y <= high.Y) &
			bit(low.Z <= r.Max.Z) & bit(r.Min.Z <= high.Z)
	}
	if s.found = slots[:kept]; n.slot >= 0 {
		for _, slot := range slots[end:kept] {
			s.propose(s.bodies[slot], s.bodies[n.slot])
		}
	} else if kept > end {
		s.descend(nodes, index+1, end)
		s.descend(nodes, nodes[index+1].next, end)
	}
	s.found = s.found[:end]
}

// propose pairs a body that has a new room with one whose room that overlaps.
func (s *space) propose(b, other *Body) {
	switch {
	case overlap(&b.pairedRoom, &other.pairedRoom):
	case other.slot <= b.slot && !sameRoom(&other.room, &other.pairedRoom): // it is the other's to find
	case b.Motion == Dynamic:
		s.newPairs = append(s.newPairs, keyOf(b, other))
	case other.Motion == Dynamic:
		s.newPairs = append(s.newPairs, keyOf(other, b))
	}
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}
