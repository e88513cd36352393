package batch

import "math"

// cluster arranges entries as the leaves of a k-d tree, one chunk to a leaf, so that no two chunks' regions overlap.
// An entry's low half is an index into poses, and its high half is scratch.
func cluster(entries []uint64, poses []Pose) {
	if len(entries) <= ChunkSize {
		return
	}
	axis := longestAxis(entries, poses)
	for i, entry := range entries {
		// Flipping the sign bit, and the rest of a negative number, makes floats sort as their bits do.
		bits := math.Float32bits(poses[uint32(entry)].Position[axis])
		entries[i] = uint64(bits^(uint32(int32(bits)>>31)|1<<31))<<32 | uint64(uint32(entry))
	}
	half := (len(entries) + ChunkSize - 1) / ChunkSize / 2 * ChunkSize
	partition(entries, half)
	cluster(entries[:half], poses)
	cluster(entries[half:], poses)
}

// longestAxis judges a region by a sample of its entries. The stride is a prime, so as not to keep step with rows.
func longestAxis(entries []uint64, poses []Pose) int {
	var sample [64]Pose
	for i := range sample {
		sample[i] = poses[uint32(entries[i*1_000_003%len(entries)])]
	}
	switch size := positionBox(sample[:]).Size(); {
	case size.X >= size.Y && size.X >= size.Z:
		return 0
	case size.Y >= size.Z:
		return 1
	}
	return 2
}

// partition moves the k smallest entries to the front, by quickselect.
func partition(entries []uint64, k int) {
	random := uint32(1) // for the pivot, since scenes are often laid out in rows
	for lo, hi := 0, len(entries)-1; lo < hi; {
		random = random*1664525 + 1013904223
		pivot, i, j := entries[lo+int(random>>8)%(hi-lo+1)], lo, hi
		for i <= j {
			for entries[i] < pivot {
				i++
			}
			for entries[j] > pivot {
				j--
			}
			if i <= j {
				entries[i], entries[j] = entries[j], entries[i]
				i, j = i+1, j-1
			}
		}
		if j < k {
			lo = i
		}
		if k < i {
			hi = j
		}
	}
}
