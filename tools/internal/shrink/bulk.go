package shrink

import "slices"

const (
	wordSize = 8
	// longestUnrolled is the size in bytes beyond which the browser's own copy makes up for the cost of reaching it.
	longestUnrolled = 160
)

// bulk is a memoryCopy, or a memoryFill with zeros, of a constant size. That is how Go copies and clears a struct, and a
// browser leaves compiled code for each. Small ones become calls of added functions that move words, which it inlines.
type bulk struct{ op, size int64 }

// unrollBulk replaces a small bulk at the end of code with a call.
func (p *program) unrollBulk(code []instruction) []instruction {
	var length int
	switch {
	case endsWith(code, anyOf(opI32Const), with(opPrefixed, memoryCopy)):
		length = 2
	case endsWith(code, zero, anyOf(opI32Const), with(opPrefixed, memoryFill)):
		length = 3
	default:
		return code
	}
	b := bulk{op: code[len(code)-1].n, size: code[len(code)-2].n}
	if b.size < wordSize || b.size > longestUnrolled {
		return code
	}
	if !slices.Contains(p.bulks, b) {
		p.bulks = append(p.bulks, b)
	}
	return append(code[:len(code)-length], with(opCall, p.imports+len(p.funcs)+slices.Index(p.bulks, b)))
}

// body takes the destination and, for a copy, the source. It loads every word before it stores one, so the two may
// overlap. The last word ends where the bytes do.
func (b bulk) body() []byte {
	var loads, stores []instruction
	for at := int64(0); at < b.size; at += wordSize {
		offset := min(at, b.size-wordSize)
		if loads = append(loads, with(opGet, 0)); b.op == memoryCopy {
			loads = append(loads, with(opGet, 1), with(opI64Load, offset))
		} else {
			loads = append(loads, with(opI64Const, 0))
		}
		stores = append(stores, with(opI64Store, offset))
	}
	slices.Reverse(stores)
	const noLocals = 0
	return encode([]byte{noLocals}, append(append(loads, stores...), op(opEnd)))
}

// addBulks declares the added functions after all of Go's, whose numbers stay as they are, and returns their bodies.
func (p *program) addBulks(m module) (bodies [][]byte) {
	for _, b := range p.bulks {
		signature := []byte{typeFunc, 1, typeI32, 0}
		if b.op == memoryCopy {
			signature = []byte{typeFunc, 2, typeI32, typeI32, 0}
		}
		typeIndex := m.find(typeSection, "").extend(signature)
		m.find(functionSection, "").extend(appendNumber(nil, typeIndex))
		bodies = append(bodies, b.body())
	}
	return bodies
}
