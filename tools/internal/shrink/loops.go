package shrink

import "slices"

// Go jumps back through the br_table at the top of the function, so a browser sees one great loop in which every local
// may change, and keeps few of them in registers. A simple loop can be one of WebAssembly's own: it is entered at one
// block, its head, and holds no other loop and no place to resume at.

// findLoops returns, by block, the number of blocks in the simple loop that it heads, or 0. It rearranges kept so that
// each head comes first: Go puts the step of a loop ahead of its test.
func (f *flow) findLoops(kept []int, entered []bool) (lengths []int) {
	lengths = make([]int, len(f.blocks))
	sources := make([][]int, len(f.blocks))
	f.eachJump(kept, func(from, to int) { sources[to] = append(sources[to], from) })
	// From first on, kept is still in the order of the blocks' numbers.
	for first := 0; first < len(kept); first++ {
		last := -1
		for _, from := range sources[kept[first]] {
			if rank, found := slices.BinarySearch(kept[first:], from); found {
				last = max(last, first+rank)
			}
		}
		if last < 0 || last == len(kept)-1 && f.fallsThrough(f.blocks[kept[last]]) {
			continue
		}
		loop := kept[first : last+1]
		outside := func(block int) bool { return block < loop[0] || block > loop[len(loop)-1] }
		isEntry := func(block int) bool {
			fallenInto := block == loop[0] && first > 0 && f.fallsThrough(f.blocks[kept[first-1]])
			return fallenInto || entered[block] || slices.ContainsFunc(sources[block], outside)
		}
		head := slices.IndexFunc(loop, isEntry)
		if head < 0 || slices.ContainsFunc(loop[head+1:], isEntry) {
			continue
		}
		turned := slices.Concat(loop[head:], loop[:head])
		if !f.jumpsBackOnlyToHead(turned) {
			continue
		}
		if head > 0 {
			// The two blocks that get a new neighbour jump to their old one.
			for _, rank := range []int{first + head - 1, last} {
				if from := kept[rank]; f.fallsThrough(f.blocks[from]) {
					to := kept[rank+1]
					f.blocks[from], sources[to] = append(f.blocks[from], with(opJump, to)), append(sources[to], from)
				}
			}
		}
		copy(loop, turned)
		lengths[loop[0]], first = len(loop), last
	}
	return lengths
}

func (f *flow) jumpsBackOnlyToHead(loop []int) (only bool) {
	only = true
	f.eachJump(loop, func(from, to int) {
		only = only && !slices.Contains(loop[1:slices.Index(loop, from)+1], to)
	})
	return only
}

func (f *flow) eachJump(blocks []int, visit func(from, to int)) {
	for _, from := range blocks {
		for _, in := range f.blocks[from] {
			if in.isJump() {
				visit(from, int(in.n))
			}
		}
	}
}
