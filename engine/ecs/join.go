package ecs

import "iter"

// Both yields the A and the B of each active entity that has both, in the order of [Each] for A and with its freedom to
// add and remove. Where entities got the two together it looks nothing up, and is several times faster than [Store.Get].
func Both[A, B any](w *World) iter.Seq2[*A, *B] {
	return func(yield func(*A, *B) bool) {
		j := (*column)(StoreOf[A](w)).joinWith((*column)(StoreOf[B](w)))
		known, edits := j.knownRuns()
		for row := uint(0); ; {
			var r run
			if w.edits != edits {
				r = j.runFrom(row, 1)
			} else if len(known) > 0 {
				r, known = known[0], known[1:]
			}
			if r.length == 0 {
				return
			}
			as := (*[pageSize]A)(j.first.pages[r.first/pageSize])[r.first%pageSize:][:r.length]
			bs := (*[pageSize]B)(j.second.pages[r.second/pageSize])[r.second%pageSize:][:len(as)]
			done := 0
			for done < len(as) {
				if !yield(&as[done], &bs[done]) {
					return
				}
				if done++; w.edits != edits {
					break
				}
			}
			row = uint(r.first) + uint(done)
		}
	}
}

// join is where two stores have the same owners. It is only a cache, so no snapshot or imprint holds it.
type join struct {
	first, second *column
	runs          []run
	foundAt       int // the world's edits then
}

// run is a number of rows, from the given one on in each store, that have the same owners and lie within a page.
type run struct{ first, second, length uint32 }

func (c *column) joinWith(second *column) *join {
	for _, j := range c.joins {
		if j.second == second {
			return j
		}
	}
	j := &join{first: c, second: second}
	c.joins = append(c.joins, j)
	return j
}

// knownRuns returns runs that hold for as long as the world's edits equal the number returned.
func (j *join) knownRuns() (runs []run, edits int) {
	w := j.first.world
	if w.arriving != 0 {
		return nil, -1 // some owner is not active yet
	}
	if j.foundAt < max(j.first.editedAt, j.second.editedAt) {
		j.runs, j.foundAt = j.runs[:0], w.edits
		for r := j.runFrom(0, pageSize); r.length > 0; r = j.runFrom(uint(r.first+r.length), pageSize) {
			j.runs = append(j.runs, r)
		}
	}
	return j.runs, w.edits
}

// runFrom returns the next run of at most longest rows, at or after a row of the first store. Past the last it is empty.
func (j *join) runFrom(row, longest uint) run {
	for w, owners := j.first.world, j.first.owners.rows; row < uint(len(owners)); row++ {
		found := j.second.row(owners[row])
		if found < 0 || w.arriving != 0 && !w.Active(owners[row]) {
			continue
		}
		other := uint(found)
		ours, theirs := owners[row:], j.second.owners.rows[other:]
		longest = min(longest, pageSize-row%pageSize, pageSize-other%pageSize, uint(len(ours)), uint(len(theirs)))
		length := uint(1)
		for length < longest && ours[length] != 0 && ours[length] == theirs[length] {
			length++
		}
		return run{uint32(row), uint32(other), uint32(length)}
	}
	return run{}
}
