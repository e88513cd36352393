package ecs

import "iter"

// roster keeps entities in the order they joined. Leaving makes a gap and moves nobody, so it is safe during a
// loop. Gaps are closed between ticks, once there are enough of them to pay for it.
type roster struct {
	rows []Entity
	gaps int
}

func (r *roster) len() int { return len(r.rows) - r.gaps }

func (r *roster) join(e Entity) (row int32) {
	r.rows = append(r.rows, e)
	return int32(len(r.rows) - 1)
}

func (r *roster) leave(row int32) {
	r.rows[row] = 0
	r.gaps++
}

func (r *roster) all() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		for row := 0; row < len(r.rows); row++ {
			if e := r.rows[row]; e != 0 && !yield(e) {
				return
			}
		}
	}
}

func (r *roster) untidy() bool { return r.gaps*4 > len(r.rows) }

// tidy closes the gaps if there are many, and tells moved of each entity that changes its row.
func (r *roster) tidy(moved func(e Entity, from, to int32)) {
	if !r.untidy() {
		return
	}
	to := 0
	for from, e := range r.rows {
		if e == 0 {
			continue
		}
		if from != to {
			r.rows[to] = e
			moved(e, int32(from), int32(to))
		}
		to++
	}
	r.rows, r.gaps = r.rows[:to], 0
}
