package shrink

import "slices"

// lowestAddress is where Go's memory starts. Nothing below is read or written, since nil is checked for beforehand.
const lowestAddress = 4096

// opposite maps each comparison of integers to the one that is true when it is false.
var opposite = func() (table [256]byte) {
	// In order of opcode: eq, ne, then lt, gt, le and ge, each signed and unsigned.
	for i, other := range []byte{1, 0, 8, 9, 6, 7, 4, 5, 2, 3} {
		table[opI32Eqz+1+i], table[opI64Eqz+1+i] = opI32Eqz+1+other, opI64Eqz+1+other
	}
	return table
}()

// simplify drops the detours that come from Go's keeping every value in 64 bits.
func simplify(code []instruction) (out []instruction) {
	foldKeptSums(code)
	out = make([]instruction, 0, len(code))
	for i := 0; i < len(code); i++ {
		rest := code[i:]
		if startsWith(rest, getSP, op(opExtend), anyOf(opI64Const), op(opI64Add), op(opWrap)) && foldOffset(rest[5:], rest[2].n) {
			out, i = append(out, getSP), i+4
		} else if startsWith(rest, anyOf(opI64Const), op(opI64Add), op(opWrap)) && rest[0].n < lowestAddress && foldOffset(rest[3:], rest[0].n) {
			i++
		} else {
			out = appendSimply(out, rest[0])
		}
	}
	return out
}

// foldKeptSums is for a field's address that is kept in a local, as for x.f += y. While the struct's address is at hand
// too, the loads and stores use that. The browser then drops the sum. Code runs straight through, but for its ifs.
func foldKeptSums(code []instruction) {
	type sum struct{ local, base, offset int64 }
	var sums []sum
	nested := 0
	for i, in := range code {
		switch in.op {
		case opIf:
			nested++
		case opEnd:
			nested--
		case opSet, opTee:
			sums = slices.DeleteFunc(sums, func(s sum) bool { return s.local == in.n || s.base == in.n })
			isSum := nested == 0 && endsWith(code[:i], anyOf(opGet), anyOf(opI64Const), op(opI64Add))
			if isSum && code[i-3].n != in.n && code[i-2].n < lowestAddress {
				sums = append(sums, sum{in.n, code[i-3].n, code[i-2].n})
			}
		case opGet:
			known := slices.IndexFunc(sums, func(s sum) bool { return s.local == in.n })
			if known >= 0 && startsWith(code[i+1:], op(opWrap)) && foldOffset(code[i+2:], sums[known].offset) {
				code[i].n = sums[known].base
			}
		}
	}
}

// foldOffset adds offset to the load or store whose address is on top of the operand stack before code. That is
// sound only for the stack pointer, or an offset that is less than any address: the sum that it replaces wraps round,
// and an instruction's offset does not.
func foldOffset(code []instruction, offset int64) (folded bool) {
	above := 0
	for i, in := range code {
		takes, puts, known := in.effect()
		if !known || offset < 0 || offset >= 1<<30 {
			return false
		}
		if takes > above {
			if folded = takes == above+1 && (in.isLoad() || in.isStore()); folded {
				code[i].n += offset
			}
			return folded
		}
		above += puts - takes
	}
	return false
}

func appendSimply(out []instruction, in instruction) []instruction {
	if in.op == opNop {
		return out
	}
	if len(out) == 0 {
		return append(out, in)
	}
	before, last := out[:len(out)-1], out[len(out)-1]
	switch isTest := in.op == opIf || in.op == opJumpIf || in.op == opSelect; {
	case in.op == opWrap && last.op == opExtend:
		return before
	case in.op == opWrap && last.op == opI64Const:
		return append(before, with(opI32Const, int64(int32(last.n))))
	case in.op == opWrap && endsWith(out, op(opExtend), anyOf(opI64Const), op(opI64Add)):
		return append(out[:len(out)-3], with(opI32Const, int64(int32(out[len(out)-2].n))), op(opI32Add))
	case in.op == opI64Eqz && last.op == opExtend:
		return appendSimply(before, op(opI32Eqz))
	case in.op == opI32Eqz && opposite[last.op] != 0:
		return append(before, op(opposite[last.op]))
	case in.op == opI32Eqz && (endsWith(out, op(opI64Eqz), op(opI32Eqz)) || endsWith(out, op(opI32Eqz), op(opI32Eqz))):
		return before
	case isTest && endsWith(out, op(opI32Eqz), op(opI32Eqz)):
		return append(out[:len(out)-2], in)
	case in.op == opGet && last.op == opSet && in.n == last.n:
		return append(before, with(opTee, in.n))
	case in.op == opEnd && endsWith(out, op(opIf), anyOf(opJump)):
		return append(out[:len(out)-2], with(opJumpIf, last.n))
	}
	return append(out, in)
}
