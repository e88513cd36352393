package shrink

import "slices"

// counter is a column of 32-bit numbers in memory that count up. Brotli finds no repeats among those, but does among
// their differences. So the module holds the differences, and adds them up when it is instantiated.
type counter struct {
	address, stride, count int
}

func (c counter) last() int { return c.address + c.stride*(c.count-1) }

// subtract leaves each number less the one before it.
func (c counter) subtract(memory []byte) {
	for at := c.last(); at > c.address; at -= c.stride {
		le.PutUint32(memory[at:], le.Uint32(memory[at:])-le.Uint32(memory[at-c.stride:]))
	}
}

// addUp is the code that undoes subtract, for at least two numbers. Local 0 holds an address.
func (c counter) addUp() []instruction {
	at, stride := with(opGet, 0), int64(c.stride)
	return []instruction{
		with(opI32Const, c.address), with(opSet, 0), op(opLoop),
		at, at, {op: opI32Load}, at, {op: opI32Load, n: stride}, op(opI32Add), {op: opI32Store, n: stride},
		at, with(opI32Const, stride), op(opI32Add), with(opTee, 0), with(opI32Const, c.last()), op(opI32LtU), with(opBrIf, 0),
		op(opEnd),
	}
}

// packCounters subtracts the counters in memory, and adds a start function that restores them. index is the number of
// functions that the module has, imported ones included.
func (m *module) packCounters(memory []byte, counters []counter, index int) {
	var code []instruction
	for _, c := range counters {
		c.subtract(memory)
		code = append(code, c.addUp()...)
	}
	signature := m.find(typeSection, "").extend([]byte{typeFunc, 0, 0})
	m.find(functionSection, "").extend(appendNumber(nil, signature))
	m.find(codeSection, "").extend(appendSized(nil, encode([]byte{1, 1, typeI32}, append(code, op(opEnd)))))
	place := slices.IndexFunc(*m, func(s section) bool { return s.id > startSection })
	*m = slices.Insert(*m, place, section{startSection, appendNumber(nil, index)})
}

// extend adds an item to a section that is a vector, and returns its index.
func (s *section) extend(item []byte) (index int) {
	r := reader{rest: s.content}
	index = r.number()
	s.content = slices.Concat(appendNumber(nil, index+1), r.rest, item)
	return index
}
