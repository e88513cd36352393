package physics

// queues hold patches on their way to the solver, by the branches that they will take there: one point that bears
// nothing, one that bears a load, two points, and more. A processor cannot learn the branches of a large pile in any
// other order.
type queues [4][]int32

func (s *space) queue(index int32) {
	const longest = 256 // so that the bodies of one queue are still in the cache for the next
	p := &s.patches[index]
	kind := bit(p.count == 1)*bit(s.points[p.first].impulse > 0) + bit(p.count > 1)*(2+bit(p.count > 2))
	if *extend(&s.queues[kind]) = index; len(s.queues[kind]) == longest {
		s.flush()
	}
}

// flush makes contacts of the queued patches.
func (s *space) flush() {
	for kind := range s.queues {
		for _, index := range s.queues[kind] {
			s.addContact(index)
		}
		s.queues[kind] = s.queues[kind][:0]
	}
}
