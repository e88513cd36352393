package shrink

import "encoding/binary"

// runs is one of the runtime's tables that give a value for each program counter of a function.
type runs []run

type run struct {
	value int64
	end   int
}

func readRuns(values []byte, offset uint32) (table runs) {
	r, last := reader{rest: values[offset:]}, run{value: -1}
	for offset != 0 {
		zigzag := int64(r.number())
		if zigzag == 0 && table != nil {
			break
		}
		last = run{last.value + (zigzag>>1 ^ -(zigzag & 1)), last.end + r.number()}
		table = append(table, last)
	}
	return table
}

func (table runs) at(pc int) int64 {
	for _, r := range table {
		if pc < r.end {
			return r.value
		}
	}
	return -1
}

// bytes lets the last run go on for ever, so that more functions can share a table.
func (table runs) bytes() (out []byte) {
	if table == nil {
		return nil
	}
	last := run{value: -1}
	for i, r := range table {
		if i == len(table)-1 {
			r.end = last.end + 1<<pcBits
		}
		out, last = appendNumber(binary.AppendVarint(out, r.value-last.value), r.end-last.end), r
	}
	return append(out, 0)
}

// extend gives value to every program counter from the table's end up to pc.
func (table runs) extend(pc int, value int64) runs {
	if len(table) > 0 && table[len(table)-1].value == value {
		table = table[:len(table)-1]
	}
	return append(table, run{value, pc + 1})
}

// renumber moves a function's tables to new program counters, given the old one for each, or −1 for none.
// The runtime reads a frame's size at its return address, and the rest one before.
func (f *funcInfo) renumber(old []int) {
	var frameSize, pointers, inlined runs
	if f.inlined != nil {
		inlined = inlined.extend(0, -1)
	}
	for pc, was := range old {
		if was >= 0 {
			frameSize = frameSize.extend(pc, f.frameSize.at(was))
		}
		if was > 0 && f.pointers != nil {
			pointers = pointers.extend(pc-1, f.pointers.at(was-1))
		}
		if was > 0 && f.inlined != nil && pc > panicPC {
			inlined = inlined.extend(pc-1, f.inlined.at(was-1))
		}
	}
	f.frameSize, f.pointers, f.inlined = frameSize, pointers, inlined
}
